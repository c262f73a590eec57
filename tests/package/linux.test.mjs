// Builds the .deb and the .rpm, and uses what they hold. Nothing is installed on the machine.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { before, test } from "node:test";

import { latest } from "../../scripts/lib/release.mjs";
import { CANARY, Home, REPOSITORY } from "../support/home.mjs";
import { makeKey } from "../support/signing.mjs";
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
const ADDRESS = "https://127.0.0.1:1/latest.json";
let key;

before(() => {
  if (skip) return;
  key = makeKey();
  const env = {
    ...process.env,
    MEMHTML_UPDATE_ADDRESS: ADDRESS,
    MEMHTML_UPDATE_PUBLIC_KEY: key.publicKey,
    TAURI_SIGNING_PRIVATE_KEY: key.privateKey,
  };
  execFileSync(path.join(REPOSITORY, "scripts/package"), { env, stdio: "pipe" });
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

test("the packages are signed for the updater, and their program trusts that key", { skip }, () => {
  const program = fs.readFileSync(unpacked.at("usr/bin/memhtml"));
  assert.ok(program.includes(`\n${ADDRESS}\n${key.publicKey}\n`));
  assert.ok(!program.includes("__TAURI_BUNDLE_TYPE_VAR_UNK"), "it knows that it came in a .deb");
  assert.ok(!fs.readFileSync(path.join(target, "release/memhtml")).includes(ADDRESS));

  const { version } = unpacked.spawn(unpacked.at("usr/bin/memhtml"), ["--version"]).json.data;
  const release = { version, notes: "", address: "https://127.0.0.1:1", publicKey: key.publicKey };
  for (const format of ["deb", "rpm"]) {
    const folder = path.join(bundles, format);
    const { url, signature } = latest(folder, release).platforms[`linux-x86_64-${format}`];
    assert.equal(path.basename(url), path.basename(built(format)));
    assert.ok(atob(signature).includes(`version:${version}`), atob(signature));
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
