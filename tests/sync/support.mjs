import assert from "node:assert/strict";
import fs from "node:fs";
import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import zlib from "node:zlib";

import { StoreHome } from "../store/helpers.mjs";
import { Home } from "../support/home.mjs";
import { tool } from "../support/tools.mjs";

export const STATE = ".local/state/memhtml";

/** A home that syncs only when told. */
export function computer(name) {
  const home = new StoreHome();
  Object.assign(home.env, { MEMHTML_SYNC: "manual", COMPUTERNAME: name });
  return home;
}

/** Two of them, on the route that `connect` makes in a third home, and a folder's code. */
export function two(connect = (between) => ["--folder", between.path]) {
  const between = new Home();
  const route = connect(between);
  const [desk, laptop] = ["Desk", "Laptop"].map(computer);
  const { code } = desk.ok("sync", ...route);
  laptop.ok("sync", ...route, ...(code ? ["--code", code] : []));
  return [desk, laptop, between, code];
}

/**
 * Two homes and their plain folder, as commit 8ecde1d left them. Both have Herons and Egrets. The
 * laptop has sent Ibises, which the desk has not read, and has not sent Storks.
 */
export function twoOfFormat1() {
  const between = new Home();
  const fixture = fileURLToPath(new URL("fixtures/folder-1.tar.gz", import.meta.url));
  assert.equal(between.spawn("tar", ["--no-same-owner", "-xzf", fixture]).code, 0);
  const homes = ["desk", "laptop"].map((name) => {
    const home = computer(name);
    fs.rmSync(home.path, { recursive: true });
    fs.renameSync(between.at(name), home.path);
    const text = home.read(`${STATE}/sync.json`).replace(`@/${name}`, home.path);
    home.write(`${STATE}/sync.json`, text.replace("@", between.path));
    return home;
  });
  return [...homes, between.at("shared")];
}

export function bare(between) {
  between.spawn("git", ["init", "-q", "--bare", "remote"]);
  return ["--remote", between.at("remote")];
}

/** From the listing alone, since a running sync may rename a file right after it. */
export function filesUnder(folder) {
  const all = fs.readdirSync(folder, { recursive: true, withFileTypes: true });
  const files = all.filter((entry) => entry.isFile());
  return files.map((entry) => `${entry.parentPath}/${entry.name}`).sort();
}

export const bundles = (folder) => filesUnder(folder).filter((file) => file.includes(".bundle"));

/** Every name and byte below `folder`, and all that inflates from any offset. */
export function readable(folder) {
  const found = [];
  for (const file of filesUnder(folder)) {
    const bytes = fs.readFileSync(file);
    found.push(file.slice(folder.length), bytes.toString("latin1"));
    for (let at = bytes.indexOf(0x78); at >= 0; at = bytes.indexOf(0x78, at + 1)) {
      try {
        found.push(zlib.inflateSync(bytes.subarray(at)).toString("latin1"));
      } catch {
        // No stream starts here.
      }
    }
  }
  return found.join("\n");
}

/** Runs the manual's recovery, with the real age and git, on one computer's folder. Gives the clone. */
export function recover(folder, code) {
  const manual = fs.readFileSync(new URL("../../docs/sync.md", import.meta.url), "utf8");
  const [, script] = /```sh\n(age --decrypt[^`]*)```/.exec(manual);
  const home = new Home({ "recover.sh": script });
  for (const file of filesUnder(folder)) {
    if (dirname(file) === folder) fs.copyFileSync(file, home.at(file.slice(folder.length + 1)));
  }
  // age reads a passphrase only from a terminal, which `script` makes.
  const done = home.spawn("script", ["-qec", "sh -e recover.sh", "/dev/null"], {
    input: `${code}\n`,
    env: { PATH: tool("age").path },
  });
  assert.equal(done.code, 0, done.stdout + done.stderr);
  return home.at("memories");
}
