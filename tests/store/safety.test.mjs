import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { untilQuiet } from "../support/background.mjs";
import { BINARY, Home } from "../support/home.mjs";
import { KILL, NAMINGS, RENAMES, eachStep, strike } from "../support/kill.mjs";
import { StoreHome, until } from "./helpers.mjs";

const write = (title, claim) => ["write", "--title", title, "--type", "semantic", "--claim", claim];
const PRIVATE = "memhtml/.memhtml/native";

test("twenty writers at once all commit, and equal content only once", async () => {
  const home = new StoreHome();
  const distinct = Array.from({ length: 20 }, (_, at) =>
    write("Same title", `Heron number ${at}.`),
  );
  const equal = Array.from({ length: 4 }, () => write("Copy", "One heron."));
  const replies = await Promise.all([...distinct, ...equal].map((args) => home.start(args)));
  for (const { code, stdout } of replies) assert.equal(code, 0, stdout);
  assert.equal(home.git("rev-list", "--count", "HEAD"), "22");
  assert.equal(home.found("heron", "--limit", "50").length, 21);
  home.assertSound();
});

/** Returns how many calls it reached. */
function strikeEach(kinds, fault, prepare, check) {
  return eachStep(kinds, (step) => {
    const { home, args } = prepare();
    const reply = strike(home, args, step, fault);
    if (reply) check(home, reply, `after ${fault} at ${step.calls} ${step.nth}`);
    return reply !== null;
  });
}

for (const fault of [KILL, "error=ENOSPC"]) {
  test(`${fault} at any step of a correction leaves the old memory or the new`, () => {
    const home = new StoreHome();
    home.save("Gate", "The heron gate is 0.");
    let path;
    let version = 0;
    const prepare = () => {
      [path] = home.found("heron");
      return {
        home,
        args: ["correct", path, "--title", "Gate", "--claim", `The heron gate is ${++version}.`],
      };
    };
    const check = (_, reply, when) => {
      untilQuiet(home.path);
      home.git("fsck", "--strict", "--no-dangling");
      const found = home.found("heron");
      assert.equal(found.length, 1, when);
      // A run that lived to answer must have told the truth.
      if (reply.stdout)
        assert.equal(found[0] !== path, reply.code === 0, `${when}: ${reply.stdout}`);
      home.assertSound(when);
    };
    const kinds = [...NAMINGS, "write", ...(fault === KILL ? ["pwrite64"] : [])];
    const reached = strikeEach(kinds, fault, prepare, check);
    assert.ok(reached > 20, `${reached} calls reached`);
  });
}

test("a killed init is finished by the next", () => {
  const prepare = () => ({ home: new Home(), args: ["init"] });
  const check = (home, _, when) => {
    home.ok("init");
    assert.deepEqual(home.ok("status").dirtyPaths, [], when);
    assert.equal(
      home.spawn("git", ["-C", home.store, "ls-files"]).stdout.trim().split("\n").length,
      12,
      when,
    );
  };
  assert.ok(strikeEach(RENAMES, KILL, prepare, check) > 5);
});

test("a journal of version 1 is undone, except where someone has edited since", () => {
  const home = new StoreHome();
  home.write("memhtml/areas/half.html", "half");
  home.write("memhtml/areas/edited.html", "mine now");
  const changes = ["half", "edited"].map((name) => ({
    path: `areas/${name}.html`,
    before: null,
    after: name,
  }));
  home.write(
    `${PRIVATE}/journal.json`,
    JSON.stringify({ version: 1, base: home.git("rev-parse", "HEAD"), changes }),
  );
  assert.deepEqual(home.ok("status").dirtyPaths, ["areas/edited.html"]);
  home.write(`${PRIVATE}/journal.json`, '{"version":2}');
  assert.match(home.refused(...write("T", "C")).error, /journal\.json has format version 2/);
});

test("a writer waits for git's lock, and commits nothing that someone else staged", async () => {
  const home = new StoreHome();
  home.write("memhtml/notes.txt", "mine");
  home.git("add", "notes.txt");
  home.write("memhtml/.git/index.lock", "");
  const writing = home.start(write("Patient", "Waited."));
  // The writer has its own lock file ready while it waits for git's to go.
  const scratch = home.at(`${PRIVATE}/scratch`);
  const isWaiting = () => {
    try {
      return fs
        .readdirSync(scratch)
        .some((name) => fs.readFileSync(`${scratch}/${name}`, "utf8") === "held by memhtml\n");
    } catch (error) {
      if (error.code === "ENOENT") return false;
      throw error;
    }
  };
  await until(isWaiting, "the writer never reached git's lock");
  assert.ok(!home.exists("memhtml/areas/inbox/patient.html"));
  fs.rmSync(home.at("memhtml/.git/index.lock"));
  assert.equal((await writing).code, 0);
  assert.equal(home.git("show", "--name-only", "--format="), "areas/inbox/patient.html");
  assert.equal(home.git("status", "--porcelain"), "A  notes.txt");
});

