// What a power cut leaves of git's files, and the way out.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { StoreHome } from "../store/helpers.mjs";
import { two } from "../sync/support.mjs";

const object = (home, name) => {
  const id = home.git("rev-parse", name);
  return `objects/${id.slice(0, 2)}/${id.slice(2)}`;
};

function empty(home, names) {
  for (const file of names.map((name) => home.at(`memhtml/.git/${name}`))) {
    fs.rmSync(file);
    fs.writeFileSync(file, "");
  }
}

test("a failed write names mend, and a backup made before it is restored whole", () => {
  const home = new StoreHome();
  const path = home.save("Herons", "Herons nest in reeds.");
  empty(home, ["refs/heads/main", "HEAD", object(home, "HEAD"), object(home, `HEAD:${path}`)]);
  const write = ["write", "--title", "Ibises", "--type", "semantic", "--claim", "Ibises wade."];
  assert.match(home.refused(...write).suggestions.join(" "), /memhtml mend/);
  home.ok("folder", "backup", "backup.zip");
  assert.equal(home.ok("folder", "restore", "backup.zip", "--to", "restored").memories, 1);
  home.ok(...write, "--repo", "restored");
  home.git("-C", home.at("restored"), "fsck", "--strict", "--no-dangling");
  assert.equal(home.git("-C", home.at("restored"), "status", "--porcelain"), "");

  assert.equal(home.ok("mend").mended.length, 1);
  home.ok(...write);
  assert.deepEqual(home.found("herons"), [path]);
  home.assertSound();
});

test("a store whose pack is emptied is mended, and its bundles bring the history back", () => {
  const [desk, laptop] = two();
  desk.save("Herons", "Herons nest in reeds.");
  desk.ok("sync");
  const sent = desk.git("rev-parse", "HEAD");
  desk.save("Egrets", "Egrets wade.");
  desk.git("repack", "-adq");
  const packs = fs.readdirSync(desk.at("memhtml/.git/objects/pack"));
  empty(desk, [`objects/pack/${packs.find((name) => name.endsWith(".pack"))}`]);
  const write = ["write", "--title", "Ibises", "--type", "semantic", "--claim", "Ibises wade."];
  assert.match(desk.refused(...write).suggestions.join(" "), /memhtml mend/);
  desk.ok("mend");
  desk.ok(...write);
  for (const home of [desk, laptop]) {
    home.ok("sync");
    assert.equal(home.git("ls-files", "*/*.html").split("\n").length, 3);
    home.git("merge-base", "--is-ancestor", sent, "HEAD");
    home.assertSound();
  }
});

test("a mended store goes on syncing, with each memory once", () => {
  const [desk, laptop] = two();
  desk.save("Herons", "Herons nest in reeds.");
  desk.save("Egrets", "Egrets wade.");
  desk.ok("sync");
  empty(desk, [object(desk, "HEAD~")]);
  desk.ok("mend");
  desk.save("Ibises", "Ibises probe.");
  for (const home of [desk, laptop]) {
    home.ok("sync");
    assert.equal(home.git("ls-files", "*/*.html").split("\n").length, 3);
    home.assertSound();
  }
});
