// Seeded memories whose words follow Zipf's law, and a fast way to make a store of them.
import { execFileSync } from "node:child_process";
import fs from "node:fs";

const WORDS = new URL("../../src-tauri/crates/store/src/terms/words/", import.meta.url);
const VOCABULARY = 60_000;
const TYPES = ["semantic", "procedural", "error_pattern", "agent_insight", "verdict", "episodic"];
const GRAMMAR = "the the the a a to of in is and for on with when not it that be".split(" ");

/** @typedef {{ path: string, title: string, claim: string, body: string, type: string, cues?: string[] }} Memory */

/**
 * @param {number} seed
 * @returns {() => number} numbers from 0 up to 1 (mulberry32)
 */
export function random(seed) {
  return () => {
    seed = (seed + 0x6d2b79f5) | 0;
    let mixed = Math.imul(seed ^ (seed >>> 15), 1 | seed);
    mixed = (mixed + Math.imul(mixed ^ (mixed >>> 7), 61 | mixed)) ^ mixed;
    return ((mixed ^ (mixed >>> 14)) >>> 0) / 2 ** 32;
  };
}

/** @returns {string[]} by rank: about 1,000 everyday English words, then a long tail of made-up ones */
function vocabulary() {
  const next = random(1);
  const read = (/** @type {string} */ name) =>
    fs.readFileSync(new URL(name, WORDS), "utf8").trim().split(/\s+/);
  const english = [...read("light.txt"), ...read("common.txt")].map((word) => ({
    word,
    order: next(),
  }));
  const words = new Set(english.sort((a, b) => a.order - b.order).map(({ word }) => word));
  const letter = (/** @type {string} */ letters) => letters[Math.floor(next() * letters.length)];
  while (words.size < VOCABULARY) {
    const syllables = Array.from({ length: 3 }, () => letter("bdfgklmnprstvz") + letter("aeiou"));
    words.add(syllables.join("") + letter("kmnprx"));
  }
  return [...words];
}

const RANKED = vocabulary();

/**
 * Four words in ten are grammar. The others have a chance proportional to 1 / (rank + 8), so the
 * commonest is in about a third of the memories.
 * @param {() => number} next
 * @param {number} length
 * @returns {string}
 */
export function words(next, length) {
  const word = () =>
    next() < 0.4
      ? GRAMMAR[Math.floor(next() * GRAMMAR.length)]
      : RANKED[Math.floor(8 * (1 + VOCABULARY / 8) ** next()) - 8];
  return Array.from({ length }, word).join(" ");
}

/**
 * Half are in one of 40 projects, a fifth in 25 topics, and the rest in the inbox.
 * @param {number} count
 * @returns {Memory[]}
 */
export function memories(count) {
  const next = random(2);
  const upTo = (/** @type {number} */ limit) => Math.floor(next() * limit);
  return Array.from({ length: count }, (_, number) => {
    const place = next();
    const folder =
      place < 0.5
        ? `projects/project${upTo(40)}`
        : place < 0.7
          ? `resources/topic${upTo(25)}`
          : "areas/inbox";
    const claim = words(next, 10 + upTo(12));
    const title = claim.split(" ").slice(0, 6).join(" ");
    const path = `${folder}/${title.replaceAll(" ", "-")}-${number}.html`;
    return {
      path,
      title,
      claim: `${claim}.`,
      body: `${words(next, 10 + upTo(50))}.`,
      type: TYPES[upTo(TYPES.length)],
    };
  });
}

/**
 * Adds memories to a store in one commit.
 * @param {string} store
 * @param {Memory[]} added
 */
export function commitAll(store, added) {
  const data = (/** @type {string} */ text) => `data ${Buffer.byteLength(text)}\n${text}\n`;
  const files = added.map((memory, number) => {
    const at = new Date(Date.UTC(2025, 0, 1) + number * 300_000).toISOString().replace(".000", "");
    const metas = Object.entries({ type: memory.type, status: "active", created: at, updated: at });
    const head = metas
      .map(([name, value]) => `<meta name="memhtml-${name}" content="${value}">\n`)
      .concat((memory.cues ?? []).map((cue) => `<meta name="memory-cue" content="${cue}">\n`))
      .join("");
    const page = `<!doctype html>\n<html lang="en">\n<head>\n<meta charset="utf-8">\n<title>${memory.title}</title>\n${head}</head>\n<body>\n<article>\n<p><mark>${memory.claim}</mark> ${memory.body}</p>\n</article>\n</body>\n</html>\n`;
    return `M 644 inline ${memory.path}\n${data(page)}`;
  });
  const header = `commit refs/heads/main\ncommitter bench <bench@localhost> 0 +0000\n${data("Add memories")}from refs/heads/main^0\n`;
  execFileSync("git", ["-C", store, "fast-import", "--quiet"], { input: header + files.join("") });
  execFileSync("git", ["-C", store, "reset", "--quiet", "--hard"]);
}
