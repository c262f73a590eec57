<script lang="ts">
  import { onMount } from "svelte";
  import type { SyncComputer } from "../../bindings";
  import { ago, count } from "../../logic/words";
  import Menu from "../../parts/Menu.svelte";
  import Section from "../../parts/Section.svelte";
  import { app } from "../../state/app.svelte";
  import { clock } from "../../state/poll.svelte";
  import { syncApi } from "./api";
  import Join from "./Join.svelte";
  import Steps from "./Steps.svelte";
  import { syncing } from "./syncing.svelte";
  import Trouble from "./Trouble.svelte";

  const time = clock();
  const { status, working } = $derived(syncing);
  const place = $derived(status?.folder ?? status?.remote);

  const isHeldUp = $derived(status?.needsCode || (status?.folder && !status.encrypted));
  const hasCode = $derived(status?.encrypted && !status.needsCode);

  syncing.follow();
  // A sync in the background may have ended since the last overview.
  onMount(() => void syncing.look());

  async function showCode(): Promise<void> {
    syncing.shownCode = (await app.attempt(syncApi.code)) ?? null;
  }

  function remove({ id, name }: SyncComputer): void {
    const change = { do: "remove", id, newCode: true } as const;
    syncing.step = { title: `Remove ${name}?`, confirm: "Remove", change };
  }

  function newCode(): void {
    syncing.step = { title: "Make a new code?", confirm: "Make it", change: { do: "new-code" } };
  }
</script>

<Section title="Other computers">
  <div class="notices stack"><Trouble /></div>
  {#if place && status}
    <div class="row" aria-busy={working}>
      <div class="grow">
        <p>{isHeldUp ? "Waiting to sync" : "Syncing"} through {app.shorten(place)}</p>
        <p class="caption">
          {#if working}Syncing…
          {:else if isHeldUp}It goes on once you have seen to the notice above.
          {:else if status.waiting > 0}
            Waiting for {count(status.waiting, "file")} to arrive there whole.
          {:else}{hasCode ? "It is encrypted with a code." : ""} On another computer, choose the same
            {status.folder ? "folder" : "address"}.{/if}
        </p>
      </div>
      <div class="buttons">
        <button disabled={working} onclick={syncing.now}>Sync now</button>
        <Menu name="More about syncing">
          {#if hasCode}
            <button onclick={showCode}>Show the code</button>
            <button onclick={() => (syncing.isEnteringCode = true)}>Enter another code…</button>
            <button onclick={newCode}>Make a new code…</button>
          {/if}
          <button disabled={working} onclick={syncing.stop}>Stop syncing</button>
        </Menu>
      </div>
    </div>
    {#each status.computers as computer (computer.id)}
      <div class="row computer">
        <p class="grow">{computer.name}{computer.isThisOne ? " (this computer)" : ""}</p>
        <p class="caption">
          {#if computer.needsCode}Needs the new code
          {:else if computer.lastHeard}
            {computer.isThisOne ? "Last sent" : "Last heard from"}
            {ago(computer.lastHeard, time.now)}
          {:else}Not heard from yet{/if}
        </p>
        {#if !computer.isThisOne && !status.needsCode}
          <button
            class="plain"
            aria-label="Remove {computer.name}…"
            onclick={() => remove(computer)}
          >
            Remove…
          </button>
        {/if}
      </div>
    {/each}
  {:else}
    <div class="row">
      <div class="grow">
        <p>These memories are not synced</p>
        <p class="caption">Choose a folder that your computers share, such as one in Dropbox.</p>
      </div>
      <Join label="Use on another computer…" />
    </div>
  {/if}
</Section>
<Steps />

<style>
  .computer {
    min-height: 39px;
    padding-block: 4px;
  }

  .notices {
    gap: 8px;
    padding: 12px;
  }
  .notices:not(:has(:global(.notice))) {
    display: contents;
  }
</style>
