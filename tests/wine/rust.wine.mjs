// Each program that `cargo test` would run.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { REPOSITORY } from "../support/home.mjs";
import { BUILD, Profile, windowsPath } from "./windows.mjs";

const programs = fs
  .readFileSync(path.join(BUILD, "artifacts.jsonl"), "utf8")
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line))
  .filter(({ executable, profile }) => executable && profile.test);
assert.ok(programs.length > 0, "the build made no tests");

/** A repository with no known remote is known by its folder's time of birth. */
const NEED_BIRTH_TIMES = [
  "a_repository_keeps_its_memories_through_subfolders_worktrees_clones_and_a_rename",
  "a_remote_ties_clones_on_other_computers_and_leaves_no_credential",
  "through_any_life_a_memory_reaches_its_own_project_and_no_other",
];
for (const name of NEED_BIRTH_TIMES)
  test(name, { skip: "Wine gives a folder's last change as its birth" });
const options = ["--quiet", ...NEED_BIRTH_TIMES.flatMap((name) => ["--skip", name])];

for (const { executable, target, manifest_path: manifest } of programs) {
  const skip = target.name === "sync" && "it checks each store with the git program";
  test(`${target.name} (${target.kind})`, { skip }, (t) => {
    const { code, stdout, stderr } = new Profile().spawn(executable, options, {
      cwd: path.dirname(manifest),
      // Files are slow under Wine, and the property tests' cases are the same on every system.
      env: {
        PROPTEST_CASES: "4",
        INSTA_WORKSPACE_ROOT: windowsPath(REPOSITORY),
        INSTA_UPDATE: "no",
      },
    });
    assert.equal(code, 0, stdout + stderr);
    t.diagnostic(stdout.match(/\d+ passed; \d+ failed; \d+ ignored/)[0]);
  });
}
