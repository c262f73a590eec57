// What a release needs so that it can update itself.
//
// usage: node scripts/lib/release.mjs stamp PROGRAM >STAMPED
//        node scripts/lib/release.mjs latest FOLDER ADDRESS >latest.json
//
// `stamp` writes $MEMHTML_UPDATE_ADDRESS and $MEMHTML_UPDATE_PUBLIC_KEY into a built program.
// `latest` lists the signed packages in FOLDER, which will be served under ADDRESS.

import { readdirSync, readFileSync, realpathSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

/** As in src-tauri/crates/base/src/release.rs. */
const MARKER = "memhtml release stamp\n";
const STAMP_SIZE = 1024;

/** The updater's names for the systems that each package serves. */
const SYSTEMS = {
  "_amd64.deb": ["linux-x86_64-deb"],
  ".x86_64.rpm": ["linux-x86_64-rpm"],
  ".app.tar.gz": ["darwin-aarch64", "darwin-x86_64"],
  "_x64-setup.exe": ["windows-x86_64"],
};

/** @param {string} file */
const ofRepository = (file) => readFileSync(new URL(`../../${file}`, import.meta.url), "utf8");

/**
 * A key and each of its signatures carry the same eight bytes.
 * @param {string} encoded a public key or a signature, as `tauri signer` writes it
 */
function keyId(encoded) {
  const [comment, body = ""] = Buffer.from(encoded, "base64").toString().split("\n");
  if (!comment.startsWith("untrusted comment:"))
    throw new Error("That is not a public key or a signature of `tauri signer`.");
  if (comment.includes("secret key") && !comment.includes("signature"))
    throw new Error("That is the private key. Give the one in the .pub file.");
  return Buffer.from(body, "base64").subarray(2, 10).toString("hex");
}

/**
 * @param {Buffer} program is changed in place
 * @param {{ version: string, address: string, publicKey: string }} release
 */
export function stamp(program, { version, address, publicKey }) {
  const { protocol, hostname, href } = new URL(address);
  if (protocol !== "https:" && hostname !== "127.0.0.1")
    throw new Error(`Updates must come over HTTPS, and ${address} does not.`);
  keyId(publicKey);
  const text = Buffer.from(`${MARKER}${version}\n${href}\n${publicKey.trim()}\n`);
  if (text.length > STAMP_SIZE) throw new Error("The address is too long.");
  let at = program.indexOf(MARKER);
  if (at < 0) throw new Error("The program has no place for a stamp.");
  // A universal macOS program has one for each processor.
  for (; at >= 0; at = program.indexOf(MARKER, at + STAMP_SIZE)) {
    const blank = program.subarray(at, at + STAMP_SIZE);
    if (!/^[^\0]*\0+$/.test(blank.toString("latin1")))
      throw new Error("The program has the stamp's first line outside the stamp.");
    text.copy(blank.fill(0));
  }
  return program;
}

/**
 * @param {string} folder holds packages, each with its `.sig`
 * @param {{ version: string, notes: string, address: string, publicKey: string }} release
 */
export function latest(folder, { version, notes, address, publicKey }) {
  /** @type {Record<string, { url: string, signature: string }>} */
  const platforms = {};
  for (const name of readdirSync(folder).sort()) {
    const systems = Object.entries(SYSTEMS).find(([ending]) => name.endsWith(ending))?.[1];
    if (!systems) continue;
    const signature = readFileSync(join(folder, `${name}.sig`), "utf8").trim();
    // Tauri only warns of this, and no copy of such a release could ever update.
    if (keyId(signature) !== keyId(publicKey))
      throw new Error(`${name} was signed with another key than the one that the program trusts.`);
    for (const system of systems) platforms[system] = { url: `${address}/${name}`, signature };
  }
  if (Object.keys(platforms).length === 0) throw new Error(`${folder} holds no package.`);
  return { version, notes, platforms };
}

/** The changelog's first section, as plain text. */
function news() {
  const [, section = ""] = ofRepository("docs/changelog.md").split(/^## .*\n/m);
  return section
    .replace(/\[([^\]]*)\]\([^)]*\)/g, "$1")
    .replace(/\*\*|`|^#+ /gm, "")
    .trim();
}

if (realpathSync(process.argv[1]) === fileURLToPath(import.meta.url)) {
  const [action, path, address] = process.argv.slice(2);
  const { MEMHTML_UPDATE_ADDRESS = "", MEMHTML_UPDATE_PUBLIC_KEY: publicKey = "" } = process.env;
  const version = /^version = "(.*)"/m.exec(ofRepository("Cargo.toml"))[1];
  process.stdout.write(
    action === "stamp"
      ? stamp(readFileSync(path), { version, address: MEMHTML_UPDATE_ADDRESS, publicKey })
      : JSON.stringify(latest(path, { version, notes: news(), address, publicKey }), null, 2),
  );
}
