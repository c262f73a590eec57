import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { Home } from "../support/home.mjs";
import { offline, tool } from "../support/tools.mjs";
import { claudeNotes, fixture, HERON, liveIn, SPELLING } from "./lived-in.mjs";

const QUESTION = "which branch do deploys come from?";

const git = (home, ...args) => home.spawn("git", ["-C", home.store, ...args]).stdout;
const texts = ({ facts }) => facts.map(({ text }) => text);
const pathOf = ({ facts }, text) => facts.find((fact) => fact.text === text).path;
const paste = (home, input) => home.run(["import", "--file", "-"], { input }).json.data;

/** What `host`'s hook gives a chat in `cwd`: with a prompt, or without one at its start. */
function given(home, host, cwd, prompt) {
  const event = prompt ? "user-prompt-submit" : "session-start";
  const input = JSON.stringify({ cwd, prompt, session_id: crypto.randomUUID() });
  return home.run(["hook", event, "--host", host], { input, cwd }).stdout;
}

test("a dry run shows what the window would tick, and writes nothing", () => {
  const home = new Home();
  liveIn(home);
  const report = home.ok("import", "--dry-run");
  assert.deepEqual(texts(report).slice(0, 2), [HERON, SPELLING]);
  assert.deepEqual([report.facts.length, report.unticked, report.added], [3, 1, 0]);
  assert.ok(!home.exists("memhtml"));
});

test("an import is one commit that keeps dates and origins, and only reads its sources", () => {
  const home = new Home();
  liveIn(home);
  home.ok("init");
  const before = home.tree();
  const report = home.ok("import");
  assert.deepEqual(home.tree(), before);
  assert.match(git(home, "log", "--format=%s"), /^memhtml\(import\): 3 memories\n[^\n]*init.*\n$/);
  assert.equal(git(home, "status", "--porcelain"), "");
  const file = home.read(`memhtml/${pathOf(report, HERON)}`);
  assert.match(file, /"memhtml-created" content="2026-03-01T09:00:00Z"/);
  assert.match(file, /"imported-from" content="claude: ~\/.claude\/.*deploy-branch.md"/);

  assert.deepEqual(texts(home.ok("import", "--from", "instructions")), ["Style: No emoji."]);
  const again = home.ok("import");
  assert.deepEqual([again.added, again.known, again.commitSha], [0, 4, null]);
});

test("the Node tool indexes every imported memory", () => {
  const home = new Home({ "notes.md": fixture("notes.md") });
  const { other } = liveIn(home);
  claudeNotes(home, other, "deploy-branch", HERON);
  const added = home.ok("import").added + home.ok("import", "--file", "notes.md").added;
  const { program, path } = tool("node-tool");
  const command = [home.path, "MEMHTML_EMBED=off", program, "index", "rebuild"];
  const { data } = home.spawn(offline, command, { env: { PATH: path } }).json;
  assert.deepEqual([added, data.filesIndexed, data.skipped], [10, 10, []]);
});

test("a fact reaches other tools, in its own project only", () => {
  const home = new Home();
  const { own, other } = liveIn(home);
  home.ok("import");
  assert.match(given(home, "codex", own, QUESTION), /heron/);
  assert.doesNotMatch(given(home, "codex", other, QUESTION) + given(home, "codex", other), /heron/);
  assert.match(given(home, "codex", own), /British/);
  assert.match(given(home, "codex", other), /^(?![^]*British)[^]*ocelot/);
});

test("a tool is not handed a fact for as long as it loads that itself", () => {
  const home = new Home({ ".codex/memories/memory_summary.md": "- Runs a bakery in Bergen.\n" });
  const { own, other } = liveIn(home);
  home.ok("import");
  assert.equal(given(home, "claude", own, QUESTION) + given(home, "claude", own), "");
  home.ok("check", "answer", home.ok("check", "list").questions[0].id, "every-chat");
  assert.match(given(home, "claude", other), /British/, "its notes are per project");
  fs.rmSync(home.at(claudeNotes(home, own, "deploy-branch", "")));
  assert.match(given(home, "claude", own, QUESTION), /heron/);

  home.write(".codex/config.toml", "[features]\nmemories = true\n");
  const bakery = "where is my bakery in Bergen?";
  assert.equal(given(home, "codex", own, bakery), "");
  assert.match(given(home, "claude", own, bakery), /Runs a bakery/);
  home.write(".codex/memories/memory_summary.md", "- Likes tea.\n");
  assert.match(given(home, "codex", own, bakery), /Runs a bakery/);
});

