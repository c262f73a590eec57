import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { Home } from "../support/home.mjs";
import { IDENTITY, StoreHome } from "./helpers.mjs";

test("init needs no git program, and repeating it changes nothing", () => {
  const home = new Home({ "memhtml/notes.txt": "mine" });
  home.env.PATH = "";
  const first = home.ok("init");
  assert.deepEqual([first.created, first.wrote.length], [true, 12]);
  assert.deepEqual(home.ok("init"), { ...first, created: false, wrote: [] });
  assert.deepEqual(home.ok("status").dirtyPaths, ["notes.txt"]);
});

test("init makes its own repository inside another, and refuses what cannot be a store", () => {
  const home = new Home({ "app/main.c": "", file: "" });
  const app = home.project("app");
  home.spawn("git", ["-C", app, "add", "."]);
  home.spawn("git", ["-C", app, ...IDENTITY, "commit", "-m", "Start"]);
  home.ok("init", "--repo", "app/memories");
  assert.equal(home.spawn("git", ["-C", app, "rev-list", "--count", "HEAD"]).stdout, "1\n");
  assert.match(home.refused("init", "--repo", "app").error, /repository of something else/);
  assert.ok(!home.exists("app/.memhtml"));
  assert.match(home.refused("init", "--repo", "file/below").error, /is not a folder/);
  assert.match(home.refused("search", "x", "--repo", "absent").error, /no memory store/);
  assert.ok(!home.exists("absent"));
});

test("a memory's place follows its type, workspace, tags and entities", () => {
  const home = new StoreHome();
  const cases = [
    [{ type: "arc", workspace: "w" }, "areas/arcs/t.html"],
    [{ type: "task", workspace: "My App" }, "projects/my-app/tasks/t.html"],
    [{ entity: "person:ada", workspace: "w" }, "resources/people/t.html"],
    [{ tags: ["Build Tools"] }, "resources/build-tools/t.html"],
    [{ type: "verdict", tag: "x" }, "areas/inbox/t.html"],
    [{}, "areas/inbox/t-2.html"],
    [{ path: "areas/ops/Chosen.html" }, "areas/ops/Chosen.html"],
    [{ path: "../outside.html" }, "areas/inbox/t-3.html"],
    [{ title: "CON", workspace: "nul" }, "projects/nul-2/con-2.html"],
    [{ title: "Index" }, "areas/inbox/index-2.html"],
  ];
  const { results } = home.apply(
    cases.map(([op], at) => ({ title: "T", body: `Fact ${at}.`, ...op })),
  );
  assert.deepEqual(
    results.map((result) => result.path),
    cases.map(([, path]) => path),
  );
  assert.deepEqual(home.found("fact", "--workspace", "nul"), ["projects/nul-2/con-2.html"]);
  assert.equal(home.git("log", "-1", "--format=%s"), "memhtml(batch): 10 memories");
  home.assertSound();
});

test("equal content is stored once, unless the stored file has gone", () => {
  const home = new StoreHome();
  const path = home.save("One", "The sky is blue.");
  const again = home.ok(
    "write",
    "--title",
    "one",
    "--type",
    "verdict",
    "--claim",
    "The  sky is blue.",
  );
  assert.deepEqual([again.deduped, again.existingPath, again.commitSha], [true, path, null]);
  fs.rmSync(home.at(`memhtml/${path}`));
  assert.equal(home.save("Two", "The sky is blue."), "areas/inbox/two.html");
});

test("bad input names its cause and writes nothing", () => {
  const home = new StoreHome();
  const taken = home.save("Taken", "Here first.");
  const head = home.git("rev-parse", "HEAD");
  const write = ["write", "--title", "T", "--type", "semantic"];
  for (const [args, code, cause] of [
    [write, "ERR_MISSING_ARGUMENT", /--claim/],
    [[...write, "--claim", " "], "ERR_INVALID_MEMORY", /claim is empty/],
    [[...write, "--claim", "A", "--importance", "11"], "ERR_INVALID_MEMORY", /importance/],
    [[...write, "--article-html", "<p>No claim</p>"], "ERR_INVALID_MEMORY", /<mark>/],
    [[...write, "--claim", "A", "--path", taken], "ERR_WRITE_CONFLICT", /exists/],
    [
      [...write, "--claim", "A", "--path", "areas/aux.html", "--strict-path"],
      "ERR_INVALID_MEMORY",
      /aux/,
    ],
    [[...write, "--claim", "A", "--path", `${taken}/below.html`], "ERR_STORAGE", /taken\.html/],
    [["task", "add", "--title", "T", "--due", "2026-02-30"], "ERR_INVALID_MEMORY", /due/],
    [["task", "status", taken, "done"], "ERR_INVALID_MEMORY", /not a task/],
    [["link", taken, "supports", "areas/none.html"], "ERR_PATH_NOT_FOUND", /none/],
    [["sleep", "run", "--dry-run"], "ERR_UNKNOWN_COMMAND", /Node tool/],
    [["index", "rebuild", "--embed"], "ERR_MODEL_UNAVAILABLE", /language model/],
  ]) {
    const failure = home.refused(...args);
    assert.equal(failure.code, code, failure.error);
    assert.match(failure.error, cause);
  }
  const unknown = home.run(["apply"], {
    input: '\n{"op":"write","title":"T","type":"semantic","colour":1}',
  });
  assert.equal(unknown.code, 2);
  assert.match(unknown.json.error, /line 2: unknown field `colour`/);
  assert.equal(
    home.run(["list"], { env: { MEMHTML_REFUSE_ENV_ROOT: "1" } }).json.code,
    "ERR_REPO_REQUIRED",
  );
  assert.equal(home.git("rev-parse", "HEAD"), head);
  home.assertSound();
});

