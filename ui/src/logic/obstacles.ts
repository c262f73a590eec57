// The ways past each kind of obstacle, as the core's `ProblemKind` describes them.
import type { Consent, Problem, Request } from "../bindings";

export interface Way {
  label: string;
  /** Shown once it is chosen. */
  chosen: string;
  answer: "keep" | "replace" | "follow";
  path: string | null;
}

const REPLACE = {
  label: "Replace, with a backup",
  chosen: "Will be backed up, then replaced",
  answer: "replace",
} as const;
const KEEP_EDIT = { label: "Keep my edit", chosen: "Your edit stays", answer: "keep" } as const;
const KEEP = { label: "Keep what is there", chosen: "Stays as it is", answer: "keep" } as const;
const LEAVE = { ...KEEP, label: "Leave this file, remove the rest" } as const;
const PASTE = {
  label: "I will add it myself",
  chosen: "Left for you to change",
  answer: "keep",
} as const;
const FOLLOW = {
  label: "Follow the link",
  chosen: "Links will be followed",
  answer: "follow",
} as const;

function waysByKind({ kind }: Problem, connecting: boolean): Omit<Way, "path">[] {
  switch (kind) {
    case "modified":
      return connecting ? [KEEP_EDIT, REPLACE] : [KEEP_EDIT];
    case "unclaimed":
      return [KEEP, REPLACE];
    case "symlink":
      return [FOLLOW];
    case "hard-link":
      return [REPLACE];
    case "broken":
      return connecting ? [] : [LEAVE];
    case "read-only":
      return [connecting ? PASTE : LEAVE];
    case "bad-receipt":
      return connecting ? [REPLACE] : [];
    default:
      return [];
  }
}

export function waysPast(problem: Problem, request: Request): Way[] {
  return waysByKind(problem, request.choices !== null)
    .map((way) => ({ ...way, path: problem.path }))
    .filter(({ answer, path }) => answer === "follow" || path !== null);
}

export function withAnswers(request: Request, ways: Way[]): Request {
  const paths = (answer: Way["answer"]) =>
    ways.flatMap((way) => (way.answer === answer && way.path !== null ? [way.path] : []));
  const consent: Consent = {
    ...request.consent,
    keep: paths("keep"),
    replace: paths("replace"),
    followSymlinks: ways.some(({ answer }) => answer === "follow"),
  };
  return { ...request, consent };
}
