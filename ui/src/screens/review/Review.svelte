<script lang="ts">
  import logo from "../../../../icons/64x64.png";
  import { keyOf, toolCount } from "../../logic/targets";
  import { byName, count } from "../../logic/words";
  import Empty from "../../parts/Empty.svelte";
  import Notice from "../../parts/Notice.svelte";
  import Page from "../../parts/Page.svelte";
  import ToolCard from "../../parts/ToolCard.svelte";
  import Waiting from "../../parts/Waiting.svelte";
  import { app } from "../../state/app.svelte";
  import { flow } from "../../state/flow.svelte";
  import AllowTools from "./AllowTools.svelte";
  import ChangeRow from "./ChangeRow.svelte";
  import Privacy from "./Privacy.svelte";
  import ModelOffer from "../meaning/ModelOffer.svelte";
  import { applyWithOffer } from "../meaning/offer";
  import { answerUpdateOffer } from "../updates/offer";
  import UpdateOffer from "../updates/UpdateOffer.svelte";
  import ToolChanges from "./ToolChanges.svelte";

  let showsAll = $state(false);
  const review = $derived(flow.reviewed?.review);
  const tools = $derived([...(review?.tools ?? [])].sort(byName));
  const blocked = $derived(tools.filter((tool) => tool.obstacles.length > 0));
  const ready = $derived(tools.filter((tool) => tool.obstacles.length === 0));
  const changing = $derived(ready.filter((tool) => tool.action !== "nothing"));
  const setup = $derived(ready.length > 0 ? (review?.setup ?? []) : []);
  const canApply = $derived(
    changing.length > 0 ||
      setup.length > 0 ||
      (ready.length > 0 && Boolean(flow.intent.store ?? flow.intent.startsHistory)),
  );

  const status = $derived.by(() => {
    if (!review) return "";
    if (blocked.length > 0) {
      const waiting = `${count(toolCount(blocked), "tool needs", "tools need")} you first.`;
      return canApply ? `${waiting} Apply changes only the others.` : waiting;
    }
    if (!canApply) return "Nothing to change.";
    const canUndo = flow.intent.requests !== "undo";
    return `Apply makes exactly these changes.${canUndo ? " You can undo them." : ""}`;
  });

  /** Apply lies where the button that led here did, so a double click must not reach it. */
  function apply({ detail: clicks }: MouseEvent): void {
    if (clicks > 1) return;
    answerUpdateOffer();
    void applyWithOffer();
  }

  /** Coming back from an editor, the user expects a mended file to be noticed. */
  function lookAgain(): void {
    if (blocked.length > 0) void flow.plan();
  }
</script>

<svelte:window onfocus={lookAgain} />

<Page title={flow.intent.title} {status} busy={flow.planning}>
  {#snippet corner()}
    {#if ready.some(({ files }) => files.length > 0)}
      <button onclick={() => (showsAll = !showsAll)}>
        {showsAll ? "Hide" : "Show"} all changes
      </button>
    {/if}
  {/snippet}

  {#if flow.refreshed}
    <div role="alert">
      <Notice tone="warn" title="A file changed while you were reading">
        <p>Nothing was written. This review is up to date: look it over, then apply again.</p>
      </Notice>
    </div>
  {/if}
  {#if flow.intent.note}<Notice tone="info"><p>{flow.intent.note}</p></Notice>{/if}

  {#if review}
    {#if flow.reviewed}<Privacy reviewed={flow.reviewed} />{/if}
    <div class="card divided offers"><ModelOffer /><UpdateOffer /><AllowTools /></div>
    {#each [...blocked, ...ready] as tool (keyOf(tool.target))}<ToolChanges
        {tool}
        {showsAll}
      />{/each}
    {#if setup.length > 0}
      <section class="card divided" aria-label="For all tools">
        <div class="row">
          <img src={logo} alt="" width="32" height="32" />
          <h2>For all tools</h2>
        </div>
        <div class="setup">
          {#each setup as sentence (sentence)}<ChangeRow
              change={{ sentences: [sentence], files: [] }}
              showsAll={false}
            />{/each}
        </div>
      </section>
    {/if}
    {#each flow.skipped as tool (keyOf(tool.target))}
      <ToolCard name={tool.name} place={app.placeName(tool.target)}>
        {#snippet corner()}
          <span class="caption">Skipped</span>
          <button onclick={() => flow.skip(tool, false)}>Include again</button>
        {/snippet}
      </ToolCard>
    {/each}
    {#if tools.length + flow.skipped.length === 0}
      <Empty
        icon="good"
        title="Nothing to change"
        text="Your files are already as they should be."
      />
    {/if}
  {:else if flow.planning}
    <Waiting label="Working out the changes…" />
  {/if}

  {#snippet actions()}
    <button onclick={() => app.go(flow.origin)}>Back</button>
    <button class="primary" disabled={!canApply || flow.planning} onclick={apply}> Apply </button>
  {/snippet}
</Page>

<style>
  .offers:not(:has(:global(.row))) {
    display: none;
  }

  .setup {
    padding-block: 5px;
  }
  .row {
    padding-block: 9px;
  }
</style>
