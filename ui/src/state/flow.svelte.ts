// One trip through Review and Result.
import { api, asFailure } from "../api";
import type { Outcome, Request, Reviewed, Target, ToolReview } from "../bindings";
import { type Choice, withAnswers } from "../logic/obstacles";
import { keyOf } from "../logic/targets";
import { app, type Screen } from "./app.svelte";
import { checklist } from "./checklist.svelte";
import { health } from "./health.svelte";

export interface Intent {
  title: string;
  /** "undo" plans the reverse of the last apply. */
  requests: Request[] | "undo";
  /** The memory folder from then on. */
  store?: string;
  /** Applying switches chat history on. */
  startsHistory?: boolean;
  /** Something to know that the plan itself does not say. */
  note?: string;
}

class Flow {
  intent = $state.raw<Intent>({ title: "", requests: [] });
  /** The screen that this trip started from, and ends on. */
  origin = $state<Screen>("tools");
  /** Nothing was connected when it started. */
  isFirst = $state(false);
  reviewed = $state.raw<Reviewed | null>(null);
  answers = $state.raw<Record<string, Choice[]>>({});
  skipped = $state.raw<ToolReview[]>([]);
  /** The tick that lets tools search and save unasked. Untouched, it holds for new connections. */
  allowsTools = $state<boolean | null>(null);
  planning = $state(false);
  /** A file changed under the last review, so this is a new one. */
  refreshed = $state(false);
  applying = $state(false);
  outcomes = $state.raw<Outcome[]>([]);
  #plans: Promise<void> = Promise.resolve();

  async start(intent: Intent): Promise<void> {
    if (app.screen !== "review" && app.screen !== "result") this.origin = app.screen;
    this.isFirst = app.connections.length === 0;
    this.intent = intent;
    this.reviewed = null;
    this.answers = {};
    this.skipped = [];
    this.allowsTools = null;
    this.refreshed = false;
    app.go("review");
    await this.plan();
  }

  /** The requests that the tick is about, as it leaves them. */
  get allowable(): Request[] {
    const { requests, startsHistory } = this.intent;
    if (requests === "undo" || startsHistory) return [];
    return requests.flatMap(({ choices, ...request }) => {
      const { host, project } = request.target;
      const tool = app.overview?.tools.find(({ id }) => id === host);
      if (!choices || !tool?.canAllowTools || (choices.bare && project !== null)) return [];
      const isNew = !app.connections.some(({ target }) => keyOf(target) === keyOf(request.target));
      const allowTools = this.allowsTools ?? (isNew || choices.allowTools);
      return [{ ...request, choices: { ...choices, allowTools } }];
    });
  }

  async allowTools(isAllowed: boolean): Promise<void> {
    this.allowsTools = isAllowed;
    await this.plan();
  }

  requestFor(target: Target): Request | undefined {
    const { requests } = this.intent;
    return requests === "undo"
      ? undefined
      : requests.find((r) => keyOf(r.target) === keyOf(target));
  }

  async answer(target: Target, choices: Choice[]): Promise<void> {
    this.answers = { ...this.answers, [keyOf(target)]: choices };
    await this.plan();
  }

  async skip(tool: ToolReview, skipped: boolean): Promise<void> {
    const others = this.skipped.filter(({ target }) => keyOf(target) !== keyOf(tool.target));
    this.skipped = skipped ? [...others, tool] : others;
    await this.plan();
  }

  /** Plans take turns, so that the review on screen is the one that Rust kept last. */
  async plan(): Promise<void> {
    this.planning = true;
    const turn: Promise<void> = this.#plans.then(async () => {
      const reviewed = await app.attempt(() => this.#ask());
      if (turn !== this.#plans) return;
      this.reviewed = reviewed ?? null;
      this.planning = false;
    });
    this.#plans = turn;
    await turn;
  }

  #ask(): Promise<Reviewed> {
    const { requests, store, startsHistory } = this.intent;
    if (requests === "undo") return api.reviewUndo();
    const skipped = this.skipped.map(({ target }) => keyOf(target));
    const allowed = new Map(this.allowable.map((request) => [keyOf(request.target), request]));
    const wanted = requests
      .map((request) => allowed.get(keyOf(request.target)) ?? request)
      .filter(({ target }) => !skipped.includes(keyOf(target)))
      .map((request) => withAnswers(request, this.answers[keyOf(request.target)] ?? []));
    return startsHistory ? api.reviewHistoryOn(wanted) : api.review(wanted, store ?? null);
  }

  async apply(): Promise<void> {
    if (!this.reviewed || this.planning || this.applying) return;
    this.applying = true;
    this.outcomes = [];
    app.go("result");
    try {
      await this.#run(this.reviewed.number);
    } catch (error) {
      await this.#returnToReview(error);
    } finally {
      this.applying = false;
    }
  }

  async #run(number: number): Promise<void> {
    let answered = false;
    this.outcomes = await api.apply(number, (outcome) => {
      if (!answered) this.outcomes = [...this.outcomes, outcome];
    });
    answered = true;
    void health.check(this.outcomes.filter(endsConnected).map(({ target }) => target));
    await app.refresh();
    checklist.settle(this.outcomes.map(({ target }) => target.project));
  }

  async #returnToReview(error: unknown): Promise<void> {
    const problem = asFailure(error);
    this.refreshed = problem.kind === "changed";
    app.go("review");
    await Promise.all([this.plan(), app.refresh()]);
    if (!this.refreshed) app.failure = problem;
  }
}

export function endsConnected({ target, action, problems }: Outcome): boolean {
  if (problems.length > 0 || action === "disconnect") return false;
  return action !== "nothing" || Boolean(flow.requestFor(target)?.choices);
}

export const flow = new Flow();
