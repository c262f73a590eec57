// The projects of the store and of this computer. Screens that name one load them.
import { api, asFailure, type Failure } from "../api";
import type { ProjectEntry } from "../bindings";
import { bareEntry, labelsOf } from "../logic/projects";
import { app } from "./app.svelte";

export type Project = ProjectEntry & { label: string };

class Projects {
  #entries = $state.raw<ProjectEntry[]>();
  #loads = 0;
  /** Kept by both names, since a change can give a folder its workspace, or the reverse. */
  #opened = $state.raw<{ workspace?: string; folder?: string }>({});
  failure = $state.raw<Failure | null>(null);

  readonly isLoaded = $derived(this.#entries !== undefined || this.failure !== null);
  readonly all = $derived(this.including([]).sort((a, b) => a.label.localeCompare(b.label)));
  /** The one that the project screen shows. */
  readonly opened = $derived(
    this.#of(this.#opened.workspace) ??
      this.all.find(({ folders }) => folders.includes(this.#opened.folder ?? "")),
  );

  async load(): Promise<void> {
    const load = ++this.#loads;
    try {
      const entries = await api.listProjectEntries();
      if (load !== this.#loads) return;
      this.#entries = entries;
      this.failure = null;
      app.projectLabels = Object.fromEntries(
        this.all.flatMap(({ folders, label }) =>
          folders.map((folder) => [
            folder,
            folders.length === 1 ? label : `${label} (${app.shorten(folder)})`,
          ]),
        ),
      );
    } catch (error) {
      if (load === this.#loads) this.failure = asFailure(error);
    }
  }

  /** Keeps the list in step with the overview, for as long as the calling component lives. */
  follow(): void {
    $effect(() => {
      if (app.overview) void this.load();
    });
  }

  /** All, and these folders as projects too, named so that no two read alike. */
  including(folders: string[]): Project[] {
    const known = this.#entries ?? [];
    const isNew = (folder: string, index: number) =>
      folders.indexOf(folder) === index && !known.some((entry) => entry.folders.includes(folder));
    const entries = [...known, ...folders.filter(isNew).map(bareEntry)];
    const labels = labelsOf(entries);
    return entries.map((entry, index) => ({ ...entry, label: labels[index] ?? "" }));
  }

  label(workspace: string): string {
    return this.#of(workspace)?.label ?? workspace;
  }

  /** It was added by its folder, which is gone. */
  isMissing({ stored, folders: [folder] }: Project): boolean {
    const places = app.overview?.projects ?? [];
    return !stored && places.some(({ project, missing }) => missing && project === folder);
  }

  open(folder: string | undefined, workspace?: string): void {
    this.#opened = { workspace, folder };
    app.go("project");
  }

  /** Runs an action of the user's, and then shows what is true. */
  async change(action: () => Promise<unknown>): Promise<void> {
    await app.change(action);
    await this.load();
  }

  #of(workspace: string | undefined): Project | undefined {
    return this.all.find(({ stored }) => stored?.workspaces.includes(workspace ?? ""));
  }
}

export const projects = new Projects();
