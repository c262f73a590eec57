// Letting a tool search and save without asking, and taking that back.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Home } from "../support/home.mjs";

const SETTINGS = ".claude/settings.json";
const rule = (tool) => `mcp__memhtml__${tool}`;

test("only the harmless tools are allowed, and leaving keeps the user's own rules", () => {
  const own = ["Bash(ls)", rule("memory_read")];
  const files = {
    [SETTINGS]: JSON.stringify({ permissions: { allow: own } }),
    ".gemini/settings.json": "{}",
    ".qwen/": "",
  };
  const home = new Home(files).remember();
  const before = home.tree();
  home.ok("integrations", "install");
  assert.deepEqual(home.json(SETTINGS).permissions.allow, own);

  home.ok("integrations", "install", "--allow-tools");
  const added = ["memory_search", "memory_write", "trace_search"].map(rule);
  assert.deepEqual(home.json(SETTINGS).permissions.allow, [...own, ...added]);
  assert.equal(home.json(".qwen/settings.json").permissions.allow.length, 4);
  assert.match(home.read(".gemini/policies/memhtml.toml"), /memory_write/);
  assert.equal(home.ok("integrations", "install", "claude", "--allow-tools").changed, false);
  assert.equal(home.ok("integrations", "repair", "claude").changed, false);

  home.ok("integrations", "uninstall", "--everything");
  assert.deepEqual(home.tree(), before);
});

test("a team's files allow nothing", () => {
  const home = new Home().remember();
  home.project("app");
  home.ok(
    "integrations",
    "install",
    "claude",
    "--project",
    "app",
    "--bare-command",
    "--allow-tools",
  );
  assert.equal(home.json(`app/${SETTINGS}`).permissions, undefined);
});
