import assert from "node:assert/strict";
import { test } from "node:test";

import { CANARY } from "../support/home.mjs";
import { skipUnlessSlow as skip } from "../support/tools.mjs";
import { Agent, MODEL, PROMPT } from "./agent.mjs";

test("Goose has the instructions, recalls when asked and writes", { skip }, () => {
  const agent = new Agent("goose", {
    args: (prompt) => ["run", "--no-session", "--text", prompt],
    env: {
      GOOSE_PROVIDER: "openai",
      GOOSE_MODEL: "scripted",
      GOOSE_MODE: "auto",
      GOOSE_DISABLE_KEYRING: 1,
      OPENAI_HOST: MODEL,
      OPENAI_API_KEY: "dummy",
    },
  });
  agent.install("goose");
  const requests = agent.turn({ calls: ["memory_search", { query: PROMPT }], writes: true });
  agent.assertInstructed(requests);
  agent.assertGiven(requests.slice(0, 1), 0);
  assert.ok(requests.at(-1).includes(CANARY), agent.said);
  agent.assertWritten();
});
