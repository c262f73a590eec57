<!-- On the first screen, for someone whose memories are on another computer. -->
<script lang="ts">
  import { app } from "../../state/app.svelte";
  import Join from "./Join.svelte";
  import { syncing } from "./syncing.svelte";

  const place = $derived(syncing.status?.folder ?? syncing.status?.remote);

  syncing.follow();
</script>

<div class="row">
  <div class="grow">
    <p>Other computers</p>
    <p class="caption">
      {place
        ? `Set up to sync through ${app.shorten(place)}`
        : "Bring in your memories through the folder that your computers share."}
    </p>
  </div>
  {#if !place}<Join label="I already use memhtml…" expectsOthers />{/if}
</div>
