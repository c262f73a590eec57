import assert from "node:assert/strict";
import { test } from "node:test";

import { BINARY } from "../support/home.mjs";
import { count } from "./agent.mjs";
import { claude } from "./claude.mjs";

test("Claude Code recalls, writes and is captured, from a home with an awkward name", () => {
  const agent = claude({ homeName: "Zoë o'brien $HOME" });
  agent.install("claude", "--capture");
  const requests = agent.turn({ writes: true });
  agent.assertGiven(requests);
  agent.assertInstructed(requests);
  agent.assertWritten();
  agent.assertCaptured();
});

test("Claude Code gets one copy from the user's and a project's hooks, and hides nothing", () => {
  const agent = claude({ files: { "app/AGENTS.md": "Prefer narwhals.\n" } });
  agent.install("claude");
  agent.install("claude", "--project", "app", "--bare-command");
  const requests = agent.turn({ path: agent.pathWithProgram() });
  assert.equal(agent.promptHooks(), 2);
  agent.assertGiven(requests);
  assert.equal(count(requests[0], "Prefer narwhals."), 1);
});

test("Claude Code has our tools while it keeps others behind its search", () => {
  const agent = claude();
  agent.install("claude");
  const requests = agent.turn({ env: { ENABLE_TOOL_SEARCH: true } });
  assert.match(requests[0], /"name":"ToolSearch"/);
  agent.assertToolsLoaded(requests);
});

test("Claude Code recalls over HTTP", () => {
  const agent = claude();
  agent.install("claude", "--transport", "http");
  const [{ hooks }] = agent.home.json(".claude/settings.json").hooks.UserPromptSubmit;
  assert.equal(hooks[0].type, "http");
  agent.assertGiven(agent.turn({ env: { SERVE: BINARY } }));
  assert.equal(agent.promptHooks(), 1);
});

test("what `claude mcp add` saves between our install and uninstall survives", () => {
  const agent = claude();
  agent.install("claude");
  agent.command(["mcp", "add", "--scope", "user", "notes", "--", "notes-mcp"]);
  assert.equal(agent.install("claude").changed, false);
  agent.home.ok("integrations", "uninstall", "claude");
  assert.deepEqual(Object.keys(agent.home.json(".claude.json").mcpServers), ["notes"]);
});

test("an earlier chat of Claude Code is read", () => claude().assertEarlierChatRead("claude"));

test("Claude Code saves in its default mode once that is allowed", () => {
  const agent = claude();
  agent.args = (prompt) => ["-p", prompt];
  agent.install("claude", "--allow-tools");
  agent.turn({ writes: true });
  agent.assertWritten();
});
