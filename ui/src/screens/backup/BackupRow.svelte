<script lang="ts">
  import type { Overview, Saved } from "../../bindings";
  import { count } from "../../logic/words";
  import Dialog from "../../parts/Dialog.svelte";
  import Menu from "../../parts/Menu.svelte";
  import { pointToolsAt, showFile } from "../../state/actions";
  import { app } from "../../state/app.svelte";
  import { memories } from "../import/words";
  import { backupApi } from "./api";

  let { overview }: { overview: Overview } = $props();
  let isBusy = $state(false);
  /** A restored folder that is not in use yet. */
  let restored = $state.raw<Saved | null>(null);

  async function start(work: () => Promise<void>): Promise<void> {
    if (isBusy) return;
    isBusy = true;
    await work().finally(() => (isBusy = false));
  }

  const backUp = () => start(() => copy(backupApi.backUp, "Backed up"));
  const exportNotes = () => start(() => copy(backupApi.exportMarkdown, "Exported"));

  async function copy(make: () => Promise<Saved | null>, done: string): Promise<void> {
    const saved = await app.attempt(make);
    if (!saved) return;
    const { path, leftOut } = saved;
    const rest =
      leftOut.length > 0
        ? ` Left out ${count(leftOut.length, "file")}, such as ${leftOut[0]}.`
        : "";
    app.tell(`${done} ${memories(saved.memories)} to ${app.shorten(path)}.${rest}`, {
      label: "Show",
      run: () => showFile(path),
    });
  }

  async function restore(): Promise<void> {
    const saved = await app.change(backupApi.restore);
    if (saved?.path === overview.store) app.tell(outcome(saved));
    else restored = saved ?? null;
  }

  const outcome = (saved: Saved): string =>
    `Restored ${memories(saved.memories)} to ${app.shorten(saved.path)}.` +
    (saved.sync ? " They do not sync until you resume that, on Home." : "");
</script>

<div class="row">
  <div class="grow">
    <p>Backup</p>
    <p class="caption" role="status">
      {isBusy
        ? "Working…"
        : "One file with every memory, and no saved chats. It is not encrypted, and it keeps what you later delete for good."}
    </p>
  </div>
  <div class="buttons">
    <button disabled={!overview.storeExists} onclick={backUp}>Back up…</button>
    <Menu name="More about backups">
      <button onclick={() => start(restore)}>
        Restore a backup…
        <span class="caption">Makes a memory folder from it, and overwrites nothing.</span>
      </button>
      <button disabled={!overview.storeExists} onclick={exportNotes}>
        Export as notes…
        <span class="caption">One Markdown file for each memory, to read in other apps.</span>
      </button>
    </Menu>
  </div>
</div>

{#if restored}
  {const saved = $derived(restored)}
  <Dialog
    title="Use the restored memories?"
    confirm="Use them"
    submit={() =>
      pointToolsAt(saved.path, overview.store, "Use the restored memories", outcome(saved))}
    close={() => (restored = null)}
  >
    <p>{outcome(saved)}</p>
    <p>
      Your tools would use them instead of those in {app.shorten(overview.store)}, which stay there.
    </p>
  </Dialog>
{/if}
