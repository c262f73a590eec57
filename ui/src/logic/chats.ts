// Gathers the log's runs into one entry for each chat.
import type { GivenMemory, Run, Told } from "../bindings";
import type { Tone } from "./standing";
import { count } from "./words";

export interface Chat {
  key: string;
  /** Newest first, as is the list of chats. */
  runs: [Run, ...Run[]];
}

/** Where a tool names no chat, a silence this long is taken to end one. */
const SILENCE_MS = 30 * 60_000;

export const RUN_TONES: Partial<Record<Run["outcome"], Tone>> = {
  given: "good",
  paused: "warn",
  "timed-out": "warn",
  "no-store": "bad",
  failed: "bad",
};

export const TOLD: Record<Told, string> = {
  "to-save": "It was asked to save what you said.",
  handover: "It was told where your last chat in another tool stopped.",
  "recent-chat": "It was told the topic of your last chat in another tool.",
  "past-turn": "It was given a turn of an earlier chat.",
  "history-unread": "Chat history could not be read just then.",
};

const isToolCall = ({ event }: Run) => event === "look-up" || event === "save";

/** `runs` are newest first. */
export function chatsOf(runs: Run[]): Chat[] {
  const chats: Chat[] = [];
  const latest = new Map<string, Chat>();
  for (const run of [...runs].reverse()) {
    const name = JSON.stringify([run.host, run.chat ?? [run.project]]);
    const place = JSON.stringify([run.host, [run.project], "latest"]);
    // A look-up or a save names no chat, so it joins the latest one in its place.
    const chat = latest.get(isToolCall(run) ? place : name);
    if (chat && (run.chat !== null || continues(chat.runs[0], run))) {
      chat.runs.unshift(run);
      latest.set(place, chat);
    } else {
      const begun: Chat = { key: `${name} ${run.chat ?? chats.length}`, runs: [run] };
      latest.set(name, begun).set(place, begun);
      chats.push(begun);
    }
  }
  return chats.sort((a, b) => Date.parse(b.runs[0].at) - Date.parse(a.runs[0].at));
}

function continues(last: Run, run: Run): boolean {
  const isNewChat = run.event === "session-start" && run.outcome !== "duplicate";
  return !isNewChat && Date.parse(run.at) - Date.parse(last.at) < SILENCE_MS;
}

/** Each once. What a prompt brought up comes before what every chat starts with. */
export function memoriesOf({ runs }: Chat): GivenMemory[] {
  return [...new Map(runs.flatMap((run) => run.memories).map((one) => [one.path, one])).values()];
}

/** As in "· Recalled 2 memories · Saved 1". */
export function summaryOf({ runs }: Chat): string {
  const distinct = (some: Run[]) =>
    new Set(some.flatMap((run) => run.memories.map(({ path }) => path))).size;
  const recalled = distinct(runs.filter((run) => !isToolCall(run)));
  const lookUps = runs.filter(({ event }) => event === "look-up").length;
  const saved = distinct(runs.filter(({ event }) => event === "save"));
  return [
    recalled > 0 && `· Recalled ${count(recalled, "memory", "memories")}`,
    lookUps > 0 && `· ${count(lookUps, "look-up")}`,
    saved > 0 && `· Saved ${count(saved, "memory", "memories")}`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** The run that says why a chat got nothing, or what went wrong in it. */
export function tellingRun({ runs }: Chat): Run {
  const recalls = runs.filter(
    ({ event }) => event === "session-start" || event === "user-prompt-submit",
  );
  return (
    runs.find(({ outcome }) => ["warn", "bad"].includes(RUN_TONES[outcome] ?? "")) ??
    recalls.find(({ outcome }) => outcome !== "duplicate") ??
    runs[0]
  );
}
