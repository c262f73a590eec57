// Each of these goes through GTK's real folder picker.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { CANARY, Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";

test("a project is connected at its top level, found again when moved, and disconnected", async (t) => {
  const home = new Home({ ".claude/": "", "shop-api/src/main.py": "" });
  home.project("shop-api");
  const app = await openApp(t, home);

  await app.goToToolsIn(home.at("shop-api/src"));
  await app.see("Tools in shop-api ~/shop-api ");
  await app.click("Share with my team");
  await app.click("Review changes");
  await app.apply("Connected");
  assert.equal(home.json("shop-api/.mcp.json").mcpServers.memhtml.command, "memhtml");
  assert.ok(!home.read("shop-api/.mcp.json").includes(home.path));
  assert.ok(!home.read("shop-api/.claude/settings.json").includes(home.path));
  assert.ok(!home.exists(".claude/settings.json"), "only the project was connected");

  await app.click("Done");
  await app.go("Projects");
  await app.meanwhile(() => fs.renameSync(home.at("shop-api"), home.at("store-api")));
  await app.see("Can’t be found");
  await app.click("shop-api");
  await app.see("This project can’t be found");
  await app.pick("Find the project…", home.at("store-api"));
  await app.see("~/store-api");
  await app.click("Set up tools here…");
  assert.ok(await app.isTicked("Claude Code"));

  await app.go("Settings");
  await app.click("Disconnect everything…");
  await app.apply("Disconnected");
  assert.deepEqual(Object.keys(home.tree("store-api")), ["store-api/src/main.py"]);
});

test("a moved memory folder is found again for every tool", async (t) => {
  const home = new Home({ ".claude/": "", ".cursor/": "", "Documents/": "" }).remember();
  home.ok("integrations", "install");
  const moved = home.at("Documents/brain");
  fs.renameSync(home.store, moved);
  const app = await openApp(t, home);

  await app.see("The memory folder is no longer at ~/memhtml");
  await app.pick("Find the folder…", moved);
  await app.apply("Changes applied");
  for (const file of [".claude.json", ".claude/settings.json", ".cursor/mcp.json"]) {
    assert.ok(home.read(file).includes(moved), file);
  }
  assert.ok(!home.exists("memhtml"));
  await app.go("Memories");
  await app.see(CANARY);
  assert.match(home.run(["search", "quokka"]).stdout, /Zanzibar/, "the command line follows");
});

test("an extra profile folder is connected beside the usual one", async (t) => {
  const home = new Home({ ".claude/": "", "claude-work/": "" });
  const app = await openApp(t, home);

  await app.click("More options");
  await app.pick("Add a profile for Claude Code…", home.at("claude-work"));
  await app.see("~/claude-work");
  await app.click("Review changes");
  await app.apply("Connected");
  assert.ok(home.json("claude-work/settings.json").hooks);
  assert.ok(home.json(".claude/settings.json").hooks);
});
