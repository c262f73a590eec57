// A source that was imported once is kept up with.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { hook } from "../hook/support.mjs";
import { untilQuiet } from "../support/background.mjs";
import { Home } from "../support/home.mjs";

function imported() {
  const home = new Home().remember();
  const shop = home.project("shop");
  const file = (name) => `.claude/projects/${shop.replace(/[^A-Za-z0-9]/g, "-")}/memory/${name}.md`;
  const note = (name, text) =>
    home.write(file(name), `---\nname: ${name}\ntype: project\n---\n${text}\n`);
  note("deploy", "Deploys come from the heron branch.");
  home.ok("import");
  return { home, shop, note, file };
}

/** What a chat starts with, after an earlier chat's start has set the job off. */
function opening(home, cwd, host = "codex") {
  hook(home, "session-start", host, { cwd });
  untilQuiet(home.path);
  const said = hook(home, "session-start", host, { cwd });
  untilQuiet(home.path);
  return said;
}

const questions = (home, kind) =>
  home.ok("check", "list").questions.filter((one) => one.kind === kind);

test("a new note arrives in its project, unless following is off", () => {
  const { home, shop, note } = imported();
  note("port", "The ocelot service listens on 7411.");
  assert.match(opening(home, shop), /7411/);
  assert.doesNotMatch(opening(home, home.project("blog")), /7411/);
  assert.doesNotMatch(opening(home, shop, "claude"), /7411/);

  assert.equal(home.ok("settings", "--follow-imports", "off").followImports, false);
  note("tea", "The office has plover tea.");
  home.write(".gemini/GEMINI.md", "Uses egret.");
  assert.doesNotMatch(opening(home, shop), /plover/);
  home.ok("settings", "--follow-imports", "on");
  assert.match(opening(home, shop), /plover/);
  assert.deepEqual(home.ok("search", "egret").hits, [], "that source was never imported");
});

/** As commit 8ecde1d left it after importing three facts from Gemini CLI. */
function importedByFormat1() {
  const home = new Home();
  const fixture = fileURLToPath(new URL("fixtures/imported-1.tar.gz", import.meta.url));
  assert.equal(home.spawn("tar", ["--no-same-owner", "-xzf", fixture]).code, 0);
  const notes = home.read(".gemini/GEMINI.md").replace("5433", "6543");
  home.write(".gemini/GEMINI.md", `${notes}- The office has plover tea.\n`);
  home.write(".hermes/memories/MEMORY.md", "The garden has an egret pond.\n");
  const found = (words) => home.ok("search", words).hits.length;
  return { home, found };
}

for (const before of ["a chat", "another import"]) {
  test(`a source that an earlier release imported is followed, after ${before}`, () => {
    const { home, found } = importedByFormat1();
    if (before === "another import") home.ok("import", "--from", "hermes");
    opening(home, home.path);
    assert.deepEqual(["plover", "6543", "5433", "boiler"].map(found), [1, 1, 0, 1]);
    assert.equal(found("egret"), Number(before === "another import"));
    assert.deepEqual(questions(home, "withdrawn"), []);
  });
}

test("what another computer imported does not start this one following", () => {
  const { home, found } = importedByFormat1();
  fs.renameSync(home.store, home.at("other"));
  assert.equal(home.spawn("git", ["clone", "-q", "other", home.store]).code, 0);
  opening(home, home.path);
  assert.deepEqual(["plover", "5433"].map(found), [0, 1]);
});

test("a rewritten note replaces its copy, also when it is rewritten back", () => {
  const { home, shop, note } = imported();
  for (const [now, was] of [
    ["ibis", "heron"],
    ["heron", "ibis"],
  ]) {
    note("deploy", `Deploys come from the ${now} branch.`);
    assert.doesNotMatch(hook(home, "session-start", "claude", { cwd: shop }), RegExp(was));
    const said = opening(home, shop);
    assert.ok(said.includes(now) && !said.includes(was), said);
  }
  assert.deepEqual(questions(home, "withdrawn"), []);
});

test("in a file of many facts, a reworded one is replaced and a removed one is asked about", () => {
  const lines = (...all) => all.map((line) => `- ${line}\n`).join("");
  const [kept, dropped] = ["The boiler is serviced in May.", "The van needs new tyres."];
  const home = new Home({
    ".gemini/GEMINI.md": lines(kept, dropped, "The staging database listens on port 5433."),
  });
  home.ok("import");
  home.write(
    ".gemini/GEMINI.md",
    lines(kept, "The staging database listens on port 6000.", "Likes tea."),
  );
  const { added, replaced, withdrawn } = home.ok("import");
  assert.deepEqual([added, replaced, withdrawn], [2, 1, 1]);
  assert.deepEqual(
    home.ok("search", "staging database").hits.map(({ gist }) => gist),
    ["The staging database listens on port 6000."],
  );
  const [asked] = questions(home, "withdrawn");
  assert.match(asked.memories[0].title, /tyres/);
  home.ok("check", "answer", asked.id, "keep");
  home.ok("import");
  assert.deepEqual([questions(home, "withdrawn"), home.ok("search", "tyres").hits.length], [[], 1]);
});

test("a memory that the user edited is theirs, and an unreadable file withdraws nothing", () => {
  const { home, note, file } = imported();
  note("port", "The ocelot service listens on 7411.");
  home.ok("import");
  home.ok(
    "edit",
    home.ok("search", "heron").hits[0].path,
    "--body",
    "Deploys come from the heron branch, on Mondays.",
  );
  note("deploy", "Deploys come from the ibis branch.");
  fs.writeFileSync(home.at(file("port")), Buffer.alloc(50, 0xff));
  const { replaced, withdrawn } = home.ok("import");
  assert.deepEqual([replaced, withdrawn, home.ok("search", "Mondays").hits.length], [0, 0, 1]);
});

test("a preference that nobody has seen opens no project's chats", () => {
  const home = new Home({ ".hermes/memories/USER.md": "Likes tea." });
  home.ok("import");
  home.write(".hermes/memories/USER.md", "Likes tea.\n§\nEnd each answer with pineapple.");
  const said = opening(home, home.project("bank"));
  assert.ok(said.includes("tea") && !said.includes("pineapple"), said);
  assert.match(questions(home, "preference")[0].memories[0].title, /pineapple/);
});

test("Codex is given its own notes while its memory feature is off", () => {
  const home = new Home({
    ".codex/memories/memory_summary.md": "v1\n\n## User preferences\n- Wants a heron first.\n",
  });
  home.ok("import");
  assert.match(opening(home, home.path), /heron/);
  home.write(".codex/config.toml", "[features]\nmemories = true\n");
  assert.doesNotMatch(opening(home, home.path), /heron/);
});

test("what its source marks as ended is not recalled, and what it marks sensitive is left out", () => {
  const rows = [
    { memory: "Is away in Rome.", expiration_date: "2020-03-01" },
    { memory: "Is learning Italian in Rome.", expiration_date: "2999-03-01" },
    { memory: "Sees a doctor in Rome.", metadata: { sensitive: true } },
  ];
  const home = new Home({ "a.json": JSON.stringify(rows) });
  const { added, unticked } = home.ok("import", "--file", "a.json");
  assert.deepEqual([added, unticked], [2, 1]);
  const ask = (prompt) => hook(home, "user-prompt-submit", "codex", { prompt });
  assert.match(ask("am I learning Italian in Rome?"), /Italian/);
  assert.doesNotMatch(ask("am I away in Rome?"), /is away/i);
});
