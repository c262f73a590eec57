// The benchmark. Each round runs every program on the same memories and input, one after the other,
// so that the ratios hold on a busy machine too. Run it through scripts/bench.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import { modelSource } from "../../tests/support/model.mjs";
import { tool } from "../../tests/support/tools.mjs";
import { commitAll, memories, random, words } from "./corpus.mjs";
import { peakMemory, settle, untilExit, untilFirstLine } from "./measure.mjs";
import { record, report } from "./report.mjs";
import { borrowVectors } from "./vectors.mjs";

/** @typedef {import("./measure.mjs").Program} Program */

const { values: options } = parseArgs({
  options: {
    sizes: { type: "string", default: "1000,10000,100000" },
    rounds: { type: "string", default: "10" },
    // The Node tool takes far longer than everything else to index the largest store.
    "node-up-to": { type: "string", default: "10000" },
    beside: { type: "string" },
  },
});
const SIZES = options.sizes.split(",").map(Number);
/** The model runs on so many memories. Larger stores borrow their vectors. */
const REAL_VECTORS = 1000;
const PROMPTS_PER_ROUND = 10;
const STARTS_PER_ROUND = 3;
// The Node tool fails with ERR_STORAGE when asked to index 100,000 files at once.
const SLICE = 25_000;
const INITIALIZE = JSON.stringify({
  jsonrpc: "2.0",
  id: 1,
  method: "initialize",
  params: {
    protocolVersion: "2025-06-18",
    capabilities: {},
    clientInfo: { name: "bench", version: "1" },
  },
});

/**
 * Each build runs from a new copy. How the system happens to have cached a program's file changes
 * a hook's time by a fifth, which is more than two builds differ by.
 * @type {(program: string, name: string) => Program}
 */
function copied(program, name) {
  const copy = path.join(os.homedir(), name, "memhtml");
  fs.rmSync(path.dirname(copy), { recursive: true, force: true });
  fs.mkdirSync(path.dirname(copy));
  fs.writeFileSync(copy, fs.readFileSync(program), { mode: 0o755 });
  return { program: copy, env: process.env };
}

const peer = tool("node-tool");
const ours = copied(String(process.env.MEMHTML_BIN), "ours");
const withModel = { ...ours, env: { ...process.env, HOME: path.join(os.homedir(), "with-model") } };
const node = { program: peer.program, env: { ...process.env, PATH: peer.path } };
const beside = options.beside ? copied(options.beside, "beside") : undefined;
const nothing = { program: "/bin/true", env: process.env };

const hasNode = (/** @type {number} */ size) => size <= Number(options["node-up-to"]);
const hook = (/** @type {string} */ event, /** @type {string} */ store) => [
  "hook",
  event,
  "--host",
  "claude",
  "--repo",
  store,
];

/** Another build's index may be in another format, so it has stores of its own. */
const storeOf = (/** @type {number} */ size, /** @type {Program} */ who = ours) =>
  path.join(os.homedir(), `${who === beside ? "beside" : "store"}-${size}`);

/**
 * Makes a store of that many memories, indexed by each program that reads it.
 * @param {number} size
 * @param {Program} who
 */
function prepare(size, who) {
  const store = storeOf(size, who);
  const indexByNode = () =>
    hasNode(size) && untilExit(node, ["index", "update", "--no-embed", "--repo", store]);
  console.error(`Preparing ${store}`);
  if (!fs.existsSync(`${store}.ready`)) {
    fs.rmSync(store, { recursive: true, force: true });
    untilExit(who, ["init", "--repo", store]);
    const settings = { "user.name": "bench", "user.email": "bench@localhost", "gc.auto": "0" };
    for (const setting of Object.entries(settings))
      execFileSync("git", ["-C", store, "config", ...setting]);
    const all = memories(size);
    for (let from = 0; from < size; from += SLICE) {
      commitAll(store, all.slice(from, from + SLICE));
      indexByNode();
    }
    fs.writeFileSync(`${store}.ready`, "");
  }
  // The Node tool makes this file, and a hook reads it. Every store has it, or none does.
  fs.rmSync(path.join(store, ".memhtml/state.db"), { force: true });
  const { ms } = untilExit(who, ["index", "rebuild", "--repo", store]);
  record("rebuild", size, who === ours ? "ours" : "beside", ms);
  settle();
  indexByNode();
}

/**
 * @param {string} store
 * @returns {{ ms: number, made: number }} for the vectors that were missing
 */
function fillVectors(store) {
  const { ms, output } = untilExit(withModel, ["index", "update", "--embed", "--repo", store]);
  return { ms, made: JSON.parse(output).data.embeddingsWritten };
}

