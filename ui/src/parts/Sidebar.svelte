<script lang="ts">
  import logo from "../../../icons/64x64.png";
  import { app } from "../state/app.svelte";
  import { flow } from "../state/flow.svelte";
  import Icon from "./Icon.svelte";

  const SECTIONS = [
    { screen: "tools", label: "Tools" },
    { screen: "health", label: "Health" },
    { screen: "memories", label: "Memories" },
    { screen: "activity", label: "Activity" },
  ] as const;

  const current = $derived(
    app.screen === "review" || app.screen === "result" ? flow.origin : app.screen,
  );
</script>

<nav aria-label="Screens">
  <p class="brand"><img src={logo} alt="" width="26" height="26" /> <strong>memhtml</strong></p>
  {#each SECTIONS as { screen, label } (screen)}
    <button
      aria-current={screen === current ? "page" : undefined}
      disabled={flow.applying}
      onclick={() => app.go(screen)}
    >
      <Icon name={screen} size={18} />
      {label}
    </button>
  {/each}
  {#if app.overview}<p class="version caption">Version {app.overview.version}</p>{/if}
</nav>

<style>
  nav {
    display: flex;
    flex: none;
    flex-direction: column;
    gap: 2px;
    width: 184px;
    padding: 24px 10px 16px;
    border-right: 1px solid var(--line);
    background: var(--side);
  }
  .brand {
    display: flex;
    align-items: center;
    gap: 8px;
    padding: 2px 6px 20px;
    white-space: nowrap;
  }
  button {
    justify-content: start;
    gap: 10px;
    min-height: 34px;
    padding-inline: 10px;
    border: 0;
    outline-offset: 1px;
    background: none;
    font-size: inherit;
  }
  button:disabled {
    opacity: 1;
  }
  button[aria-current] {
    background-color: var(--accent);
    color: var(--on-accent);
    font-weight: 600;
  }
  button[aria-current]:hover:enabled {
    background-image: none;
  }
  .version {
    margin: auto 10px 0;
  }

  @media (max-width: 820px) {
    nav {
      width: 150px;
    }
  }

  @media (max-width: 600px) {
    nav {
      flex-direction: row;
      width: auto;
      padding: 4px 6px;
      border-right: 0;
      border-bottom: 1px solid var(--line);
    }
    .brand,
    .version,
    button :global(svg) {
      display: none;
    }
    button {
      flex: auto;
      justify-content: center;
      min-height: 26px;
      padding: 0 6px;
      font-size: var(--small);
    }
  }
</style>
