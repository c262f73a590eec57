// Nothing is sent unasked, and nothing stops in silence.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { STATE, bare, computer, two } from "./support.mjs";

const pushed = (between) => between.spawn("git", ["-C", "remote", "log", "-p", "main"]).stdout;

test("a new store at a deleted one's place sends nothing until it is told to", () => {
  const [desk, , between] = two(bare);
  fs.rmSync(desk.store, { recursive: true });
  desk.ok("init");
  desk.save("Herons", "Herons nest in reeds.");
  desk.run(["background", "sync"]);
  assert.match(desk.refused("sync").error, /took the place of one that synced/);
  assert.doesNotMatch(pushed(between), /Herons/);
  desk.ok("sync", "--resume");
  assert.match(pushed(between), /Herons/);
});

test("a renamed store keeps its route, and neither a copy nor a second store gets it", () => {
  const [desk, , between] = two();
  fs.cpSync(desk.store, desk.at("copy"), { recursive: true });
  assert.match(desk.refused("sync", "--repo", "copy").error, /does not sync/);
  for (const store of ["copy", "work"]) {
    const refusal = desk.refused("sync", "--folder", between.path, "--repo", store);
    assert.match(refusal.error, /needs their code/);
  }
  desk.ok("sync", "--off", "--repo", "copy");
  fs.renameSync(desk.store, desk.at("renamed"));
  const { folder, computers } = desk.ok("sync", "--repo", "renamed");
  assert.deepEqual([folder, computers.length], [between.path, 2]);
});

test("a restored backup is not undone until syncing is resumed, as the same computer", () => {
  const [desk] = two();
  const path = desk.save("Vault", "The vault opens with marzipan.");
  desk.ok("folder", "backup", "backup.zip");
  desk.ok("purge", path, "--yes");
  desk.ok("sync");
  fs.rmSync(desk.store, { recursive: true });
  assert.match(desk.ok("folder", "restore", "backup.zip").sync, /deleted for good there/);
  desk.run(["background", "sync"]);
  assert.deepEqual(desk.found("marzipan"), [path]);
  const { purged, computers } = desk.ok("sync", "--resume");
  assert.deepEqual([purged, computers.length, desk.found("marzipan")], [true, 2, []]);
});

test("a folder that has lost everything is a failure, until it is chosen again", () => {
  const [desk, laptop, between, code] = two();
  desk.save("Herons", "Herons nest in reeds.");
  fs.rmSync(between.at("memhtml-sync"), { recursive: true });
  for (const flags of [[], ["--folder", between.path], ["--new-code", "--yes"]])
    assert.match(desk.refused("sync", ...flags).error, /holds none of your computers' files/);
  assert.deepEqual(fs.readdirSync(between.path), []);
  desk.ok("sync", "--off");
  assert.equal(desk.ok("sync", "--folder", between.path).code, code);
  assert.equal(laptop.ok("sync").received, 1);
});

test("a remote gets a private project only after a yes, also one that became private later", () => {
  const [desk, laptop, between] = two(bare);
  const diary = desk.project("diary");
  desk.ok("projects", "set", diary, "--private", "false");
  desk.save("Plans", "The plans are public.", "--workspace", "diary");
  desk.ok("sync");
  desk.ok("projects", "set", diary, "--private", "true");
  assert.ok(desk.ok("sync").sent, "the other computers learn that it is private");
  for (const [home, claim] of [
    [desk, "The heron diagnosis came."],
    [laptop, "The egret diagnosis came."],
  ]) {
    home.save("Health", claim, "--workspace", "diary");
    const refusal = home.refused("sync");
    assert.match(JSON.stringify(refusal), /what is private: diary.*--send-private diary/);
  }
  assert.doesNotMatch(pushed(between), /diagnosis/);
  desk.ok("sync", "--send-private", "diary");
  desk.save("More", "The ibis result came.", "--workspace", "diary");
  desk.ok("sync");
  assert.match(pushed(between), /ibis result.*heron diagnosis/s);

  between.spawn("git", ["init", "-q", "--bare", "other"]);
  assert.match(desk.refused("sync", "--remote", between.at("other")).error, /what is private/);
});

test("a remote's password is used, and is not in the settings", () => {
  const [, , between] = two(bare);
  const [home, url] = [computer("Third"), "https://me:hunter2pass@example.com/memories"];
  home.write(".gitconfig", `[url "${between.at("remote")}"]\ninsteadOf = ${url}\n`);
  home.ok("sync", "--remote", url);
  home.save("Herons", "Herons nest in reeds.");
  const reply = home.run(["sync"]);
  assert.match(pushed(between), /Herons/);
  assert.doesNotMatch(reply.stdout + home.read(`${STATE}/sync.json`), /hunter2/);
  home.ok("sync", "--off");
  assert.ok(!home.exists(`${STATE}/sync-keys.json`));
});

test("what stops one computer is told on the other", () => {
  const [desk, laptop] = two();
  laptop.git("switch", "-qc", "side");
  laptop.save("Egrets", "Egrets wade.");
  assert.match(laptop.refused("sync").error, /only main is synced/);
  assert.match(desk.ok("sync").warnings[0], /Laptop could not finish.*only main is synced/);
  laptop.git("switch", "-q", "main");
  laptop.ok("sync");
  assert.deepEqual(desk.ok("sync").warnings, []);
});
