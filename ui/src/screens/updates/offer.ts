// The first review asks whether the window may look for updates, and applying it is the answer.
import { flow } from "../../state/flow.svelte";
import { updates } from "./updates.svelte";

export function isOffered(): boolean {
  const connects = flow.reviewed?.review.tools.some(({ action }) => action === "connect") ?? false;
  return flow.isFirst && connects && updates.isUnasked;
}

/** Call at the click on Apply: only what was on the screen is agreed to. */
export function answerUpdateOffer(): void {
  if (isOffered()) void updates.setDaily(updates.wanted);
}

export function whatIsSent(source: string | null | undefined): string {
  return `This window asks ${source} for the latest version, and sends nothing about you or your memories.`;
}
