#!/usr/bin/env node
// Times the prompt hook and the making of vectors with each model, beside another build's English one.
//
//   MEMHTML_BIN=target/release/memhtml node scripts/bench-meaning.mjs [--beside BINARY] [--size 10000]
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";

import { BINARY, Home } from "../tests/support/home.mjs";
import { modelSource } from "../tests/support/model.mjs";
import { setsIn } from "../tests/eval/sets.mjs";
import { commitAll, memories } from "./bench-lib/corpus.mjs";
import { peakMemory, quantile, untilExit } from "./bench-lib/measure.mjs";
import { borrowVectors } from "./bench-lib/vectors.mjs";

const { values } = parseArgs({
  options: { beside: { type: "string" }, size: { type: "string", default: "10000" } },
});
/** The model runs on so many memories. The larger store borrows their vectors. */
const REAL = Math.min(1000, Number(values.size));
const all = memories(Number(values.size));
const prompts = setsIn("held-out")
  .filter(({ name }) => ["everyday", "coding"].includes(name))
  .flatMap(({ questions }) => questions.map(({ prompt }) => prompt));

/**
 * @param {string} name
 * @param {string} program
 * @param {"english" | "multilingual"} kind
 */
function prepare(name, program, kind) {
  const home = new Home();
  const who = { program: path.resolve(program), env: home.env };
  const [lender, store] = [all.slice(0, REAL), all].map((held, at) => {
    const root = home.at(`store${at}`);
    untilExit(who, ["init", "--repo", root]);
    commitAll(root, held);
    untilExit(who, ["index", "update", "--repo", root]);
    return root;
  });
  const flags = kind === "english" ? [] : ["--multilingual"];
  untilExit(who, ["model", "install", ...flags, "--from", modelSource(kind)]);
  const fill = untilExit(who, ["index", "update", "--embed", "--repo", lender]).ms;
  const native = fs.readdirSync(path.join(lender, ".memhtml/native"));
  const folder = native.find((it) => /^vectors-.*\d$/.test(it));
  borrowVectors(lender, REAL, store, all, folder);
  untilExit(who, ["index", "update", "--embed", "--repo", store]);
  const hook = ["hook", "user-prompt-submit", "--host", "claude", "--repo", store];
  return { name, who, hook, fill, times: /** @type {number[]} */ ([]) };
}

const builds = [
  ...(values.beside ? [prepare("The other build", values.beside, "english")] : []),
  prepare("English", BINARY, "english"),
  prepare("Multilingual", BINARY, "multilingual"),
];
const input = (/** @type {string} */ prompt) =>
  JSON.stringify({ prompt, session_id: crypto.randomUUID() });
for (const prompt of prompts)
  for (const { who, hook, times } of builds) times.push(untilExit(who, hook, input(prompt)).ms);

console.log(`| Model | Prompt hook, ms | Ratio | Peak MB | Vectors for ${REAL}, s | Ratio |`);
console.log("| --- | ---: | ---: | ---: | ---: | ---: |");
for (const { name, who, hook, fill, times } of builds) {
  const time = quantile(times, 0.5);
  const cells = [
    time.toFixed(1),
    (time / quantile(builds[0].times, 0.5)).toFixed(2),
    peakMemory(who, hook, input(prompts[0])).toFixed(0),
    (fill / 1000).toFixed(1),
    (fill / builds[0].fill).toFixed(2),
  ];
  console.log(`| ${name} | ${cells.join(" | ")} |`);
}
