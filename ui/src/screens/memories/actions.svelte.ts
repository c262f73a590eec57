// The changes that the user makes. Each ends in a notice with Undo.
import type { Applies, MemoriesChanged, MemoryChange, Steering, TypedMemory } from "../../bindings";
import { count } from "../../logic/words";
import { app } from "../../state/app.svelte";
import { questions } from "../check/list.svelte";
import { api } from "./api";
import { drafts, NEW } from "./drafts.svelte";
import { GIVEN } from "./names";
import type { Row } from "./search";
import { report, shelf } from "./shelf.svelte";
import { view } from "./view.svelte";

export const work = $state({ isUnderWay: false });

async function send(change: MemoryChange, allowSecret = false): Promise<MemoriesChanged> {
  [work.isUnderWay, app.failure] = [true, null];
  try {
    return await api.change(change, allowSecret);
  } finally {
    void questions.load();
    await shelf.refresh();
    work.isUnderWay = false;
  }
}

/** For a change whose failure has no better place than the page's own notice. */
async function attempt(change: MemoryChange): Promise<MemoriesChanged | void> {
  if (!work.isUnderWay) return send(change).catch(report);
}

function announce(text: string, done: MemoriesChanged, reverse?: MemoryChange): void {
  const { commit, warnings } = done;
  const run = async () => {
    if (commit && (await attempt(reverse ?? { do: "undo", commit }))) app.tell("Undone.");
  };
  app.tell([text, ...warnings].join(" "), commit ? { label: "Undo", run } : undefined);
}

function named(rows: Row[]): string {
  const [only] = rows;
  if (!only || rows.length > 1) return count(rows.length, "memory", "memories");
  return only.title.length > 60 ? `“${only.title.slice(0, 58).trimEnd()}…”` : `“${only.title}”`;
}

const pathsOf = (rows: Row[]) => rows.map((row) => row.path);

/** For a change that takes rows out of the list. The one after them becomes the current one. */
async function take(rows: Row[], what: "forget" | "finish" | "restore", verb: string) {
  const leaving = new Set(rows);
  const stays = (row: Row) => !leaving.has(row);
  const next = view.rows.slice(view.cursor).find(stays) ?? view.rows.filter(stays).pop();
  const done = await attempt({ do: what, paths: pathsOf(rows) });
  if (!done) return;
  view.tickAll(false);
  view.point(next);
  view.close();
  const already = `${count(done.merged, "memory was", "memories were")} back already.`;
  if (!done.commit) app.tell(already);
  else announce(`${verb} ${named(rows)}.${done.merged ? ` ${already}` : ""}`, done);
}

export const forget = (rows: Row[]) => take(rows, "forget", "Forgot");
export const finish = (rows: Row[]) => take(rows, "finish", "Finished");
export const restore = (rows: Row[]) => take(rows, "restore", "Restored");

export async function move(rows: Row[], to: Applies): Promise<void> {
  const followed = view.current ? rows.indexOf(view.current) : -1;
  const done = await attempt({ do: "move", paths: pathsOf(rows), to });
  if (!done) return;
  rows.forEach(({ path }, at) => drafts.follow(path, done.paths[at] ?? path, to));
  view.tickAll(false);
  if (followed >= 0) view.point(shelf.at(done.paths.slice(followed, followed + 1))[0]);
  const place = shelf.placeName(to);
  const merged = ` ${done.merged} repeated a memory there, and went to the archive.`;
  announce(`Moved ${named(rows)} to ${place}.${done.merged ? merged : ""}`, done);
}

/** Says whether they were saved. */
export async function setCues(row: Row, cues: string[]): Promise<boolean> {
  const done = await attempt({ do: "cues", path: row.path, cues });
  if (done) announce("Saved the cues.", done);
  return !!done;
}

export async function goBack(row: Row, commit: string): Promise<void> {
  const done = await attempt({ do: "go-back", path: row.path, commit });
  if (done) announce("Went back to that version.", done);
}

export async function steer(row: Row, to: Steering): Promise<void> {
  const done = await attempt({ do: "steer", path: row.path, to });
  if (done) announce(`${named([row])} is given ${GIVEN[to].toLowerCase()}.`, done);
}

export async function giveAgain(row: Row): Promise<void> {
  if (await attempt({ do: "give-again", path: row.path }))
    app.tell("It can be given to any prompt again.");
}

/** Rejects if it fails, so that the editor can say why beside what was typed. */
export async function save(path: string, typed: TypedMemory, allowSecret: boolean, verb: string) {
  const change: MemoryChange = path === NEW ? { do: "add", typed } : { do: "edit", path, typed };
  const done = await send(change, allowSecret);
  // Undoing an addition archives it, from where it can be restored or deleted for good.
  if (done.merged) announce("You had that memory already.", done);
  else announce(verb, done, path === NEW ? { do: "forget", paths: done.paths } : undefined);
  if (!app.overview?.storeExists) void app.refresh();
  return done.paths[0] ?? path;
}
