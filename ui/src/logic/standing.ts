// A tool's state in a word or two, and the one thing to do about it.
import type { Status } from "../bindings";
import { isConnected } from "./targets";

export type Tone = "good" | "warn" | "bad" | "info" | "quiet";

/** A button that reviews this tool's repair, or an edit that was kept, or that opens Health. */
export interface Offer {
  label: string;
  opens: "review" | "edit" | "health";
}

export interface Standing {
  label: string;
  tone: Tone;
  offer?: Offer;
}

function mend(label: string, tone: Tone, button: string): Standing {
  return { label, tone, offer: { label: button, opens: "review" } };
}

export function standingOf(status: Status, isSeen = false): Standing {
  const kinds = status.problems.map(({ kind }) => kind);
  if (!isConnected(status)) {
    return { label: status.detected ? "Not connected" : "Not found", tone: "quiet" };
  }
  if (kinds.includes("broken")) return mend("Its settings can’t be read", "bad", "See why");
  if (kinds.includes("modified")) return mend("Changed", "bad", "See what changed");
  if (kinds.length > 0) return mend("Needs attention", "bad", "See why");
  if (status.storeMissing) return { label: "Can’t find its memory folder", tone: "bad" };
  if (status.missing.length > 0) return mend("Partly disconnected", "bad", "Repair");
  if (status.byNodeTool) return mend("Connected by the npm package", "info", "Switch to this app");
  if (status.programMissing) return mend("memhtml was moved", "bad", "Repair");
  if (status.projectMoved) return mend("The project was moved", "warn", "Repair");
  if (status.outdated) return mend("Set up by an earlier version", "info", "Bring up to date");
  if (status.leftBehind) return mend("Your edit has the old memory folder", "warn", "See why");
  const isKept = status.kept.length > 0;
  if (status.state === "modified" && !isKept) return mend("Changed", "bad", "See what changed");
  if (status.needsApproval) {
    return { label: "Needs approval", tone: "warn", offer: { label: "See how", opens: "health" } };
  }
  if (isKept) {
    const offer = { label: "See what changed", opens: "edit" } as const;
    return { label: "Connected, with your edit", tone: "good", offer };
  }
  return { label: isSeen ? "Seen working" : "Connected", tone: "good" };
}
