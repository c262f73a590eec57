// A store for a set, and its vectors.
import fs from "node:fs";
import path from "node:path";

import { commitAll } from "../../scripts/bench-lib/corpus.mjs";
import { Home } from "../support/home.mjs";
import { installModel } from "../support/model.mjs";

/** @typedef {"english" | "multilingual"} Model */
/** @typedef {"all" | "none" | "half"} Cued which memories keep their cues */

const FOLDERS = { english: "vectors-1", multilingual: "vectors-multilingual-1" };
const MODEL = ".local/share/memhtml/model";
/** @type {Map<Model, string>} */
const installed = new Map();
/** @type {Map<Model, Map<string, Buffer[]>>} vectors are keyed by content, so any store can use them */
const made = new Map();
/** The layout is that of the store's vectors/records.rs. */
const [KEY, RECORD] = [16, 406];

/**
 * @param {import("./sets.mjs").Memory[]} memories
 * @param {{ padding?: import("../../scripts/bench-lib/corpus.mjs").Memory[], cued?: Cued }} options
 * @returns {Home} whose default store holds both, indexed
 */
export function homeWith(memories, { padding = [], cued = "none" }) {
  /** @type {<T>(memory: T, at: number) => T} */
  const chosen = (memory, at) =>
    cued === "all" || (cued === "half" && at % 2 === 0) ? memory : { ...memory, cues: undefined };
  const home = new Home();
  home.ok("init");
  if (padding.length > 0) commitAll(home.store, padding.map(chosen));
  const writes = memories.map(chosen).map((it) => ({ op: "write", type: "semantic", ...it }));
  home.write("batch.jsonl", writes.map((it) => JSON.stringify(it)).join("\n"));
  if (home.ok("apply", "--file", "batch.jsonl").summary.written !== memories.length)
    throw new Error("a memory was not written");
  update(home);
  return home;
}

/**
 * Gives a home this model, in place of any other, and makes the vectors.
 * @param {Home} home
 * @param {Model} model
 */
export function useModel(home, model) {
  if (!installed.has(model)) installed.set(model, installModel(new Home(), model).at(MODEL));
  fs.rmSync(home.at(MODEL), { force: true });
  home.write(`${path.dirname(MODEL)}/`, "");
  fs.symlinkSync(String(installed.get(model)), home.at(MODEL));

  const known = made.get(model) ?? new Map();
  const records = path.join(home.store, ".memhtml/native", FOLDERS[model], "records");
  home.write(records, Buffer.concat([...known.values()].flat()));
  update(home);
  const [bytes, before] = [fs.readFileSync(records), new Set(known.keys())];
  for (let at = 0; at < bytes.length; at += RECORD) {
    const key = bytes.toString("hex", at, at + KEY);
    if (before.has(key)) continue;
    known.set(key, [...(known.get(key) ?? []), bytes.subarray(at, at + RECORD)]);
  }
  made.set(model, known);
}

function update(/** @type {Home} */ home) {
  const { code, stdout } = home.run(["index", "update"], { timeout: 1_200_000 });
  if (code !== 0) throw new Error(stdout);
}
