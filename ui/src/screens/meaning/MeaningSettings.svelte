<!-- The model's row in Settings, with its rarer actions. -->
<script lang="ts">
  import CopyButton from "../../parts/CopyButton.svelte";
  import Dialog from "../../parts/Dialog.svelte";
  import Menu from "../../parts/Menu.svelte";
  import { model } from "./model.svelte";
  import ModelRow from "./ModelRow.svelte";

  const ADD_CUES = "Use memory_cues to add cues to my memories, until none is left.";

  let asking = $state<"remove" | "cues" | null>(null);
  const close = () => (asking = null);
</script>

<ModelRow>
  <Menu name="More about recall by meaning">
    <button onclick={() => (asking = "cues")}>Help older memories come up…</button>
    {#if model.status?.state === "ready"}
      <button onclick={() => (asking = "remove")}>Remove the model…</button>
    {/if}
  </Menu>
</ModelRow>

{#if asking === "remove"}
  <Dialog title="Remove the language model?" confirm="Remove" submit={() => model.remove()} {close}>
    <p>
      This frees {model.status?.multilingual ? "111 MB" : model.size}. Your memories stay, and are
      found by their words alone.
    </p>
  </Dialog>
{:else if asking === "cues"}
  <Dialog title="Help older memories come up" {close}>
    <p>
      A memory comes up far more often if it has cues, such as “cake recipe” for a nut allergy. Your
      tools add them as they save. For older memories, paste this into a chat:
    </p>
    <p class="printout">{ADD_CUES}</p>
    <div><CopyButton label="Copy the request" text={ADD_CUES} /></div>
  </Dialog>
{/if}
