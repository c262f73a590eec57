<script lang="ts">
  import { onMount } from "svelte";
  import { model } from "./model.svelte";
  import { isOffered } from "./offer";

  const id = $props.id();
  onMount(() => void model.refresh());
</script>

{#if isOffered()}
  <div class="row offer">
    <input {id} type="checkbox" aria-describedby="{id}-text" bind:checked={model.wanted} />
    <div class="grow">
      <label for={id}>
        <strong>Download a language model</strong> ({model.size}, from {model.status?.source})
      </label>
      <p id="{id}-text">
        Memories are then found by meaning, not only by their words. {#if model.isMultilingual}It
          reads many languages.{/if} It runs on this computer, and none of your text is sent.
      </p>
    </div>
  </div>
{/if}
