import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { Agent, MODEL } from "./agent.mjs";

const CONFIG = ".codex/config.toml";

const codex = () =>
  new Agent("codex", {
    args: (prompt) => ["exec", prompt],
    env: { SCRIPTED_KEY: "dummy" },
    files: {
      [CONFIG]: `model = "scripted"
model_provider = "scripted"
model_providers.scripted = { name = "scripted", base_url = "${MODEL}/v1", env_key = "SCRIPTED_KEY" }
`,
    },
  });

/** Codex's own list of the hooks that apply in the project. */
function hooksOf(agent) {
  const lines = [
    { id: 1, method: "initialize", params: { clientInfo: { name: "test", version: "1" } } },
    { method: "initialized" },
    { id: 2, method: "hooks/list", params: { cwds: [agent.project] } },
  ].map((line) => JSON.stringify(line));
  // The server stops at the end of its input, so that stays open until the answer has come.
  const script = `coproc "$0" app-server; printf '%s\\n' "$@" >&"\${COPROC[1]}"
    grep -m1 '"id":2[,}]' <&"\${COPROC[0]}"; kill "$COPROC_PID"`;
  const { stdout } = agent.spawn(["bash", "-c", script, agent.tool.program, ...lines]);
  const [{ hooks, warnings }] = JSON.parse(stdout).result.data;
  assert.deepEqual(warnings, []);
  return hooks;
}

/** Does what Codex does when the user approves, with the hashes that Codex reports. */
function approve(agent) {
  for (const { key, currentHash } of hooksOf(agent)) {
    const table = `\n[hooks.state.${JSON.stringify(key)}]\ntrusted_hash = "${currentHash}"\n`;
    fs.appendFileSync(agent.home.at(CONFIG), table);
  }
}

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
