// `memhtml purge` leaves nothing of a memory, and takes nothing else.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { StoreHome } from "../store/helpers.mjs";
import { killAtEach } from "../support/kill.mjs";
import { offline, tool } from "../support/tools.mjs";
import { assertNowhere, assertPurged, holders } from "./support.mjs";

const TRACES = ["xylovault", "kq7731zzfirst", "kq7731zzsecond"];
const saveIt = (home, ...flags) =>
  home.save("Xylovault door", "The wombat door opens with kq7731zzfirst.", ...flags);
const correct = (home, path, title, claim, ...flags) =>
  home.ok("correct", path, "--title", title, "--claim", claim, ...flags);
const purge = (home, path) => home.ok("purge", path, "--yes");
const edit = (home, path, from, to) =>
  home.write(`memhtml/${path}`, home.file(path).replace(from, to));
const statusOf = (home) => home.git("status", "--porcelain");

const assertGone = (home, when) => assertPurged(home, TRACES, when);

/** A memory that was edited, linked, corrected, read, recalled and talked about, among others. */
function livedIn() {
  const home = new StoreHome();
  const before = home.save("Herons", "Herons nest in reeds.");
  const first = saveIt(home, "--tag", "xylovault", "--session-id", "s1");
  edit(home, first, "opens with", "unlocks with");
  home.git("commit", "-am", "Reword");
  home.ok("link", before, "relates_to", first);
  home.git("tag", "-am", "Has the Xylovault door", "v1");
  const { path } = correct(home, first, "Xylovault gate", "The wombat door takes kq7731zzsecond.");
  home.ok("read", path);
  assert.match(home.ask("what does the wombat door take?", { session_id: "s2" }), /kq7731zz/);
  const said = (content) => JSON.stringify({ type: "user", message: { role: "user", content } });
  const log = ".claude/projects/-a/s3.jsonl";
  home.write(log, `${said("is it KQ7731ZZSECOND?")}\n${said("where do otters sleep?")}\n`);
  home.ok("trace", "index");
  fs.rmSync(home.at(log));
  const after = home.save("Otters", "Otters sleep in holts.");
  return { home, path, before, after };
}

for (const isPacked of [false, true]) {
  test(`nothing is left of any version, in ${isPacked ? "packs" : "loose objects"}`, () => {
    const { home, path, before, after } = livedIn();
    home.git("branch", "side", "HEAD~2");
    home.git("update-ref", "ORIG_HEAD", "HEAD~1");
    edit(home, path, "takes", "wants");
    home.git("commit", "-am", "Undone");
    home.git("reset", "--hard", "HEAD~1");
    if (isPacked) home.git("gc", "-q");
    home.write("loose.txt", "kq7731zzfirst");
    home.git("hash-object", "-w", home.at("loose.txt"));
    fs.rmSync(home.at("loose.txt"));
    const log = (from) => home.git("log", "--format=%an %ae %ad %cn %cd", from);
    const history = log("HEAD");

    const done = home.run(["purge", path, "--yes"], { env: { PATH: "" } }).json.data;
    assert.deepEqual([done.purged, done.files.length, done.unlinked], [true, 2, [before]]);
    assertGone(home);
    home.assertSound();
    assert.equal(log("HEAD~1"), history);
    assert.equal(home.git("log", "--format=%s", "--", before), "memhtml(write): Herons");
    assert.equal(home.git("log", "--format=%s", "--", after), "memhtml(write): Otters");
    assert.equal(home.git("rev-parse", "side"), home.git("rev-parse", "HEAD~3"));
    assert.equal(home.git("cat-file", "-t", "v1"), "tag");
    assert.deepEqual([home.found("wombat"), home.found("holts")], [[], [after]]);
    assert.match(JSON.stringify(home.ok("trace", "search", "otters")), /where do otters/);
    assert.equal(home.refused("purge", path, "--yes").code, "ERR_PATH_NOT_FOUND");
  });
}

test("without --yes it changes nothing, and says where copies may remain", () => {
  const { home, path } = livedIn();
  home.git("remote", "add", "backup", home.at("elsewhere"));
  home.write("memhtml/notes.txt", "The wombat door takes kq7731zzsecond");
  const state = () => [home.git("count-objects"), home.git("show-ref"), holders(home, TRACES[0])];
  const before = state();
  const { data, suggestions } = home.refused("purge", path);
  assert.deepEqual(state(), before);
  assert.deepEqual([data.purged, data.versions], [false, 4]);
  assert.match(data.copies.join(" "), /Chats.*Any copy.*remote backup.*notes\.txt/);
  assert.match(`${data.nodeTool} ${suggestions}`, /index rebuild.*--yes/);
});

test("staged, stashed and uncommitted work stays, in every work tree", () => {
  const { home, path, before, after } = livedIn();
  home.git("reset", "--hard", "HEAD~1");
  edit(home, before, "reeds", "rushes");
  edit(home, path, "takes", "wants");
  home.write("memhtml/draft.txt", "stashed");
  home.git("stash", "-u");
  home.git("worktree", "add", "--detach", home.at("second"));
  edit(home, before, "reeds", "trees");
  home.git("add", before);
  edit(home, before, "trees", "tall trees");
  home.write("memhtml/staged.txt", "staged");
  home.git("add", "staged.txt");
  home.git("write-tree");
  home.write("memhtml/loose.txt", "loose");
  const status = statusOf(home);

  assert.match(purge(home, path).copies.join(" "), /second/);
  assert.equal(statusOf(home), status);
  assert.match(home.git("show", `:${before}`), /in trees/);
  assert.match(home.file(before), /in tall trees/);
  assert.match(home.git("show", `HEAD@{3}:${after}`), /holts/);
  home.git("-C", home.at("second"), "clean", "-fdq");
  home.git("-C", home.at("second"), "checkout", ".");
  assertNowhere(home, TRACES);
  home.git("fsck", "--strict");
  home.git("reset", "--hard");
  home.git("stash", "pop");
  assert.deepEqual([/rushes/.test(home.file(before)), home.file("draft.txt")], [true, "stashed"]);
});

