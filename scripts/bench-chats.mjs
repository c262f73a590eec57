#!/usr/bin/env node
// usage: scripts/bench-chats.mjs [MEGABYTES]
//
// Reads 1,000 MB of made-up Claude Code transcripts into history with the release binary (or
// $MEMHTML_BIN), and gives the time and peak memory of that, of a second run, and of a run that is
// interrupted. Then it times an ordinary prompt with history on and off, by turns.
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { fileURLToPath } from "node:url";

import { quantile } from "./bench-lib/measure.mjs";

const RELEASE = fileURLToPath(new URL("../target/release/memhtml", import.meta.url));
const WORDS = "queue cache invoice garden ledger backup router recipe permit boiler".split(" ");
const TURN_BYTES = 50_000;

const program = process.env.MEMHTML_BIN ?? RELEASE;
const megabytes = Number(process.argv[2] ?? 1000);
const home = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "memhtml-bench-")));
process.on("exit", () => fs.rmSync(home, { recursive: true, force: true, maxRetries: 10 }));
const env = { HOME: home };
const folder = path.join(home, ".claude/projects/p");

/**
 * Most of a real transcript is the output of tools, and so is most of this.
 * @param {string} name
 * @param {number} turns
 */
function addTurns(name, turns) {
  for (let at = 0; at < turns; at++) {
    const words = (/** @type {number} */ count) =>
      Array.from({ length: count }, (_, n) => WORDS[(at + n * n) % WORDS.length] + (n % 97)).join(
        " ",
      );
    const said = (/** @type {string} */ type, /** @type {unknown} */ content) =>
      `${JSON.stringify({ type, cwd: home, uuid: crypto.randomUUID(), timestamp: new Date(), message: { content } })}\n`;
    const output = said("user", [
      { type: "tool_result", content: "a line\n".repeat(TURN_BYTES / 80) },
    ]);
    const turn =
      said("user", `${name} ${words(30)}`) + output.repeat(10) + said("assistant", words(200));
    fs.appendFileSync(path.join(folder, `${name}.jsonl`), turn);
  }
}

/**
 * @param {string} label
 * @param {number} [interruptAfter] milliseconds
 */
async function index(label, interruptAfter) {
  const start = performance.now();
  const child = spawn(program, ["trace", "index"], { env });
  let [said, peak] = ["", 0];
  child.stdout.on("data", (text) => (said += text));
  const look = setInterval(() => {
    const status = `/proc/${child.pid}/status`;
    const found = fs.existsSync(status) && /VmHWM:\s*(\d+)/.exec(fs.readFileSync(status, "utf8"));
    peak = found ? Number(found[1]) : peak;
    if (interruptAfter && performance.now() - start > interruptAfter) child.kill("SIGINT");
  }, 2);
  await once(child, "close");
  clearInterval(look);
  const read = said ? (JSON.parse(said).data.bytesRead / 1e6).toFixed(1) : "";
  const seconds = ((performance.now() - start) / 1000).toFixed(2);
  console.log(`| ${label} | ${read} | ${seconds} | ${Math.round(peak / 1000)} |`);
}

/** @param {string} state */
function timePrompt(state) {
  execFileSync(program, ["settings", "--history", state], { env, stdio: "ignore" });
  const input = JSON.stringify({ cwd: home, prompt: "why is the invoice queue slow today?" });
  const start = performance.now();
  execFileSync(program, ["hook", "user-prompt-submit", "--host", "codex"], { env, input });
  return performance.now() - start;
}

fs.mkdirSync(folder, { recursive: true });
const turns = Math.ceil((megabytes * 1e6) / TURN_BYTES);
addTurns("large", Math.ceil(turns / 2));
for (let chat = 0; chat < turns / 2 / 20; chat++) addTurns(`chat${chat}`, 20);
execFileSync(program, ["init"], { env });
execFileSync(program, ["settings", "--history", "on"], { env, stdio: "ignore" });

console.log("| Run | MB read | Seconds | Peak MB |\n| --- | --- | --- | --- |");
await index("Interrupted", 300);
await index("The rest");
addTurns("large", 1);
await index("After one more turn");
const rounds = Array.from({ length: 100 }, () => ["on", "off"].map(timePrompt));
const [on, off] = [0, 1].map((at) =>
  quantile(
    rounds.map((round) => round[at]),
    0.5,
  ),
);
console.log(`\nAn ordinary prompt, history on over off: ${(on / off).toFixed(2)}`);
