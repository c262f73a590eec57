// The language model, and a download of it that goes on whichever screen is open.
import { invoke } from "@tauri-apps/api/core";
import { asFailure, type Failure } from "../../api";
import type { ModelStatus } from "../../bindings";
import { app } from "../../state/app.svelte";
import { Task } from "../../state/task.svelte";
import { isForeign } from "./language";

class Model {
  status = $state.raw<ModelStatus>();
  readonly task = new Task();
  /** From 0 to 1 during a download. */
  readonly share = $derived(
    this.task.progress && this.task.progress.done / (this.task.progress.total || 1),
  );
  failure = $state.raw<Failure | null>(null);
  /** The first review's tick. */
  wanted = $state(true);

  /** Of the last download that was begun. */
  #asked = $state<boolean>();

  /** The system's language or the memories call for the multilingual model. */
  readonly needsLanguages = $derived(
    isForeign(navigator.languages) || (this.status?.memoriesNeedMultilingual ?? false),
  );
  /** Which model a download would fetch. A damaged one is replaced by its own kind. */
  readonly isMultilingual = $derived(
    (this.share !== null || this.failure ? this.#asked : undefined) ??
      (this.status?.state === "absent" ? this.needsLanguages : !!this.status?.multilingual),
  );
  readonly size = $derived(this.sizeOf(this.isMultilingual));
  readonly isMissing = $derived(
    this.status?.state === "absent" || this.status?.state === "damaged",
  );

  sizeOf(multilingual: boolean): string {
    const bytes = multilingual ? this.status?.multilingualBytes : this.status?.englishBytes;
    return `${Math.round((bytes ?? 0) / 1e6)} MB`;
  }

  async refresh(): Promise<void> {
    this.status = (await app.attempt(() => invoke<ModelStatus>("model_status"))) ?? this.status;
  }

  async download(multilingual = this.isMultilingual): Promise<void> {
    if (this.share !== null) return;
    [this.failure, this.#asked] = [null, multilingual];
    try {
      this.status = await this.task.run("downloading", (progress) =>
        invoke<ModelStatus>("install_model", { multilingual, progress }),
      );
      if (this.status.state === "ready") app.tell("Recall by meaning is on.");
    } catch (error) {
      if (!this.task.wasCancelled) this.failure = asFailure(error);
    }
  }

  async remove(): Promise<void> {
    this.status = await invoke<ModelStatus>("remove_model");
  }
}

export const model = new Model();