test("another project's equal memory, and a successor, are not taken along", () => {
  const home = new StoreHome();
  const same = (workspace, type) => ({ title: "Port", body: "The port is 8443.", workspace, type });
  const ops = [same("shop", "semantic"), same("blog", "semantic"), same("shop", "task")];
  const paths = home.apply([...ops, same("blog", "task")]).results.map((one) => one.path);
  const blogs = [paths[1], paths[3]].map((path) => home.file(path));
  assert.deepEqual(purge(home, paths[0]).files, [paths[0]]);
  assert.deepEqual(purge(home, paths[2]).files, [paths[2]]);
  assert.deepEqual([home.file(paths[1]), home.file(paths[3])], blogs);
  assert.equal(home.git("log", "--format=%s", "--", paths[1]), "memhtml(batch): 4 memories");

  const reason = ["--reason", "kq7731zzfirst leaked"];
  const { path, archivedPath } = correct(home, saveIt(home), "Door", "Ask the porter.", ...reason);
  assert.deepEqual(purge(home, archivedPath).unlinked, [path]);
  assertGone(home);
  assert.deepEqual(home.found("porter"), [path]);
  home.assertSound();
});

test("a memory that was moved, spoiled or removed by hand is still found", () => {
  const home = new StoreHome();
  const path = saveIt(home);
  home.git("mv", path, "areas/moved.html");
  home.git("commit", "-m", "Move");
  edit(home, "areas/moved.html", "<mark>", "");
  home.git("commit", "-am", "Spoil");
  home.git("rm", "areas/moved.html");
  home.git("commit", "-m", "Remove");
  assert.equal(purge(home, "areas/moved.html").versions, 3);
  assertGone(home);
  // The same thing may be saved again, and another purge leaves it be.
  assert.equal(saveIt(home), path);
  purge(home, home.save("Herons", "Herons nest in reeds."));
  assert.deepEqual(home.found("wombat"), [path]);
  home.assertSound();
});

test("it is refused whole during a merge", () => {
  const home = new StoreHome();
  const path = saveIt(home);
  home.write("memhtml/.git/MERGE_HEAD", `${home.git("rev-parse", "HEAD")}\n`);
  assert.equal(home.refused("purge", path, "--yes").code, "ERR_DIRTY_TREE");
  assert.match(home.file(path), /kq7731zzfirst/);
});

test("writers beside a purge all commit", async () => {
  const { home, path } = livedIn();
  const write = (at) => ["write", "--title", "T", "--type", "semantic", "--claim", `Egret ${at}.`];
  const runs = [0, 1, 2, 3, 4, 5, 6, 7].map(write).toSpliced(3, 0, ["purge", path, "--yes"]);
  for (const { code, stdout } of await Promise.all(runs.map((args) => home.start(args))))
    assert.equal(code, 0, stdout);
  assert.equal(home.found("egret").length, 8);
  assertGone(home);
  home.assertSound();
});

test("after a kill at any step it is either untouched or finished by the next command", () => {
  const start = new StoreHome();
  const kept = start.save("Herons", "Herons nest in reeds.");
  const path = saveIt(start);
  start.ok("link", kept, "relates_to", path);
  start.ask("what opens the wombat door?");
  start.git("gc", "-q");
  const home = new StoreHome();
  const reached = killAtEach(home, ["purge", path, "--yes"], {
    prepare() {
      fs.rmSync(home.path, { recursive: true });
      fs.cpSync(start.path, home.path, { recursive: true });
    },
    check(when) {
      home.git("fsck", "--strict", "--no-dangling");
      if (home.found("wombat").length > 0) {
        home.assertSound(when);
        purge(home, path);
      }
      assertGone(home, when);
      assert.deepEqual(home.found("reeds"), [kept], when);
      home.assertSound(when);
    },
  });
  assert.ok(reached > 30, `${reached} calls reached`);
});

test("the Node tool's files lose it too, and the tool works after `index rebuild`", () => {
  const { home, path, before } = livedIn();
  home.git("config", "user.name", "Test");
  home.git("config", "user.email", "test@example.com");
  const { program, path: PATH } = tool("node-tool");
  const node = (...args) => {
    const { code, stdout, stderr } = home.spawn(offline, [home.path, program, ...args], {
      env: { PATH },
    });
    assert.equal(code, 0, `${args.join(" ")}: ${stdout}${stderr}`);
    return JSON.parse(stdout).data;
  };
  for (const command of ["index update", "publish", "state export"]) node(...command.split(" "));
  assert.ok(holders(home, TRACES[0]).includes("memhtml/.memhtml/index.db"));
  assert.ok(purge(home, path).hasNodeIndex);
  assertGone(home);
  assert.deepEqual(node("index", "rebuild").skipped, []);
  assert.equal(node("search", "reeds").hits[0].path, before);
  node("write", "--title", "Egrets", "--type", "semantic", "--claim", "Egrets wade.");
  assertNowhere(home, TRACES);
  home.assertSound();
});
