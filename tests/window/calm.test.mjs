// The window shows little at once, says a thing once, and says it plainly.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import { library } from "./support/library.mjs";
import { controls, jargon, screens, warnings } from "./support/look.mjs";
import { sendPrompt } from "./support/prompt.mjs";

function wholeRowsInView() {
  const list = document.querySelector('[aria-label="Your memories"]');
  const { top, bottom } = list.parentElement.getBoundingClientRect();
  const boxes = [...list.children].map((row) => row.getBoundingClientRect());
  return boxes.filter((box) => box.top >= top && box.bottom <= Math.min(bottom, innerHeight))
    .length;
}

function connected(files = {}) {
  const home = new Home({ ".claude/": "", ".cursor/": "", ...files }).remember();
  home.ok("integrations", "install");
  return home;
}

test("Memories is mostly memories, and has one Forget button at a time", async (t) => {
  const types = ["semantic", "precedent", "procedural"];
  const note = (_, n) => ({
    title: `Note ${n}`,
    body: `Shelf s${n} holds c${n}.`,
    type: types[n % 3],
  });
  const { app } = await library(t, Array.from({ length: 30 }, note));
  await app.control("Forget");
  await app.settle();
  assert.deepEqual(await app.run(() => [innerWidth, innerHeight]), [960, 680]);
  assert.ok((await app.run(wholeRowsInView)) >= 9);
  assert.deepEqual(
    [...(await controls(app, "header")), ...(await controls(app, ".finder"))],
    ["Try a prompt", "Import…", "Add a memory", "Search memories", "Filter"],
  );
  await app.click("Filter");
  await app.choose("Kind", "Example");
  assert.deepEqual(await jargon(app), []);
  await app.type("Order", "\uE00C");
  assert.equal(await app.run(() => document.activeElement.innerText.trim()), "Filter (1)");
  assert.ok(!(await app.isEnabled("Kind")), "Escape folds the menu");

  await app.click("Select Note 1");
  await app.click("Select Note 4");
  await app.see("2 selected");
  const forgets = (await controls(app)).filter((name) => /^(Forget|Delete)/.test(name));
  assert.deepEqual(forgets, ["Forget selected"]);
  await app.click("Cancel");

  await app.resize(720, 520);
  await app.until("six rows", async () => (await app.run(wholeRowsInView)) >= 6);
});

test("Settings is under one and a half screens, and projects are only under Projects", async (t) => {
  const home = connected();
  home.ok("integrations", "install", "claude", "--project", home.project("shop"));
  home.ok("sync", "--folder", new Home().path);
  const app = await openApp(t, home, { MEMHTML_SYNC: "manual" });
  await app.go("Settings");
  await app.see("(this computer)");
  await app.control("Download the model");
  await app.see(/memhtml \d+\.\d+/);
  assert.ok((await screens(app)) <= 1.5, `${await screens(app)} screens`);
  assert.doesNotMatch((await controls(app)).join(), /Move|another folder|shop/);
  await app.click("Change the memory folder");
  await app.see(/Move it… Your memories go .* Use another folder… These memories stay behind/);

  await app.go("Tools");
  await app.see("1 project has a separate set-up");
  assert.doesNotMatch((await controls(app)).join(), /shop|project/);
});

test("in a project, a tool that works has no unticked box, and Activity says why it got nothing", async (t) => {
  const home = connected({ "thesis/": "" });
  const app = await openApp(t, home);
  await app.goToToolsIn(home.at("thesis"));
  await app.see("Claude Code Connected. Recall with every prompt.");
  const boxes = () => document.querySelectorAll("main li input[type=checkbox]").length;
  assert.equal(await app.run(boxes), 0);
  assert.ok(!(await app.isEnabled("Review changes")));
  await app.choose("Recall for Cursor", "Chat start");
  await app.see("1 tool to connect");
  await app.choose("Recall for Cursor", "As everywhere else");
  await app.see("Your tools need no set-up of their own");

  await app.click("Back to thesis");
  await app.choose("Recall in this project", "Only when asked");
  await app.until(
    "the limit",
    () => sendPrompt(home, "Zanzibar deploys?", home.at("thesis")) === "",
  );
  await app.go("Activity");
  await app.see("Nothing was added, because this tool or project is set to get less recall.");
});

test("the first review names its download, and does not say that nothing uses the network", async (t) => {
  const home = new Home({ ".codex/AGENTS.md": "- Answer briefly.\n" });
  // The offer is only read here. Nothing is applied, so nothing is fetched.
  const app = await openApp(t, home, { HF_HUB_OFFLINE: "0" });
  await app.click("Review changes");
  assert.ok(await app.isTicked("Download a language model"));
  await app.see("goes to its AI provider");
  assert.doesNotMatch(await app.text(), /no network/i);
  assert.deepEqual(await jargon(app), []);

  await app.go("Memories");
  await app.click("Import…");
  await app.see("Instructions that your tools already read by themselves");
});

test("a missing memory folder is the only thing that Home and Health show", async (t) => {
  const home = connected({ ".claude/projects/p/memory/tea.md": "Likes green tea.\n" });
  const app = await openApp(t, home);
  await app.click("Import 1 memory");
  await app.see("Imported 1 memory");
  await app.meanwhile(() => fs.renameSync(home.store, home.at("elsewhere")));
  for (const [screen, own] of [
    ["Health", ["Back to Home", "Copy report", "Check again"]],
    ["Home", ["Check health"]],
  ]) {
    await app.go(screen);
    await app.see("The memory folder is no longer at ~/memhtml");
    await app.settle();
    assert.equal(await warnings(app), 1);
    assert.deepEqual(await controls(app), [...own, "Find the folder…", "Start a new one"]);
    assert.doesNotMatch(await app.text(), /Import|Claude Code|Cursor/);
  }
});

test("a pause, damaged settings and a file with no title are each said once, plainly", async (t) => {
  const home = connected();
  const app = await openApp(t, home);
  const times = async (words) => (await app.text()).match(words)?.length ?? 0;
  async function isSaidOnce(words) {
    // Health comes first, so that Home has the findings of its checks.
    for (const screen of ["Health", "Home"]) {
      await app.go(screen);
      await app.until(`${words}`, () => times(words));
      await app.settle();
      assert.deepEqual([await times(words), await warnings(app)], [1, 1], await app.text());
    }
  }
  await app.go("Settings");
  await app.click("Pause recall everywhere");
  await isSaidOnce(/is paused/g);
  await app.click("Resume");
  await app.see("Ready for your first chat");

  await app.meanwhile(() => home.write("memhtml/areas/inbox/bare.html", "<p>Hello</p>"));
  await app.click("Look through");
  await app.see("because part of it is missing or out of place");
  assert.deepEqual(await jargon(app), []);
  await app.click("Set aside");
  await app.see("Nothing to check");

  await app.meanwhile(() => home.write(".config/memhtml/settings.json", "{ broken"));
  await isSaidOnce(/settings\.json/g);
});
