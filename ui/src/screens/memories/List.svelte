<!-- Only the rows in view exist, with the one that holds the keyboard's place. -->
<script lang="ts">
  import { tick, untrack } from "svelte";
  import { count } from "../../logic/words";
  import Empty from "../../parts/Empty.svelte";
  import Waiting from "../../parts/Waiting.svelte";
  import { forget } from "./actions.svelte";
  import ListRow from "./ListRow.svelte";
  import { view } from "./view.svelte";

  const HEIGHT = 52;
  const SPARE = 3;
  const NOTHING = {
    memories: ["No memories here", "What you add, and what your tools save, appears in this list."],
    tasks: ["No open tasks", "Ask a connected tool to keep track of something to do."],
    check: ["Nothing is open", "Go back to the list."],
    archive: ["The archive is empty", "What you forget waits here, and can be restored."],
  } as const;

  let scroller: HTMLElement;
  let top = $state(0);
  let height = $state(0);
  const isSearching = $derived(view.terms.length > 0 || view.isFiltered);
  const first = $derived(Math.max(0, Math.floor(top / HEIGHT) - SPARE));
  const shown = $derived.by(() => {
    const { rows, cursor } = view;
    const end = Math.min(rows.length, first + Math.ceil(height / HEIGHT) + 2 * SPARE + 1);
    const places = Array.from({ length: Math.max(0, end - first) }, (_, step) => first + step);
    if (cursor < first) places.unshift(cursor);
    else if (cursor >= end) places.push(cursor);
    return places.flatMap((at) => (rows[at] ? { at, row: rows[at] } : []));
  });
  const isHidden = $derived(height === 0);
  const currentPath = $derived(view.current?.path);

  // Another question starts at the top, and the current row comes into view when it changes.
  $effect(() => {
    void [view.query, view.place, view.kind, view.author, view.order];
    untrack(() => scrollTo(0));
  });
  $effect(() => {
    void [view.tab, view.isPaneOpen, isHidden];
    if (currentPath && !untrack(isTyping)) untrack(bringIntoView);
  });

  const isTyping = () => document.activeElement?.matches("input[type=search]");

  function scrollTo(position: number): void {
    if (position !== top) scroller.scrollTop = top = position;
  }

  function bringIntoView(): void {
    const start = view.cursor * HEIGHT;
    top = scroller.scrollTop;
    scrollTo(Math.min(start, Math.max(top, start + HEIGHT - height)));
  }

  async function focusCursor(): Promise<void> {
    await tick();
    scroller.querySelector<HTMLElement>("[data-cursor]")?.focus({ preventScroll: true });
  }

  async function showRelated(): Promise<void> {
    view.closest = { ...view.closest, isWanted: true };
    view.point(view.related?.[0]);
    await focusCursor();
  }

  async function onkeydown(event: KeyboardEvent): Promise<void> {
    const { cursor, rows, current, tab } = view;
    const page = Math.max(1, Math.floor(height / HEIGHT));
    const steps: Record<string, number> = {
      ArrowDown: 1,
      ArrowUp: -1,
      PageDown: page,
      PageUp: -page,
      End: rows.length,
      Home: -rows.length,
    };
    const step = steps[event.key];
    const isAll = event.key === "a" && (event.ctrlKey || event.metaKey);
    const isDelete = event.key === "Delete" && tab !== "archive";
    if (event.key === "Escape") view.tickAll(false);
    if (!current || !(step || isAll || isDelete)) return;
    event.preventDefault();
    if (step) {
      const to = Math.min(rows.length - 1, Math.max(0, cursor + step));
      if (event.shiftKey) view.tick(to, true, true);
      view.point(rows[to]);
    } else if (isAll) view.tickAll(true);
    else await forget(view.ticked.length > 0 ? view.ticked : [current]);
    await focusCursor();
  }
</script>

<div class="frame">
  {#if view.showsRelated && view.tabs.memories.length === 0}
    <p class="caption">No memory has those words. These are the closest.</p>
  {/if}
  <div
    class="scroller"
    bind:this={scroller}
    bind:clientHeight={height}
    onscroll={() => (top = scroller.scrollTop)}
  >
    {#if view.rows.length > 0}
      <ul aria-label="Your memories" style:height="{view.rows.length * HEIGHT}px">
        {#each shown as { at, row } (row.path)}
          <ListRow {row} {at} height={HEIGHT} {onkeydown} />
        {/each}
      </ul>
    {:else if view.related === null}
      <Waiting label="Looking for related memories…" />
    {:else if isSearching}
      <Empty icon="search" title="No memory matches" text="Try other words, or fewer filters.">
        <button onclick={() => view.clearFilters()}>Show all</button>
      </Empty>
    {:else}
      <Empty icon="memories" title={NOTHING[view.tab][0]} text={NOTHING[view.tab][1]} />
    {/if}
  </div>
  {#if view.related?.length && !view.showsRelated}
    <button class="plain more" onclick={showRelated}>
      Show {count(view.related.length, "related memory", "related memories")}
    </button>
  {/if}
</div>

<style>
  .frame {
    position: absolute;
    inset: 0;

    display: flex;
    flex-direction: column;
  }
  p {
    padding: 6px 12px;
    border-bottom: 1px solid var(--line);
  }
  .scroller {
    flex: 1;
    min-height: 0;
    overflow-y: auto;
  }
  button.more {
    border-top-color: var(--line);
    border-radius: 0;
    outline-offset: -2px;
    color: var(--info);
  }
  ul {
    position: relative;
  }
</style>
