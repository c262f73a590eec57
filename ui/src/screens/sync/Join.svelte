<!-- A button that picks a shared folder, reviews it and starts syncing there. -->
<script lang="ts">
  import type { SyncOffer } from "../../bindings";
  import Dialog from "../../parts/Dialog.svelte";
  import { app } from "../../state/app.svelte";
  import { syncApi } from "./api";
  import CodeField from "./CodeField.svelte";
  import { syncing } from "./syncing.svelte";

  interface Props {
    label: string;
    /** The person expects memories there, so an empty folder is the wrong one. */
    expectsOthers?: boolean;
  }
  let { label, expectsOthers = false }: Props = $props();
  let offer = $state.raw<SyncOffer | null>(null);
  let code = $state("");

  async function choose(): Promise<void> {
    code = "";
    offer = (await app.attempt(syncApi.chooseFolder)) ?? null;
  }

  async function start({ folder, needsCode }: SyncOffer): Promise<void> {
    const done = await syncing.change({ do: "folder", folder, code: needsCode ? code : null });
    if (needsCode || expectsOthers) return;
    syncing.shownCode = done.code ?? null;
    if (!done.received) app.tell("Syncing is on.");
  }
</script>

<button onclick={choose}>{label}</button>

{#if offer && expectsOthers && offer.others === 0}
  <Dialog title="No memories are in {app.shorten(offer.folder)}" close={() => (offer = null)}>
    <p>
      On your other computer, open Settings and choose “Use on another computer”. Then pick the same
      folder here, once a folder named memhtml-sync has arrived in it.
    </p>
  </Dialog>
{:else if offer}
  {const chosen = $derived(offer)}
  <Dialog
    title="Sync through {app.shorten(chosen.folder)}?"
    confirm="Start syncing"
    ready={!chosen.needsCode || code.trim() !== ""}
    submit={() => start(chosen)}
    close={() => (offer = null)}
  >
    <p>
      {#if chosen.others > 0}
        The memories that are there are merged with those here, and these are sent there.
      {:else}
        A folder named memhtml-sync is made there, and you get a code for your other computers.
      {/if}
    </p>
    <p>{chosen.readable}</p>
    {#if chosen.needsCode}<CodeField bind:code />{/if}
    {#if syncing.working}<p class="caption" role="status">Syncing…</p>{/if}
  </Dialog>
{/if}
