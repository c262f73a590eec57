// Every memory, kept level with the memory folder. It outlives the screen, so a return is instant.
import { asFailure } from "../../api";
import type { Applies, MemoryProject } from "../../bindings";
import { app } from "../../state/app.svelte";
import { api } from "./api";
import { type Row, toRow, type Uses } from "./search";

class Shelf {
  rows = $state.raw<ReadonlyMap<string, Row> | null>(null);
  projects = $state.raw<MemoryProject[]>([]);
  crowdedOut = $state.raw<ReadonlySet<string>>(new Set());
  uses = $state.raw<Uses>({});
  loading = $state(0);
  readonly #owners = $derived(
    new Map(this.projects.flatMap((one) => one.workspaces.map((part) => [part, one] as const))),
  );
  #serial = 0;
  #turn: Promise<unknown> = Promise.resolve();

  /** Calls take turns, since each is told only what changed after the one before. */
  async refresh(): Promise<void> {
    this.loading++;
    this.#turn = this.#turn.then(() => this.#load()).catch(report);
    await this.#turn;
    this.loading--;
  }

  /** The workspace that stands for a project and all that were merged into it. */
  main(workspace: string): string {
    return this.#owners.get(workspace)?.workspace ?? workspace;
  }

  projectName(workspace: string): string {
    return this.#owners.get(workspace)?.name ?? workspace;
  }

  /** The project in whose chat it was saved, by today's name if that is known. */
  savedIn({ savedIn, savedInWorkspace }: Row): string | null {
    return this.#owners.get(savedInWorkspace ?? "")?.name ?? savedIn;
  }

  placeName(applies: Applies): string {
    if (typeof applies === "object") return this.projectName(applies.project);
    return applies === "every-chat" ? "Every chat" : "When relevant";
  }

  at(paths: Iterable<string>): Row[] {
    return [...paths].flatMap((path) => this.rows?.get(path) ?? []);
  }

  async #load(): Promise<void> {
    const { serial, isWhole, changed, removed, ...rest } = await api.list(this.#serial);
    this.#serial = serial;
    if (JSON.stringify(rest.projects) !== JSON.stringify(this.projects))
      this.projects = rest.projects;
    this.uses = rest.uses;
    if (!isWhole && changed.length + removed.length === 0) return;
    const gone = new Set(removed);
    const kept = isWhole ? [] : [...(this.rows ?? [])].filter(([path]) => !gone.has(path));
    this.rows = new Map(kept.concat(changed.map((one) => [one.path, toRow(one)])));
    this.crowdedOut = new Set(rest.crowdedOut);
  }
}

export function report(error: unknown): void {
  app.failure = asFailure(error);
}

export const shelf = new Shelf();
