import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { CANARY, Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";

test("stray files are set aside, and the folder is backed up, exported, moved and restored", async (t) => {
  const home = new Home({ ".claude/": "", "Disk/letter.txt": "Dear" }).remember();
  home.ok("integrations", "install", "claude");
  const first = "areas/inbox/zanzibar-deploys.html";
  const sound = home.read(`memhtml/${first}`);
  home.write("memhtml/areas/inbox/zanzibar-deploys (conflicted copy).html", sound);
  home.write(`memhtml/${first}`, `<<<<<<< HEAD\n${sound}`);
  const app = await openApp(t, home);

  await app.see("2 things to check");
  await app.click("Look through");
  await app.see("it holds two versions at once");
  await app.click("Do the same for 1 other like this");
  await app.click("Set aside");
  await app.see("Set aside in ~/memhtml/set-aside");
  assert.equal(fs.readdirSync(home.at("memhtml/set-aside/areas/inbox")).length, 2);
  assert.equal(home.read(`memhtml/${first}`), sound);

  await app.go("Settings");
  await app.pick("Back up…", home.at("Disk"));
  await app.see("Backed up 1 memory to ~/Disk/memhtml-backup-");
  await app.click("More about backups");
  await app.pick("Export as notes…", home.at("Disk"));
  await app.see("Exported 1 memory to ~/Disk/memhtml-export-");

  await app.click("Change the memory folder");
  await app.pick("Move it…", home.at("Disk"));
  await app.see("goes to ~/Disk/memhtml");
  await app.click("Move");
  await app.see("The memory folder is now ~/Disk/memhtml");
  await app.apply("Changes applied");
  assert.ok(home.read(".claude/settings.json").includes(home.at("Disk/memhtml")));
  assert.ok(!home.exists("memhtml"));

  await app.go("Settings");
  const backup = fs.readdirSync(home.at("Disk")).find((name) => name.endsWith(".zip"));
  await app.click("More about backups");
  await app.pick("Restore a backup…", home.at(`Disk/${backup}`));
  await app.click("Use them");
  await app.apply("Changes applied");
  assert.ok(home.read(".claude/settings.json").includes(home.at("memhtml-restored")));
  assert.ok(home.read(`memhtml-restored/${first}`).includes(CANARY));
  assert.ok(home.exists(`Disk/memhtml/${first}`));
});
