// Finding, sorting and marking rows. It runs on each keystroke, over every memory.
import type { MemoryListing, MemoryRow } from "../../bindings";

export interface Row extends MemoryRow {
  /** The title, the text and the tags, folded. */
  words: string;
}

export type Uses = MemoryListing["uses"];
export type Order = "changed" | "newest" | "oldest" | "unused" | "title";

/** Lower case without accents. The length stays, so a place in the result is a place in `text`. */
export function fold(text: string): string {
  const bare = (letter: string) => letter.normalize("NFD").charAt(0);
  return text.replace(/[\u00c0-\u04ff\u1e00-\u1eff]/g, bare).toLowerCase();
}

export function toRow(memory: MemoryRow): Row {
  const unmarked = memory.text.replace(/(^| )#+ /g, "$1").replace(/\*\*|`/g, "");
  const [title, text] = [memory.title.normalize(), unmarked.normalize()];
  return { ...memory, title, text, words: fold([title, text, ...memory.tags].join("\n")) };
}

export function termsOf(query: string): string[] {
  return [...new Set(fold(query.normalize()).split(/[\s"“”]+/))].filter(Boolean);
}

/** The rows that hold every term: first at the starts of words, and of those first in the title. */
export function matching(rows: Row[], terms: string[]): Row[] {
  if (terms.length === 0) return rows;
  const ranks: Row[][] = [[], [], [], []];
  for (const row of rows) {
    const rank = rankOf(row, terms);
    if (rank !== null) ranks[rank]?.push(row);
  }
  return ([] as Row[]).concat(...ranks);
}

/** `null` if the row lacks a term. */
function rankOf({ title, words }: Row, terms: string[]): number | null {
  let isInText = false;
  let isInWord = false;
  for (const term of terms) {
    const first = words.indexOf(term);
    if (first < 0) return null;
    let at = first;
    while (at > 0 && continuesWord(words, at)) at = words.indexOf(term, at + 1);
    isInWord ||= at < 0;
    isInText ||= Math.max(first, at) >= title.length;
  }
  return 2 * Number(isInWord) + Number(isInText);
}

/** Scripts from Thai on are mostly written without spaces, so a word may start anywhere. */
function continuesWord(folded: string, at: number): boolean {
  const before = folded.charCodeAt(at - 1);
  return (before >= 0x61 && before <= 0x7a) || (before >= 0xdf && before < 0xe00);
}

export function sorted(rows: Row[], order: Order, uses: Uses = {}): Row[] {
  const rising = (a: string, b: string) => (a < b ? -1 : Number(a > b));
  const compare: Record<Order, (a: Row, b: Row) => number> = {
    changed: (a, b) => rising(b.updatedAt, a.updatedAt),
    newest: (a, b) => rising(b.createdAt, a.createdAt),
    oldest: (a, b) => rising(a.createdAt, b.createdAt),
    unused: (a, b) =>
      rising(uses[a.path]?.lastAt ?? "", uses[b.path]?.lastAt ?? "") ||
      rising(a.createdAt, b.createdAt),
    title: (a, b) => rising(a.words, b.words),
  };
  return [...rows].sort((a, b) => compare[order](a, b) || rising(a.path, b.path));
}

/** A row's worth of the text, from just before its first match. */
export function excerpt(text: string, terms: string[]): string {
  const folded = terms.length > 0 ? fold(text) : "";
  const first = Math.min(...terms.map((term) => folded.indexOf(term)).filter((at) => at >= 0));
  if (first === Infinity || first < 24) return text.slice(0, 200);
  const space = text.indexOf(" ", first - 20);
  const start = space >= 0 && space < first ? space + 1 : first;
  return `…${text.slice(start, start + 200)}`;
}

/** The text in pieces, of which the odd ones match. */
export function marked(text: string, terms: string[]): string[] {
  if (terms.length === 0) return [text];
  const literal = terms.map((term) => term.replace(/[.*+?^${}()|[\]\\]/g, "\\$&"));
  let end = 0;
  const pieces = fold(text).split(new RegExp(`(${literal.join("|")})`));
  return pieces.map(({ length }) => text.slice(end, (end += length)));
}
