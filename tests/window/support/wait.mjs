import { setTimeout as sleep } from "node:timers/promises";

const PATIENCE_MS = 60_000;

/** Polls until `condition` gives something truthy, and returns that. An error counts as "not yet". */
export async function until(what, condition) {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    let cause;
    try {
      const found = await condition();
      if (found) return found;
    } catch (error) {
      cause = error;
    }
    if (Date.now() > deadline) throw new Error(`Gave up waiting for ${what}`, { cause });
    await sleep(40);
  }
}
