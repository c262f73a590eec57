import assert from "node:assert/strict";
import { test } from "node:test";

import { skipUnlessSlow as skip } from "../support/tools.mjs";
import { Agent, MODEL, count } from "./agent.mjs";

const provider = {
  npm: "@ai-sdk/openai-compatible",
  options: { baseURL: `${MODEL}/v1`, apiKey: "dummy" },
  models: { m: {} },
};

const env = {
  OPENCODE_DISABLE_MODELS_FETCH: 1,
  OPENCODE_DISABLE_AUTOUPDATE: 1,
  npm_config_offline: true,
  OPENCODE_CONFIG_CONTENT: JSON.stringify({
    model: "scripted/m",
    provider: { scripted: provider },
  }),
};

for (const [version, name, flags] of [
  [1, "opencode", []],
  [2, "opencode-v2", ["--standalone"]],
]) {
  const args = (prompt) => ["run", ...flags, "--title", "test", prompt];

  test(`OpenCode ${version} recalls and is captured`, { skip }, () => {
    const agent = new Agent(name, { args, env });
    agent.install("opencode", "--capture");
    // Version 2 describes tools in the system text, where the scripted model cannot call them.
    const requests = agent.turn({ writes: version === 1 });
    agent.assertGiven(requests);
    agent.assertInstructed(requests);
    if (version === 1) agent.assertWritten();
    agent.assertCaptured();
  });

  test(`an earlier chat of OpenCode ${version} is read`, { skip }, () =>
    new Agent(name, { args, env }).assertEarlierChatRead("opencode"),
  );

  test(`OpenCode ${version} gets one copy from the user's and a project's plugin`, { skip }, () => {
    const files = { ".claude/CLAUDE.md": "Prefer narwhals.\n" };
    const agent = new Agent(name, { args, env, files });
    agent.install("opencode");
    agent.install("opencode", "--project", "app");
    const requests = agent.turn();
    agent.assertGiven(requests);
    if (version === 1) {
      assert.equal(agent.promptHooks(), 2);
      assert.equal(count(requests[0], "Prefer narwhals."), 1);
    }
  });
}

test("a command in OpenCode's shell keeps to the project", { skip }, () => {
  const args = (prompt) => ["run", "--title", "test", prompt];
  new Agent("opencode", { args, env }).assertShellKeepsToProject("bash", "command");
});
