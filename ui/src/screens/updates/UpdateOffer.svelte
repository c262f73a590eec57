<!-- A line of the first review. -->
<script lang="ts">
  import { onMount } from "svelte";
  import { isOffered, whatIsSent } from "./offer";
  import { updates } from "./updates.svelte";

  const id = $props.id();
  onMount(() => void updates.follow());
</script>

{#if isOffered()}
  <div class="row offer">
    <input {id} type="checkbox" aria-describedby="{id}-text" bind:checked={updates.wanted} />
    <div class="grow">
      <label for={id}><strong>Look for updates once a day</strong></label>
      <p id="{id}-text">{whatIsSent(updates.status?.source)} Installing one takes your click.</p>
    </div>
  </div>
{/if}
