// Green means working: the doctor tries the store, and shows what failed where nobody was looking.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { Home } from "../support/home.mjs";

function connected() {
  const home = new Home().remember();
  home.ok("integrations", "install", "claude-desktop");
  const row = (wanted) =>
    home.ok("integrations", "doctor").hosts[0].checks.find(({ name }) => name === wanted);
  return { home, row, git: (...args) => home.spawn("git", ["-C", home.store, ...args]).stdout };
}

test("the doctor tries a write without leaving one, and mends a store that refuses it", () => {
  const { home, row, git } = connected();
  const state = () => [git("count-objects"), git("status", "--porcelain"), git("log", "--all")];
  const before = state();
  assert.equal(row("store-write").status, "pass");
  assert.deepEqual(state(), before);

  git("checkout", "--detach");
  const { status, fix, suggestions } = row("store-write");
  assert.deepEqual(
    [status, fix.action, suggestions.at(-1)],
    ["fail", "mend-store", "memhtml mend"],
  );
  assert.equal(home.ok("mend").mended.length, 1);
  assert.equal(row("store-write").status, "pass");
  assert.ok(
    home.ok("write", "--title", "Port", "--type", "semantic", "--claim", "It is 1.").created,
  );
});

test("background work that failed shows its cause until it succeeds", () => {
  const { home, row } = connected();
  const index = home.at("memhtml/.memhtml/native/search.db");
  fs.rmSync(index);
  fs.mkdirSync(index);
  home.refused("background", "refresh-index");
  assert.match(row("background:refresh-index").detail, /for search failed: \S/);
  fs.rmdirSync(index);
  home.ok("mend");
  assert.equal(row("background:refresh-index"), undefined);
});

test("a tool that has been in use and has never called is not healthy", () => {
  const home = new Home({ ".claude/projects/app/earlier.jsonl": "{}" }).remember();
  home.ok("integrations", "install", "claude");
  const failing = () => {
    const { checks } = home.ok("integrations", "doctor").hosts[0];
    return checks.filter(({ ok }) => !ok).map(({ name }) => name);
  };
  assert.deepEqual(failing(), []);

  const anHourOn = new Date(Date.now() + 3_600_000);
  home.write(".claude/projects/app/later.jsonl", "{}");
  fs.utimesSync(home.at(".claude/projects/app/later.jsonl"), anHourOn, anHourOn);
  assert.deepEqual(failing(), ["seen-working"]);

  home.run(["hook", "session-start", "--host", "claude"], { input: '{"session_id":"s"}' });
  assert.deepEqual(failing(), []);
});