function prepareVectors() {
  fs.mkdirSync(withModel.env.HOME, { recursive: true });
  untilExit(withModel, ["model", "remove"]);
  untilExit(withModel, ["model", "install", "--from", modelSource()]);
  if (!SIZES.includes(REAL_VECTORS)) prepare(REAL_VECTORS, ours);
  const lender = storeOf(REAL_VECTORS);
  fs.rmSync(path.join(lender, ".memhtml/native/vectors-1"), { recursive: true, force: true });
  record("fill", REAL_VECTORS, "model", fillVectors(lender).ms);
  for (const size of SIZES.filter((it) => it !== REAL_VECTORS)) {
    borrowVectors(lender, REAL_VECTORS, storeOf(size), memories(size));
    if (fillVectors(storeOf(size)).made > REAL_VECTORS)
      throw new Error("borrowed vectors were refused");
  }
}

const unique = () => crypto.randomUUID();
const payload = (/** @type {object} */ fields) =>
  JSON.stringify({ session_id: unique(), cwd: "/src/project7", ...fields });
// A borrowed vector says nothing of its memory, so only those with real ones are asked for.
const known = memories(Math.min(REAL_VECTORS, ...SIZES));
const [next, order] = [random(3), random(4)];

/** Seven words of a stored claim among twelve others: a prompt that must find something. */
function question() {
  const { claim, path: expected } = known[Math.floor(next() * known.length)];
  const prompt = `${words(next, 6)} ${claim.split(" ").slice(2, 9).join(" ")} ${words(next, 6)}?`;
  // A project's memories are given only there.
  return { expected, prompt, cwd: `/src/${/project\d+/.exec(expected)?.[0] ?? "project7"}` };
}

const PASTE = Array.from({ length: 140_000 }, (_, at) => (36 ** 6 + at * 7919).toString(36)).join(
  " ",
);

/**
 * @param {number} size
 * @param {[string, Program][]} programs
 */
function timePrompts(size, programs) {
  const asked = Array.from({ length: PROMPTS_PER_ROUND }, question);
  const argsOf = (/** @type {Program} */ who) => hook("user-prompt-submit", storeOf(size, who));
  for (const [turn, { expected, ...fields }] of asked.entries()) {
    // A program finds the caches as the one before it left them, so the order is shuffled.
    const places = new Map(programs.map((program) => [program, order()]));
    const shuffled = programs.toSorted((a, b) => Number(places.get(a)) - Number(places.get(b)));
    for (const [name, who] of shuffled) {
      if (who === node && turn > 0) continue;
      const { ms, output } = untilExit(who, argsOf(who), payload(fields));
      record("prompt", size, name, ms);
      record("found", size, name, Number(output.includes(expected)));
      record("true", size, "ours", untilExit(nothing, []).ms);
    }
  }
  for (const [name, who] of programs) {
    const args = argsOf(who);
    record("memory", size, name, peakMemory(who, args, payload({ prompt: asked[0].prompt })));
    if (who !== node)
      record("paste", size, name, untilExit(who, args, payload({ prompt: PASTE })).ms);
    settle();
  }
}

/**
 * @param {number} size
 * @param {string} name
 * @param {Program} who
 */
function timeTheRest(size, name, who) {
  const store = storeOf(size, who);
  for (let turn = 0; turn < (who === node ? 1 : STARTS_PER_ROUND); turn++) {
    record("start", size, name, untilExit(who, hook("session-start", store), payload({})).ms);
    settle();
  }

  const program = who === node ? `${node.program}-mcp` : who.program;
  const server = { program, env: { ...who.env, MEMHTML_ROOT: store } };
  const started = untilFirstLine(server, who === node ? [] : ["serve", "mcp"], INITIALIZE);
  if (!started.output.includes('"result"'))
    throw new Error(`${name} did not initialize: ${started.output}`);
  record("initialize", size, name, started.ms);
  settle();

  const draft = [
    "--type",
    "semantic",
    "--title",
    unique(),
    "--claim",
    `${words(next, 15)} ${unique()}`,
  ];
  record("write", size, name, untilExit(who, ["write", "--repo", store, ...draft]).ms);
  settle();
}

for (const who of beside ? [ours, beside] : [ours]) for (const size of SIZES) prepare(size, who);
prepareVectors();
for (let done = 0; done < Number(options.rounds); done++) {
  console.error(`Round ${done + 1}`);
  for (const size of SIZES) {
    const programs = Object.entries({
      ours,
      ...(beside && { beside }),
      ...(hasNode(size) && { node }),
    });
    timePrompts(size, [...programs, ["model", withModel]]);
    for (const [name, who] of programs) timeTheRest(size, name, who);
    fillVectors(storeOf(size));
  }
}
report(SIZES);
