// Runs of ours wait for each other, and a host that saves at the same time loses nothing.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setImmediate, setTimeout } from "node:timers/promises";
import { CLAUDE_FILES, Computer, FOUR } from "./support.mjs";

const INSTALL = ["integrations", "install", "claude"];

async function until(condition) {
  for (let waited = 0; !condition(); waited += 5) {
    assert.ok(waited < 20_000, "waited too long");
    await setTimeout(5);
  }
}

test("eight runs at once all succeed", async () => {
  const home = new Computer(CLAUDE_FILES);
  const before = home.tree();
  for (const verb of ["install", "uninstall"]) {
    const runs = await Promise.all(
      [...FOUR, ...FOUR].map((host) => home.start(["integrations", verb, host])),
    );
    assert.deepEqual(
      runs.map((run) => run.code),
      Array(8).fill(0),
    );
    assert.equal(runs.filter((run) => run.json.data.changed).length, 4);
  }
  assert.deepEqual(home.tree(), before);
});

test("Claude Code's lock is waited for, and what it saves meanwhile is kept", async () => {
  const home = new Computer(CLAUDE_FILES);
  fs.mkdirSync(home.at(".claude.json.lock"));
  const run = home.start(INSTALL);
  await until(() => home.exists("..claude.json.memhtml-tmp"));
  await setTimeout(200);
  assert.equal(home.read(".claude.json"), CLAUDE_FILES[".claude.json"]);
  home.editJson(".claude.json", (config) => (config.numStartups = 1));
  fs.rmdirSync(home.at(".claude.json.lock"));
  assert.equal((await run).code, 0);
  const { numStartups, mcpServers } = home.json(".claude.json");
  assert.deepEqual([numStartups, Object.keys(mcpServers)], [1, ["notes", "memhtml"]]);
  assert.ok(!home.exists(".claude.json.lock"));
});

test("a lock that nobody refreshes is taken over", () => {
  const home = new Computer({ ...CLAUDE_FILES, ".claude.json.lock/": "" });
  fs.utimesSync(home.at(".claude.json.lock"), 1, 1);
  home.install("claude");
  assert.ok(!home.exists(".claude.json.lock"));
});

test("a host that saves without pause neither loses a write nor shuts us out", async () => {
  const home = new Computer({ ".claude.json": '{"saves": 0}', ".claude/": "" });
  let saves = 0;
  for (const args of [INSTALL, ["integrations", "uninstall", "claude"]]) {
    let result;
    void home.start(args).then((run) => (result = run));
    while (!result) {
      await setTimeout(1);
      try {
        fs.mkdirSync(home.at(".claude.json.lock"));
      } catch {
        continue;
      }
      const config = home.json(".claude.json");
      await setImmediate();
      home.write("next.json", JSON.stringify({ ...config, saves: config.saves + 1 }));
      fs.renameSync(home.at("next.json"), home.at(".claude.json"));
      fs.rmdirSync(home.at(".claude.json.lock"));
      saves++;
    }
    assert.equal(result.code, 0, result.stdout);
    const config = home.json(".claude.json");
    assert.deepEqual([config.saves, "mcpServers" in config], [saves, args === INSTALL]);
  }
});
