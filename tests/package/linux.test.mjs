// Builds the .deb and the .rpm, and uses what they hold. Nothing is installed on the machine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";

import { CANARY, Home, REPOSITORY } from "../support/home.mjs";
import { skipUnlessSlow as skip } from "../support/tools.mjs";

const target = process.env.CARGO_TARGET_DIR ?? path.join(REPOSITORY, "target");
const bundles = path.join(target, "release/bundle");
const run = (program, ...args) => execFileSync(program, args, { encoding: "utf8" });

const COMMON_FILES = [
  "/usr/bin/memhtml",
  "/usr/share/applications/memhtml.desktop",
  "/usr/share/icons/hicolor/32x32/apps/memhtml.png",
  "/usr/share/icons/hicolor/256x256/apps/memhtml.png",
  "/usr/share/bash-completion/completions/memhtml",
  "/usr/share/fish/vendor_completions.d/memhtml.fish",
  "/usr/share/doc/memhtml/THIRD-PARTY-NOTICES.txt",
];

function built(format) {
  const folder = path.join(bundles, format);
  const names = fs.readdirSync(folder).filter((name) => name.endsWith(`.${format}`));
  assert.equal(names.length, 1);
  return path.join(folder, names[0]);
}

const unpacked = new Home();

before(() => {
  if (skip) return;
  run(path.join(REPOSITORY, "scripts/package"));
  run("dpkg-deb", "--extract", built("deb"), unpacked.path);
});

test("the .deb holds its files and depends on the libraries that are loaded late", { skip }, () => {
  for (const file of [
    ...COMMON_FILES,
    "/usr/share/zsh/vendor-completions/_memhtml",
    "/usr/share/doc/memhtml/copyright",
  ]) {
    assert.ok(fs.statSync(unpacked.at(`.${file}`)).size > 0, file);
  }
  const depends = run("dpkg-deb", "--field", built("deb"), "Depends").trim().split(", ");
  assert.ok(depends.includes("libwebkit2gtk-4.1-0") && depends.includes("libdbus-1-3"), depends);
  assert.ok(depends.some((entry) => /^libc6 \(>= 2\.\d+\)$/.test(entry)));
  run("desktop-file-validate", unpacked.at("usr/share/applications/memhtml.desktop"));
});

test("so does the .rpm", { skip }, () => {
  const query = (what) => run("rpm", "--query", "--package", what, built("rpm")).split("\n");
  const files = query("--list");
  for (const file of [
    ...COMMON_FILES,
    "/usr/share/zsh/site-functions/_memhtml",
    "/usr/share/licenses/memhtml/LICENSE",
  ]) {
    assert.ok(files.includes(file), file);
  }
  const requires = query("--requires");
  for (const library of ["libwebkit2gtk-4.1.so.0()(64bit)", "libdbus-1.so.3()(64bit)"]) {
    assert.ok(requires.includes(library), library);
  }
});

test("the notices cover Rust, C and the page", { skip }, () => {
  const notices = unpacked.read("usr/share/doc/memhtml/THIRD-PARTY-NOTICES.txt");
  for (const name of ["tauri", "libgit2", "svelte"]) {
    assert.match(notices, new RegExp(`^${name}( |$)`, "m"));
  }
});

test("the packaged program connects a tool and recalls a memory", { skip }, () => {
  const home = new Home({ ".claude/": "" }).remember();
  const memhtml = (args, input = "") =>
    home.spawn(unpacked.at("usr/bin/memhtml"), args, { input, env: { PATH: "" } });
  for (const command of ["install", "doctor"]) {
    const { code, stdout } = memhtml(["integrations", command]);
    assert.equal(code, 0, stdout);
  }
  const payload = JSON.stringify({ prompt: "How do Zanzibar deploys treat the quokka queue?" });
  const { stdout } = memhtml(["hook", "user-prompt-submit", "--host", "claude"], payload);
  assert.ok(stdout.includes(CANARY), stdout);
});
