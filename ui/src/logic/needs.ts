// Which connections need the user, each with one sentence and one button.
import type { Check, Status } from "../bindings";
import { findingsOf, hasNotice } from "./checks";
import { type Standing, standingOf, type Tone } from "./standing";

export interface Need extends Required<Standing> {
  statuses: Status[];
}

const STAKES: Partial<Record<Tone, string>> = {
  bad: "Memories may not get through until this is mended.",
  warn: "Until you see to it, chats may go without your memories.",
  info: "The connection still works.",
};

/** Connections that have the same thing wrong share one need. */
export function needsOf(statuses: Status[], checksOf: (status: Status) => Check[]): Need[] {
  const needs = new Map<string, Need>();
  for (const status of statuses) {
    const fault = faultOf(status, checksOf(status));
    if (!fault) continue;
    const others = needs.get(fault.label)?.statuses ?? [];
    needs.set(fault.label, { ...fault, statuses: [...others, status] });
  }
  return [...needs.values()];
}

/** `null` for a lost memory folder or a moved app too, since one notice mends those for all. */
function faultOf(status: Status, checks: Check[]): Required<Standing> | null {
  if (status.storeMissing || (status.programMissing && !status.byNodeTool)) return null;
  const { label, tone, offer } = standingOf(status);
  // Staying with the npm package is a choice, and no fault.
  const isChosen = tone === "good" || (status.byNodeTool && tone === "info");
  if (offer && !isChosen) return { label: `${label}. ${STAKES[tone]}`, tone, offer };
  const finding = findingsOf(checks).find(
    (one) => (one.status === "fail" || one.status === "warn") && !hasNotice(one),
  );
  if (!finding) return null;
  return {
    label: finding.detail,
    tone: finding.status === "fail" ? "bad" : "warn",
    offer: { label: "See what to do", opens: "health" },
  };
}
