// Kills the real program at a system call, or fails that call.
import fs from "node:fs";

import { skipUnlessSlow } from "./tools.mjs";

// strace counts each call apart. A name with "?" may be missing on this processor.
export const RENAMES = ["?rename", "?renameat", "renameat2"];
/** The calls that give a file a name or take one away. */
export const NAMINGS = [...RENAMES, "?link", "linkat", "?unlink", "unlinkat"];
export const KILL = "signal=KILL";

/** The usual run strikes the first four calls of a kind, then every fifth. The slow run strikes all,
 * unless a test asks for `sparseness`. */
const [FIRST, STRIDE] = skipUnlessSlow ? [4, 5] : [8, 1];

// The program stops for strace at each call. In a virtual machine, waking another core for that is slow.
// So both keep to the core that this test is on, which another test file seldom is.
function currentCore() {
  const afterName = fs.readFileSync("/proc/self/stat", "utf8").split(") ").at(-1) ?? "";
  return afterName.split(" ")[36];
}

/**
 * @typedef {{ calls: string, nth: number }} Step
 * @typedef {import("./home.mjs").Home} Home
 */

/**
 * Returns the run, or null if the program got through without making an `nth` such call.
 * @param {Home} home
 * @param {string[]} args
 * @param {Step} step
 * @param {string} fault `KILL`, or an error such as "error=ENOSPC"
 */
export function strike(home, args, { calls, nth }, fault = KILL) {
  const log = `${home.path}.strace`;
  // With the filter it stops only at those calls, but strace can then send no signal.
  const filter = fault === KILL ? [] : ["-f", "--seccomp-bpf"];
  const inject = ["-e", `trace=${calls}`, "-e", `inject=${calls}:${fault}:when=${nth}`];
  const words = ["strace", "-o", log, ...filter, ...inject, home.program, ...args];
  const run = home.spawn("taskset", ["--cpu-list", currentCore(), ...words]);
  return /INJECTED|killed by SIGKILL/.test(fs.readFileSync(log, "utf8")) ? run : null;
}

/**
 * Tries the first call of each kind, then later ones, until `attempt` says that there was none.
 * @param {string[]} kinds
 * @param {(step: Step) => boolean} attempt
 * @param {number} sparseness how much further apart the steps after the first few are
 * @returns {number} how many calls there were, up to the last that was struck
 */
export function eachStep(kinds, attempt, sparseness = 1) {
  let reached = 0;
  for (const calls of kinds) {
    let last = 0;
    for (let nth = 1; attempt({ calls, nth }); nth += nth < FIRST ? 1 : STRIDE * sparseness) {
      last = nth;
    }
    reached += last;
  }
  return reached;
}

/**
 * Kills the command at step after step, each time from what `prepare` sets up.
 * @param {Home} home
 * @param {string[]} args
 * @param {{ prepare: () => void, check: (when: string) => void, kinds?: string[], sparseness?: number }} how
 * @returns {number} as `eachStep`
 */
export function killAtEach(home, args, { prepare, check, kinds = NAMINGS, sparseness }) {
  const attempt = (/** @type {Step} */ step) => {
    prepare();
    if (!strike(home, args, step)) return false;
    check(`after a kill at ${step.calls} ${step.nth}`);
    return true;
  };
  return eachStep(kinds, attempt, sparseness);
}
