import assert from "node:assert/strict";
import { test } from "node:test";

import { SETS, evaluate } from "./evaluate.mjs";

for (const set of SETS) {
  for (const filler of [0, 5000]) {
    test(`${set} among ${filler} others: finds what plain BM25 finds, and is silent otherwise`, () => {
      const { unrelated, scores } = evaluate(set, { filler });
      const { found, silent, misses } = scores.memhtml;
      assert.ok(found >= scores["plain BM25"].found, misses.join("\n"));
      assert.ok(silent >= 0.9 * unrelated, misses.join("\n"));
    });
  }
}
