// What the memory is unsure of. Home counts the questions, and Memories lists them.
import { asFailure } from "../../api";
import type { CheckAnswer, CheckQuestion, ToCheck } from "../../bindings";
import { showFile } from "../../state/actions";
import { app } from "../../state/app.svelte";
import { checkApi } from "./api";

class Questions {
  #list = $state.raw<ToCheck>({ questions: [], total: 0, problems: [] });
  #looks = 0;
  isLoaded = $state(false);
  isAnswering = $state(false);

  readonly shown = $derived(this.#list.questions);
  readonly total = $derived(this.#list.total);
  /** Why some kinds of question could not be looked for. */
  readonly problems = $derived(this.#list.problems);

  async load(): Promise<void> {
    const look = ++this.#looks;
    const list = await checkApi.list().catch((error: unknown) => ({
      questions: [],
      total: 0,
      problems: [asFailure(error).message],
    }));
    if (look === this.#looks) [this.#list, this.isLoaded] = [list, true];
  }

  /** Keeps the list in step with the overview, for as long as the calling component lives. */
  follow(): void {
    $effect(() => {
      if (app.overview) void this.load();
    });
  }

  /** With `alike`, the same answer goes to every question of its group. */
  async answer(question: CheckQuestion, answer: CheckAnswer, alike: boolean): Promise<void> {
    const done = await this.#change(() => checkApi.answer(question.id, answer.id, alike));
    if (!done) return;
    const { said, undo, file } = done;
    const show = file === null ? undefined : { label: "Show", run: () => showFile(file) };
    const back = undo.length > 0 ? { label: "Undo", run: () => this.#undo(undo) } : show;
    app.tell(app.shorten(said), back);
  }

  async #undo(commits: string[]): Promise<void> {
    if ((await this.#change(() => checkApi.undo(commits))) !== undefined) app.tell("Undone.");
  }

  async #change<T>(action: () => Promise<T>): Promise<T | undefined> {
    if (this.isAnswering) return undefined;
    this.isAnswering = true;
    const result = await app.change(action);
    await this.load();
    this.isAnswering = false;
    return result;
  }
}

export const questions = new Questions();
