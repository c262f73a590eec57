import assert from "node:assert/strict";
import { test } from "node:test";

import { skipUnlessSlow as skip } from "../support/tools.mjs";
import { Agent, MODEL } from "./agent.mjs";

const gemini = () =>
  new Agent("gemini", {
    args: (prompt) => [
      ...["-m", "gemini-2.5-flash", "-p", prompt],
      ...["--allowed-mcp-server-names", "memhtml"],
    ],
    env: {
      GEMINI_API_KEY: "dummy",
      GOOGLE_GEMINI_BASE_URL: MODEL,
      GEMINI_CLI_TRUST_WORKSPACE: true,
    },
    files: {
      ".gemini/settings.json": JSON.stringify({
        security: { auth: { selectedType: "gemini-api-key" } },
        privacy: { usageStatisticsEnabled: false },
      }),
    },
  });

test(
  "Gemini CLI recalls, writes and is captured, once, with a project's hooks as well",
  { skip },
  () => {
    const agent = gemini();
    agent.install("gemini", "--capture");
    agent.install("gemini", "--project", "app", "--bare-command", "--capture");
    const requests = agent.turn({ writes: true, path: agent.pathWithProgram() });
    assert.equal(agent.promptHooks(), 2);
    agent.assertGiven(requests);
    agent.assertWritten();
    agent.assertCaptured();
  },
);

test(
  "Gemini CLI recalls from the user's hooks, and a team's that cannot run say nothing",
  { skip },
  () => {
    const agent = gemini();
    agent.install("gemini");
    agent.install("gemini", "--project", "app", "--bare-command");
    const requests = agent.turn();
    assert.equal(agent.promptHooks(), 1);
    agent.assertGiven(requests);
    assert.doesNotMatch(agent.said, /not found/);
  },
);

test("an earlier chat of Gemini CLI is read", { skip }, () =>
  gemini().assertEarlierChatRead("gemini"),
);

test("Gemini CLI saves in its default mode once that is allowed", { skip }, () => {
  const agent = gemini();
  agent.args = (prompt) => ["-m", "gemini-2.5-flash", "-p", prompt];
  agent.install("gemini", "--allow-tools");
  agent.turn({ writes: true });
  agent.assertWritten();
});

test("a command in Gemini CLI's shell keeps to the project", { skip }, () =>
  gemini().assertShellKeepsToProject("run_shell_command", "command", ["--yolo"]),
);
