// The real language models, which `scripts/test-tools model` fetches.
import fs from "node:fs";
import http from "node:http";

import { tool } from "./tools.mjs";

/** A copy of the hub's repository. */
export const modelSource = (kind = "english") =>
  tool(kind === "english" ? "model" : "multilingual-model").folder;

/** Where the hub has each, at its pinned commit. */
const ADDRESSES = {
  english: "/Xenova/all-MiniLM-L6-v2/resolve/751bff37182d3f1213fa05d7196b954e230abad9",
  multilingual:
    "/ibm-granite/granite-embedding-107m-multilingual/resolve/d6cffd338414d6a1c1f5decfad5fec62eebc90d5",
};

/**
 * @template {import("./home.mjs").Home} T
 * @param {T} home
 * @returns {T} with no vectors yet: the install is shown no store, so nothing goes on in the background
 */
export function installModel(home, kind = "english") {
  home.ok("model", "install", `--${kind}`, "--from", modelSource(kind), "--repo", "no-store");
  return home;
}

/**
 * A mirror of the hub on loopback, for the length of one test.
 * @param {import("node:test").TestContext} t
 * @returns {Promise<{ env: Record<string, string>, send: (bytes: Buffer, response: http.ServerResponse) => void, asked: string[] }>}
 *   a test may replace `send`, which is used for the large file
 */
export async function mirror(t) {
  const server = http.createServer((request, response) => {
    const url = String(request.url);
    hub.asked.push(url);
    const [kind, address] = Object.entries(ADDRESSES).find(([, it]) => url.startsWith(it)) ?? [];
    if (!address) return void response.writeHead(404).end();
    const bytes = fs.readFileSync(url.replace(address, modelSource(kind)));
    response.setHeader("content-length", bytes.length);
    if (url.endsWith(".onnx")) hub.send(bytes, response);
    else response.end(bytes);
  });
  await new Promise((resolve) => server.listen(0, "127.0.0.1", () => resolve(null)));
  t.after(() => server.close().closeAllConnections());
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  /** @type {Awaited<ReturnType<typeof mirror>>} */
  const hub = {
    env: { HF_ENDPOINT: `http://127.0.0.1:${port}`, HF_HUB_OFFLINE: "0" },
    send: (bytes, response) => void response.end(bytes),
    asked: [],
  };
  return hub;
}
