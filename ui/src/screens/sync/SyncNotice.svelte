<!-- What syncing needs the user for. It draws nothing otherwise. -->
<script lang="ts">
  import Notice from "../../parts/Notice.svelte";
  import { app } from "../../state/app.svelte";
  import CloudNotice from "./CloudNotice.svelte";
  import { syncing } from "./syncing.svelte";

  syncing.follow();
</script>

<CloudNotice />
{#if syncing.failure}
  <Notice tone="warn" title="The last sync did not finish">
    <p>{app.shorten(syncing.failure)}</p>
    {#snippet actions()}
      <button disabled={syncing.working} onclick={syncing.now}>Sync now</button>
    {/snippet}
  </Notice>
{/if}
