<!-- The requests that bring a memory up. Each change is saved at once, and can be undone. -->
<script lang="ts">
  import { setCues, work } from "./actions.svelte";
  import type { Row } from "./search";

  let { row, cues }: { row: Row; cues: string[] } = $props();
  let typed = $state("");

  async function onsubmit(event: SubmitEvent): Promise<void> {
    event.preventDefault();
    if (typed.trim() && (await setCues(row, [...cues, typed]))) typed = "";
  }

  const remove = (cue: string) =>
    setCues(
      row,
      cues.filter((other) => other !== cue),
    );
</script>

{#if cues.length > 0}
  <ul aria-label="Cues">
    {#each cues as cue (cue)}
      <li>
        <span>{cue}</span>
        {#if !row.archived}
          <button class="plain" aria-label="Remove the cue {cue}" onclick={() => remove(cue)}>
            ×
          </button>
        {/if}
      </li>
    {/each}
  </ul>
{/if}
{#if !row.archived}
  <form {onsubmit}>
    <input
      type="text"
      aria-label="A request that should bring this up"
      placeholder="A request that should bring this up"
      maxlength="200"
      bind:value={typed}
    />
    {#if typed.trim()}<button disabled={work.isUnderWay}>Add cue</button>{/if}
  </form>
{/if}

<style>
  ul {
    display: flex;
    flex-wrap: wrap;
    gap: 6px;
    min-width: 0;
  }
  li {
    display: flex;
    align-items: center;
    min-width: 0;
    padding-left: 10px;
    border: 1px solid var(--line);
    border-radius: 13px;
    overflow-wrap: anywhere;
  }
  li span:last-child {
    padding-right: 10px;
  }
  li button {
    min-width: 24px;
    min-height: 24px;
    padding: 0;
    border-radius: 13px;
  }
  form {
    display: flex;
    flex: 1 0 100%;
    gap: 8px;
  }
  input {
    flex: 1;
    min-width: 0;
  }
</style>
