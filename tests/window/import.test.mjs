import assert from "node:assert/strict";
import { test } from "node:test";

import { approve, codex } from "../hosts/codex.mjs";
import { claudeNotes, fixture, HERON, liveIn, SPELLING } from "../import/lived-in.mjs";
import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import { axeProblems } from "./support/axe.mjs";

const stored = (home) => home.ok("list").files;

async function assertAccessible(app) {
  await app.settle();
  assert.deepEqual(await axeProblems(app), []);
}

async function openImport(t, home) {
  const app = await openApp(t, home);
  await app.go("Memories");
  await app.click("Import…");
  await app.see("The originals are only read");
  await app.settle();
  return app;
}

test("three clicks give Codex a fact that only Claude Code had, in its project only", async (t) => {
  const agent = codex();
  const { own, other } = liveIn(agent.home);
  const app = await openApp(t, agent.home);
  await app.click("Review changes");
  await app.apply("Connected");
  await app.see("Claude Code knows 3 things about 2 projects");
  await assertAccessible(app);
  await app.click("Import 3 memories");
  await app.see("Imported 3 memories");

  claudeNotes(agent.home, other, "tea", "Likes tea.", "user");
  await app.go("Home");
  await app.see("Claude Code knows 1 more thing about 1 project");

  approve(agent);
  const sent = (cwd) => agent.turn({ cwd, prompt: "which branch do deploys come from?" }).join();
  assert.ok(sent(own).includes(HERON));
  const elsewhere = sent(other);
  assert.ok(!elsewhere.includes(SPELLING) && !elsewhere.includes("heron"));
});

test("the list is ticked and edited before one commit, which can be undone", async (t) => {
  const home = new Home({ ".engram/engram.db": "not a database ".repeat(20) }).remember();
  const { own } = liveIn(home);
  const app = await openImport(t, home);
  await app.see(/engram.db was not read/);
  assert.equal(await app.isTicked("All from Instruction files"), false);
  await app.click(SPELLING);
  await app.click("Edit Invoices are");
  await app.type("Text", " Never by hand.");
  await app.choose("Kind", "How-to");
  await app.choose("Where it applies", "Only in a/api");
  await assertAccessible(app);

  await app.go("Tools");
  await app.go("Memories");
  await app.click("Import…");
  await app.click("Import 2 memories");
  await app.see("Imported 2 memories");
  await assertAccessible(app);
  const edited = stored(home).find(({ gist }) => gist.includes("ocelot"));
  assert.deepEqual([edited.workspace, edited.memoryType], ["api", "procedural"]);
  assert.match(home.ok("read", edited.path).body, /service\. Never by hand\./);
  assert.equal(home.ok("import", "--dry-run").facts.length, 0, "what was left out stays out");

  home.ok("archive", edited.path, "--reason", "forgotten");
  claudeNotes(home, own, "tea", "Likes tea.", "user");
  await app.click("Undo the import");
  await app.see("1 memory had been changed since");
  await app.control("Import 3 memories");
  assert.equal(stored(home).length, 1);
  const offered = home.ok("import", "--dry-run").facts.map(({ text }) => text);
  assert.deepEqual(offered, [HERON, SPELLING, "Likes tea."]);
});

test("a paste, a file and a folder are read, and a paste is never lost", async (t) => {
  const home = new Home({ "mem0.json": fixture("mem0.json"), "vault/a.md": fixture("notes.md") });
  const app = await openImport(t, home);
  await app.see("Nothing was found");
  await assertAccessible(app);
  await app.click("Paste…");
  await app.type("Its answer", "1. [2026-03-01]. User has <b>a dog</b>.");
  await app.click("Cancel");
  await app.click("Paste…");
  await app.click("Read");
  await app.see("User has <b>a dog</b>.");
  await app.pick("Choose files…", home.at("mem0.json"));
  await app.see("Cycles to the café");
  await app.pick("Choose a folder…", home.at("vault"));
  await app.see("A to-do item");
  await app.click("Import 6 memories");
  await app.see("Imported 6 memories");
  assert.equal(stored(home).length, 6);
});

test("5,000 facts are shown a page at a time, and their import can be cancelled", async (t) => {
  const lines = Array.from({ length: 5000 }, (_, at) => `- Shelf ${at} holds jar j${at}.\n`);
  const home = new Home({ ".gemini/GEMINI.md": lines.join("") }).remember();
  const app = await openImport(t, home);
  await app.click("Next");
  await app.see("51 to 100 of 5,000 facts");
  assert.equal(await app.run(() => document.querySelectorAll("main li").length), 50);
  await app.type("Search these", "j4999");
  await app.click("Shelf 4999 holds jar j4999.");
  await app.see("0 of 1 ticked");

  // The page presses Cancel itself, since a quick computer is done before the driver could.
  await app.run(() => {
    const watcher = new MutationObserver(() => {
      if (!/Importing… [\d,]+ of 4,999/.test(document.body.textContent)) return;
      watcher.disconnect();
      document
        .querySelector("[aria-busy] [role=progressbar]")
        .closest(".card")
        .querySelector("button")
        .click();
    });
    watcher.observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await app.click("Import 4,999 memories");
  await app.see("Cancelled. Nothing was imported.");
  assert.equal(stored(home).length, 1);
  await app.control("Import 4,999 memories");
});
