// Prints the licences of the code that is compiled into memhtml, which its packages must carry.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";

/** @typedef {{ label: string, folder: string }} Component */

/** @param {string[]} args */
const cargo = (...args) =>
  execFileSync("cargo", [...args, "--locked"], { encoding: "utf8", maxBuffer: 1 << 28 });

/** @returns {Component[]} */
function crates() {
  const tree = cargo("tree", "--edges=normal,no-proc-macro", "--prefix=none", "--format={p}");
  const linked = new Set(tree.split("\n").map((line) => line.trim().split(" ", 2).join(" ")));
  return JSON.parse(cargo("metadata", "--format-version=1"))
    .packages.filter(({ name, version, source }) => source && linked.has(`${name} v${version}`))
    .flatMap(({ name, version, license, manifest_path }) => {
      const folder = dirname(manifest_path);
      const crate = { label: `${name} ${version} (${license})`, folder };
      // The C library inside this crate has a licence of its own.
      return name === "libgit2-sys"
        ? [crate, { label: "libgit2", folder: join(folder, "libgit2") }]
        : [crate];
    });
}

/** @returns {Component[]} */
function pagePackages() {
  const { dependencies } = JSON.parse(readFileSync("ui/package.json", "utf8"));
  return ["svelte", ...Object.keys(dependencies)].map((name) => ({
    label: name,
    folder: join("ui/node_modules", name),
  }));
}

/** @type {Map<string, string[]>} each text, and the components that it covers */
const notices = new Map();
for (const { label, folder } of [...crates(), ...pagePackages()]) {
  const texts = readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isFile() && /^(licen[cs]e|copying|notice)/i.test(entry.name))
    .map((entry) => readFileSync(join(folder, entry.name), "utf8").trim());
  if (texts.length === 0) texts.push("Published under the licence named above, with no text.");
  for (const text of texts) notices.set(text, [...(notices.get(text) ?? []), label]);
}

console.log("memhtml includes the following software.");
for (const [text, labels] of notices) {
  console.log(`\n${"=".repeat(80)}\n${labels.join("\n")}\n${"-".repeat(80)}\n${text}`);
}
