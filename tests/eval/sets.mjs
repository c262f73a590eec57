// The sets that recall is fitted and measured on.
import fs from "node:fs";
import path from "node:path";

/** @typedef {{ path: string, title: string, body: string, cues?: string[] }} Memory */
/** @typedef {{ prompt: string, paths: string[] }} Question any of `paths` answers it */
/** @typedef {{ name: string, memories: Memory[], questions: Question[], unrelated: string[] }} Set */

const pathOf = (/** @type {number} */ number) => `areas/inbox/m${number}.html`;

export const lines = (/** @type {string} */ name) =>
  fs
    .readFileSync(new URL(name, import.meta.url), "utf8")
    .split("\n")
    .filter((line) => line && !line.startsWith("#"));

/**
 * @param {string} part a folder beside this file
 * @returns {string[]} prompts that are no small talk, and yet on a topic that no set touches
 */
export const elsewhere = (part) => lines(`${part}/elsewhere.txt`);

/**
 * A set that has no "!" lines of its own takes the folder's unrelated.txt.
 * @param {string} part a folder beside this file
 * @returns {Set[]}
 */
export function setsIn(part) {
  const files = fs.readdirSync(new URL(part, import.meta.url)).sort();
  return files
    .filter((file) => !["unrelated.txt", "elsewhere.txt"].includes(file))
    .map((file) => {
      /** @type {Set} */
      const set = { name: path.parse(file).name, memories: [], questions: [], unrelated: [] };
      for (const line of lines(`${part}/${file}`)) {
        const count = set.memories.length;
        const prompt = line.slice(2).replaceAll("\\n", "\n");
        const [title, body, cues] = line.split(" | ");
        if (line.startsWith("? ")) set.questions.push({ prompt, paths: [pathOf(count - 1)] });
        else if (line.startsWith("! ")) set.unrelated.push(prompt);
        else set.memories.push({ path: pathOf(count), title, body, cues: cues?.split("; ") });
      }
      if (set.unrelated.length === 0) set.unrelated = lines(`${part}/unrelated.txt`);
      return set;
    });
}

/**
 * Two sets for each LoCoMo conversation: a memory for each turn, and one for each extracted fact.
 * A question whose evidence no memory holds is left out.
 * @param {string} folder of JSON files with `turns`, `facts` and `questions`
 * @returns {Set[]}
 */
export function locomo(folder) {
  /** @typedef {{ text: string, turns: string[] }} Cited */
  const files = fs.readdirSync(folder).filter((file) => file.endsWith(".json"));
  const unrelated = [
    ...new Set(
      setsIn("held-out").flatMap((set) =>
        ["languages", "abroad", "follow-ups"].includes(set.name) ? [] : set.unrelated,
      ),
    ),
  ];
  return files.flatMap((file) => {
    /** @type {{ turns: { id: string, speaker: string, text: string }[], facts: Cited[], questions: Cited[] }} */
    const { turns, facts, questions } = JSON.parse(
      fs.readFileSync(path.join(folder, file), "utf8"),
    );
    const said = turns.map(({ id, speaker, text }) => ({
      text: `${speaker}: ${text}`,
      turns: [id],
    }));
    return Object.entries({ turns: said, facts }).map(([kind, all]) => {
      // A store holds no text twice.
      const kept = all.filter(({ text }, at) => all.findIndex((it) => it.text === text) === at);
      const holding = (/** @type {string[]} */ evidence) =>
        kept.flatMap((it, at) =>
          evidence.some((id) => it.turns.includes(id)) ? [pathOf(at)] : [],
        );
      return {
        name: `LoCoMo ${kind}`,
        memories: kept.map(({ text }, at) => ({
          path: pathOf(at),
          title: text.split(/\s+/).slice(0, 8).join(" "),
          body: text,
        })),
        questions: questions
          .map(({ text, turns }) => ({ prompt: text, paths: holding(turns) }))
          .filter(({ paths }) => paths.length > 0),
        unrelated,
      };
    });
  });
}

/**
 * @param {Set} set
 * @param {number} from
 * @param {number} to
 * @returns {Set} with only those memories, and their questions
 */
export function slice(set, from, to) {
  const memories = set.memories.slice(from, to);
  const kept = memories.map((memory) => memory.path);
  const questions = set.questions.filter(({ paths }) => paths.some((it) => kept.includes(it)));
  return { ...set, memories, questions };
}

/**
 * @param {Set} set
 * @returns {Set} with every second memory, and the questions for the others as its unrelated prompts
 */
export function halved(set) {
  const memories = set.memories.filter((_, at) => at % 2 === 0);
  const { questions } = slice({ ...set, memories }, 0, Infinity);
  const unrelated = set.questions.filter((it) => !questions.includes(it)).map((it) => it.prompt);
  return { ...set, memories, questions, unrelated };
}
