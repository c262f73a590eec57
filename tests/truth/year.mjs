// A simulated year of writes, and how often a chat is then given an outdated fact unmarked.
//
// usage: MEMHTML_BIN=PROGRAM node tests/truth/year.mjs
//
// Each prompt repeats the outdated fact, which is the worst case. A date alone counts as no mark.
// The year is lived twice: by a tool that ignores the rivals that a write names, and by one that
// replaces a named rival when it is indeed the outdated fact.
import { fileURLToPath } from "node:url";

import { fact, pairsOf, TruthHome } from "./support.mjs";

const WRITES = 2000;
const A_DAY = 10;
const THINGS =
  "gateway importer billing search mailer scheduler dashboard catalogue checkout exporter profile uploader".split(
    " ",
  );
const PARTS = "tests logging retries layout caching docs metrics types alerts settings".split(" ");
const DEEDS = ["Finished", "Reviewed", "Working on", "Fixed", "Checked", "Updated"];

/** Each write with its moment in the year, from 0 to 1. The same on every run. */
function year() {
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
  const pick = (all) => all[Math.floor(random() * all.length)];
  const [writes, outdated] = [[], []];
  for (const { isChange, older, newer } of [...pairsOf("tuning"), ...pairsOf("held-out")]) {
    const at = random() / 2;
    writes.push({ at, op: fact(older) });
    writes.push({ at: at + 0.05 + random() * 0.45, op: fact(newer), replaces: isChange && older });
    if (isChange) outdated.push(older);
    else if (random() < 0.5) writes.push({ at: 0.5 + at, op: fact(`Note that ${older}`) });
  }
  for (const thing of THINGS) {
    for (const body of [
      `Deploys of the ${thing} are frozen this week.`,
      `The ${thing} team is away until Monday.`,
    ]) {
      writes.push({ at: random(), op: fact(body), until: "2024-01-15" });
      outdated.push(body);
    }
  }
  while (writes.length < WRITES) {
    const junk = `${pick(DEEDS)} the ${pick(THINGS)} ${pick(PARTS)}, step ${writes.length}.`;
    writes.push({ at: random(), op: fact(junk) });
  }
  return { writes: writes.sort((a, b) => a.at - b.at), outdated };
}

export function liveAYear({ heedsRivals }) {
  const [home, { writes, outdated }] = [new TruthHome(), year()];
  const takesAnEnd = home.run(["write", "--help"]).stdout.includes("valid-until");
  const paths = new Map();
  for (let from = 0; from < writes.length; from += A_DAY) {
    const day = writes.slice(from, from + A_DAY);
    const ops = day.map(({ op, until }) =>
      until && takesAnEnd ? { ...op, valid_until: until } : op,
    );
    for (const [at, { path, rivals = [] }] of home.apply(ops).results.entries()) {
      const { op, replaces } = day[at];
      const old = paths.get(replaces);
      paths.set(op.body, path);
      if (heedsRivals && rivals.some((rival) => rival.path === old))
        home.ok("correct", old, "--title", op.title, "--claim", op.body);
    }
  }
  const isUnmarked = (old) => (line) =>
    line.endsWith(`[${paths.get(old)}]`) && !/\(older|expired/.test(line);
  const misled = outdated.filter((old) =>
    home.lines(`Is this still so? ${old}`).some(isUnmarked(old)),
  );
  return { writes: writes.length, outdated: outdated.length, givenUnmarked: misled.length };
}

if (process.argv[1] === fileURLToPath(import.meta.url))
  for (const heedsRivals of [false, true])
    console.log({ heedsRivals, ...liveAYear({ heedsRivals }) });
