// Measures automatic recall through the real hook, beside plain BM25 and, with --node, the Node tool.
//
//   node tests/eval/evaluate.mjs [--part held-out|sealed|tuning | --locomo DIR] [--set NAME]
//                                [--model english|multilingual] [--cues all|half]
//                                [--neighbours | --filler N | --only N] [--node] [--misses]
//                                [--absent | --elsewhere]
//
// --neighbours adds 950 realistic memories, --filler adds random words, and --only keeps the first N.
// --absent keeps every second memory, and takes the prompts for the others as the unrelated ones.
// --elsewhere takes particular tasks on other topics as the unrelated ones.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { memories as fillerMemories } from "../../scripts/bench-lib/corpus.mjs";
import { offline, tool } from "../support/tools.mjs";
import { neighbours as realistic } from "./neighbours.mjs";
import { elsewhere, halved, locomo, setsIn, slice } from "./sets.mjs";
import { homeWith, useModel } from "./stores.mjs";

/** @typedef {(prompt: string) => string[]} Recaller the paths that a prompt is given */
/** @typedef {{ filler?: number, neighbours?: boolean, model?: import("./stores.mjs").Model, cues?: import("./stores.mjs").Cued, node?: boolean }} Options */
/** @typedef {{ questions: number, found: number, wrong: number, unrelated: number, silent: number, misses: string[] }} Score */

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
 * @param {import("./sets.mjs").Set} set
 * @param {Options} options
 * @returns {Record<string, Score>} by who recalls
 */
export function evaluate(set, { filler = 0, neighbours, model, cues, node } = {}) {
  const { memories, questions, unrelated } = set;
  const padding = [...fillerMemories(filler), ...(neighbours ? realistic(set.name) : [])];
  const home = homeWith(memories, { padding, cued: cues });
  if (model) useModel(home, model);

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
    memhtml: (prompts) => {
      const [prompt, before] = prompts.split(" >> ").reverse();
      const session_id = before && randomUUID();
      const input = (/** @type {string} */ prompt) => JSON.stringify({ prompt, session_id });
      // With one line only, the prompt before does not already bring what its follow-up asks for.
      if (before) home.run([...hook, "--limit", "1"], { input: input(before) });
      return paths(home.run(hook, { input: input(prompt) }).stdout);
    },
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
    const missed = questions.filter(({ paths }, at) => !paths.some((it) => given[at].includes(it)));
    const noisy = unrelated.filter((prompt) => recall(prompt).length > 0);
    return {
      questions: questions.length,
      found: questions.length - missed.length,
      wrong: questions.flatMap(({ paths }, at) => given[at].filter((it) => !paths.includes(it)))
        .length,
      unrelated: unrelated.length,
      silent: unrelated.length - noisy.length,
      misses: [
        ...missed.map(({ prompt }) => `missed: ${prompt}`),
        ...noisy.map((prompt) => `spoke: ${prompt}`),
      ],
    };
  };
  return Object.fromEntries(Object.entries(recallers).map(([name, it]) => [name, score(it)]));
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { values } = parseArgs({
    options: {
      part: { type: "string", default: "held-out" },
      locomo: { type: "string" },
      filler: { type: "string", default: "0" },
      set: { type: "string" },
      neighbours: { type: "boolean" },
      cues: { type: "string" },
      only: { type: "string", default: "Infinity" },
      model: { type: "string" },
      node: { type: "boolean" },
      absent: { type: "boolean" },
      elsewhere: { type: "boolean" },
      misses: { type: "boolean" },
    },
  });
  const options = /** @type {Options} */ ({ ...values, filler: Number(values.filler) });
  const all = values.locomo ? locomo(values.locomo) : setsIn(values.part);
  const sets = all.filter(({ name }) => name.includes(values.set ?? ""));
  console.log(
    "| Set | Recall by | Right memory given | Wrong lines per prompt | Silent when unrelated |",
  );
  console.log("| --- | --- | ---: | ---: | ---: |");
  for (const name of new Set(sets.map((set) => set.name))) {
    const runs = sets
      .filter((set) => set.name === name)
      .map((set) => (values.absent ? halved(set) : set))
      .map((set) => (values.elsewhere ? { ...set, unrelated: elsewhere("held-out") } : set))
      .map((set) => evaluate(slice(set, 0, Number(values.only)), options));
    for (const who of Object.keys(runs[0])) {
      const sum = (/** @type {Exclude<keyof Score, "misses">} */ key) =>
        runs.reduce((total, run) => total + run[who][key], 0);
      const share = (/** @type {number} */ part, /** @type {number} */ whole) =>
        `${part} of ${whole} (${((100 * part) / whole).toFixed(1)}%)`;
      const cells = [
        share(sum("found"), sum("questions")),
        (sum("wrong") / sum("questions")).toFixed(2),
        share(sum("silent"), sum("unrelated")),
      ];
      console.log(`| ${name} | ${who} | ${cells.join(" | ")} |`);
    }
    if (values.misses) console.error(runs.flatMap((run) => run.memhtml.misses).join("\n"));
  }
}
