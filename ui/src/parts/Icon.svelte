<script module lang="ts">
  const RING = "M10 2.5a7.5 7.5 0 1 0 0 15 7.5 7.5 0 0 0 0-15Z";
  const FOLDER =
    "M2.5 5.5A1.5 1.5 0 0 1 4 4h3.5l2 2H16a1.5 1.5 0 0 1 1.5 1.5v7A1.5 1.5 0 0 1 16 16H4a1.5 1.5 0 0 1-1.5-1.5Z";
  const PATHS = {
    home: "M3 9.2 10 3l7 6.2V16a1 1 0 0 1-1 1h-3.5v-5h-5v5H4a1 1 0 0 1-1-1Z",
    settings:
      "M3 6h7M14 6h3M3 14h3M10 14h7M12 4a2 2 0 1 0 0 4 2 2 0 0 0 0-4ZM8 12a2 2 0 1 0 0 4 2 2 0 0 0 0-4Z",
    back: "m12 4.5-5.5 5.5 5.5 5.5",
    next: "m8 5 5 5-5 5",
    down: "m5 8 5 5 5-5",
    more: "M4.5 9.5a.5.5 0 1 0 0 1 .5.5 0 0 0 0-1ZM10 9.5a.5.5 0 1 0 0 1 .5.5 0 0 0 0-1ZM15.5 9.5a.5.5 0 1 0 0 1 .5.5 0 0 0 0-1Z",
    help: `${RING}M7.8 8a2.2 2.2 0 1 1 3.2 2c-.7.4-1 .8-1 1.5M10 14v.1`,
    close: "m5 5 10 10M15 5 5 15",
    search: "M9 3.5a5.5 5.5 0 1 0 0 11 5.5 5.5 0 0 0 0-11ZM13 13l4 4",
    lock: "M5.5 9h9a1 1 0 0 1 1 1v6a1 1 0 0 1-1 1h-9a1 1 0 0 1-1-1v-6a1 1 0 0 1 1-1ZM7 9V6a3 3 0 0 1 6 0v3",
    pause: `${RING}M8 7.5v5M12 7.5v5`,
    tools: "M7 2.5v4M13 2.5v4M4.5 6.5h11v3a5.5 5.5 0 0 1-11 0ZM10 15v3",
    health: "M2 10.5h3.5L8 4l4 12 2.5-5.5H18",
    memories: "M6.5 3h7A1.5 1.5 0 0 1 15 4.5V17l-5-3.5L5 17V4.5A1.5 1.5 0 0 1 6.5 3Z",
    activity: `${RING}M10 6v4l2.5 2`,
    folder: FOLDER,
    projects: FOLDER,
    plus: "M10 4.5v11M4.5 10h11",
    good: `${RING}M6.8 10.2 9 12.5l4.2-4.8`,
    warn: "M10 3 2.2 16.5h15.6ZM10 8.5v3.3M10 14.2v.1",
    bad: `${RING}M7.5 7.5l5 5M12.5 7.5l-5 5`,
    info: `${RING}M10 9.5v4M10 6.6v.1`,
    quiet: `${RING}M7 10h6`,
  };
  export type IconName = keyof typeof PATHS;
</script>

<script lang="ts">
  let { name, size = 16 }: { name: IconName; size?: number } = $props();
</script>

<svg class={name} viewBox="0 0 20 20" width={size} height={size} aria-hidden="true">
  <path d={PATHS[name]} stroke-width="1.6" />
</svg>

<style>
  svg {
    flex: none;
    fill: none;
    stroke: currentColor;
    stroke-linecap: round;
    stroke-linejoin: round;
  }
  .good {
    color: var(--good);
  }
  .warn {
    color: var(--warn);
  }
  .bad {
    color: var(--bad);
  }
  .info {
    color: var(--info);
  }
  .quiet {
    color: var(--muted);
  }
</style>
