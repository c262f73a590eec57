<script lang="ts">
  import type { Mode } from "../../bindings";
  import { MODE_LABELS, MODES } from "../../logic/recall";
  import { keyOf } from "../../logic/targets";
  import { canTake, type Wish } from "../../logic/wishes";
  import { checklist } from "../../state/checklist.svelte";

  /** `canInherit` is for a project, where the list also says whether the tool has its own set-up. */
  let { wish, canInherit }: { wish: Wish; canInherit: boolean } = $props();
  const { tool, status, choices } = $derived(wish);
  const modes = $derived(MODES.filter((mode) => canTake(tool, mode)));

  function choose(mode: Mode | null): void {
    const key = keyOf(status.target);
    if (canInherit) checklist.tick(key, mode !== null);
    if (mode) checklist.edit({ modes: { ...checklist.pending.modes, [key]: mode } });
  }
</script>

{#snippet options()}
  {#each modes as mode (mode)}<option value={mode}>{MODE_LABELS[mode]}</option>{/each}
{/snippet}

{#if modes.length > 1 || canInherit}
  <select
    aria-label="Recall for {status.name}"
    title={tool.modeNote}
    bind:value={() => (wish.ticked ? choices.mode : null), choose}
  >
    {#if canInherit}
      <option value={null}>As everywhere else</option>
      <optgroup label="Its own set-up here">{@render options()}</optgroup>
    {:else}
      {@render options()}
    {/if}
  </select>
{:else}
  <p class="caption" title={tool.modeNote}>{MODE_LABELS[choices.mode]}</p>
{/if}

<style>
  select,
  p {
    min-width: 170px;
  }
  select {
    border-color: transparent;
    background-color: var(--hover);
  }
  p {
    padding-left: 13px;
  }

  @media (max-width: 600px) {
    select,
    p {
      margin-left: 30px;
    }
  }
</style>
