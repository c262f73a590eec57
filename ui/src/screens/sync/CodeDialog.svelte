<script lang="ts">
  import CopyButton from "../../parts/CopyButton.svelte";
  import Dialog from "../../parts/Dialog.svelte";

  let { code, close }: { code: string; close: () => void } = $props();
</script>

<Dialog title="The code for your other computers" {close}>
  <div class="code">
    <strong>{code}</strong>
    <CopyButton text={code} label="Copy" />
  </div>
  <p>
    On a new computer, choose “I already use memhtml”, pick the same shared folder and enter this
    code.
  </p>
  <p>
    Keep it somewhere safe, and never in the shared folder. Whoever has both can read your memories.
    If you lose every computer and the code, nobody can.
  </p>
</Dialog>

<style>
  .code {
    display: flex;
    flex-wrap: wrap;
    align-items: center;
    justify-content: space-between;
    gap: 12px;
  }
  strong {
    font: 600 19px var(--mono);
    user-select: all;
    -webkit-user-select: all;
  }
</style>
