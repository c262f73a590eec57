import assert from "node:assert/strict";
import { test } from "node:test";

import { skipUnlessSlow as skip } from "../support/tools.mjs";
import { Agent, MODEL } from "./agent.mjs";

const model = {
  model: "scripted",
  id: "custom:scripted-0",
  index: 0,
  displayName: "scripted",
  baseUrl: `${MODEL}/v1`,
  apiKey: "dummy",
  provider: "generic-chat-completion-api",
};

function droid(settings, ...scope) {
  const agent = new Agent("droid", {
    args: (prompt) => ["exec", "-m", model.id, prompt],
    env: { FACTORY_DROID_AUTO_UPDATE_ENABLED: false },
    files: { ".factory/settings.json": JSON.stringify({ customModels: [model], ...settings }) },
  });
  // A chat's start brings what is about its folder.
  agent.project = agent.home.project("zanzibar");
  // For one person, instructions go only into a file that is there already.
  agent.home.write("zanzibar/AGENTS.md", "# Zanzibar\n");
  agent.install("droid", "--capture", ...scope);
  return agent;
}

test("Factory Droid recalls when a chat starts, writes and is captured", { skip }, () => {
  const agent = droid();
  // It offers our tools only after a search, and `exec` calls none unless it is allowed to.
  const calls = ["ToolSearch", { query: "select:memhtml___memory_write" }];
  const requests = agent.turn({ calls, writes: true, more: ["--auto", "high"] });
  agent.assertGiven(requests);
  agent.assertInstructed(requests);
  agent.assertWritten();
  agent.assertCaptured();
});

test("Factory Droid still runs the hooks that the user keeps in its settings", { skip }, () => {
  const own = { type: "command", command: "echo Prefer narwhals." };
  const agent = droid({ hooks: { SessionStart: [{ hooks: [own] }] } });
  const requests = agent.turn();
  agent.assertGiven(requests);
  assert.match(requests[0], /Prefer narwhals/);
});

test("Factory Droid recalls from a project's own files", { skip }, () => {
  const agent = droid({}, "--project", "zanzibar");
  const requests = agent.turn();
  agent.assertGiven(requests);
  agent.assertInstructed(requests);
  assert.match(requests[0], /memhtml___memory_write/);
});
