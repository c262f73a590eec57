// Measures automatic recall through the real hook, beside plain BM25 and, with --node, the Node tool.
//
//   node tests/eval/evaluate.mjs [--part held-out|tuning] [--filler N] [--node] [--misses]
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { commitAll, memories as fillerMemories } from "../../scripts/bench-lib/corpus.mjs";
import { Home } from "../support/home.mjs";
import { offline, tool } from "../support/tools.mjs";

/** @typedef {(prompt: string) => string[]} Recaller the paths that a prompt is given */
/** @typedef {{ part?: string, filler?: number, node?: boolean }} Options */
/** @typedef {{ found: number, silent: number, injected: number, misses: string[] }} Score */

export const SETS = ["coding", "conversation"];

const lines = (/** @type {string} */ name) =>
  fs
    .readFileSync(new URL(`${name}.txt`, import.meta.url), "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"));

/**
 * @param {string} set
 * @returns {{ memories: { path: string, title: string, body: string }[], questions: { prompt: string, path: string }[] }}
 */
function load(set) {
  const memories = [];
  const questions = [];
  for (const line of lines(set)) {
    if (line.startsWith("? ")) {
      questions.push({ prompt: line.slice(2), path: `areas/inbox/m${memories.length - 1}.html` });
    } else {
      const [title, body] = line.split(" | ");
      memories.push({ path: `areas/inbox/m${memories.length}.html`, title, body });
    }
  }
  return { memories, questions };
}

/**
 * SQLite's own BM25 with the Porter stemmer, any word matching, and no floor.
 * @param {object[]} memories
 * @param {string[]} prompts
 * @returns {Recaller}
 */
function plainBm25(memories, prompts) {
  const script = fileURLToPath(new URL("bm25.py", import.meta.url));
  const found = JSON.parse(
    execFileSync("python3", [script], {
      input: JSON.stringify({ memories, prompts }),
      encoding: "utf8",
    }),
  );
  return (prompt) => found[prompts.indexOf(prompt)];
}

/**
 * @param {string} set
 * @param {Options} options
 * @returns {{ questions: number, unrelated: number, scores: Record<string, Score> }}
 */
export function evaluate(set, { part = "held-out", filler = 0, node = false }) {
  const { memories, questions } = load(`${part}/${set}`);
  const unrelated = lines(`${part}/unrelated`);
  const padding = fillerMemories(filler);
  const home = new Home();
  home.ok("init");
  if (filler) commitAll(home.store, padding);
  const batch = memories.map((memory) =>
    JSON.stringify({ op: "write", type: "semantic", ...memory }),
  );
  home.write("batch.jsonl", batch.join("\n"));
  if (home.ok("apply", "--file", "batch.jsonl").summary.written !== memories.length)
    throw new Error("a memory was not written");

  const hook = ["hook", "user-prompt-submit", "--host", "claude", "--repo", home.store];
  const paths = (/** @type {string} */ text) =>
    [...text.matchAll(/\[([^[\]]+\.html)\]/g)].map((match) => match[1]);
  const padded = padding.map(({ path, title, claim, body }) => ({
    path,
    title,
    body: `${claim} ${body}`,
  }));
  /** @type {Record<string, Recaller>} */
  const recallers = {
    memhtml: (prompt) => paths(home.run(hook, { input: JSON.stringify({ prompt }) }).stdout),
    "plain BM25": plainBm25(
      [...memories, ...padded],
      [...questions.map(({ prompt }) => prompt), ...unrelated],
    ),
  };
  if (node) {
    const { program, path } = tool("node-tool");
    const run = (/** @type {string[]} */ args, input = "") =>
      home.spawn(offline, [home.path, program, ...args], { input, env: { PATH: path } }).stdout;
    run(["index", "update", "--no-embed"]);
    recallers["Node tool"] = (prompt) => paths(run(hook, JSON.stringify({ prompt })));
  }

  const score = (/** @type {Recaller} */ recall) => {
    const given = questions.map(({ prompt }) => recall(prompt));
    const missed = questions.filter(({ path }, at) => !given[at].includes(path));
    const noisy = unrelated.filter((prompt) => recall(prompt).length > 0);
    return {
      found: questions.length - missed.length,
      silent: unrelated.length - noisy.length,
      injected: given.flat().length / questions.length,
      misses: [
        ...missed.map(({ prompt }) => `missed: ${prompt}`),
        ...noisy.map((prompt) => `spoke: ${prompt}`),
      ],
    };
  };
  const scores = Object.fromEntries(
    Object.entries(recallers).map(([name, recall]) => [name, score(recall)]),
  );
  return { questions: questions.length, unrelated: unrelated.length, scores };
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { values } = parseArgs({
    options: {
      part: { type: "string" },
      filler: { type: "string", default: "0" },
      node: { type: "boolean" },
      misses: { type: "boolean" },
    },
  });
  console.log(
    "| Set | Recall by | Right memory given | Memories per prompt | Silent when unrelated |\n| --- | --- | ---: | ---: | ---: |",
  );
  for (const set of SETS) {
    const { questions, unrelated, scores } = evaluate(set, {
      ...values,
      filler: Number(values.filler),
    });
    for (const [name, { found, silent, injected }] of Object.entries(scores)) {
      console.log(
        `| ${set} | ${name} | ${found} of ${questions} | ${injected.toFixed(1)} | ${silent} of ${unrelated} |`,
      );
    }
    if (values.misses) console.error(scores.memhtml.misses.join("\n"));
  }
}
