<script lang="ts">
  import { isConnected, keyOf } from "../../logic/targets";
  import type { Wish } from "../../logic/wishes";
  import { count } from "../../logic/words";
  import Empty from "../../parts/Empty.svelte";
  import { checklist } from "../../state/checklist.svelte";
  import ToolRow from "./ToolRow.svelte";

  let { store }: { store: string } = $props();
  let unfolded = $state(false);

  const isHere = ({ status }: Wish) =>
    status.detected || isConnected(status) || status.target.profile !== null;
  const found = $derived(checklist.wishes.filter(isHere));
  const others = $derived(checklist.wishes.filter((wish) => !isHere(wish)));
  const ticked = $derived(others.filter((wish) => wish.ticked).length);
  const summary = $derived(
    found.length === 0
      ? `${count(others.length, "tool")} that memhtml can connect`
      : `${count(others.length, "more tool was", "more tools were")} not found on this computer`,
  );
</script>

{#snippet rows(wishes: Wish[])}
  <ul class="divided">
    {#each wishes as wish (keyOf(wish.status.target))}<ToolRow {wish} {store} />{/each}
  </ul>
{/snippet}

<section class="card divided" aria-label="AI tools">
  {#if found.length > 0}
    {@render rows(found)}
  {:else}
    <Empty
      icon="tools"
      title="No AI tools were found on this computer"
      text="Install one and open it once, and it will appear here. You can also tick one below now, ready for when you do."
    />
  {/if}
  {#if others.length > 0}
    <details class="divided" bind:open={unfolded}>
      <summary class="padded caption">{summary}{ticked > 0 ? ` · ${ticked} ticked` : ""}</summary>
      {#if unfolded}{@render rows(others)}{/if}
    </details>
  {/if}
</section>

<style>
  summary {
    gap: 16px;
    border-radius: 9px;
  }
</style>
