<script lang="ts">
  import { api } from "../../api";
  import type { Added } from "../../bindings";
  import { titleFrom } from "../../logic/words";
  import Dialog from "../../parts/Dialog.svelte";

  let { added, close }: { added: (memory: Added) => Promise<void>; close: () => void } = $props();
  let text = $state("");
  let title = $state("");

  async function submit(): Promise<void> {
    await added(await api.addMemory(title.trim() || titleFrom(text), text));
  }
</script>

<Dialog title="Add a memory" confirm="Add" ready={text.trim() !== ""} {submit} {close}>
  <label class="stack">
    What should your tools remember?
    <textarea
      rows="4"
      placeholder="For example: I write dates as day, month, year."
      bind:value={text}></textarea>
  </label>
  <label class="stack">
    <span>Title <span class="caption">(optional)</span></span>
    <input type="text" bind:value={title} />
  </label>
</Dialog>

<style>
  label {
    gap: 4px;
  }
</style>
