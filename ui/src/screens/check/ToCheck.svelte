<script lang="ts">
  import { onDestroy } from "svelte";
  import type { CheckMemory, CheckQuestion } from "../../bindings";
  import Empty from "../../parts/Empty.svelte";
  import Notice from "../../parts/Notice.svelte";
  import { app } from "../../state/app.svelte";
  import { view } from "../memories/view.svelte";
  import DeleteForGood from "../purge/DeleteForGood.svelte";
  import { questions } from "./list.svelte";
  import Question from "./Question.svelte";

  /** `terms` are those of the search field, in lower case. */
  let { terms }: { terms: string[] } = $props();
  let deleting = $state.raw<CheckMemory | null>(null);
  const matching = $derived(questions.shown.filter(matches));

  function matches({ text, memories }: CheckQuestion): boolean {
    const words = [text, ...memories.flatMap((one) => [one.title, one.text])].join(" ");
    return terms.every((term) => words.toLowerCase().includes(term));
  }

  // Someone who comes back later wants the memories, not an empty list.
  onDestroy(() => {
    if (view.tab === "check" && questions.total === 0) view.tab = "memories";
  });
</script>

<section aria-label="To check">
  {#each questions.problems as problem (problem)}
    <Notice tone="warn" title="Not everything could be checked">
      <p>{app.shorten(problem)}</p>
      {#snippet actions()}<button onclick={() => questions.load()}>Try again</button>{/snippet}
    </Notice>
  {/each}
  {#each matching as question (question.id)}
    <Question {question} ondelete={(memory) => (deleting = memory)} />
  {:else}
    <div class="card">
      {#if questions.total > 0}
        <Empty
          icon="search"
          title="No question has those words"
          text="Clear the search to see all."
        />
      {:else}
        <Empty icon="good" title="Nothing to check" text="When memhtml is unsure, it asks here." />
      {/if}
    </div>
  {/each}
  {#if questions.total > questions.shown.length}
    <p class="caption">
      {questions.total - questions.shown.length} more follow as you answer these.
    </p>
  {/if}
</section>

{#if deleting}
  <DeleteForGood
    target={{ paths: [deleting.path] }}
    title={deleting.title}
    ondeleted={() => app.refresh()}
    onclose={() => (deleting = null)}
  />
{/if}

<style>
  /* It scrolls by itself, and adds nothing to the screen's height. */
  section {
    display: flex;
    flex: 1 0 190px;
    flex-direction: column;
    gap: 10px;
    overflow-y: auto;
    contain: size;
  }
  section > :global(*) {
    flex: none;
  }
</style>
