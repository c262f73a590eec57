// Fits the floor on tests/eval/tuning, and writes the store's rank/weights.rs.
//
//   MEMHTML_BIN=... node tests/eval/fit.mjs [--cache FILE]
//
// The signals come from the built program, which takes minutes. --cache keeps them for the next run.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { parseArgs } from "node:util";

import { fit, report } from "./floor.mjs";
import { examples, tuningTrials } from "./signals.mjs";

const WEIGHTS = new URL("../../src-tauri/crates/store/src/rank/weights.rs", import.meta.url);
const COMMON = "commonplace surprise share length";
const CUED = {
  features: `blend closest ${COMMON}`,
  silence: [0.94, 0.925],
  company: -1.3,
  rivalry: 0.35,
};

/**
 * `company` and `rivalry` are chosen by hand from the printed figures: lower ones find more, and add
 * more wrong lines. Words come first, since they also judge what a model does not read.
 * @type {import("./floor.mjs").Spec[]}
 */
const SPECS = [
  {
    signal: "words",
    shared: "size name phrase ours",
    uncued: {
      features: "share surprise rare leads heading",
      silence: [0.95, 0.87],
      company: -4.4,
      rivalry: 0.5,
    },
    cued: { features: "share surprise rare", silence: [0.945, 0.93], company: -2, rivalry: 0.4 },
  },
  {
    signal: "english",
    shared: "size subject personal",
    uncued: {
      features: `closeness ${COMMON}`,
      silence: [0.935, 0.915],
      company: -0.8,
      rivalry: 0.33,
    },
    cued: CUED,
  },
  {
    signal: "multilingual",
    shared: "size subject personal",
    uncued: {
      features: `closeness ${COMMON}`,
      silence: [0.95, 0.93],
      company: -0.8,
      rivalry: 0.33,
    },
    cued: CUED,
  },
];

const { values } = parseArgs({ options: { cache: { type: "string" } } });
const isCached = values.cache && fs.existsSync(values.cache);
/** @type {import("./signals.mjs").Example[]} */
const all = isCached
  ? JSON.parse(fs.readFileSync(String(values.cache), "utf8"))
  : tuningTrials().flatMap(examples);
if (values.cache && !isCached) fs.writeFileSync(values.cache, JSON.stringify(all));

/** @param {import("./floor.mjs").Rule} rule */
function inRust({ evidence, company, rivalry }) {
  const fields = Object.entries(evidence).map(([name, it]) => `${name}: ${it.toFixed(3)},`);
  const weights = `Evidence { ${fields.join(" ")} ..Evidence::NONE }`;
  return `Rule { evidence: ${weights}, company: ${company.toFixed(2)}, rivalry: ${rivalry} }`;
}

/** @type {import("./floor.mjs").Floors} */
const floors = {};
const constants = SPECS.map((spec) => {
  const own = all.filter(({ signal }) => signal === spec.signal);
  const { uncued, cued } = (floors[spec.signal] = fit(own, spec));
  console.log([`\n${spec.signal}`, ...report(own, floors)].join("\n  "));
  const rules = `uncued: ${inRust(uncued)}, cued: ${inRust(cued)}`;
  return `pub const ${spec.signal.toUpperCase()}: Rules = Rules { ${rules} };`;
});
const head = [
  "//! Written by `tests/eval/fit.mjs`. Do not edit.",
  "use super::evidence::Evidence;\nuse super::floor::{Rule, Rules};",
];
fs.writeFileSync(WEIGHTS, [...head, ...constants].join("\n\n"));
execFileSync("rustfmt", ["--edition", "2024", fileURLToPath(WEIGHTS)]);
