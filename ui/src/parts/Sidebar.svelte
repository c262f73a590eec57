<script lang="ts">
  import { count } from "../logic/words";
  import { app, type Screen } from "../state/app.svelte";
  import { flow } from "../state/flow.svelte";
  import { later } from "../state/later.svelte";
  import { needs } from "../state/needs.svelte";
  import Icon from "./Icon.svelte";

  const SECTIONS = [
    { screen: "home", label: "Home" },
    { screen: "tools", label: "Tools" },
    { screen: "memories", label: "Memories" },
    { screen: "projects", label: "Projects" },
    { screen: "activity", label: "Activity" },
    { screen: "settings", label: "Settings" },
    { screen: "help", label: "Help" },
  ] as const;
  /** The section that each of the other screens lies under. */
  const UNDER: Record<string, Screen> = {
    health: "home",
    another: "tools",
    project: "projects",
    "project-tools": "projects",
    import: "memories",
  };

  const shown = $derived(
    app.screen === "review" || app.screen === "result" ? flow.origin : app.screen,
  );
  const current = $derived(UNDER[shown] ?? shown);
</script>

<nav aria-label="Screens">
  <p class="brand">
    <img src={later.parts?.logo} alt="" width="26" height="26" /> <strong>memhtml</strong>
  </p>
  {#each SECTIONS as { screen, label } (screen)}
    <button
      class={{ low: screen === "settings" }}
      aria-current={screen === current ? "page" : undefined}
      disabled={flow.applying}
      onclick={() => app.go(screen)}
    >
      <Icon name={screen} size={18} />
      {label}
      {#if screen === "home" && needs.number > 0}
        <span class="badge" aria-hidden="true" data-number={needs.number}></span>
        <span class="unseen">({count(needs.number, "thing needs", "things need")} you)</span>
      {/if}
    </button>
  {/each}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 2px;
    width: 192px;
    padding: 24px 10px 16px;
    border-right: 1px solid var(--line);
    background: var(--side);
  }
  .brand {
    display: flex;
    align-items: center;
    gap: 7px;
    padding: 2px 6px 18px;
    white-space: nowrap;
  }
  button {
    justify-content: start;
    gap: 11px;
    min-height: 34px;
    padding-inline: 10px;
    border: 0;
    outline-offset: 1px;
    background: none;
    box-shadow: none;
    font-size: inherit;
    white-space: nowrap;
  }
  button :global(svg) {
    color: var(--muted);
  }
  .low {
    margin-top: auto;
  }

  button:disabled {
    opacity: 1;
  }
  button[aria-current] {
    background-color: var(--selected);
    font-weight: 600;
  }
  button[aria-current] :global(svg) {
    color: var(--info);
  }
  button[aria-current]:hover:enabled {
    background-image: none;
  }
  .badge {
    min-width: 19px;
    margin-left: auto;
    padding-inline: 5px;
    border-radius: 10px;
    background: #f5b83d;
    color: #33240a;
    font-size: 11px;
    font-weight: 600;
    line-height: 19px;
  }
  .badge::before {
    content: attr(data-number);
  }

  @media (max-width: 820px) {
    nav {
      width: 152px;
    }
  }

  @media (max-width: 600px) {
    nav {
      flex-flow: row wrap;
      gap: 0;
      width: auto;
      padding: 4px;
      border-right: 0;
      border-bottom: 1px solid var(--line);
    }
    .brand,
    button :global(svg) {
      display: none;
    }
    button {
      flex: auto;
      justify-content: center;
      gap: 3px;
      min-height: 26px;
      padding: 0 4px;
      font-size: var(--small);
    }
    .badge {
      margin: 0;
    }
  }
</style>
