// What needs the user, for Home and its badge.
import type { Status } from "../bindings";
import { needsOf } from "../logic/needs";
import { app } from "./app.svelte";
import { damage } from "./damage.svelte";
import { health } from "./health.svelte";

class Needs {
  /** How many warnings about the memory folder Home last showed. */
  ofStore = $state(0);
  /** The memory folder or our own settings are damaged, which fails most checks of every tool. */
  readonly isDamaged = $derived(
    damage.isFound ||
      (app.overview?.problems ?? []).some(({ ways }) => ways.includes("mend-settings")),
  );
  /** All else that is wrong follows from one cause, so that is the only thing to show. */
  readonly isBlocked = $derived(app.isStoreLost || this.isDamaged);
  readonly ofTools = $derived(
    needsOf(app.connections, ({ target }) => (this.isDamaged ? [] : health.findings(target))),
  );
  /** The connections that look for this app where it no longer is. */
  readonly stranded = $derived(app.connections.filter((s) => s.programMissing && !s.byNodeTool));
  readonly number = $derived(
    this.ofTools.length +
      Number(damage.isFound) +
      (this.isDamaged ? 0 : this.ofStore) +
      (app.overview?.problems.length ?? 0) +
      Number(this.stranded.length > 0) +
      Number(app.connections.some(({ storeMissing }) => storeMissing)),
  );

  isUnwell(status: Status): boolean {
    const need = this.ofTools.find(({ statuses }) => statuses.includes(status));
    return (
      status.storeMissing ||
      this.stranded.includes(status) ||
      (need !== undefined && need.tone !== "info")
    );
  }
}

export const needs = new Needs();