test("importing again adds what is new, and revives nothing", () => {
  const facts = ["Likes tea.", "Lives in Oslo.", "Has a dog.", "Cycles to work."];
  const list = (lines) => lines.map((line) => `- ${line}\n`).join("");
  const home = new Home({ ".gemini/GEMINI.md": list(facts) });
  const [archived, corrected, edited, deleted] = home.ok("import").facts.map(({ path }) => path);
  home.ok("archive", archived, "--reason", "forgotten");
  home.ok("correct", corrected, "--title", "Home", "--claim", "Lives in Bergen.");
  home.write(`memhtml/${edited}`, home.read(`memhtml/${edited}`).replaceAll("dog", "cat"));
  fs.rmSync(home.at(`memhtml/${deleted}`));

  home.write(".gemini/GEMINI.md", `## Habits\r\n${list(facts)}- Swims on Fridays.\r\n`);
  home.write(".hermes/memories/USER.md", "likes  tea");
  assert.deepEqual(texts(home.ok("import")), ["Habits: Swims on Fridays."]);
  assert.deepEqual(texts(paste(home, facts.join("\n"))), []);
});

test("a memory that was forgotten before any import is not brought back", () => {
  const home = new Home();
  home.ok("init");
  const { path } = home.ok(
    "write",
    "--title",
    "Tea",
    "--type",
    "semantic",
    "--claim",
    "Likes tea.",
  );
  home.ok("archive", path, "--reason", "forgotten");
  assert.deepEqual(texts(paste(home, "Likes tea.\nHas a dog.")), ["Has a dog."]);
});

test("a folder that is gone does not lend its facts to a namesake", () => {
  const home = new Home();
  const { own } = liveIn(home);
  const gone = home.at("old/api");
  const memory = claudeNotes(home, gone, "branch", "Deploys come from the egret branch.");
  home.write(memory.replace(/memory.*/, "chat.jsonl"), JSON.stringify({ cwd: gone }));
  assert.equal(home.ok("import").added, 4);
  assert.doesNotMatch(given(home, "codex", own, QUESTION), /egret/);
});

test("a fact that names a repository's address is filed under that repository", () => {
  const home = new Home({ ".openclaw/workspace/MEMORY.md": fixture("openclaw-memory.md") });
  const [shop, namesake] = ["clone", "b/shop"].map((name) => home.project(name));
  home.spawn("git", ["-C", shop, "remote", "add", "origin", "git@github.com:a/shop.git"]);
  home.ok("import");
  assert.match(given(home, "codex", shop), /Drain first/);
  assert.doesNotMatch(given(home, "codex", namesake), /Drain first/);
});

test("secrets reach neither the report nor the store", () => {
  const [token, key] = [`ghp_${"aB3dE6gH9".repeat(4)}`, "MIIEvQ8xKp3Zr7Lw".repeat(4)];
  const armour = (word) => `-----${word} PRIVATE KEY-----`;
  const home = new Home({
    "pasted.txt": `CI pushes with ${token}.\n${armour("BEGIN")}\n${key}\n${armour("END")}\n`,
    "notes.md": "## DB_PASSWORD\n- Tr0ub4dor-x91\n",
  });
  const report = home.ok("import", "--file", "pasted.txt", "--file", "notes.md");
  assert.ok(report.facts.length >= 2 && report.facts.every((fact) => fact.secretRemoved));
  const everything = JSON.stringify(report) + git(home, "log", "-p", "--stat");
  assert.doesNotMatch(everything, /aB3dE6gH9|MIIEvQ|Tr0ub4dor/i);
});

test("an unreadable source is named, and stops only itself", () => {
  const home = new Home({ ".engram/engram.db": "not a database ".repeat(20), "bad.json": "{" });
  liveIn(home);
  const { added, unread } = home.ok("import");
  assert.deepEqual([added, unread.map(({ source }) => source)], [3, ["engram"]]);
  assert.match(home.refused("import", "--file", "bad.json").error, /bad.json.*not valid JSON/);
  assert.match(home.refused("import", "--file", "gone.md").error, /no such file/);
  assert.equal(home.refused("import", "--from", "mem0").code, "ERR_MISSING_ARGUMENT");
  assert.equal(home.refused("import", "--from", "nobody").code, "ERR_INVALID_FLAG");
});

test("facts whose titles give one file name each get a file", () => {
  const home = new Home();
  const facts = Array.from({ length: 30 }, (_, at) => `${"茶".repeat(at + 1)}。`);
  const report = paste(home, facts.join("\n"));
  assert.equal(new Set(report.facts.map(({ path }) => path)).size, 30);
});
