<script lang="ts">
  import { updates } from "./updates.svelte";

  const progress = $derived(updates.task.progress);
</script>

{#if progress}
  <button disabled={progress.stage === "saving"} onclick={() => updates.task.cancel()}>
    Cancel
  </button>
{:else}
  <button class="primary" onclick={() => updates.install()}>Install and restart</button>
{/if}
