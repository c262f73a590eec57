// Signed releases of the built program, and a loopback server that offers them.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";

import { latest, stamp } from "../../scripts/lib/release.mjs";
import { BINARY, Home } from "../support/home.mjs";
import { makeKey } from "../support/signing.mjs";

export const NOTES = "Recall is <b>quicker</b>.";

export class Releases {
  key = makeKey();
  /** The paths that were asked for. */
  requests = [];
  /** "whole", "cut" or "stalled". */
  download = "whole";
  #server = http.createServer((request, response) => this.#answer(request, response));
  #port = 0;
  #packages = new Map();

  async start() {
    await once(this.#server.listen(this.#port, "127.0.0.1"), "listening");
    this.#port = this.#server.address().port;
    this.address = `http://127.0.0.1:${this.#port}`;
    return this;
  }

  async stop() {
    if (!this.#server.listening) return;
    this.#server.close().closeAllConnections();
    await once(this.#server, "close");
  }

  /** The .deb of `version`. Its program is marked as packaging and Tauri's bundler mark one. */
  package(version) {
    if (this.#packages.has(version)) return this.#packages.get(version);
    const { publicKey } = this.key;
    const address = `${this.address}/latest.json`;
    const program = stamp(fs.readFileSync(BINARY), { version, address, publicKey });
    program.write("__TAURI_BUNDLE_TYPE_VAR_DEB", program.indexOf("__TAURI_BUNDLE_TYPE_VAR_UNK"));
    const control = `Package: memhtml\nVersion: ${version}\nArchitecture: all\nMaintainer: none\nDescription: none\n`;
    const folder = new Home({ "tree/DEBIAN/control": control, "tree/usr/bin/memhtml": program });
    for (const path of ["tree/DEBIAN", "tree/usr/bin/memhtml"])
      fs.chmodSync(folder.at(path), 0o755);
    const file = folder.at(`memhtml_${version}_amd64.deb`);
    execFileSync("dpkg-deb", ["--root-owner-group", "-Znone", "--build", folder.at("tree"), file]);
    this.#packages.set(version, { file, folder: folder.path });
    return this.#packages.get(version);
  }

  /** `announced` is the version that latest.json claims. */
  publish(version, { key = this.key, announced = version } = {}) {
    const { file, folder } = this.package(version);
    key.sign(file, version);
    const { address } = this;
    const list = latest(folder, {
      version: announced,
      notes: NOTES,
      address,
      publicKey: key.publicKey,
    });
    this.offered = { file, list };
  }

  /**
   * Installs `version` in a root folder beside `home`. There, `pkexec` runs the real dpkg on that
   * root, and on nothing of this computer's. It says no while the file `refuse` exists.
   */
  install(home, version) {
    const root = home.at("../root");
    const dpkg = `/usr/bin/dpkg --root='${root}' --log=/dev/null --force-not-root --force-bad-path`;
    const programs = {
      pkexec: `[ "$1" = dpkg ] && [ ! -e '${home.at("refuse")}' ] && shift && exec ${dpkg} "$@"`,
      // The updater's other ways to ask for a password.
      ...Object.fromEntries(["sudo", "zenity", "kdialog"].map((name) => [name, "exit 1"])),
    };
    home.write("../stand-ins/");
    for (const [name, script] of Object.entries(programs))
      fs.writeFileSync(home.at(`../stand-ins/${name}`), `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    home.env.PATH = `${home.at("../stand-ins")}:${home.env.PATH}`;
    home.write("../root/var/lib/dpkg/status", "");
    for (const folder of ["info", "updates"]) home.write(`../root/var/lib/dpkg/${folder}/`);
    execFileSync(home.at("../stand-ins/pkexec"), ["dpkg", "-i", this.package(version).file]);
    home.program = `${root}/usr/bin/memhtml`;
  }

  #answer({ url }, response) {
    this.requests.push(url);
    if (url === "/latest.json") return response.end(JSON.stringify(this.offered.list));
    const bytes = fs.readFileSync(this.offered.file);
    response.setHeader("content-length", bytes.length);
    if (this.download === "whole") return response.end(bytes);
    response.write(bytes.subarray(0, 1 << 20), () => this.download === "cut" && response.destroy());
  }
}
