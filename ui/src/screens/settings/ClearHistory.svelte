<script lang="ts">
  import { api } from "../../api";
  import { count } from "../../logic/words";
  import Dialog from "../../parts/Dialog.svelte";
  import { app } from "../../state/app.svelte";

  let asking = $state(false);

  async function clear(): Promise<void> {
    const removed = await api.clearHistory();
    app.tell(removed > 0 ? `Removed ${count(removed, "chat")}.` : "There were no saved chats.");
  }
</script>

<button onclick={() => (asking = true)}>Clear history…</button>
{#if asking}
  <Dialog
    title="Remove every saved chat?"
    confirm="Clear"
    isFinal
    submit={clear}
    close={() => (asking = false)}
  >
    <p>This can’t be undone. Your memories, and the chats inside each tool, stay as they are.</p>
  </Dialog>
{/if}
