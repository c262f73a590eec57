// A memory reaches only its own project, through the hook and through the server that we install.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { IDENTITY, StoreHome } from "./helpers.mjs";
import { serve } from "./served.mjs";

const FACT = { title: "Deploys", memory_type: "semantic", body: "Deploys use the heron branch." };
const QUESTION = "which heron branch do deploys use?";

const git = (home, ...args) => assert.equal(home.spawn("git", [...IDENTITY, ...args]).code, 0);
const isGiven = (home, cwd) => home.ask(QUESTION, { cwd: home.at(cwd) }).includes("heron");

function repository(home, name) {
  git(home, "-C", home.project(name), "commit", "--allow-empty", "-m", "First");
  return home.at(name);
}

test("the installed server keeps to its project, says what it left out, and widens on request", async (t) => {
  const home = new StoreHome();
  const [a, b] = ["a/api", "b/api"].map((name) => repository(home, name));
  const [inA, inB] = [await serve(t, home, a), await serve(t, home, b)];
  const { path } = await inA("memory_write", { ...FACT, workspace: "the backend" });
  assert.match(home.file(path), /memhtml-author" content="claude">[^]*saved-in" content="api">/);
  home.hook("user-prompt-submit", { session_id: "s", cwd: a, prompt: "heron" }, "--capture");

  for (const tool of ["memory_search", "memory_recall", "memory_list", "trace_search"]) {
    const sees = async (call, more) =>
      JSON.stringify(await call(tool, { query: "heron", ...more }));
    assert.match(await sees(inA), /heron/, tool);
    assert.doesNotMatch(await sees(inB, { workspace: "api" }), /heron/, tool);
    assert.match(await sees(inB), /^(?!.*heron).*"left_out":1/, tool);
    assert.match(await sees(inB, { all_projects: true }), /heron/, tool);
  }
  assert.match(await inB("memory_archive", { path, reason: "old" }), /belongs to another project/);
  assert.deepEqual([isGiven(home, a), isGiven(home, b)], [true, false]);

  const bare = await serve(t, home, b, { bare: true });
  assert.equal((await bare("memory_search", { query: "heron" })).hits.length, 1);
  assert.equal(home.run(["search", "heron"], { cwd: b }).json.data.hits.length, 1);
  home.assertSound();
});

test("the client's roots say which project it is, and may change", async (t) => {
  const home = new StoreHome();
  const roots = [repository(home, "Zoë's shop")];
  const call = await serve(t, home, ".", { roots });
  await call("memory_write", { ...FACT, workspace: "shop" });
  assert.ok(isGiven(home, roots[0]));
  roots[0] = repository(home, "blog");
  await call.client.sendRootsListChanged();
  await call.client.ping();
  assert.deepEqual((await call("memory_list")).files, []);
});

test("a bare server files under the name given, and its own project recalls that too", async (t) => {
  const home = new StoreHome();
  const call = await serve(t, home, repository(home, "api"), { bare: true });
  const { path } = await call("memory_write", { ...FACT, workspace: "billing" });
  assert.equal(path, "projects/billing/deploys.html");
  const folders = ["api", repository(home, "billing"), repository(home, "blog")];
  assert.deepEqual(
    folders.map((folder) => isGiven(home, folder)),
    [true, true, false],
  );
});

test("the worktrees of a bare clone are one project, for recall, pausing and its mode", async (t) => {
  const home = new StoreHome();
  git(home, "clone", "--bare", repository(home, "seed"), "api.git");
  fs.rmSync(home.at("seed"), { recursive: true });
  for (const name of ["one", "two"]) git(home, "-C", "api.git", "worktree", "add", `../${name}`);
  const { path } = await (await serve(t, home, "one"))("memory_write", { ...FACT, workspace: "x" });
  assert.deepEqual([path, isGiven(home, "two")], ["projects/api/deploys.html", true]);

  for (const [off, on] of [
    [
      ["pause", "--project", "one"],
      ["resume", "--project", "two"],
    ],
    [
      ["projects", "set", "one", "--recall", "none"],
      ["projects", "set", "two", "--recall", "inherit"],
    ],
  ]) {
    home.ok(...off);
    assert.equal(isGiven(home, "two"), false);
    home.ok(...on);
    assert.equal(isGiven(home, "one"), true);
  }
});

