// Names for projects that tell two of one name apart.
import type { ProjectEntry } from "../bindings";
import { distinctTails, folderName, partsOf } from "./words";

/** A folder that nothing is known of, such as one that a chat was in. */
export function bareEntry(folder: string): ProjectEntry {
  return { stored: null, folders: [folder], paused: false, recallMode: null };
}

export function nameOf({ stored, folders }: ProjectEntry): string {
  return stored?.name ?? folderName(folders[0] ?? "");
}

/** A stored project has its one label. A folder gets as much of its path as sets it apart. */
export function labelsOf(entries: ProjectEntry[]): string[] {
  const tails = distinctTails(
    entries.map((entry) => [...partsOf(entry.folders[0] ?? "").slice(0, -1), nameOf(entry)]),
  );
  return entries.map(({ stored }, index) => stored?.label ?? tails[index] ?? "");
}
