import type { Check, CheckStatus } from "../bindings";
import type { Tone } from "./standing";
import { count } from "./words";

const WORST_FIRST: CheckStatus[] = ["fail", "warn", "unknown", "pass"];

export const CHECK_LOOK: Record<CheckStatus, { tone: Tone; word: string }> = {
  fail: { tone: "bad", word: "Problem" },
  warn: { tone: "warn", word: "Warning" },
  unknown: { tone: "quiet", word: "Not checked" },
  pass: { tone: "good", word: "Passed" },
};

/** Lower is worse. */
export function rank(checks: Check[]): number {
  return Math.min(WORST_FIRST.length - 1, ...checks.map((c) => WORST_FIRST.indexOf(c.status)));
}

export function problemsFirst(checks: Check[]): Check[] {
  return [...checks].sort((a, b) => rank([a]) - rank([b]));
}

/** What could not be checked is never called healthy. */
export function verdictOf(checks: Check[]): { label: string; tone: Tone } {
  const number = (status: CheckStatus) => checks.filter((c) => c.status === status).length;
  if (number("fail") > 0) return { label: count(number("fail"), "problem"), tone: "bad" };
  if (number("warn") > 0) return { label: "Needs attention", tone: "warn" };
  if (number("unknown") > 0 || checks.length === 0)
    return { label: "Partly checked", tone: "info" };
  return { label: "Healthy", tone: "good" };
}
