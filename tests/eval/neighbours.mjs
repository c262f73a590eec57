// What a store holds after a year besides the memories that a set asks for.
import { notes } from "../../scripts/bench-lib/notes.mjs";
import { lines, setsIn } from "./sets.mjs";

/** @typedef {import("../../scripts/bench-lib/corpus.mjs").Memory} Memory */

const NAMES = "Audrey Bilal Chloe Dmitri Elena Farid Greta Hugo Imani Joel Keiko".split(" ");

/** @returns {Memory[]} each text of neighbours.txt, about two or three people */
function people() {
  const facts = lines("neighbours.txt").flatMap((line) => {
    const [title, texts, cues] = line.split(" | ");
    return texts.split(" / ").map((text) => ({ title, text, cues }));
  });
  return Array.from({ length: 450 }, (_, number) => {
    const { title, text, cues } = facts[number % facts.length];
    const name = NAMES[number % NAMES.length];
    return {
      path: `areas/people/p${number}.html`,
      title: `${name}: ${title}`,
      claim: text.replaceAll("@", name),
      body: "",
      type: "semantic",
      cues: cues.replaceAll("@", name).split("; "),
    };
  });
}

/**
 * @param {string} except the name of the set that they will stand beside
 * @returns {Memory[]} 950 with cues: about people, about code, and a company's notes
 */
export function neighbours(except) {
  const coding = setsIn("tuning").filter(({ name }) => name === "coding" && name !== except);
  const code = coding
    .flatMap((set) => set.memories)
    .map(({ title, body, cues }, at) => {
      const path = `resources/code/c${at}.html`;
      return { path, title, claim: body.replaceAll("<", "&lt;"), body: "", type: "semantic", cues };
    });
  const written = [...people(), ...code];
  const generated = notes(950 - written.length).map((note, at) => {
    const [site, ...words] = note.title.split(" ");
    const thing = words.join(" ");
    const cues = [`work on the ${thing}`, `${thing} has a fault`, `maintenance in ${site}`];
    return { ...note, path: `resources/notes/n${at}.html`, cues };
  });
  return [...written, ...generated];
}
