// Updates of the app itself. An install goes on whichever screen is open.
import { invoke } from "@tauri-apps/api/core";
import { asFailure, type Failure } from "../../api";
import type { UpdateStatus } from "../../bindings";
import { Task } from "../../state/task.svelte";

/** Rust decides whether a look is due. A window that stays open asks it this often. */
const ASK_EVERY_MS = 3_600_000;

class Updates {
  status = $state.raw<UpdateStatus>();
  readonly task = new Task();
  /** Of the last thing that the user asked for. */
  failure = $state.raw<Failure | null>(null);
  isLooking = $state(false);
  /** The latest release, as found by a look that the user asked for. */
  latest = $state<string | null>(null);
  /** The first review's tick. */
  wanted = $state(true);
  /** This build can update itself, and the user has not said whether it may look. */
  readonly isUnasked = $derived(Boolean(this.status?.source) && this.status?.looksDaily === null);
  #timer: ReturnType<typeof setInterval> | undefined;

  /** Reads the state, and from then on makes the day's look whenever it is due. */
  async follow(): Promise<void> {
    if (this.#timer) return;
    this.#timer = setInterval(() => void this.#lookIfDue(), ASK_EVERY_MS);
    await this.#do(async () => {});
    await this.#lookIfDue();
  }

  async setDaily(isOn: boolean): Promise<void> {
    await this.#do(() => invoke("set_daily_look", { isOn }));
    void this.#lookIfDue();
  }

  async look(): Promise<void> {
    [this.isLooking, this.latest] = [true, null];
    await this.#do(async () => {
      this.latest = await invoke<string | null>("look_for_update", { wasAsked: true });
    });
    this.isLooking = false;
  }

  async install(): Promise<void> {
    if (this.task.progress) return;
    await this.#do(() =>
      this.task.run("downloading", (progress) => invoke("install_update", { progress })),
    );
    if (this.task.wasCancelled) this.failure = null;
  }

  /** `offered` is the version to say no more about on Home. */
  dismiss(offered: string | null = null): Promise<void> {
    return this.#do(() => invoke("dismiss_update", { offered }));
  }

  async #lookIfDue(): Promise<void> {
    if (!this.status?.looksDaily || this.task.progress) return;
    // Being offline is no news to someone who asked for nothing. The diagnostic log has it.
    const latest = await invoke("look_for_update", { wasAsked: false }).catch(() => null);
    if (latest) await this.#do(async () => {});
  }

  async #do(action: () => Promise<unknown>): Promise<void> {
    this.failure = null;
    try {
      await action();
      this.status = await invoke<UpdateStatus>("update_status");
    } catch (error) {
      this.failure = asFailure(error);
    }
  }
}

export const updates = new Updates();
