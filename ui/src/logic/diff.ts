import type { Diff, DiffLine } from "../bindings";

/** A line, or the number of unchanged lines that are folded away. */
export type DiffRow = DiffLine | number;

export function rowsOf(diff: Diff): DiffRow[] {
  const rows = diff.hunks.flatMap((hunk) => [hunk.linesBefore, ...hunk.lines]);
  return [...rows, diff.linesAfterLastHunk].filter((row) => row !== 0);
}
