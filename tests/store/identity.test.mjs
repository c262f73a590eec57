// A store from before memories had ids opens whole, and merges with one that has them.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { fileURLToPath } from "node:url";

import { StoreHome } from "./helpers.mjs";

const PORT = "areas/inbox/port.html";

// formats/2.tar.gz holds two stores as the second release left them. Never edit it. `laptop` is a
// copy of `memhtml`; after the copy it edited two memories, and `memhtml` purged two.
function fromSecondRelease() {
  const home = new StoreHome();
  home.env.MEMHTML_SYNC = "manual";
  fs.rmSync(home.store, { recursive: true });
  const archive = fileURLToPath(new URL("formats/2.tar.gz", import.meta.url));
  assert.equal(home.spawn("tar", ["--no-same-owner", "-xzf", archive]).code, 0);
  return home;
}

const versions = (home, path) => [
  ...new Set(home.ok("versions", path).versions.map((v) => v.body)),
];
const objects = (home, store) =>
  home.git("-C", home.at(store), "cat-file", "--batch-all-objects", "--batch");

test("its versions, imports and tombstones hold, and reading it rewrites nothing", () => {
  const home = fromSecondRelease();
  const head = home.git("rev-parse", "HEAD");
  assert.equal(home.ok("list", "--include-archived").files.length, 6);
  assert.deepEqual(versions(home, PORT), ["The port is 2.", "The port is 1."]);
  const { path } = home.ok("resolve", "areas/inbox/deploy.html");
  assert.deepEqual(versions(home, path), ["Deploy on Tuesday.", "Deploy on Friday."]);
  assert.equal(home.ok("import", "--file", "notes.md").added, 0);
  home.ok("index", "update");
  assert.equal(home.git("rev-parse", "HEAD"), head);

  home.ok("edit", PORT, "--body", "The port is 4.");
  assert.deepEqual(home.git("grep", "-l", "memory-id").split("\n"), [PORT]);
  assert.equal(home.ok("purge", PORT, "--yes").wordings.length, 3);
  assert.doesNotMatch(objects(home, "memhtml"), /The port is/);
  home.assertSound();
});

test("it merges with a store that has ids", () => {
  const home = fromSecondRelease();
  home.ok("edit", PORT, "--body", "The port is 4.");
  home.save("Gate", "The gate is shut.");
  home.git("init", "-q", "--bare", "-b", "main", home.at("remote.git"));
  for (const store of ["memhtml", "laptop", "memhtml"])
    home.ok("sync", "--remote", home.at("remote.git"), "--repo", home.at(store));

  for (const store of ["memhtml", "laptop"])
    assert.doesNotMatch(objects(home, store), /kq7731zz|Egrets/);
  const said = home.found("port").map((path) => versions(home, path).join(" "));
  assert.deepEqual(said.sort(), [
    "The port is 3. The port is 2. The port is 1.",
    "The port is 4. The port is 2. The port is 1.",
  ]);
  for (const word of ["gate", "herons", "otters"]) assert.equal(home.found(word).length, 1, word);
  home.assertSound();
});

test("a path that was emptied by hand names no other fact, also after the index is rebuilt", () => {
  const home = new StoreHome();
  const path = home.save("Gate", "The gate is shut.");
  home.git("rm", "-q", path);
  home.git("commit", "-qm", "Tidy");
  home.ok("index", "update");
  home.ok("index", "rebuild");
  assert.notEqual(home.save("Gate", "The gate is green."), path);
});
