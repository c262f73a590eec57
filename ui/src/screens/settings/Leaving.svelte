<script lang="ts">
  import { disconnectEverything } from "../../state/actions";
  import { app } from "../../state/app.svelte";
</script>

{#if app.connections.length > 0}
  <div class="row">
    <div class="grow">
      <p>Leaving</p>
      <p class="caption">Do this before you delete the app. Your memories stay in their folder.</p>
    </div>
    <button class="danger" onclick={disconnectEverything}>Disconnect everything…</button>
  </div>
{/if}
