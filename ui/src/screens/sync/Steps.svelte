<!-- The dialogs that Home and Settings both open: a reviewed step, entering the code, and showing it. -->
<script lang="ts">
  import type { SyncChange } from "../../bindings";
  import { asFailure } from "../../api";
  import Dialog from "../../parts/Dialog.svelte";
  import { app } from "../../state/app.svelte";
  import { syncApi } from "./api";
  import CodeDialog from "./CodeDialog.svelte";
  import CodeField from "./CodeField.svelte";
  import { syncing } from "./syncing.svelte";

  let code = $state("");
  const folder = $derived(syncing.status?.folder);

  async function carryOut(change: SyncChange): Promise<void> {
    syncing.shownCode = (await syncing.change(change)).code ?? null;
  }
</script>

{#if syncing.step}
  {const step = $derived(syncing.step)}
  <Dialog
    title={step.title}
    confirm={step.confirm}
    submit={() => carryOut(step.change)}
    close={() => (syncing.step = null)}
  >
    {#if step.change.do === "remove"}
      <label class="choice">
        <input type="checkbox" bind:checked={step.change.newCode} />
        Make a new code, as for a computer that is lost or no longer yours
      </label>
    {/if}
    {#await syncApi.review($state.snapshot(step.change)) then sentences}
      {#each sentences as sentence (sentence)}<p>{sentence}</p>{/each}
    {:catch error}
      <p role="alert">{app.shorten(asFailure(error).message)}</p>
    {/await}
    {#if syncing.working}<p class="caption" role="status">Syncing…</p>{/if}
  </Dialog>
{:else if syncing.isEnteringCode && folder}
  <Dialog
    title="Enter the code"
    confirm="Sync"
    ready={code.trim() !== ""}
    submit={() => syncing.change({ do: "folder", folder, code })}
    close={() => ([syncing.isEnteringCode, code] = [false, ""])}
  >
    <CodeField bind:code />
  </Dialog>
{:else if syncing.shownCode}
  <CodeDialog code={syncing.shownCode} close={() => (syncing.shownCode = null)} />
{/if}

<style>
  .choice {
    display: flex;
    align-items: center;
    gap: 10px;
  }
</style>
