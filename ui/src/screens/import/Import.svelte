<script lang="ts">
  import { onMount } from "svelte";
  import { count } from "../../logic/words";
  import Notice from "../../parts/Notice.svelte";
  import Page from "../../parts/Page.svelte";
  import { app } from "../../state/app.svelte";
  import { history } from "../activity/history.svelte";
  import HistoryTerms from "../activity/HistoryTerms.svelte";
  import Reading from "../activity/Reading.svelte";
  import Following from "./Following.svelte";
  import { importer } from "./importer.svelte";
  import Outcome from "./Outcome.svelte";
  import Progress from "./Progress.svelte";
  import SourceFacts from "./SourceFacts.svelte";
  import Ways from "./Ways.svelte";
  import { memories } from "./words";

  const MAX_UNREAD = 20;

  let query = $state("");
  /** The plan whose chats are in history. */
  let chatsAdded = $state<number>();
  const list = $derived(importer.list);
  const busy = $derived(importer.progress !== null);
  const facts = $derived(list?.plan.facts ?? []);
  const unread = $derived(list?.plan.unread ?? []);
  const ticked = $derived(list?.ticked.length ?? 0);
  const known = $derived(list?.plan.known ?? 0);
  const isDeclining = $derived(ticked === 0 && facts.some((fact) => fact.ticked));
  const status = $derived(
    facts.length > 0 && known > 0 ? `${count(known, "more was", "more were")} known already.` : "",
  );

  async function addChats(): Promise<void> {
    const plan = list?.number;
    if (plan !== undefined && (await history.accept(plan))) chatsAdded = plan;
  }

  const lookAgain = () => importer.plan({ from: "found" });

  onMount(() => {
    const holdsWork = list && (importer.isChosen || list.isTouched);
    if (!holdsWork) void lookAgain();
    return () => (importer.origin = "memories");
  });
</script>

<Page
  title="Import"
  subtitle="Tick what all your tools should know. The originals are only read."
  {status}
  {busy}
>
  {#if facts.length > 0}<Ways explained={false} />{/if}

  {#if importer.progress}
    <Progress progress={importer.progress} />
  {:else}
    {#if importer.outcome}<Outcome undone={lookAgain} />{/if}
    {#if history.task.progress}
      <Reading />
    {:else if list?.plan.hasChats && chatsAdded === list.number}
      <Notice tone="good" title="Its chats are in your history">
        <p>Your tools can search them, and Activity lists them.</p>
      </Notice>
    {:else if list?.plan.hasChats}
      <Notice tone="info" title="This export holds your chats">
        <p>They go to chat history, where your tools can search them.</p>
        {#if !app.overview?.sharesHistory}
          <p>This switches chat history on.</p>
          <HistoryTerms />
        {/if}
        {#snippet actions()}
          <button class="primary" onclick={addChats}>Add them to history</button>
        {/snippet}
      </Notice>
    {/if}
    {#if unread.length > 0}
      <Notice tone="warn" title="Some of it could not be read">
        {#each unread.slice(0, MAX_UNREAD) as { message }, at (at)}<p>{message}</p>{/each}
        {#if unread.length > MAX_UNREAD}
          <p>And {count(unread.length - MAX_UNREAD, "other")}.</p>
        {/if}
      </Notice>
    {/if}
    {#if list && facts.length > 0}
      {#if facts.length > 10}
        <input type="search" aria-label="Search these" placeholder="Search" bind:value={query} />
      {/if}
      {#key list}
        {#each list.plan.sources as source (source.id)}
          <SourceFacts {list} {source} query={facts.length > 10 ? query : ""} />
        {/each}
      {/key}
    {:else if list && (known > 0 || (unread.length === 0 && !list.plan.hasChats))}
      <Notice tone="info" title={known > 0 ? "Nothing new" : "Nothing was found"}>
        <p>
          {known > 0
            ? `memhtml has had ${known === 1 ? "that fact" : `all ${count(known, "fact")}`} before. What you forgot stays forgotten.`
            : importer.isChosen
              ? "There is no fact in what you chose."
              : "Your tools have no notes on this computer yet."}
        </p>
      </Notice>
    {/if}
  {/if}

  {#if facts.length === 0}<Ways explained />{/if}

  {#if !importer.isChosen && !busy}<Following />{/if}

  {#snippet actions()}
    <button onclick={() => app.go(importer.origin)}>{facts.length > 0 ? "Not now" : "Done"}</button>
    {#if facts.length > 0}
      <button
        class="primary"
        disabled={busy || (ticked === 0 && !isDeclining)}
        onclick={() => importer.importList()}
      >
        {isDeclining ? "Leave them all out" : `Import ${memories(ticked)}`}
      </button>
    {/if}
  {/snippet}
</Page>
