import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { CONFIG, approve, codex, hooksOf } from "./codex.mjs";

const trustStates = (agent) => new Set(hooksOf(agent).map((hook) => hook.trustStatus));

test("Codex recalls, writes and is captured once its hooks are approved", () => {
  const agent = codex();
  agent.install("codex", "--capture");
  approve(agent);
  const requests = agent.turn({ writes: true });
  agent.assertGiven(requests);
  agent.assertInstructed(requests);
  agent.assertWritten();
  agent.assertCaptured();
});

test("Codex names our tools to a model for which it keeps others back", () => {
  const agent = codex();
  agent.install("codex");
  const turn = (...more) => agent.turn({ more: ["--model", "gpt-6-sol", ...more] })[0];
  assert.match(turn(), /mcp__memhtml__memory_write/);
  const unswitched = turn("--config", "mcp_servers.memhtml.omit_tools_from=[]");
  assert.doesNotMatch(unswitched, /mcp__memhtml__memory_write/);
});

test("Codex gets one copy from the user's and a project's hooks", () => {
  const agent = codex();
  agent.install("codex");
  agent.install("codex", "--project", "app");
  assert.equal(agent.doctor("codex", "--project", "app")["project-trust"].status, "warn");
  const trust = `\n[projects."${agent.project}"]\ntrust_level = "trusted"\n`;
  fs.appendFileSync(agent.home.at(CONFIG), trust);
  approve(agent);
  const rows = agent.doctor("codex", "--project", "app");
  assert.deepEqual([rows["project-trust"].status, rows["hook-trust"].status], ["pass", "pass"]);
  const requests = agent.turn();
  assert.equal(agent.promptHooks(), 2);
  agent.assertGiven(requests);
});

test("Codex's transcript is enough for capture when no hook sees the prompt", () => {
  const agent = codex();
  agent.install("codex", "--hooks", "none", "--capture");
  approve(agent);
  agent.assertGiven(agent.turn(), 0);
  agent.assertCaptured();
});

test("the doctor agrees with Codex about trust", () => {
  const agent = codex();
  const theirs = { hooks: [{ type: "command", command: "true" }] };
  agent.home.write(".codex/hooks.json", JSON.stringify({ hooks: { SessionStart: [theirs] } }));
  agent.install("codex", "--capture");
  const row = () => agent.doctor("codex")["hook-trust"];

  assert.deepEqual(trustStates(agent), new Set(["untrusted"]));
  assert.deepEqual([row().status, row().fix], ["warn", { action: "approve" }]);

  approve(agent);
  assert.deepEqual(trustStates(agent), new Set(["trusted"]));
  assert.equal(row().status, "pass");

  agent.home.ok("init", "--repo", "elsewhere");
  agent.install("codex", "--capture", "--repo", "elsewhere");
  assert.deepEqual(trustStates(agent), new Set(["trusted", "modified"]));
  assert.match(row().detail, /changed since you approved/);
});

test("what `codex mcp add` saves between our install and uninstall survives", () => {
  const agent = codex();
  agent.install("codex");
  agent.command(["mcp", "add", "notes", "--", "notes-mcp"]);
  assert.equal(agent.install("codex").changed, false);
  agent.home.ok("integrations", "uninstall", "codex");
  const names = agent.command(["mcp", "list", "--json"]).json.map((server) => server.name);
  assert.deepEqual(names, ["notes"]);
  assert.doesNotMatch(agent.home.read(CONFIG), /MEMHTML/);
});

test("an earlier chat of Codex is read", () => codex().assertEarlierChatRead("codex"));
