<!-- The one card for every kind of question. -->
<script lang="ts">
  import type { CheckAnswer, CheckMemory, CheckQuestion } from "../../bindings";
  import { ago, count } from "../../logic/words";
  import { showFile } from "../../state/actions";
  import { app } from "../../state/app.svelte";
  import { authorName } from "../memories/names";
  import { questions } from "./list.svelte";

  interface Props {
    question: CheckQuestion;
    /** Asks before a memory is deleted for good. */
    ondelete?: (memory: CheckMemory) => void;
  }
  let { question, ondelete }: Props = $props();
  let isForAll = $state(false);
  const { text, detail, memories, file, answers, alike } = $derived(question);

  function about({ author, savedIn, at, applies }: CheckMemory): string {
    const where = savedIn ? ` in ${savedIn}` : "";
    const who = author ? `${authorName(author)}${where},` : `Saved${where}`;
    return `${who} ${ago(at, Date.now())} · ${applies}`;
  }

  function choose(answer: CheckAnswer): void {
    const doomed = memories.find(({ path }) => path === answer.deletes);
    if (doomed) ondelete?.(doomed);
    else void questions.answer(question, answer, isForAll);
  }
</script>

<article class="card stack" aria-label={text}>
  <div>
    <h2>{app.shorten(text)}</h2>
    {#if detail}<p class="caption">{app.shorten(detail)}</p>{/if}
  </div>
  {#if memories.length > 0}
    <div class="memories">
      {#each memories as memory (memory.path)}
        <div class="memory">
          {#if memory.caption}<p class="caption">{memory.caption}</p>{/if}
          <p>
            <button class="link" onclick={() => app.openMemory(memory.path)}>{memory.title}</button>
          </p>
          {#if memory.text}<p>{memory.text}</p>{/if}
          <p class="caption">{about(memory)}</p>
        </div>
      {/each}
    </div>
  {/if}
  <div class="buttons">
    {#each answers as answer (answer.id)}
      <button class={{ danger: answer.deletes }} onclick={() => choose(answer)}>
        {answer.label}
      </button>
    {/each}
    {#if file}<button onclick={() => showFile(file)}>Show the file</button>{/if}
    {#if alike > 0}
      <label class="caption">
        <input type="checkbox" bind:checked={isForAll} />
        Do the same for {count(alike, "other")} like this
      </label>
    {/if}
  </div>
</article>

<style>
  article {
    gap: 10px;
    padding: 14px 16px;
    overflow-wrap: anywhere;
  }
  .memories {
    display: flex;
    flex-wrap: wrap;
    gap: 8px;
  }
  .memory {
    flex: 1 1 240px;
    min-width: 0;
    padding: 8px 12px;
    border: 1px solid var(--line);
    border-radius: var(--radius);
  }
  button {
    max-width: 100%;
    white-space: normal;
  }
  .link {
    font-weight: 600;
    text-align: start;
  }
  label {
    display: flex;
    align-items: center;
    gap: 6px;
  }
</style>
