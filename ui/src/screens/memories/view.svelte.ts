// What the list shows, what is ticked in it, and what the pane beside it holds.
import { appliesOf } from "./names";
import { matching, type Order, type Row, sorted, termsOf } from "./search";
import { shelf } from "./shelf.svelte";

export type Tab = "memories" | "tasks" | "check" | "archive";
/** `edit` is a memory's path, or empty for a new one. */
export type Pane = "read" | "try" | { edit: string };

/** The filter for preferences that find no room. The others are `placeKey`s. */
export const CROWDED = "crowded";

export function placeKey(row: Row): string {
  const applies = appliesOf(row);
  return typeof applies === "object" ? `project:${shelf.main(applies.project)}` : applies;
}

class View {
  tab = $state<Tab>("memories");
  query = $state("");
  place = $state("");
  kind = $state("");
  /** `null` for anyone, and empty for memories that name nobody. */
  author = $state<string | null>(null);
  order = $state<Order>("changed");
  pane = $state.raw<Pane>("read");
  /** Where there is room for only one of the two, the pane shows instead of the list. */
  isPaneOpen = $state(false);
  /** What a tool's search finds, which goes by stems and meaning, and whether it was asked for. */
  closest = $state.raw({ query: "", paths: [] as string[], isWanted: false });
  #path = $state<string | null>(null);
  #ticked = $state.raw<ReadonlySet<string>>(new Set());
  #anchor: string | null = null;

  readonly terms = $derived(termsOf(this.query));
  readonly all = $derived(
    sorted(
      [...(shelf.rows?.values() ?? [])],
      this.order,
      this.order === "unused" ? shelf.uses : {},
    ),
  );
  readonly isFiltered = $derived(this.place !== "" || this.kind !== "" || this.author !== null);
  readonly #filtered = $derived.by(() => {
    const { place, kind, author } = this;
    const isThere = (row: Row) =>
      place === CROWDED ? shelf.crowdedOut.has(row.path) : placeKey(row) === place;
    return this.all.filter(
      (row) =>
        (!place || isThere(row)) &&
        (!kind || row.kind === kind) &&
        (author === null || (row.author ?? "") === author),
    );
  });

  readonly tabs = $derived.by(() => {
    const tabs: Record<Tab, Row[]> = {
      memories: [],
      tasks: [],
      check: [],
      archive: [],
    };
    const withTasks = this.terms.length > 0 || this.kind === "task";
    for (const row of matching(this.#filtered, this.terms)) {
      if (row.archived) tabs.archive.push(row);
      else if (row.kind !== "task" || withTasks) tabs.memories.push(row);
      if (!row.archived && row.kind === "task") tabs.tasks.push(row);
    }
    return tabs;
  });

  readonly seeksRelated = $derived(this.tab === "memories" && this.terms.length > 0);
  /** The closest that do not spell the query. `null` until they are known. */
  readonly related = $derived.by(() => {
    if (!this.seeksRelated) return [];
    if (this.closest.query !== this.query) return null;
    const isMore = (row: Row) =>
      !row.archived && this.#filtered.includes(row) && !this.tabs.memories.includes(row);
    return shelf.at(this.closest.paths).filter(isMore);
  });
  /** Beside true matches they come only on request, so that Select all does not take them unseen. */
  readonly showsRelated = $derived(
    !!this.related?.length && (this.closest.isWanted || this.tabs.memories.length === 0),
  );
  readonly rows = $derived(
    this.showsRelated ? this.tabs.memories.concat(this.related ?? []) : this.tabs[this.tab],
  );
  readonly cursor = $derived.by(() => {
    const path = this.#path;
    return Math.max(
      0,
      this.rows.findIndex((row) => row.path === path),
    );
  });
  readonly current = $derived<Row | undefined>(this.rows[this.cursor]);
  /** Only those that are in the list, so that no action reaches a memory out of sight. */
  readonly ticked = $derived.by(() => {
    const ticked = this.#ticked;
    return ticked.size > 0 ? this.rows.filter((row) => ticked.has(row.path)) : [];
  });

  isTicked(row: Row): boolean {
    return this.#ticked.has(row.path);
  }

  /** With `reach`, everything from the last one that was ticked. */
  tick(at: number, on: boolean, reach = false): void {
    const anchor = reach ? this.rows.findIndex((row) => row.path === this.#anchor) : at;
    const from = anchor < 0 ? this.cursor : anchor;
    const span = this.rows.slice(Math.min(from, at), Math.max(from, at) + 1);
    const paths = new Set(span.map((row) => row.path));
    const others = [...this.#ticked].filter((path) => !paths.has(path));
    this.#ticked = new Set(on ? [...others, ...paths] : others);
    this.#anchor = this.rows[at]?.path ?? null;
    if (this.pane === "read") this.isPaneOpen = false;
  }

  tickAll(on: boolean): void {
    this.#ticked = new Set(on ? this.rows.map((row) => row.path) : []);
    this.#anchor = null;
  }

  show(tab: Tab): void {
    this.tab = tab;
    this.tickAll(false);
    this.close();
  }

  clearFilters(): void {
    [this.query, this.place, this.kind, this.author] = ["", "", "", null];
  }

  point(row: Row | undefined): void {
    this.#path = row?.path ?? null;
    this.pane = "read";
  }

  open(pane: Pane): void {
    [this.pane, this.isPaneOpen] = [pane, true];
  }

  close(): void {
    [this.pane, this.isPaneOpen] = ["read", false];
  }

  /** Opens a memory, changing the tab and the filters only if they hide it. */
  reveal(path: string): void {
    const row = shelf.rows?.get(path);
    if (!row) return;
    if (!this.rows.includes(row)) {
      this.show(row.archived ? "archive" : row.kind === "task" ? "tasks" : "memories");
      if (!this.rows.includes(row)) this.clearFilters();
    }
    this.point(row);
    this.isPaneOpen = true;
  }
}

export const view = new View();
