// A plan as the user has ticked and edited it. Facts are named by their places in the plan.
import { SvelteMap } from "svelte/reactivity";
import type { FactEdit, ImportChoice, ImportPlan, NumberedPlan } from "../../bindings";

export class TickList {
  readonly number: number;
  readonly plan: ImportPlan;
  readonly projects: Map<string, string>;
  // Each is replaced whole: a proxy for each of thousands of facts would cost more than the copy.
  #ticks = $state.raw<boolean[]>([]);
  #edits = $state.raw<Record<number, FactEdit>>({});
  readonly ticked = $derived(this.#ticks.flatMap((isTicked, at) => (isTicked ? at : [])));

  constructor({ number, plan }: NumberedPlan) {
    this.number = number;
    this.plan = plan;
    this.projects = new SvelteMap(plan.projects.map(({ workspace, name }) => [workspace, name]));
    this.#ticks = plan.facts.map((fact) => fact.ticked);
  }

  isTicked(at: number): boolean {
    return this.#ticks[at] ?? false;
  }

  /** The parts that can be edited, as they are now. */
  current(at: number): FactEdit {
    const { text, kind, project } = this.plan.facts[at]!;
    return this.#edits[at] ?? { fact: at, text, kind, project };
  }

  /** Whether the user has put work into it. */
  get isTouched(): boolean {
    const isChanged = this.plan.facts.some((fact, at) => fact.ticked !== this.#ticks[at]);
    return isChanged || Object.keys(this.#edits).length > 0;
  }

  tick(places: number[], isTicked: boolean): void {
    const ticks = [...this.#ticks];
    for (const at of places) ticks[at] = isTicked;
    this.#ticks = ticks;
  }

  edit(places: number[], change: Partial<FactEdit>): void {
    const edits = { ...this.#edits };
    for (const at of places) edits[at] = { ...this.current(at), ...change };
    this.#edits = edits;
  }

  choice(): ImportChoice {
    return { ticked: this.ticked, edits: Object.values(this.#edits) };
  }
}
