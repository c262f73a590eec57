// A long command: how far it is, and cancelling it. Its other half is window/progress.rs.
import { Channel, invoke } from "@tauri-apps/api/core";
import type { Progress, Stage } from "../bindings";

export class Task {
  /** `null` while nothing runs. */
  progress = $state.raw<Progress | null>(null);
  /** The latest run was cancelled, so its rejection is no failure. */
  wasCancelled = false;
  #channel: Channel<Progress> | null = null;

  /** `work` passes the channel to its command as `progress`. */
  async run<T>(stage: Stage, work: (progress: Channel<Progress>) => Promise<T>): Promise<T> {
    const channel = new Channel<Progress>((progress) => {
      if (this.#channel === channel) this.progress = progress;
    });
    this.#channel = channel;
    this.wasCancelled = false;
    this.progress = { stage, done: 0, total: 0 };
    try {
      return await work(channel);
    } finally {
      this.#channel = this.progress = null;
    }
  }

  async cancel(): Promise<void> {
    if (!this.#channel) return;
    this.wasCancelled = true;
    await invoke("cancel", { channel: this.#channel.id });
  }
}
