// Looking for a text in every place where it could be.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { untilQuiet } from "../support/background.mjs";

/** The files under the home folder whose name or bytes hold any of `texts`, and "git" if an object does. */
export function holders(home, ...texts) {
  try {
    return lookFor(home, texts);
  } catch {
    // Packing in the background removes files between the listing and the reading.
    untilQuiet(home.path);
    return lookFor(home, texts);
  }
}

function lookFor(home, texts) {
  const has = (bytes) => texts.some((text) => bytes.toLowerCase().includes(text.toLowerCase()));
  const found = [];
  for (const entry of fs.readdirSync(home.path, { recursive: true, withFileTypes: true })) {
    const file = path.join(entry.parentPath, entry.name);
    const name = path.relative(home.path, file);
    if (has(name) || (entry.isFile() && has(fs.readFileSync(file, "latin1")))) found.push(name);
  }
  const dump = ["-C", home.store, "cat-file", "--batch-all-objects", "--batch"];
  const objects = home.spawn("git", dump, { encoding: "latin1" });
  assert.equal(objects.code, 0, objects.stderr);
  return has(objects.stdout) ? [...found, "git"] : found;
}

export function assertNowhere(home, texts, when = "") {
  assert.deepEqual({ when, found: holders(home, ...texts) }, { when, found: [] });
}

/** And git finds no fault, not even an object that nothing leads to. */
export function assertPurged(home, texts, when) {
  assertNowhere(home, texts, when);
  const { code, stdout, stderr } = home.spawn("git", ["-C", home.store, "fsck", "--strict"]);
  assert.equal(`${code}${stdout}${stderr}`, "0", when);
}

/** Put together here, so that no scanner takes this file for a leak. */
export const TOKEN = ["ghp", "Zq8xW2mK9vB4nR7tY1pL5cD3hJ6sF0gA2eU4"].join("_");