test("a folder without git can be connected, and stays paused through a rename", () => {
  const home = new StoreHome();
  home.write("thesis/notes/", "");
  home.save(FACT.title, FACT.body);
  const { hosts } = home.ok("integrations", "install", "cursor", "--project", "thesis");
  assert.deepEqual([hosts[0].warnings, home.exists("thesis/.cursor/mcp.json")], [[], true]);
  home.ok("integrations", "uninstall", "cursor", "--project", "thesis");
  assert.deepEqual(fs.readdirSync(home.at("thesis")), ["notes"]);

  home.ok("pause", "--project", "thesis");
  assert.equal(isGiven(home, "thesis/notes"), false);
  fs.renameSync(home.at("thesis"), home.at("book"));
  assert.deepEqual([isGiven(home, "book/notes"), isGiven(home, ".")], [false, true]);
});

test("a workspace can be assigned, renamed, merged and made private", () => {
  const home = new StoreHome();
  const [a, b] = ["a/api", "b/api"].map((name) => repository(home, name));
  home.save(FACT.title, FACT.body, "--workspace", "api");
  home.save("Tests", "Tests use wombat.", "--workspace", "old-api");
  assert.deepEqual(
    home.ok("projects", "list").projects.map(({ owned }) => owned),
    [false, false],
  );
  home.ok("projects", "assign", "api", a);
  home.ok("projects", "merge", "old-api", "api");
  home.ok("projects", "rename", "api", "Billing");
  const [project, ...others] = home.ok("projects", "set", a, "--private", "true").projects;
  assert.deepEqual(
    [project.name, project.memories, project.private, others],
    ["Billing", 2, true, []],
  );
  assert.match(home.hook("session-start", { cwd: a }), /This project \(Billing\)[^]*wombat/);
  assert.equal(home.hook("session-start", { cwd: b }), "");
  assert.match(
    home.refused("projects", "assign", "api", ".").error,
    /not the folder of one project/,
  );
  home.assertSound();
});

test("a merge that is undone leaves each project its own folder and memories", () => {
  const home = new StoreHome();
  const [a, b] = ["a/api", "b/api"].map((name) => repository(home, name));
  const save = (cwd, claim) => {
    const flags = ["--type", "semantic", "--title", claim, "--claim", claim, "--workspace", "api"];
    return home.run(["write", ...flags], { cwd }).json.data.path.split("/")[1];
  };
  const [first, second] = [save(a, "Herons wade."), save(b, "Wombats dig.")];
  home.ok("projects", "merge", second, first);
  git(home, "-C", b, "remote", "add", "origin", "https://example.com/b/api.git");
  save(b, "Otters swim.");
  assert.match(home.hook("session-start", { cwd: b }), /Herons/);
  home.ok("projects", "assign", second);
  const [inA, inB] = [a, b].map((cwd) => home.hook("session-start", { cwd }));
  assert.deepEqual([/Herons/.test(inA), /Wombats/.test(inA)], [true, false]);
  assert.deepEqual([/Herons/.test(inB), /Wombats/.test(inB)], [false, true]);
});

// formats/1.tar.gz is a home folder as the first release left it. Never edit it.
test("the first release's store opens whole, and its projects keep their memories", () => {
  const home = new StoreHome();
  fs.rmSync(home.store, { recursive: true });
  const archive = fileURLToPath(new URL("formats/1.tar.gz", import.meta.url));
  assert.equal(home.spawn("tar", ["--no-same-owner", "-xzf", archive]).code, 0);
  assert.equal(home.ok("activity").entries[0].memories[0].title, "Deploy branch");
  for (const [name, word] of Object.entries({ api: "heron", 銀行: "yen", "C++": "ocelot" })) {
    assert.match(home.hook("session-start", { cwd: home.project(name) }), new RegExp(word));
  }
  assert.equal(home.ok("list", "--include-archived").files.length, 6);
  assert.equal(home.ok("trace", "search", "heron").sessions.length, 1);
  assert.equal(home.ok("settings").pausedProjects.length, 1);

  const flags = ["--type", "semantic", "--claim", "Tests use wombat.", "--workspace", "api"];
  assert.equal(home.run(["write", "--title", "Tests", ...flags], { cwd: home.at("api") }).code, 0);
  assert.match(home.hook("session-start", { cwd: home.at("api") }), /wombat[^]*heron/);
  assert.equal(home.ok("list", "--workspace", "api").files.length, 3);
  home.assertSound();
});
