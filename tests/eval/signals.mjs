// What the floor would know of each prompt's candidates, from the built program.
import { memories as filler } from "../../scripts/bench-lib/corpus.mjs";
import { neighbours } from "./neighbours.mjs";
import { elsewhere, setsIn, slice } from "./sets.mjs";
import { homeWith, useModel } from "./stores.mjs";

/** @typedef {"words" | import("./stores.mjs").Model} Signal */
/** @typedef {{ signal: Signal, isCued: boolean, sharesAWord: boolean, evidence: Record<string, number> }} Case */
/** @typedef {{ isRight: boolean, cases: Case[] }} Candidate */
/** @typedef {"related" | "unrelated" | "elsewhere" | "apart" | "absent"} Kind */
/** @typedef {{ signal: Signal, group: string, cued: string, kind: Kind, candidates: Candidate[] }} Example */
/**
 * @typedef {object} Trial
 * @property {string} group
 * @property {import("./sets.mjs").Set} set
 * @property {import("./stores.mjs").Cued} cued
 * @property {Signal[]} signals
 * @property {import("../../scripts/bench-lib/corpus.mjs").Memory[]} [padding]
 * @property {Partial<Record<Kind, string[]>>} [others] prompts that should get nothing
 */

/** The sets that have nothing to do with programming. */
const LIVES = /conversation|family|teacher|owner/;
/** @type {Signal[]} */
const ALL = ["words", "english", "multilingual"];

/** @returns {Trial[]} each tuning set whole, in small parts and among neighbours, with cues and without */
export function tuningTrials() {
  const sets = setsIn("tuning");
  const coding = sets.filter(({ name }) => name === "everyday-developer" || name === "coding");
  const chores = coding.flatMap((set) => set.questions.map(({ prompt }) => prompt));
  return sets.flatMap((set, number) => {
    const [kind] = set.name.split("-");
    const signals = kind === "abroad" ? ALL.slice(2) : ALL;
    const hasCues = set.memories.some((it) => it.cues);
    const others = { elsewhere: elsewhere("tuning").filter((_, at) => at % 2 === number % 2) };
    const few = [slice(set, 0, 5), slice(set, 5, 20)].map((part, turn) => {
      const unrelated = set.unrelated.filter((_, at) => at % 3 === turn);
      // A question about someone in a conversation is never far from the rest of it.
      const absent = set.questions
        .filter((it, at) => at % 6 === turn && !part.questions.includes(it))
        .flatMap(({ prompt }) => (kind === "conversation" ? [] : [prompt]));
      // On the first day a few facts of a life meet a programmer's short orders.
      const apart = chores.filter(
        (_, at) => LIVES.test(set.name) && at % 12 === (number + 6 * turn) % 12,
      );
      return { group: `${kind}, few`, set: { ...part, unrelated }, others: { absent, apart } };
    });
    const many = { group: `${kind}, 1,000`, set, others, padding: neighbours(set.name) };
    const whole = { group: kind, set, others };
    /** @type {(cued: Trial["cued"], stores: Omit<Trial, "cued" | "signals">[]) => Trial[]} */
    const trials = (cued, stores) => stores.map((store) => ({ ...store, cued, signals }));
    const noise = { ...whole, group: `${kind}, 3,000 random`, padding: filler(3000) };
    return [
      ...trials("none", [...few, whole, many]),
      ...trials("all", hasCues ? [...few, whole, many] : []),
      ...trials("half", hasCues && number % 2 === 0 ? [many] : []),
      ...trials("none", kind === "coding" ? [noise] : []).map((it) => {
        return { ...it, signals: ALL.slice(0, 1) };
      }),
    ];
  });
}

/**
 * @param {Trial} trial
 * @returns {Example[]} one for each prompt and signal, with its candidates best first
 */
export function examples({ group, set, cued, signals, padding, others = {} }) {
  console.error(`${set.name}: ${group}, cues for ${cued}`);
  const asked = [
    ...set.questions.map((question) => ({ ...question, kind: "related" })),
    ...Object.entries({ unrelated: set.unrelated, ...others }).flatMap(([kind, prompts]) =>
      prompts.map((prompt) => ({ prompt, kind, paths: /** @type {string[]} */ ([]) })),
    ),
  ];
  const input = JSON.stringify(asked.map(({ prompt }) => prompt));
  const home = homeWith(set.memories, { padding, cued });
  return signals.flatMap((signal) => {
    if (signal !== "words") useModel(home, signal);
    /** @type {{ path: string, cases: Case[] }[][]} */
    const weighed = home.run(["model", "evidence"], { input, timeout: 1_200_000 }).json.data;
    return asked.map(({ kind, paths }, at) => {
      const candidates = weighed[at].map(({ path, cases }) => {
        return { isRight: paths.includes(path), cases };
      });
      return { signal, group, cued, kind: /** @type {Kind} */ (kind), candidates };
    });
  });
}
