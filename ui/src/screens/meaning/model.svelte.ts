// The language model, and a download of it that goes on whichever screen is open.
import { invoke } from "@tauri-apps/api/core";
import { asFailure, type Failure } from "../../api";
import type { ModelStatus } from "../../bindings";
import { app } from "../../state/app.svelte";
import { Task } from "../../state/task.svelte";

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

  readonly size = $derived(`${Math.round((this.status?.downloadBytes ?? 0) / 1e6)} MB`);
  readonly isMissing = $derived(
    this.status?.state === "absent" || this.status?.state === "damaged",
  );

  async refresh(): Promise<void> {
    this.status = (await app.attempt(() => invoke<ModelStatus>("model_status"))) ?? this.status;
  }

  async download(): Promise<void> {
    if (this.share !== null) return;
    this.failure = null;
    try {
      this.status = await this.task.run("downloading", (progress) =>
        invoke<ModelStatus>("install_model", { progress }),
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