test("a commit goes to the branch that HEAD names, with the git index made again if lost", () => {
  const home = new StoreHome();
  home.git("switch", "-c", "sleep/today");
  home.git("pack-refs", "--all");
  fs.rmSync(home.at("memhtml/.git/index"));
  home.save("A", "On the branch.");
  assert.equal(home.git("rev-list", "--count", "main..sleep/today"), "1");
  home.assertSound();
  home.git("switch", "--detach");
  assert.match(home.refused(...write("B", "Nowhere.")).error, /not on a branch/);
  home.assertSound();
});

test("the user's git settings neither stop nor alter a write, and staged files stay staged", () => {
  const home = new Home();
  home.write("attributes", "* text eol=crlf\n");
  home.write("ignore", "*.html\n");
  home.write(
    ".gitconfig",
    `[core]\nautocrlf = true\nsafecrlf = true\nsplitIndex = true\nattributesFile = ~/attributes\nexcludesFile = ~/ignore\n[feature]\nmanyFiles = true\n[commit]\ngpgSign = true\n`,
  );
  const git = (...args) => StoreHome.prototype.git.apply(home, args);
  home.ok("init");
  home.write("memhtml/notes.txt", "mine");
  git("add", "notes.txt");
  assert.notEqual(git("rev-parse", "--shared-index-path"), "");
  assert.deepEqual(home.ok("status").dirtyPaths, ["notes.txt"]);
  const { path } = home.ok(...write("Port", "The port is 1."));
  assert.equal(git("show", `HEAD:${path}`), home.read(`memhtml/${path}`).trim());
  assert.equal(git("status", "--porcelain"), "A  notes.txt");
});

test("a share that cannot sync, link or rename without overwriting still takes a store", () => {
  const home = new Home();
  // 45 is how macOS says "not supported".
  const faults = ["-e", "inject=fsync:error=45", "-e", "inject=renameat2,linkat:error=45"];
  for (const args of [["init"], write("Port", "The port is 1.")]) {
    const reply = home.spawn("strace", [
      "-f",
      "-o",
      home.at("strace.log"),
      ...faults,
      BINARY,
      ...args,
    ]);
    assert.equal(reply.code, 0, reply.stdout);
    assert.match(home.read("strace.log"), /fsync.*INJECTED/);
  }
  StoreHome.prototype.git.call(home, "cat-file", "-e", "HEAD:areas/inbox/port.html");
  assert.deepEqual(home.ok("status").dirtyPaths, []);
});

test("a malformed file is skipped and reported", () => {
  const home = new StoreHome();
  const good = home.save("Good", "Heron nests.");
  home.write("memhtml/areas/bare.html", "<p>Heron</p>");
  home.write("memhtml/areas/binary.html", Buffer.from([0xff, 0xfe, 0]));
  home.write(
    "memhtml/areas/meta.html",
    home.file(good).replace("memhtml-content-hash", "memhtml-mood"),
  );
  const { skipped } = home.ok("index", "update", "--no-embed");
  assert.deepEqual(
    skipped.map((file) => /<title>|UTF-8|memhtml-mood/.exec(file.reason)?.[0]),
    ["<title>", "UTF-8", "memhtml-mood"],
  );
  assert.deepEqual(home.found("heron"), [good]);
  assert.equal(home.refused("read", "areas/bare.html").code, "ERR_INVALID_MEMORY");
});

test("a missing, damaged or older index rebuilds itself, and a newer one is refused by name", () => {
  const home = new StoreHome();
  home.save("Herons", "Heron nests need reeds.");
  const index = home.at(`${PRIVATE}/search.db`);
  const patch = (offset, bytes) => {
    const content = fs.readFileSync(index);
    content.set(bytes.subarray(0, content.length - offset), offset);
    fs.writeFileSync(index, content);
  };
  const setVersion = (version) => patch(60, Buffer.from([0, 0, 0, version]));
  for (const damage of [
    () => fs.rmSync(home.at(PRIVATE), { recursive: true }),
    () => fs.writeFileSync(index, "not a database, but long enough to be mistaken for one"),
    () => fs.truncateSync(index, 9000),
    () => patch(8192, Buffer.alloc(1 << 20, 0xa5)),
    () => setVersion(0),
  ]) {
    damage();
    assert.match(home.ask("what do heron nests need?"), /reeds/, String(damage));
    damage();
    assert.equal(home.found("reeds").length, 1, String(damage));
  }
  setVersion(99);
  const newer = fs.readFileSync(index);
  for (const args of [
    ["search", "reeds"],
    ["index", "rebuild"],
  ]) {
    assert.match(home.refused(...args).error, /search\.db has format version 99/);
  }
  assert.deepEqual(fs.readFileSync(index), newer);
  home.assertSound();
});
