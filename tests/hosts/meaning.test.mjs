import assert from "node:assert/strict";
import { test } from "node:test";

import { installModel } from "../support/model.mjs";
import { count } from "./agent.mjs";
import { claude } from "./claude.mjs";

test("Claude Code's request holds a memory that shares no word with the prompt", () => {
  const agent = claude();
  agent.install("claude");
  const [claim, prompt] = ["Allergic to peanuts.", "can I eat a satay skewer with almonds?"];
  agent.home.ok("write", "--title", "Allergy", "--type", "semantic", "--claim", claim);
  assert.deepEqual(agent.home.ok("search", prompt).hits, []);
  installModel(agent.home).ok("index", "update");
  assert.equal(count(agent.turn({ prompt })[0], claim), 1);
});

test("a memory that Claude Code saves with cues reaches a prompt that shares no word with its text", () => {
  const agent = claude();
  agent.install("claude");
  const body = "My daughter is severely allergic to peanuts.";
  const cues = ["birthday cake or biscuit recipe", "school lunch ideas", "choose a restaurant"];
  // A memory of the project would arrive at the chat's start, whatever its cues.
  const fact = { title: "Ines", body, memory_type: "semantic", cues, everywhere: true };
  const [request] = agent.turn({ calls: ["memory_write", fact] });
  assert.match(request, /"cues":/);
  installModel(agent.home).ok("index", "update");
  const [later] = agent.turn({ prompt: "which cookies should I bake for the party?" });
  const given = agent.activity().findLast(({ event }) => event === "user-prompt-submit");
  assert.deepEqual(
    given.memories.map(({ title }) => title),
    ["Ines"],
  );
  assert.ok(later.includes(body) && !later.includes(cues[1]));
});
