// Two stores that sync through a folder. Run it through scripts/bench-sync.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";

import { commitAll, memories } from "./corpus.mjs";
import { quantile, untilExit } from "./measure.mjs";

const { values: options } = parseArgs({
  options: {
    size: { type: "string", default: "10000" },
    rounds: { type: "string", default: "10" },
  },
});
const home = fs.mkdtempSync(path.join(os.homedir(), "sync-"));
const [desk, laptop, shared] = ["desk", "laptop", "shared"].map((name) => path.join(home, name));
const ours = {
  program: String(process.env.MEMHTML_BIN),
  env: { ...process.env, HOME: home, MEMHTML_SYNC: "manual" },
};

/**
 * @param {string} store
 * @param {...string} args
 */
function run(store, ...args) {
  const { ms, output } = untilExit(ours, [...args, "--repo", store]);
  return { ms, data: JSON.parse(output).data };
}

fs.mkdirSync(shared);
run(desk, "init");
for (const setting of Object.entries({ "user.name": "bench", "user.email": "bench@localhost" }))
  execFileSync("git", ["-C", desk, "config", ...setting]);
const known = memories(Number(options.size));
commitAll(desk, known);
const { code } = run(desk, "sync", "--folder", shared).data;
run(laptop, "sync", "--folder", shared, "--code", code);
run(desk, "sync");

const rounds = Array.from({ length: Number(options.rounds) }, (_, round) => {
  const query = known[round].claim.split(" ").slice(2, 6).join(" ");
  const search = run(desk, "search", query);
  const write = run(
    desk,
    "write",
    "--type",
    "semantic",
    "--title",
    `New ${round}`,
    "--claim",
    `New fact ${round}.`,
  );
  const [send, receive] = [run(desk, "sync"), run(laptop, "sync")];
  run(desk, "sync");
  const idle = run(desk, "sync");
  if (!send.data.sent || receive.data.received !== 1 || idle.data.sent)
    throw new Error("The memory did not travel.");
  return { search, write, send, receive, idle };
});
fs.rmSync(home, { recursive: true });

const median = (/** @type {keyof (typeof rounds)[0]} */ name) =>
  quantile(
    rounds.map((round) => round[name].ms),
    0.5,
  );
console.log(
  `| A sync at ${options.size} memories | Median | Beside | Ratio |\n| --- | --- | --- | --- |`,
);
for (const [label, name, peer] of /** @type {const} */ ([
  ["With nothing new", "idle", "search"],
  ["Sending one memory", "send", "write"],
  ["Receiving one memory", "receive", "write"],
])) {
  const [ms, beside] = [median(name), median(peer)];
  console.log(
    `| ${label} | ${ms.toFixed(1)} ms | a ${peer}, ${beside.toFixed(1)} ms | ${(ms / beside).toFixed(1)} |`,
  );
}