test("no path argument reaches outside the store", () => {
  const home = new StoreHome();
  const outside = home.file(home.save("Inside", "A valid memory."));
  home.write("outside/secret.html", outside.replace("A valid memory", "Wombat"));
  fs.symlinkSync(home.at("outside"), home.at("memhtml/areas/folder"));
  fs.symlinkSync(home.at("outside/secret.html"), home.at("memhtml/areas/file.html"));
  const before = home.tree();
  for (const path of [
    "../outside/secret.html",
    "areas/../../outside/secret.html",
    "areas\\..\\..\\outside\\secret.html",
    home.at("outside/secret.html"),
    "areas/folder/secret.html",
    "areas/file.html",
  ]) {
    home.refused("read", path);
    home.refused("archive", path, "--reason", "r");
    home.refused("correct", path, "--title", "T", "--claim", "C");
  }
  home.refused(
    "write",
    "--title",
    "T",
    "--type",
    "semantic",
    "--claim",
    "C",
    "--path",
    "areas/folder/new.html",
  );
  assert.deepEqual(home.found("wombat"), []);
  assert.deepEqual(home.tree(), before);
});

test("a batch is all or nothing, unless told to continue", () => {
  const home = new StoreHome();
  const ops = [
    { title: "A", body: "Fine." },
    { title: "B", body: "" },
    { title: "A", body: "Fine." },
  ];
  const stopped = home.apply(ops);
  assert.deepEqual(stopped.summary, {
    total: 3,
    written: 0,
    deduped: 0,
    failed: 1,
    skipped: 2,
    consolidated: 0,
  });
  assert.deepEqual(home.ok("list").files, []);
  const { summary } = home.apply(ops, "--continue-on-error");
  assert.deepEqual([summary.written, summary.deduped, summary.failed], [1, 1, 1]);
});

test("last-wins keeps the latest value and archives the stored one", () => {
  const home = new StoreHome();
  const old = home.save("A", "The pool size of api is 10.");
  const ops = [20, 30].map((size) => ({
    title: `Size ${size}`,
    body: `The pool size of api is ${size}.`,
  }));
  const [first, second] = home.apply(
    ops,
    "--consolidate",
    "last-wins",
    "--detect-conflicts",
  ).results;
  assert.deepEqual(
    [first.path, first.conflict.path, second.consolidated_into],
    ["areas/inbox/size-30.html", old, 0],
  );
  assert.deepEqual(
    home.ok("resolve", old).steps.map((step) => step.to),
    [first.superseded_path, first.path],
  );
  home.assertSound();
});

