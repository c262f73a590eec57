<script lang="ts">
  import type { HookEvent, Run } from "../../bindings";
  import type { Tone } from "../../logic/standing";
  import { ago, count, duration, folderName } from "../../logic/words";
  import Icon from "../../parts/Icon.svelte";
  import ToolCard from "../../parts/ToolCard.svelte";
  import { app } from "../../state/app.svelte";

  const EVENTS: Record<HookEvent, string> = {
    "session-start": "Chat start",
    "user-prompt-submit": "Prompt",
    stop: "After an answer",
    "pre-compact": "Chat shortened",
    "session-end": "Chat end",
  };
  const TONES: Partial<Record<Run["outcome"], Tone>> = {
    given: "good",
    saved: "good",
    paused: "warn",
    "timed-out": "warn",
    "no-store": "bad",
    failed: "bad",
  };

  let { name, runs, now }: { name: string; runs: Run[]; now: number } = $props();
  let limit = $state(5);

  function headline({ memories, sentence }: Run): string {
    return memories.length > 0
      ? `Recalled ${count(memories.length, "memory", "memories")}`
      : sentence;
  }

  function circumstances({ event, project, durationMs }: Run): string {
    const place = project && project !== app.overview?.home ? ` in ${folderName(project)}` : "";
    return `${EVENTS[event]}${place} · ${duration(durationMs)}`;
  }
</script>

<ToolCard {name}>
  {#each runs.slice(0, limit) as run, index (index)}
    <div class="run">
      <Icon name={TONES[run.outcome] ?? "quiet"} size={18} />
      <div class="grow">
        <p>{headline(run)}</p>
        {#each run.memories as { title }, index (index)}<p><strong>{title}</strong></p>{/each}
        {#if run.detail}<p class="caption">{app.shorten(run.detail)}</p>{/if}
      </div>
      <p class="caption when">
        <time datetime={run.at} title={new Date(run.at).toLocaleString()}>{ago(run.at, now)}</time>
        <span class="one-line">{circumstances(run)}</span>
      </p>
    </div>
  {/each}
  {#if runs.length > limit}
    <p class="row caption">
      <button class="link" onclick={() => (limit += 25)}>
        Show earlier ({runs.length - limit})
      </button>
    </p>
  {/if}
</ToolCard>

<style>
  .run {
    display: flex;
    gap: 19px;
    padding: 9px 16px 9px 23px;
    font-size: var(--small);
  }
  .when {
    max-width: 42%;
    text-align: right;
  }
</style>
