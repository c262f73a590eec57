<!-- What keeps memories from travelling, each with its way out. It draws nothing otherwise. -->
<script lang="ts">
  import { count } from "../../logic/words";
  import Dialog from "../../parts/Dialog.svelte";
  import Notice from "../../parts/Notice.svelte";
  import { app } from "../../state/app.svelte";
  import { syncApi } from "./api";
  import { syncing } from "./syncing.svelte";

  const { status, failure, working } = $derived(syncing);
  const privateProjects = $derived(status?.privateProjects ?? []);
  let asking = $state<"resume" | "send" | null>(null);

  function encrypt(title: string, confirm: string): void {
    syncing.step = { title, confirm, change: { do: "encrypt" } };
  }

  function send(): Promise<unknown> {
    const overwrite = status?.remoteHoldsPurged ?? false;
    return syncing.run(() => syncApi.sendToRemote(overwrite, privateProjects));
  }
</script>

{#if status?.stopped}
  <Notice tone="warn" title="Syncing has stopped">
    <p>This memory folder took the place of one that synced with your other computers.</p>
    {#snippet actions()}
      <button onclick={() => (asking = "resume")}>Resume…</button>
      <button onclick={syncing.stop}>Leave it off</button>
    {/snippet}
  </Notice>
{:else if status?.needsCode}
  <Notice tone="warn" title="The shared folder has a new code">
    <p>Nothing is sent or received until you enter it. What you save meanwhile is kept.</p>
    {#snippet actions()}
      <button onclick={() => (syncing.isEnteringCode = true)}>Enter the code…</button>
    {/snippet}
  </Notice>
{:else}
  {#if failure}
    <Notice tone="warn" title="The last sync did not finish">
      <p>{app.shorten(failure)}</p>
      {#snippet actions()}
        {#if privateProjects.length > 0 || status?.remoteHoldsPurged}
          <button onclick={() => (asking = "send")}>Send anyway…</button>
        {:else}
          <button disabled={working} onclick={syncing.now}>Sync now</button>
        {/if}
      {/snippet}
    </Notice>
  {/if}
  {#if status?.folder && !status.encrypted}
    <Notice tone="warn" title="The shared folder is not encrypted">
      <p>
        Whoever can open it can read the memories there. This computer sends nothing there, and
        reads nothing new, until you encrypt it. What you save meanwhile is kept.
      </p>
      {#snippet actions()}
        <button onclick={() => encrypt("Encrypt the shared folder?", "Encrypt")}>Encrypt…</button>
      {/snippet}
    </Notice>
  {:else if status?.leftOver}
    <Notice tone="warn" title="Some files in the shared folder were not read">
      <p>
        {count(status.leftOver, "file was", "files were")} put there without the code, so memhtml cannot
        tell who sent them.
      </p>
      {#snippet actions()}
        <button onclick={() => encrypt("Take in those files?", "Take them in")}>Review…</button>
      {/snippet}
    </Notice>
  {/if}
  {#if status && status.warnings.length > 0}
    <Notice tone="warn" title="Not everything is syncing">
      {#each status.warnings as warning, at (at)}<p>{app.shorten(warning)}</p>{/each}
    </Notice>
  {/if}
{/if}

{#if asking === "resume"}
  <Dialog
    title="Resume syncing?"
    confirm="Resume"
    submit={() => syncing.change({ do: "resume" })}
    close={() => (asking = null)}
  >
    <p>{app.shorten(status?.stopped ?? "")}</p>
  </Dialog>
{:else if asking === "send"}
  <Dialog
    title="Send to {status?.remote}?"
    confirm="Send"
    isFinal
    submit={send}
    close={() => (asking = null)}
  >
    {#if privateProjects.length > 0}
      <p>
        Whoever can read it gets these private projects, now and as they change:
        {privateProjects.join(", ")}.
      </p>
    {/if}
    {#if status?.remoteHoldsPurged}
      <p>
        Its history is replaced by one without what you deleted for good. Nobody’s other memories
        are lost. The service and its backups may still keep a copy.
      </p>
    {/if}
  </Dialog>
{/if}
