// How a first sync, a join and a purge grow with single writes. Run it through scripts/bench-sync --growth.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { memories } from "./corpus.mjs";
import { quantile, settle } from "./measure.mjs";

const SIZES = [300, 3000];
const ROUNDS = 3;
const program = String(process.env.MEMHTML_BIN);

/**
 * @param {string} home
 * @param {...string} args
 * @returns {{ seconds: number, data: any }} with its processor time
 */
function run(home, ...args) {
  const timed = 'TIMEFORMAT="%U %S"; { time "$@" >"$HOME/output"; } 2>&1';
  const env = { ...process.env, HOME: home, MEMHTML_SYNC: "manual" };
  const said = execFileSync("bash", ["-c", timed, "bash", program, ...args], { env });
  const [user, system] = String(said).split(" ").map(Number);
  const { data } = JSON.parse(fs.readFileSync(path.join(home, "output"), "utf8"));
  return { seconds: user + system, data };
}

/**
 * Each memory is saved by the program, all in one folder, which is the worst case.
 * @param {string} home
 * @param {number} size
 * @returns {Promise<string>} the first memory's path
 */
async function fill(home, size) {
  fs.mkdirSync(home);
  run(home, "init");
  const save = (/** @type {{ title: string, claim: string }} */ { title, claim }) =>
    run(home, "write", "--type", "semantic", "--title", title, "--claim", claim).data.path;
  const [first] = memories(size).map(save);
  await settle();
  return first;
}

/** @type {Record<string, number>[]} */
const medians = [];
for (const size of SIZES) {
  const top = fs.mkdtempSync(path.join(os.homedir(), "growth-"));
  const first = await fill(path.join(top, "filled"), size);
  const rounds = Array.from({ length: ROUNDS }, (_, round) => {
    const [desk, laptop, shared] = ["desk", "laptop", "shared"].map((name) =>
      path.join(top, name + round),
    );
    fs.cpSync(path.join(top, "filled"), desk, { recursive: true });
    for (const folder of [laptop, shared]) fs.mkdirSync(folder);
    run(desk, "index", "update");
    const sync = run(desk, "sync", "--folder", shared);
    const code = sync.data.code ? ["--code", sync.data.code] : [];
    const join = run(laptop, "sync", "--folder", shared, ...code);
    if (join.data.received < size) throw new Error("The memories did not travel.");
    const purge = run(desk, "purge", first, "--yes");
    return { "A first sync": sync.seconds, "A join": join.seconds, "A purge": purge.seconds };
  });
  const median = (/** @type {string} */ name) =>
    quantile(
      rounds.map((round) => Object(round)[name]),
      0.5,
    );
  medians.push(Object.fromEntries(Object.keys(rounds[0]).map((name) => [name, median(name)])));
  await settle();
  fs.rmSync(top, { recursive: true });
}

console.log(
  `| Processor time | ${SIZES.join(" writes | ")} writes | Ratio |\n| --- | --- | --- | --- |`,
);
for (const name of Object.keys(medians[0])) {
  const [few, many] = medians.map((one) => one[name]);
  console.log(
    `| ${name} | ${few.toFixed(2)} s | ${many.toFixed(2)} s | ${(many / few).toFixed(1)} |`,
  );
}
