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
const GATES = [GATESHERE];

for (const [name, options, least, most, quiet] of GATES) {
  test(`${name} ${JSON.stringify(options)}: finds ${Math.round(100 * least)}%, and adds little else`, () => {
    const { questions, found, wrong, unrelated, silent } = evaluate(named(name), options).memhtml;
    assert.ok(found >= least * questions, `found ${found} of ${questions}`);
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
