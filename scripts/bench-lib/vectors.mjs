// Gives a large store its vectors without running the model on every memory.
//
// Each memory borrows the real records of one in a small store, under its own key and with the
// dimensions rotated, so no two are alike. A prompt's work depends on how many there are, not on their values.
import { createHash } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import { crc32 } from "node:zlib";

/** The layout is that of the store's vectors/records.rs. */
const [KEY, NUMBERS, CHECK, SIZE] = [16, 18, 402, 406];

const sha256 = (/** @type {string} */ text) => createHash("sha256").update(text).digest();

const keyOf = (/** @type {import("./corpus.mjs").Memory} */ { title, claim, body }) =>
  sha256(`sha256:${sha256(`${claim} ${body}`).toString("hex")}${title}`).subarray(0, KEY);

/**
 * @param {string} lender a store whose vectors are real
 * @param {number} lent it holds the first so many of `memories`
 * @param {string} store
 * @param {import("./corpus.mjs").Memory[]} memories
 * @param {string} folder that of the model's vectors
 */
export function borrowVectors(lender, lent, store, memories, folder = "vectors-1") {
  const file = `.memhtml/native/${folder}/records`;
  const real = fs.readFileSync(path.join(lender, file));
  /** @type {Map<string, Buffer[]>} */
  const byKey = new Map();
  for (let at = 0; at < real.length; at += SIZE) {
    const key = real.toString("hex", at, at + KEY);
    byKey.set(key, [...(byKey.get(key) ?? []), real.subarray(at, at + SIZE)]);
  }
  const originals = memories.slice(0, lent).map((it) => byKey.get(keyOf(it).toString("hex")));
  const records = memories.flatMap((memory, number) => {
    const [original, cut] = [originals[number % lent], NUMBERS + Math.floor(number / lent)];
    if (!original) throw new Error("the vectors' format has changed");
    const key = keyOf(memory);
    return original.map((it) => {
      const parts = [it.subarray(KEY, NUMBERS), it.subarray(cut, CHECK), it.subarray(NUMBERS, cut)];
      const record = Buffer.concat([key, ...parts], SIZE);
      record.writeUInt32LE(crc32(record.subarray(0, CHECK)), CHECK);
      return record;
    });
  });
  fs.mkdirSync(path.dirname(path.join(store, file)), { recursive: true });
  fs.writeFileSync(path.join(store, file), Buffer.concat(records));
}
