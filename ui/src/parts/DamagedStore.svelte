<script lang="ts">
  import { app } from "../state/app.svelte";
  import { damage } from "../state/damage.svelte";
  import Notice from "./Notice.svelte";

  // The look tries every folder, so a mere return to the window repeats it only now and then.
  const AGAIN_AFTER_MS = 30_000;
  let lookedAt = 0;

  $effect(() => {
    const isDue = app.failure || damage.isFound || Date.now() - lookedAt > AGAIN_AFTER_MS;
    if (app.overview?.storeExists) {
      if (!isDue) return;
      lookedAt = Date.now();
      void damage.look();
    } else damage.isFound = false;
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
