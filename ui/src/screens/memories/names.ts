// What the window calls a memory's kind, author and place.
import type { Applies, MemoryRow, Steering } from "../../bindings";
import { app } from "../../state/app.svelte";

export const KINDS: Record<string, string> = {
  semantic: "Fact",
  user_preference: "Preference",
  procedural: "How-to",
  episodic: "Event",
  verdict: "Decision",
  error_pattern: "Pitfall",
  agent_insight: "Insight",
  precedent: "Example",
  arc: "Summary",
  task: "Task",
};

const AUTHORS = new Map([
  ["user", "You"],
  ["hand", "You, in the file"],
  ["cli", "Command line"],
  ["import", "Import"],
]);

export function kindName(kind: string): string {
  return KINDS[kind] ?? kind;
}

export function authorName(author: string | null): string {
  if (!author) return "Unknown author";
  const tool = app.overview?.tools.find(({ id }) => id === author);
  return AUTHORS.get(author) ?? tool?.name ?? author;
}

export function appliesOf({ workspace, kind, isHeld }: MemoryRow): Applies {
  if (workspace !== null) return { project: workspace };
  return kind === "user_preference" && !isHeld ? "every-chat" : "when-relevant";
}

/** Which chats are given such a memory, and when. */
export function reach(applies: Applies, kind: string, isHeld = false): string {
  if (isHeld && applies === "when-relevant")
    return "A tool saved it, so it opens only chats outside projects.";
  if (kind === "task") return "Open tasks are given when a chat starts.";
  if (applies === "every-chat") return "Given at the start of every chat, in every project.";
  if (applies === "when-relevant") return "Given in any chat, when a prompt is about it.";
  return "Given only to chats in this project.";
}

/** Short enough for a row: "5m", "3d", "2mo". */
export function age(time: string, now: number): string {
  const minutes = (now - Date.parse(time)) / 60_000;
  const units = Object.entries({ y: 525_600, mo: 43_800, w: 10_080, d: 1440, h: 60, m: 1 });
  const [name, length] = units.find(([, length]) => minutes >= length) ?? [];
  return length ? `${Math.floor(minutes / length)}${name}` : "now";
}

export function taskState({ taskStatus, dueAt }: MemoryRow): string {
  const state = { todo: "To do", doing: "Under way", blocked: "Blocked" }[taskStatus ?? ""];
  if (!state) return "Done";
  // A date alone is that day wherever the user is.
  const due = dueAt && new Date(dueAt.length === 10 ? `${dueAt}T12:00` : dueAt);
  return due
    ? `${state}, due ${due.toLocaleDateString(undefined, { dateStyle: "medium" })}`
    : state;
}

export const GIVEN: Record<Steering, string> = {
  usual: "As usual",
  pinned: "First, in each new chat",
  "only-when-asked": "Only when asked",
};

export const hasExpired = ({ validUntil, archived }: MemoryRow, now: number): boolean =>
  !archived && validUntil !== null && Date.parse(validUntil) <= now;
