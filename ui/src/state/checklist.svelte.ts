// The place that the Tools screen shows, and each place's unapplied ticks.
import { api } from "../api";
import { isConnected, keyOf } from "../logic/targets";
import { type Pending, nothingPending, wishesOf } from "../logic/wishes";
import { app } from "./app.svelte";

class Checklist {
  /** The one whose tools the "project-tools" screen shows. */
  project = $state<string | null>(null);
  #byPlace = $state.raw<Record<string, Pending>>({});

  readonly place = $derived(
    app.overview?.projects.find(
      ({ project }) => app.screen === "project-tools" && project === this.project,
    ) ?? app.overview?.everywhere,
  );
  readonly #key = $derived(this.place?.project ?? "");
  readonly pending = $derived(
    this.#byPlace[this.#key] ?? nothingPending(this.#key === "" && app.connections.length === 0),
  );
  readonly wishes = $derived(
    app.overview && this.place
      ? wishesOf(
          this.place,
          this.pending,
          app.overview.tools,
          app.overview.defaults,
          app.overview.everywhere,
        )
      : [],
  );

  edit(change: Partial<Pending>): void {
    this.#byPlace = { ...this.#byPlace, [this.#key]: { ...this.pending, ...change } };
  }

  tick(key: string, ticked: boolean): void {
    this.edit({ ticks: { ...this.pending.ticks, [key]: ticked } });
  }

  /** After an apply, the ticks of these places show the disk again. */
  settle(projects: (string | null)[]): void {
    const fresh = projects.map((project) => [project ?? "", nothingPending()]);
    this.#byPlace = { "": nothingPending(), ...this.#byPlace, ...Object.fromEntries(fresh) };
  }

  /** Shows the tools of a project that the overview knows. */
  open(project: string): void {
    this.project = project;
    app.go("project-tools");
    if (!this.place?.statuses.some(isConnected)) this.edit({ tickFound: true });
  }

  async chooseProfile(host: string): Promise<void> {
    const profile = await app.change(() => api.chooseProfile(host));
    if (profile) this.tick(keyOf({ host, project: null, profile }), true);
  }
}

export const checklist = new Checklist();
