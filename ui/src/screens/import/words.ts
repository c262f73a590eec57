// What the import says.
import type { FactKind, Progress, PlannedSource } from "../../bindings";
import { count } from "../../logic/words";

export const KINDS: Record<FactKind, string> = {
  semantic: "Fact",
  user_preference: "Preference",
  procedural: "How-to",
  error_pattern: "Pitfall",
  episodic: "Event",
};

/** Where a fact of no project applies, as the library will say it. */
export function unfiled(kind: FactKind): string {
  return kind === "user_preference" ? "Every chat" : "When relevant";
}

export function memories(number: number): string {
  return count(number, "memory", "memories");
}

/** `again` is for someone who has imported before. */
export function knows({ name, ticked, general, projects }: PlannedSource, again: boolean): string {
  const about = [general > 0 && "you", projects > 0 && count(projects, "project")];
  const things = count(ticked, again ? "more thing" : "thing");
  return `${name} knows ${things} about ${about.filter(Boolean).join(" and ")}`;
}

export function doing({ stage, done, total }: Progress): string {
  if (stage === "reading") return done > 0 ? `Reading… ${count(done, "fact")} so far` : "Reading…";
  if (stage === "saving") return total > 0 ? `Saving ${memories(total)}…` : "Saving…";
  const verb = stage === "comparing" ? "Looking for what is new" : "Importing";
  return `${verb}… ${count(done, "of", "of")} ${count(total, "fact")}`;
}
