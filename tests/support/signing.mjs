// Keys for the updater, made afresh for each run, and signatures with them.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";

import { Home, REPOSITORY } from "./home.mjs";

const TAURI = path.join(REPOSITORY, "node_modules/@tauri-apps/cli/tauri.js");
const signer = (...args) =>
  execFileSync(process.execPath, [TAURI, "signer", ...args, "--password", ""], { stdio: "pipe" });

export function makeKey() {
  const folder = new Home();
  signer("generate", "--ci", "--write-keys", folder.at("key"));
  return {
    publicKey: folder.read("key.pub").trim(),
    privateKey: folder.read("key").trim(),
    /** Writes FILE.sig, and returns its text. */
    sign(file, version) {
      signer("sign", file, "--private-key-path", folder.at("key"), "--app-version", version);
      return fs.readFileSync(`${file}.sig`, "utf8").trim();
    },
  };
}
