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

/** Several checks can come to one finding, as when one file is both the hook and the server. */
export function problemsFirst(checks: Check[]): Check[] {
  const distinct = new Map(checks.map((check) => [check.status + check.detail, check]));
  return [...distinct.values()].sort((a, b) => rank([a]) - rank([b]));
}

/** The window has one notice of its own for each of these, however many tools it touches. */
const HAS_NOTICE = ["paused", "store-place", "settings"];

/** It is about the memory folder, so every tool that uses the folder has it. */
export const isOfStore = ({ name }: Check): boolean =>
  name === "store-write" || name.startsWith("background:");

export const hasNotice = ({ name }: Check): boolean => HAS_NOTICE.includes(name);

/** One cause fails many checks. Of those that one button mends, the first speaks for the rest. */
export function findingsOf(checks: Check[]): Check[] {
  const mended = new Set<string>();
  return problemsFirst(checks).filter(({ status, fix }) => {
    if (status === "pass") return false;
    if (!fix || fix.action === "show-file" || fix.action === "approve") return true;
    return !mended.has(fix.action) && mended.add(fix.action);
  });
}

/** Our own checks never show that a tool works: only a call from it does. */
export function verdictOf(checks: Check[], isSeen: boolean): { label: string; tone: Tone } {
  const having = (status: CheckStatus) => findingsOf(checks).filter((c) => c.status === status);
  const number = (status: CheckStatus) => having(status).length;
  if (number("fail") > 0) return { label: count(number("fail"), "problem"), tone: "bad" };
  if (number("warn") > 0) {
    const onlyApproval = having("warn").every(({ fix }) => fix?.action === "approve");
    return { label: onlyApproval ? "Needs approval" : "Needs attention", tone: "warn" };
  }
  if (number("unknown") > 0 || checks.length === 0)
    return { label: "Partly checked", tone: "info" };
  return isSeen
    ? { label: "Seen working", tone: "good" }
    : { label: "Ready for a first chat", tone: "info" };
}
