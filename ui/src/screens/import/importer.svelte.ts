// The import under way, which outlives the screen that began it.
import { Channel } from "@tauri-apps/api/core";
import { asFailure } from "../../api";
import type { ImportChoice, ImportRequest, NumberedPlan, Stage } from "../../bindings";
import { app, type Screen } from "../../state/app.svelte";
import { Task } from "../../state/task.svelte";
import { importApi, type Watch } from "./api";
import { TickList } from "./ticklist.svelte";

type Outcome = { added: number } | { added: number; removed: number };

class Importer {
  /** What was found and is not yet imported, without the facts themselves. */
  offer = $state.raw<NumberedPlan | null>(null);
  list = $state.raw<TickList | null>(null);
  /** The list is of what the user chose or pasted. */
  isChosen = $state(false);
  pasted = $state("");
  readonly task = new Task();
  readonly progress = $derived(this.task.progress);
  outcome = $state.raw<Outcome | null>(null);
  origin: Screen = "memories";
  #looking: Promise<void> = Promise.resolve();

  /** Shows the Import screen, which then leads back here. */
  open(): void {
    this.origin = app.screen;
    app.go("import");
  }

  /** Looks take turns, so that the offer on screen is the one that Rust kept last. */
  look(): Promise<void> {
    this.#looking = this.#looking.then(async () => {
      if (this.progress) return;
      // Nobody asked for this look. What stops it is shown when the Import screen is opened.
      this.offer = await importApi.plan({ from: "offer" }, new Channel()).catch(() => null);
    });
    return this.#looking;
  }

  async plan(request: ImportRequest): Promise<void> {
    const planned = await this.#run("reading", (watch) => importApi.plan(request, watch));
    if (!planned) return;
    this.list = new TickList(planned);
    this.isChosen = request.from !== "found";
  }

  async importOffer(): Promise<void> {
    await this.#looking;
    if (this.offer) await this.#apply(this.offer.number, null);
  }

  async importList(): Promise<void> {
    if (this.list) await this.#apply(this.list.number, this.list.choice());
  }

  async #apply(number: number, choice: ImportChoice | null): Promise<void> {
    const added = await this.#run("preparing", (watch) => importApi.apply(number, choice, watch));
    if (added === undefined) return;
    this.outcome = { added };
    if (choice && this.list?.plan.sources.some(({ id }) => id === "paste")) this.pasted = "";
    this.offer = this.list = null;
    await app.refresh();
  }

  async undo(): Promise<void> {
    const added = this.outcome?.added ?? 0;
    const removed = await this.#run("saving", importApi.undo);
    if (removed === undefined) return;
    this.outcome = { added, removed };
    await app.refresh();
  }

  /** `undefined` if it failed or was cancelled. */
  async #run<T>(stage: Stage, work: (watch: Watch) => Promise<T>) {
    if (this.progress) return undefined;
    app.failure = null;
    try {
      return await this.task.run(stage, work);
    } catch (error) {
      if (this.task.wasCancelled) app.tell("Cancelled. Nothing was imported.");
      else app.failure = asFailure(error);
      return undefined;
    }
  }
}

export const importer = new Importer();
