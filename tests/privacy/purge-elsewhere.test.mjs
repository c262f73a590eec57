// A purge reaches what the other features have made of a memory.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { MODEL, VECTORS } from "../meaning/helpers.mjs";
import { StoreHome } from "../store/helpers.mjs";
import { installModel } from "../support/model.mjs";
import { assertPurged, holders } from "./support.mjs";
import { recover } from "../sync/support.mjs";

const TRACES = ["xylovault", "kq7731zz"];
const CLAIM = "The wombat door opens with kq7731zzfirst.";
const saveIt = (home, ...flags) => home.save("Xylovault door", CLAIM, ...flags);
const purge = (home, path) => home.ok("purge", path, "--yes");
const filesIn = (folder) =>
  fs
    .readdirSync(folder, { recursive: true })
    .map((name) => `${folder}/${name}`)
    .sort();

test("edits in place, a forgetting and a restoring leave no version, and others keep theirs", () => {
  const home = new StoreHome();
  const [other, path] = [home.save("Herons", "Herons nest in reeds."), saveIt(home)];
  home.ok("edit", path, "--body", "It takes kq7731zzsecond now.");
  home.ok("edit", other, "--body", "Herons nest in trees.");
  const { archivePath } = home.ok("archive", path, "--reason", "kq7731zzsecond leaked");
  home.ok("restore", archivePath);
  home.ok("edit", path, "--title", "Porter", "--body", "Ask the porter.");
  const told = () =>
    home.ok("versions", other).versions.map((each) => ({ ...each, commitSha: null }));
  const before = told();
  purge(home, path);
  assertPurged(home, [...TRACES, "porter"]);
  assert.equal(before.length, 2);
  assert.deepEqual(told(), before);
});

test("a memory that took its name in the same second stays", () => {
  const home = new StoreHome();
  const path = saveIt(home);
  const first = home.file(path);
  const { archivePath } = home.ok("archive", path, "--reason", "Old.");
  home.write(`memhtml/${path}`, first.replaceAll("opens with kq7731zzfirst", "is painted green"));
  home.git("add", path);
  home.git("commit", "-m", "Add");
  assert.deepEqual(purge(home, archivePath).files, [archivePath]);
  assertPurged(home, ["kq7731zz"]);
  assert.deepEqual(home.found("green"), [path]);
  home.assertSound();
});

test("an imported memory leaves the import's records, and is not imported again", () => {
  const home = new StoreHome();
  const notes = "../notes.md";
  home.write(notes, `- ${CLAIM}\n- Herons nest in the reeds by the lake.\n`);
  home.ok("import", "--file", home.at(notes));
  purge(home, home.found("wombat")[0]);
  home.ok("import", "--file", home.at(notes));
  assertPurged(home, ["wombat", "kq7731zz"]);
  assert.equal(home.found("reeds").length, 1);
});

test("its conflicted copies and spoiled files go, and no other memory's", () => {
  const home = new StoreHome();
  const [other, path] = [home.save("Herons", "Herons nest in reeds."), saveIt(home)];
  const text = home.file(path).replaceAll("zzfirst", "zzsecond");
  const beside = (added) => `memhtml/${path.replace(".html", `${added}.html`)}`;
  home.write(beside(" (conflicted copy)"), text.replaceAll("Xylovault door", "Xylovault gate"));
  home.write(beside(".sync-conflict-20260102-093612-ABCDEFG"), `<<<<<<< HEAD\n${text}`);
  home.write(beside(" 2"), text);
  home.git("add", "-A");
  home.git("commit", "-m", "From the cloud");
  home.write(beside("-DESKTOP-4F2K9"), text + " ".repeat(9 << 20));
  home.write("memhtml/set-aside/.gitignore", "*\n");
  home.write(`memhtml/set-aside/${path}`, Buffer.from(text, "utf16le"));
  home.write(`memhtml/set-aside/2/${path}`, "kq7731zzthird");
  home.write(`memhtml/set-aside/${other}`, `<<<<<<< HEAD\n${home.file(other)}`);
  assert.equal(purge(home, path).files.length, 7);
  assertPurged(home, TRACES);
  assert.ok(home.exists(`memhtml/set-aside/${other}`));
  home.assertSound();
});

test("our own packs, and what a killed packing left, lose it", () => {
  const home = new StoreHome();
  const path = saveIt(home);
  home.run(["background", "pack"]);
  const objects = home.at("memhtml/.git/objects");
  fs.cpSync(`${objects}/pack`, `${objects}/memhtml-packing`, { recursive: true });
  home.save("Herons", "Herons nest in reeds.");
  purge(home, path);
  assertPurged(home, TRACES);
  assert.deepEqual(filesIn(`${objects}/memhtml-packing`), []);
  home.assertSound();
});

test("the sync folder loses it at once, and backups and exports are named", () => {
  const home = new StoreHome();
  const path = saveIt(home);
  home.write("Cloud/", "");
  home.env.MEMHTML_SYNC = "manual";
  const { code, computers } = home.ok("sync", "--folder", "Cloud");
  const inBundles = () => {
    const all = recover(home.at(`Cloud/memhtml-sync/${computers[0].id}`), code);
    return home.git("-C", all, "cat-file", "--batch-all-objects", "--batch").includes(CLAIM);
  };
  assert.ok(inBundles());
  for (const kind of ["backup", "export"]) home.ok("folder", kind, home.at(`../my-${kind}`));
  const { copies } = home.refused("purge", path).data;
  assert.match(copies.join(" "), /my-backup.*my-export.*other computers.*Cloud/);
  delete home.env.MEMHTML_SYNC;
  purge(home, path);
  assert.ok(!inBundles());
  home.ok("sync");
  assert.deepEqual(holders(home, ...TRACES), []);
});

test("its vectors go, even once the model has", () => {
  const home = installModel(new StoreHome());
  const records = () => fs.readFileSync(home.at(`${VECTORS}/records`));
  home.save("Herons", "Herons nest in reeds.");
  home.ok("index", "update");
  const before = records();
  const path = saveIt(home);
  home.ok("index", "update");
  home.ok("edit", path, "--body", "It takes kq7731zzsecond now.");
  home.ok("index", "update");
  assert.equal(records().length, 3 * before.length);
  fs.rmSync(home.at(MODEL), { recursive: true });
  purge(home, path);
  assert.deepEqual(records(), before);
  assertPurged(home, TRACES);
});
