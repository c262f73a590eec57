// What an earlier release stored still opens. Each file of formats/ is a home folder as a release
// left it: Claude Code and Codex connected, and an install of Cursor killed halfway. Never edit one.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { Computer } from "./support.mjs";

const FOLDER = new URL("formats/", import.meta.url);
const STATE = ".local/state/memhtml";

function restore(fixture) {
  const home = new Computer(fixture.files);
  const baselineOf = (root, name) => createHash("sha256").update(`${root}/${name}`).digest("hex");
  let journal = home.read(`${STATE}/journal`);
  // Baselines are named after the file's path, which here lies in another home folder.
  for (const [name, text] of Object.entries(fixture.baselines)) {
    home.write(`${STATE}/baselines/${baselineOf(home.path, name)}.json`, text);
    journal = journal.replaceAll(baselineOf(fixture.home, name), baselineOf(home.path, name));
  }
  home.write(`${STATE}/journal`, journal.replaceAll(fixture.home, home.path));
  return home;
}

for (const name of fs.readdirSync(FOLDER)) {
  const fixture = JSON.parse(fs.readFileSync(new URL(name, FOLDER), "utf8"));

  test(`the receipts, baselines, journal and settings of ${name} open whole`, () => {
    const home = restore(fixture);
    assert.notEqual(home.read(".cursor/mcp.json"), fixture.original[".cursor/mcp.json"]);
    const states = ["claude", "codex", "cursor"].map((host) => home.row(host).state);
    assert.deepEqual(states, ["installed", "installed", "not-installed"]);
    home.install("claude");
    home.uninstall("--everything");
    const left = Object.keys(home.tree()).filter((file) => !file.startsWith(".local/bin"));
    assert.deepEqual(
      Object.fromEntries(left.map((file) => [file, home.read(file)])),
      fixture.original,
    );
    delete home.env.MEMHTML_ROOT;
    assert.equal(home.ok("settings").memoryFolder, `${fixture.home}/memhtml`);
  });

  for (const file of [`${STATE}/journal`, ".config/memhtml/settings.json"]) {
    test(`a newer ${file} than ${name} is refused and left as it is`, () => {
      const home = restore(fixture);
      const newer = home.read(file).replace(/"format": \d+/, '"format": 99');
      home.write(file, newer);
      delete home.env.MEMHTML_ROOT;
      assert.match(home.refused("integrations", "install", "gemini").error, /format version 99/);
      assert.equal(home.read(file), newer);
    });
  }
}
