import assert from "node:assert/strict";
import { test } from "node:test";

import { skipUnlessSlow as skip } from "../support/tools.mjs";
import { Agent, MODEL } from "./agent.mjs";

function copilot() {
  const agent = new Agent("copilot", {
    args: (prompt) => ["-p", prompt, "--allow-tool", "memhtml"],
    env: {
      COPILOT_OFFLINE: true,
      COPILOT_PROVIDER_BASE_URL: `${MODEL}/v1`,
      COPILOT_PROVIDER_API_KEY: "dummy",
      COPILOT_MODEL: "scripted",
    },
  });
  agent.home.write(".copilot/config.json", JSON.stringify({ trustedFolders: [agent.project] }));
  return agent;
}

test("Copilot recalls, writes and is captured", { skip }, () => {
  const agent = copilot();
  agent.install("copilot", "--capture");
  const requests = agent.turn({ writes: true });
  agent.assertGiven(requests);
  agent.assertInstructed(requests);
  agent.assertWritten();
  agent.assertCaptured();
});

test("what `copilot mcp add` saves keeps our entry as it is", { skip }, () => {
  const agent = copilot();
  agent.install("copilot");
  agent.command(["mcp", "add", "notes", "--", "notes-mcp"]);
  assert.equal(agent.home.json(".copilot/mcp-config.json").mcpServers.memhtml.deferTools, "never");
  assert.equal(agent.install("copilot").changed, false);
});

test("Copilot gets one copy from the user's hooks, a project's and Claude Code's", { skip }, () => {
  const agent = copilot();
  agent.install("copilot");
  agent.install("copilot", "--project", "app", "--bare-command");
  agent.install("claude", "--project", "app", "--bare-command");
  assert.equal(agent.doctor("copilot", "--project", "app")["project-trust"].status, "pass");
  const requests = agent.turn({ path: agent.pathWithProgram() });
  assert.equal(agent.promptHooks(), 3);
  agent.assertGiven(requests);
});

test("Copilot has the instructions once in a project that another tool joins", { skip }, () => {
  const agent = copilot();
  for (const host of ["copilot", "zed"]) agent.install(host, "--project", "app");
  agent.assertInstructed(agent.turn());
});

test("Copilot is answered in its own form by Claude Code's hooks alone", { skip }, () => {
  const agent = copilot();
  agent.install("claude", "--project", "app", "--bare-command");
  agent.assertGiven(agent.turn({ path: agent.pathWithProgram() }));
  assert.deepEqual(new Set(agent.activity().map(({ host }) => host)), new Set(["copilot"]));
});

test("an earlier chat of Copilot is read", { skip }, () =>
  copilot().assertEarlierChatRead("copilot"),
);

test("a command in Copilot's shell keeps to the project", { skip }, () =>
  copilot().assertShellKeepsToProject("bash", "command", ["--allow-all"]),
);
