<script lang="ts">
  import { untrack } from "svelte";
  import type { Overview } from "../../bindings";
  import { count } from "../../logic/words";
  import Empty from "../../parts/Empty.svelte";
  import Icon from "../../parts/Icon.svelte";
  import LostStore from "../../parts/LostStore.svelte";
  import Notice from "../../parts/Notice.svelte";
  import Page from "../../parts/Page.svelte";
  import Waiting from "../../parts/Waiting.svelte";
  import { app } from "../../state/app.svelte";
  import { questions } from "../check/list.svelte";
  import ToCheck from "../check/ToCheck.svelte";
  import { work } from "./actions.svelte";
  import { api } from "./api";
  import { drafts, NEW } from "./drafts.svelte";

  import Finder from "./Finder.svelte";
  import List from "./List.svelte";
  import Pane from "./Pane.svelte";
  import { report, shelf } from "./shelf.svelte";
  import Ticked from "./Ticked.svelte";
  import { CROWDED, view } from "./view.svelte";

  let { overview }: { overview: Overview } = $props();
  const lost = $derived(app.isStoreLost);
  const isEmpty = $derived(shelf.rows?.size === 0 && questions.total === 0 && view.tab !== "check");
  const subtitle = $derived.by(() => {
    if (!shelf.rows || lost) return undefined;
    const active = view.all.filter((row) => !row.archived);
    const tasks = active.filter((row) => row.kind === "task").length;
    const memories = count(active.length - tasks, "memory", "memories");
    const isNarrowed = (view.terms.length > 0 || view.isFiltered) && view.tab !== "check";
    const shown = isNarrowed ? ` · ${count(view.rows.length, "shown", "shown")}` : "";
    return `${memories}${tasks ? ` and ${count(tasks, "task")}` : ""} in ${app.shorten(overview.store)}${shown}`;
  });

  // Each new overview, as when the window regains focus, is a reason to look again.
  $effect(() => {
    void overview;
    untrack(() => void look());
  });

  $effect(() => {
    const path = app.opening;
    if (path !== null) untrack(() => void open(path));
  });

  $effect(() => {
    if (app.asked === "new" && !lost) untrack(() => view.open({ edit: NEW }));
    // A search is left for its field, which is there once there is a list.
    if (app.asked === "new" || lost || isEmpty) app.asked = null;
  });

  async function look(): Promise<void> {
    await Promise.all([shelf.refresh(), drafts.load(), questions.load()]);
    if (shelf.rows && !lost && typeof view.pane !== "object") await drafts.rescue();
  }

  async function open(path: string): Promise<void> {
    app.opening = null;
    await shelf.refresh();
    try {
      view.reveal((await api.read(path)).path);
    } catch (error) {
      if (shelf.rows?.has(path)) report(error);
      else app.tell("That memory has been moved or deleted since.");
    }
  }

  function showCrowded(): void {
    view.show("memories");
    view.clearFilters();
    view.place = CROWDED;
  }
</script>

<Page
  title="Memories"
  {subtitle}
  busy={shelf.loading > 0 || work.isUnderWay || questions.isAnswering}
  fill
>
  {#snippet corner()}
    {#if !lost && !isEmpty}<button class="plain" onclick={() => view.open("try")}>
        Try a prompt
      </button>{/if}
    <button class="plain" disabled={lost} onclick={() => app.go("import")}>Import…</button>
    <button class="primary" disabled={lost} onclick={() => view.open({ edit: NEW })}>
      <Icon name="plus" size={14} /> Add a memory
      {#if drafts.of(NEW) && typeof view.pane !== "object"}<span class="draft">Draft</span>{/if}
    </button>
  {/snippet}

  {#if lost}
    <LostStore />
  {:else if !shelf.rows}
    {#if shelf.loading}
      <Waiting label="Reading your memories…" />
    {:else}
      <div><button onclick={look}>Look again</button></div>
    {/if}
  {:else if isEmpty && view.pane === "read"}
    <div class="card library nothing">
      <Empty
        icon="memories"
        title="No memories yet"
        text="Tell a connected tool “remember that…”, or add one here. Each memory is one fact, such as a preference or how a job is done."
      >
        <button onclick={() => app.go("import")}>Bring in what your tools already know…</button>
      </Empty>
    </div>
  {:else}
    <div class={["browser", { reading: view.isPaneOpen, alone: isEmpty }]}>
      {#if shelf.crowdedOut.size > 0 && view.place !== CROWDED}
        <div class="of-list">
          <Notice tone="warn">
            <p>
              {count(shelf.crowdedOut.size, "memory does", "memories do")} not fit in a new chat any more.
              Shorten some for every chat, or move them to When relevant.
              <button class="link" onclick={showCrowded}>Show which</button>
            </p>
          </Notice>
        </div>
      {/if}
      <div class="of-list"><Finder /></div>
      {#if view.tab === "check" && !view.isPaneOpen}
        <ToCheck terms={view.query.toLowerCase().split(/\s+/)} />
      {:else}
        <div class="card library">
          <div class="split">
            <div class="list of-list"><List /></div>
            <div class="pane"><Pane /></div>
          </div>
          {#if view.ticked.length > 0}<div class="bar of-list"><Ticked /></div>{/if}
        </div>
      {/if}
    </div>
  {/if}
</Page>

<style>
  .browser,
  .library {
    display: flex;
    flex: 1;
    flex-direction: column;
  }
  .browser {
    gap: 10px;
  }
  .library {
    overflow: hidden;
  }
  .nothing {
    justify-content: center;
    min-height: min-content;
  }
  .bar {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    gap: 6px;
    min-height: 43px;
    padding: 6px 8px 6px 12px;
    border-top: 1px solid var(--line);
    background: var(--sunken);
  }
  .split {
    display: flex;
    flex: 1 0 190px;
  }
  /* What they hold is placed absolutely, so that it scrolls and adds nothing to their height. */
  .list,
  .pane {
    position: relative;
    flex: 1;
    min-width: 0;
  }
  .bar :global(select) {
    width: 112px;
  }

  /* WebKitGTK paints a scroll bar over everything, an open menu too. */
  .browser:has(:global(.menu)) :global(.scroller) {
    overflow-y: hidden;
  }

  .draft {
    padding: 0 6px;
    border: 1px solid;
    border-radius: 9px;
    font-size: 12px;
    font-weight: normal;
  }
  .alone .of-list {
    display: none;
  }

  @media (min-width: 900px) {
    .list {
      flex: 0 0 clamp(340px, 46%, 520px);
      border-right: 1px solid var(--line);
    }
  }

  @media (max-width: 899.9px) {
    .reading .of-list,
    .browser:not(.reading) .pane {
      display: none;
    }
  }
</style>
