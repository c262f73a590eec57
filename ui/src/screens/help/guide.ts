// The manual's guide as topics, in the shapes that Help draws. All of it stays text.
import { type Block, blocksOf } from "../memories/prose";

export type Part =
  | Exclude<Block, { kind: "item" }>
  | { kind: "list"; isNumbered: boolean; items: string[] }
  | { kind: "picture"; text: string; file: string };

export interface Topic {
  title: string;
  parts: Part[];
}

function paragraphOf(text: string): Part {
  const [, words = "", file] = /^!\[(.*)\]\((.+)\)$/.exec(text) ?? [];
  return file ? { kind: "picture", text: words, file } : { kind: "paragraph", text };
}

/** Each heading of the first two levels begins a topic. */
export function topicsOf(markdown: string): Topic[] {
  const topics: Topic[] = [];
  for (const block of blocksOf(markdown.replaceAll("\r", ""))) {
    const parts = topics.at(-1)?.parts ?? [];
    const last = parts.at(-1);
    if (block.kind === "heading" && block.level <= 2) topics.push({ title: block.text, parts: [] });
    else if (block.kind === "paragraph") parts.push(paragraphOf(block.text));
    else if (block.kind !== "item") parts.push(block);
    else if (last?.kind === "list") last.items.push(block.text);
    else parts.push({ kind: "list", isNumbered: block.bullet !== "•", items: [block.text] });
  }
  return topics;
}
