<script lang="ts">
  import { app } from "../state/app.svelte";
  import { damage } from "../state/damage.svelte";
  import Notice from "./Notice.svelte";

  // Each new overview may follow a change on disk, or a failed save.
  $effect(() => {
    if (app.overview?.storeExists) void damage.look();
    else damage.isFound = false;
  });
</script>

{#if damage.isFound}
  <Notice tone="bad" title="The memory folder needs mending">
    <p>Nothing can be saved. Mending keeps every memory.</p>
    {#snippet actions()}
      <button disabled={damage.isMending} onclick={damage.mend}>
        {damage.isMending ? "Mending…" : "Mend the memory folder"}
      </button>
    {/snippet}
  </Notice>
{/if}
