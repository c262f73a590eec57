// The stamp in the program, and the list of packages that the updater reads.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { stamp } from "../../scripts/lib/release.mjs";
import { BINARY, Home, REPOSITORY } from "../support/home.mjs";
import { makeKey } from "../support/signing.mjs";

const key = makeKey();
const RELEASE = { version: "7.8.9", address: "https://127.0.0.1:1/x", publicKey: key.publicKey };

test("a stamped program has the stamp's version", () => {
  const home = new Home({ ".cursor/": "" });
  home.program = home.at("../memhtml");
  fs.writeFileSync(home.program, stamp(fs.readFileSync(BINARY), RELEASE), { mode: 0o755 });
  assert.equal(home.ok("--version").version, "7.8.9");
  home.ok("integrations", "install", "cursor");
  assert.equal(home.json(".config/memhtml/integrations/cursor.json").version, "7.8.9");
});

test("a stamp that could never update is refused", () => {
  const refused = (change, why) =>
    assert.throws(() => stamp(Buffer.alloc(9), { ...RELEASE, ...change }), why);
  refused({ address: "http://updates.invalid/latest.json" }, /HTTPS/);
  refused({ publicKey: "key.pub" }, /not a public key/);
  refused({ publicKey: key.privateKey }, /the private key/);
  refused({}, /no place for a stamp/);
});

test("latest.json names a package for each system, all signed with the trusted key", () => {
  const folder = new Home({ "memhtml_1.0.0_universal.dmg": "" });
  const packages = {
    "darwin-aarch64": "memhtml.app.tar.gz",
    "darwin-x86_64": "memhtml.app.tar.gz",
    "linux-x86_64-deb": "memhtml_1.0.0_amd64.deb",
    "linux-x86_64-rpm": "memhtml-1.0.0-1.x86_64.rpm",
    "windows-x86_64": "memhtml_1.0.0_x64-setup.exe",
  };
  for (const name of new Set(Object.values(packages))) {
    folder.write(name, name);
    key.sign(folder.at(name), "1.0.0");
  }
  const script = path.join(REPOSITORY, "scripts/lib/release.mjs");
  const list = ({ publicKey }) =>
    folder.spawn(process.execPath, [script, "latest", folder.path, "https://127.0.0.1:1/v1"], {
      env: { MEMHTML_UPDATE_PUBLIC_KEY: publicKey },
    });

  const { version, notes, platforms } = list(key).json;
  assert.equal(version, new Home().ok("--version").version);
  assert.ok(notes.length > 0 && !notes.includes("**"), notes);
  assert.deepEqual(Object.keys(platforms).sort(), Object.keys(packages));
  for (const [system, name] of Object.entries(packages)) {
    const signature = folder.read(`${name}.sig`).trim();
    assert.deepEqual(platforms[system], { url: `https://127.0.0.1:1/v1/${name}`, signature });
  }
  assert.match(list(makeKey()).stderr, /signed with another key/);
});