test("a correction keeps workspace, tags, entities and its reason, however often a title repeats", () => {
  const home = new StoreHome();
  const first = home.save(
    "Port",
    "The port is 0.",
    "--workspace",
    "api",
    "--tag",
    "net",
    "--entity",
    "service:api",
  );
  let path = first;
  for (const port of [1, 2, 3, 4]) {
    ({ path } = home.ok(
      "correct",
      path,
      "--title",
      "Port",
      "--claim",
      `The port is ${port}.`,
      "--reason",
      'It "moved"',
    ));
  }
  const { tags, entities, metas } = home.ok("read", path);
  assert.match(path, /^projects\/api\//);
  assert.deepEqual(
    [tags, entities, metas.correctionReason],
    [["net"], ["service:api"], 'It "moved"'],
  );
  assert.deepEqual(home.found("port"), [path]);
  assert.equal(home.found("port", "--include-archived").length, 5);
  const resolved = home.ok("resolve", first);
  assert.deepEqual([resolved.path, resolved.stopReason], [path, "live"]);
  home.assertSound();
});

test("a correction to what another memory says makes no duplicate", () => {
  const home = new StoreHome();
  const [right, wrong] = [home.save("Right", "Tea is hot."), home.save("Wrong", "Tea is cold.")];
  assert.equal(home.ok("correct", wrong, "--title", "Right", "--claim", "Tea is hot.").path, right);
  assert.deepEqual(home.found("tea"), [right]);
});

test("one path can be archived twice", () => {
  const home = new StoreHome();
  const path = "areas/same.html";
  const archived = ["First.", "Second."].map((claim) => {
    home.save("Same", claim, "--path", path);
    return home.ok("archive", path, "--reason", "done").archivePath;
  });
  assert.deepEqual(
    archived.map((one) => home.ok("read", one).gist),
    ["First.", "Second."],
  );
  assert.deepEqual(home.ok("resolve", path).candidates.sort(), archived.sort());
});

test("filters, time travel and pages", () => {
  const home = new StoreHome();
  const dated = (text, at) =>
    `<p><mark>${text}</mark> <time datetime="${at}"></time></p><dl><dt>env</dt><dd>prod</dd></dl>`;
  const old = home.ok(
    "write",
    "--title",
    "Old",
    "--type",
    "semantic",
    "--article-html",
    dated("Gate one.", "2020-01-01"),
  ).path;
  const { path, archivedPath } = home.ok(
    "correct",
    old,
    "--title",
    "New",
    "--article-html",
    dated("Gate two.", "2022-01-01"),
  );
  const tagged = home.save(
    "Tagged",
    "Gate three.",
    "--tag",
    "Ops",
    "--entity",
    "Service:Gate",
    "--type",
    "verdict",
  );
  assert.deepEqual(home.found("gate", "--as-of", "2021-06-01"), [archivedPath]);
  assert.deepEqual(home.found("gate", "--as-of", "2022-01-01"), [path]);
  assert.deepEqual(home.found("gate", "--facet", "env=prod"), [path]);
  for (const filter of [
    ["--tag", "ops"],
    ["--entity", "service:gate"],
    ["--entity", "gate"],
    ["--type", "verdict"],
  ]) {
    assert.deepEqual(home.found("gate", ...filter), [tagged]);
  }
  assert.deepEqual(home.found("zebra"), []);
  const page = home.ok("list", "--limit", "1");
  const rest = home.ok("list", "--cursor", page.nextCursor);
  assert.deepEqual([page.files[0].path, rest.files[0].path, rest.nextCursor], [path, tagged, null]);
  home.ok("archive", tagged, "--reason", "r");
  const empty = home.ok("search", "gate", "--tag", "ops");
  assert.deepEqual([empty.scopeEmpty, empty.archivedMatches], [true, 1]);
  const { memories } = home.ok("recall", "gate");
  assert.equal(memories.disclosed[0].body, "Gate two.\n\nenv: prod");
  assert.equal(home.ok("recall", "gate", "--budget", "5").memories.indexLines.length, 1);
});

test("links add one line, and are followed both ways and into the archive", () => {
  const home = new StoreHome();
  const [a, b, c] = ["A", "B", "C"].map((name) => home.save(name, `Fact ${name}.`));
  const before = home.file(a);
  home.ok("link", a, "caused_by", b);
  assert.equal(home.file(a).replace(`<link rel="memhtml-caused-by" href="/${b}">\n`, ""), before);
  assert.equal(home.ok("link", a, "caused_by", b).commitSha, null);
  home.ok("link", c, "supports", b);
  const { archivePath } = home.ok("archive", b, "--reason", "r");
  const { nodes, edges } = home.ok("neighbors", a, "--depth", "2");
  assert.deepEqual(
    [nodes.map((node) => [node.path, node.hop]), edges],
    [
      [
        [archivePath, 1],
        [c, 2],
      ],
      2,
    ],
  );
});

test("tasks block each other, stay out of search, and are archived when done", () => {
  const home = new StoreHome();
  const add = (title, ...flags) => home.ok("task", "add", "--title", title, ...flags).path;
  const [first, second] = [add("Paint fence"), add("Paint fence", "--due", "2030-01-01")];
  home.ok("link", first, "blocks", second);
  assert.deepEqual(home.found("fence"), []);
  assert.deepEqual(
    home.ok("task", "list", "--due-before", "2031-01-01").tasks.map((task) => task.blockedBy),
    [[first]],
  );
  assert.equal(home.ok("task", "status", first, "todo").unchanged, true);
  assert.equal(home.ok("task", "status", first, "done").archived, true);
  assert.deepEqual(
    home.ok("task", "list").tasks.map((task) => [task.path, task.blockedBy]),
    [[second, []]],
  );
  home.assertSound();
});

test("a reinforce after a read counts, and reorders only what matches", () => {
  const home = new StoreHome();
  const [a, b] = [home.save("Red", "Heron nests north."), home.save("Tan", "Heron nests south.")];
  const [, last] = home.found("heron");
  home.ok("read", last);
  assert.deepEqual(home.ok("reinforce", last, "--signal", "positive").bumped, [last]);
  assert.deepEqual(home.ok("reinforce", last, "--signal", "positive").cooledDown, [last]);
  assert.equal(home.found("heron")[0], last);
  assert.deepEqual([home.found("north"), home.found("south")], [[a], [b]]);
  home.assertSound();
});
