// What every screen shares: the latest look at the computer, and where the user is.
import { api, asFailure, type Failure } from "../api";
import type { Overview, Target } from "../bindings";
import { connections } from "../logic/targets";
import { distinctName, withTilde } from "../logic/words";

export type Screen =
  | "home"
  | "health"
  | "tools"
  | "another"
  | "review"
  | "result"
  | "memories"
  | "import"
  | "activity"
  | "projects"
  | "project"
  | "project-tools"
  | "settings"
  | "help";

export interface News {
  text: string;
  action?: { label: string; run: () => unknown };
}

class App {
  overview = $state.raw<Overview | null>(null);
  screen = $state<Screen>("tools");
  /** The last action that failed, until the user moves on. */
  failure = $state.raw<Failure | null>(null);
  /** What came of an action whose effect cannot be seen, likewise. */
  news = $state.raw<News | null>(null);
  /** The path of a memory that the Memories screen is to open. */
  opening = $state<string | null>(null);
  /** A shortcut that the Memories screen is to carry out. */
  asked = $state<"new" | "find" | null>(null);
  /** By folder, once the projects have been read. */
  projectLabels = $state.raw<Record<string, string>>({});
  readonly connections = $derived(this.overview ? connections(this.overview) : []);
  /** The tools look for the memory folder, and it is not there. */
  readonly isStoreLost = $derived(
    !this.overview?.storeExists && this.connections.some(({ storeMissing }) => storeMissing),
  );

  #looks = 0;
  #shown = 0;

  /** The first look also decides where the window opens. */
  show(overview: Overview): void {
    if (!this.overview && this.screen === "tools" && connections(overview).length > 0)
      this.screen = "home";
    this.overview = overview;
  }

  async refresh(): Promise<void> {
    const look = ++this.#looks;
    try {
      const overview = await api.readOverview();
      // A slow answer must not replace one that was asked for later.
      if (look < this.#shown) return;
      this.#shown = look;
      this.show(overview);
    } catch (error) {
      this.failure = asFailure(error);
    }
  }

  go(screen: Screen): void {
    this.failure = null;
    this.news = null;
    this.screen = screen;
  }

  openMemory(path: string): void {
    this.opening = path;
    this.go("memories");
  }

  /** Shows a notice in view, until the user moves on. */
  tell(text: string, action?: News["action"]): void {
    this.news = { text, action };
  }

  /** Runs an action of the user's. If it fails, the cause is shown and `undefined` returned. */
  async attempt<T>(action: () => Promise<T>): Promise<T | undefined> {
    this.failure = null;
    try {
      return await action();
    } catch (error) {
      this.failure = asFailure(error);
      return undefined;
    }
  }

  /** Like `attempt`, for an action that changes what the overview shows. */
  async change<T>(action: () => Promise<T>): Promise<T | undefined> {
    const result = await this.attempt(action);
    await this.refresh();
    return result;
  }

  shorten(text: string): string {
    return withTilde(text, this.overview?.home ?? "");
  }

  projectName(project: string): string {
    const all = this.overview?.projects.flatMap((place) => place.project ?? []) ?? [];
    return this.projectLabels[project] ?? distinctName(project, all);
  }

  /** Tells apart the connections of one tool. Empty for the usual one. */
  placeName({ project, profile }: Target): string {
    if (project !== null) return `in ${this.projectName(project)}`;
    return profile === null ? "" : this.shorten(profile);
  }
}

export const app = new App();
