// How syncing stands, for Home and Settings alike.
import { untrack } from "svelte";
import { asFailure } from "../../api";
import type { SyncChange, SyncDone, SyncStatus } from "../../bindings";
import { count } from "../../logic/words";
import { app } from "../../state/app.svelte";
import { syncApi } from "./api";

class Syncing {
  status = $state.raw<SyncStatus | null>(null);
  /** Why the status could not be read. */
  cause = $state("");
  working = $state(false);
  /** The step that is being reviewed. */
  step = $state<{ title: string; confirm: string; change: SyncChange } | null>(null);
  isEnteringCode = $state(false);
  shownCode = $state<string | null>(null);
  readonly failure = $derived(this.cause || this.status?.failure);
  #seen: unknown;

  /** Looks again with each new overview, for as long as the calling component lives. */
  follow(): void {
    $effect(() => {
      if (app.overview === this.#seen) return;
      this.#seen = app.overview;
      untrack(() => void this.look());
    });
  }

  async look(): Promise<void> {
    try {
      this.status = await syncApi.status();
      this.cause = "";
    } catch (error) {
      this.cause = asFailure(error).message;
    }
  }

  async run(sync: () => Promise<SyncDone>): Promise<SyncDone> {
    this.working = true;
    try {
      const done = await sync();
      const came = done.received ? `${count(done.received, "change")} came in.` : "";
      const went = done.purged ? "What was deleted for good elsewhere is deleted here too." : "";
      app.tell(`${came} ${went}`.trim() || "Nothing new has arrived.");
      return done;
    } finally {
      await app.refresh();
      this.working = false;
    }
  }

  change(change: SyncChange): Promise<SyncDone> {
    return this.run(() => syncApi.change(change));
  }

  readonly now = () => app.attempt(() => this.change({ do: "now" }));
  readonly stop = () => app.change(() => syncApi.change({ do: "stop" }));
}

export const syncing = new Syncing();
