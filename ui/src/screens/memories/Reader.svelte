<script lang="ts">
  import { ago } from "../../logic/words";
  import Notice from "../../parts/Notice.svelte";
  import ProblemNotice from "../../parts/ProblemNotice.svelte";
  import DeleteForGood from "../purge/DeleteForGood.svelte";
  import { finish, forget, move, restore } from "./actions.svelte";
  import Cues from "./Cues.svelte";
  import { drafts } from "./drafts.svelte";
  import { appliesOf, authorName, kindName, reach, taskState } from "./names";
  import { opened } from "./opened.svelte";
  import PlaceSelect from "./PlaceSelect.svelte";
  import { afterTitle } from "./prose";
  import Prose from "./Prose.svelte";
  import type { Row } from "./search";
  import { shelf } from "./shelf.svelte";
  import Use from "./Use.svelte";
  import Versions from "./Versions.svelte";
  import { view } from "./view.svelte";

  let { row }: { row: Row } = $props();
  const whole = opened(() => row);
  const isTask = $derived(row.kind === "task");
  const rest = $derived(whole.memory ? afterTitle(whole.memory.text, row.title) : row.text);
  /** A title that is only the start of the text is not shown above it. */
  const isTitleInText = $derived(rest === null && whole.memory?.title === null);
  const text = $derived(rest ?? whole.memory?.text ?? "");
  const saved = $derived(ago(row.createdAt, Date.now()));
  let deleting = $state.raw<Row | null>(null);

  async function deleted(): Promise<void> {
    view.close();
    await Promise.all([drafts.load(), shelf.refresh()]);
  }
</script>

<div class="buttons toolbar">
  <p class="caption grow">
    {kindName(row.kind)}{isTask ? `: ${taskState(row)}` : ""} ·
    {row.author ? `${authorName(row.author)}, ${saved}` : `Saved ${saved}`}
  </p>
  {#if row.archived}
    <button class="primary" onclick={() => restore([row])}>Restore</button>
  {:else}
    {#if isTask}<button class="primary" onclick={() => finish([row])}>Finish</button>{/if}
    <button onclick={() => view.open({ edit: row.path })}>
      {drafts.of(row.path) ? "Go on editing" : "Edit"}
    </button>
    <button onclick={() => forget([row])}>Forget</button>
  {/if}
</div>

<h2 class={{ unseen: isTitleInText }}>{row.title}</h2>
{#if whole.failure}<ProblemNotice problem={whole.failure} />{/if}
{#if text}<Prose {text} />{/if}

{#if row.archived}
  <Notice tone="info">
    <p>
      {row.superseded ? "Another memory took its place." : isTask ? "Closed." : "Forgotten."}
      It is in the archive, and no chat is given it.
    </p>
  </Notice>
{:else if shelf.crowdedOut.has(row.path)}
  <Notice tone="warn">
    <p>A new chat has no room left for this, so it comes only when a prompt is about it.</p>
  </Notice>
{/if}

<dl>
  <dt>{row.archived ? "Applied" : "Applies"}</dt>
  <dd>
    {#if row.archived}
      {shelf.placeName(appliesOf(row))}
    {:else}
      <PlaceSelect
        acts
        label="Applies"
        value={appliesOf(row)}
        forTask={isTask}
        choose={(to) => move([row], to)}
      />
      <span class="muted">{reach(appliesOf(row), row.kind, row.isHeld)}</span>
    {/if}
  </dd>
  {#if row.savedIn}
    <dt>Saved in</dt>
    <dd>{shelf.savedIn(row)}</dd>
  {/if}
  {#if whole.memory && !isTask && (!row.archived || whole.memory.cues.length > 0)}
    <dt>Cues</dt>
    <dd>
      {#key row.path}<Cues {row} cues={whole.memory.cues} />{/key}
    </dd>
  {/if}
  <Use {row} />
  {#if row.tags.length > 0}
    <dt>Tags</dt>
    <dd>{row.tags.join(", ")}</dd>
  {/if}
</dl>

{#key row.path}<Versions {row} />{/key}

<button class="plain delete" onclick={() => (deleting = row)}>Delete for good…</button>
{#if deleting}
  <DeleteForGood
    target={{ paths: [deleting.path] }}
    title={deleting.title}
    ondeleted={deleted}
    onclose={() => (deleting = null)}
  />
{/if}

<style>
  dl {
    display: grid;
    grid-template-columns: 64px minmax(0, 1fr);
    align-items: baseline;
    gap: 8px 12px;
    margin-top: 4px;
    padding-block: 14px;
    border-block: 1px solid var(--line);
    font-size: var(--small);
  }
  dl :global(dd) {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    gap: 4px 12px;
  }
  .toolbar {
    margin-block: -6px;
  }
  .toolbar p {
    flex-basis: 110px;
  }
  .delete {
    align-self: start;
    margin: auto 0 -8px -12px;
  }
  dl :global(dt) {
    color: var(--muted);
  }
</style>
