// The least that recall must reach, on sets that the floor was not fitted to. Misses are not printed:
// `evaluate.mjs --misses` does that.
import assert from "node:assert/strict";
import { test } from "node:test";

import { evaluate } from "./evaluate.mjs";
import { elsewhere, setsIn } from "./sets.mjs";

const named = (wanted) => setsIn("held-out").find(({ name }) => name === wanted);
const model = "english";

/**
 * The set and how it is run. Then the share of questions found, the most wrong lines for each, and
 * the share of unrelated prompts that get nothing. With no floor, nearly five lines would be wrong.
 */
const GATES = [
  ["everyday", { model }, 0.44, 1.2, 0.8],
  ["everyday", { model, cues: "all" }, 0.8, 1.2, 0.86],
  ["everyday", { model, cues: "all", neighbours: true }, 0.74, 2, 0.86],
  ["abroad", { model: "multilingual" }, 0.55, 0.8, 0.9],
  ["follow-ups", { model }, 0.75, 1, 0.9],
  ["coding", {}, 0.9, 1.2, 0.9],
  ["coding", { filler: 5000 }, 0.85, 2, 0.9],
  ["coding", { model }, 0.93, 1, 0.9],
  ["languages", {}, 0.9, 0.5, 0.9],
  ["languages", { model }, 0.9, 0.5, 0.9],
  // A question about someone is given what else they said, so only the other two are held.
  ["conversation", {}, 0.62, null, 0.9],
  ["conversation", { filler: 5000 }, 0.6, null, 0.9],
  ["conversation", { model }, 0.8, null, 0.9],
];

for (const [name, options, least, most, quiet] of GATES) {
  test(`${name} ${JSON.stringify(options)}: finds ${Math.round(100 * least)}%, and adds little else`, () => {
    const scores = evaluate(named(name), options);
    const { questions, found, wrong, unrelated, silent } = scores.memhtml;
    // BM25 is given a follow-up with the prompt before it, and five tries among twelve memories.
    if (name !== "follow-ups")
      assert.ok(found >= scores["plain BM25"].found, `plain BM25 found more than ${found}`);
    assert.ok(found >= least * questions, `found ${found} of ${questions}`);
    if (most !== null)
      assert.ok(wrong <= most * questions, `gave ${wrong} wrong lines for ${questions}`);
    assert.ok(silent >= quiet * unrelated, `silent on ${silent} of ${unrelated}`);
  });
}

test("with the model, a person's memories stay out of particular tasks on other topics", () => {
  const set = setsIn("tuning").find(({ name }) => name === "everyday-family");
  const others = { ...set, questions: [], unrelated: elsewhere("held-out") };
  const { silent, unrelated } = evaluate(others, { model }).memhtml;
  assert.ok(silent >= 0.9 * unrelated, `silent on ${silent} of ${unrelated}`);
});
