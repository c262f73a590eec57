<script lang="ts">
  import type { MovePlan, Overview } from "../../bindings";
  import Dialog from "../../parts/Dialog.svelte";
  import MemoryFolder from "../../parts/MemoryFolder.svelte";
  import Menu from "../../parts/Menu.svelte";
  import Notice from "../../parts/Notice.svelte";
  import { chooseStore, pointToolsAt, showFile } from "../../state/actions";
  import { app } from "../../state/app.svelte";
  import { backupApi } from "./api";

  let { overview }: { overview: Overview } = $props();
  let destination = $state.raw<MovePlan | null>(null);

  async function choose(): Promise<void> {
    destination = (await app.attempt(backupApi.chooseMove)) ?? null;
  }

  async function move(to: string): Promise<void> {
    const moved = await backupApi.move(to);
    const left = moved.leftBehind && ` Some files are still in ${app.shorten(moved.leftBehind)}.`;
    const note = `The memory folder is now ${app.shorten(moved.to)}.${left ?? ""}`;
    await app.refresh();
    await pointToolsAt(moved.to, moved.from, "Tell your tools where it is", note);
  }
</script>

<MemoryFolder {overview}>
  {#if overview.storeExists}
    <Menu label="Change" name="Change the memory folder">
      <button onclick={choose}>
        Move it… <span class="caption">Your memories go to another place or disk.</span>
      </button>
      <button onclick={chooseStore}>
        Use another folder… <span class="caption">These memories stay behind.</span>
      </button>
    </Menu>
    <button onclick={() => showFile(overview.store)}>Show</button>
  {:else}
    <button onclick={chooseStore}>Use another folder…</button>
  {/if}
</MemoryFolder>

{#if destination}
  {const { to, cloud } = $derived(destination)}
  <Dialog
    title="Move the memory folder?"
    confirm={cloud ? "Move anyway" : "Move"}
    submit={() => move(to)}
    close={() => (destination = null)}
  >
    <p>Everything in {app.shorten(overview.store)} goes to {app.shorten(to)}.</p>
    {#if cloud}
      <Notice tone="warn" title="That place is inside {cloud.service}">
        <p>
          When two computers use the memory folder there, memories can be lost, and it is not
          encrypted. To share your memories, leave it here and choose “Use on another computer”.
        </p>
      </Notice>
    {/if}
    {#if app.connections.length > 0}<p>You then review the change to your tools.</p>{/if}
  </Dialog>
{/if}
