<script lang="ts">
  import type { Overview, Saved } from "../../bindings";
  import { count } from "../../logic/words";
  import Dialog from "../../parts/Dialog.svelte";
  import Section from "../../parts/Section.svelte";
  import { pointToolsAt, showFile } from "../../state/actions";
  import { app } from "../../state/app.svelte";
  import { memories } from "../import/words";
  import { backupApi } from "./api";

  let { overview }: { overview: Overview } = $props();
  /** The row whose work is under way. */
  let busy = $state<string | null>(null);
  /** A restored folder that is not in use yet. */
  let restored = $state.raw<Saved | null>(null);

  const rows = [
    {
      title: "Back up to one file",
      note: "Your memories and their history, without saved chats. It is not encrypted.",
      button: "Back up…",
      run: () => copy(backupApi.backUp, "Backed up"),
    },
    {
      title: "Restore a backup",
      note: "Makes a memory folder from it. Nothing is overwritten.",
      button: "Restore…",
      run: restore,
      worksWithoutStore: true,
    },
    {
      title: "Export as Markdown",
      note: "One note for each memory, to read in other apps.",
      button: "Export…",
      run: () => copy(backupApi.exportMarkdown, "Exported"),
    },
  ];

  async function start(row: (typeof rows)[number]): Promise<void> {
    if (busy) return;
    busy = row.title;
    await row.run().finally(() => (busy = null));
  }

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

<Section title="Backup" note="Deleting a memory for good does not reach a backup or an export.">
  {#each rows as row (row.title)}
    <div class="row">
      <div class="grow">
        <p>{row.title}</p>
        <p class="caption" role="status">{busy === row.title ? "Working…" : row.note}</p>
      </div>
      <button disabled={!overview.storeExists && !row.worksWithoutStore} onclick={() => start(row)}>
        {row.button}
      </button>
    </div>
  {/each}
</Section>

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
