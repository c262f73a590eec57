<script lang="ts">
  import CopyButton from "../../parts/CopyButton.svelte";
  import Dialog from "../../parts/Dialog.svelte";
  import Section from "../../parts/Section.svelte";
  import { model } from "./model.svelte";
  import ModelRow from "./ModelRow.svelte";

  let { canRemove = false }: { canRemove?: boolean } = $props();
  const ADD_CUES = "Use memory_cues to add cues to my memories, until none is left.";
  let asking = $state(false);
</script>

<Section
  title="Recall by meaning"
  note="Asking about a car then brings up “I drive a Volvo”, which shares no word with it."
>
  <ModelRow>
    {#if canRemove && model.status?.state === "ready"}
      <button onclick={() => (asking = true)}>Remove the model…</button>
    {/if}
  </ModelRow>
  {#if canRemove}
    <div class="row">
      <p class="grow caption">
        A memory comes up far more often if it has cues, such as “cake recipe” for a nut allergy.
        Your tools add them as they save. For older memories, paste this into a chat: “{ADD_CUES}”
      </p>
      <CopyButton label="Copy the request" text={ADD_CUES} />
    </div>
  {/if}
</Section>

{#if asking}
  <Dialog
    title="Remove the language model?"
    confirm="Remove"
    submit={() => model.remove()}
    close={() => (asking = false)}
  >
    <p>
      This frees {model.status?.multilingual ? "111 MB" : model.size}. Your memories stay, and are
      found by their words alone.
    </p>
  </Dialog>
{/if}

<style>
  .grow {
    flex-basis: 240px;
  }
</style>
