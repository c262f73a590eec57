<!-- The search field, and the lists that it searches. -->
<script lang="ts">
  import Icon from "../../parts/Icon.svelte";
  import { app } from "../../state/app.svelte";
  import { questions } from "../check/list.svelte";
  import { api } from "./api";
  import Filters from "./Filters.svelte";
  import { report } from "./shelf.svelte";
  import { type Tab, view } from "./view.svelte";

  const TABS: [Tab, string][] = [
    ["memories", "All"],
    ["tasks", "Tasks"],
    ["check", "To check"],
    ["archive", "Archive"],
  ];
  const TYPING_PAUSE_MS = 250;

  const size = (tab: Tab) => (tab === "check" ? questions.total : view.tabs[tab].length);
  // A tab is hidden while it holds nothing at all, so that none comes and goes with a search.
  const holdsAny = $derived({
    memories: true,
    tasks: view.all.some((row) => row.kind === "task" && !row.archived),
    check: questions.total + questions.problems.length > 0,
    archive: view.all.some((row) => row.archived),
  });
  const tabs = $derived(TABS.filter(([tab]) => holdsAny[tab] || view.tab === tab));
  let field: HTMLInputElement;

  $effect(() => {
    if (!view.seeksRelated) return;
    const { query } = view;
    const ask = async () => {
      const paths = (await api.closest(query).catch(report)) ?? [];
      if (query === view.query) view.closest = { query, paths, isWanted: false };
    };
    const timer = setTimeout(ask, TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  });

  $effect(() => {
    if (app.asked !== "find") return;
    [app.asked, view.isPaneOpen] = [null, false];
    requestAnimationFrame(() => {
      field.focus();
      field.select();
    });
  });

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === "Escape") view.query = "";
    if (event.key !== "ArrowDown") return;
    event.preventDefault();
    document.querySelector<HTMLElement>("[data-cursor]")?.focus();
  }
</script>

<div class="finder">
  <div class="search">
    <Icon name="search" size={15} />
    <input
      type="search"
      aria-label="Search memories"
      placeholder="Search memories"
      spellcheck="false"
      bind:this={field}
      bind:value={view.query}
      {onkeydown}
    />
  </div>
  {#if view.tab !== "check"}<Filters />{/if}
  {#if tabs.length > 1}<div class="tabs" role="group" aria-label="Lists">
      {#each tabs as [tab, label] (tab)}
        <button aria-pressed={view.tab === tab} onclick={() => view.show(tab)}>
          {label} <span class="muted">{size(tab)}</span>
        </button>
      {/each}
    </div>{/if}
</div>

<style>
  .finder {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
  .search {
    position: relative;
    flex: 1 1 130px;
  }
  .search :global(svg) {
    position: absolute;
    top: 9px;
    left: 10px;
    color: var(--muted);
  }
  .search input {
    padding-left: 32px;
    border-radius: 8px;
  }
  .search input::-webkit-search-decoration {
    display: none;
  }
  .tabs {
    display: flex;
    flex-wrap: wrap;
    padding: 2px;
    border-radius: 9px;
    background: var(--side);
    box-shadow: inset 0 0 0 1px var(--line);
  }
  button {
    min-height: 28px;
    padding-inline: 9px;
    border-color: transparent;
    outline-offset: 0;
    background-color: transparent;
    box-shadow: none;
  }
  button[aria-pressed="true"] {
    border-color: var(--button-edge);
    background-color: var(--button);
    box-shadow: var(--lift);
  }
  span {
    font-size: 12px;
    font-variant-numeric: tabular-nums;
  }
</style>
