// A memory's text in the blocks that the reading pane shows. All of it stays text.

export type Block =
  | { kind: "paragraph" | "code"; text: string }
  | { kind: "heading"; text: string; level: number }
  | { kind: "item"; text: string; bullet: string; depth: number };

export function blocksOf(text: string): Block[] {
  const blocks: Block[] = [];
  const lines = text.split("\n");
  let open: Block | undefined;
  for (let at = 0; at < lines.length; at++) {
    const line = lines[at] ?? "";
    const fence = /^\s*(`{3,})[^`]*$/.exec(line)?.[1];
    const [, indent = "", bullet, item = ""] = /^(\s*)([-*•]|\d+[.)]) (.*)/.exec(line) ?? [];
    if (open && line.trim() && !fence && !bullet && !/^#+ /.test(line)) {
      open.text += `\n${open.kind === "item" ? line.trim() : line}`;
      continue;
    }
    open = undefined;
    if (fence) {
      const start = ++at;
      while (at < lines.length && !lines[at]?.trim().startsWith(fence)) at++;
      blocks.push({ kind: "code", text: lines.slice(start, at).join("\n") });
    } else if (/^#+ /.test(line)) {
      blocks.push({ kind: "heading", text: line.replace(/^#+ /, ""), level: line.indexOf(" ") });
    } else if (bullet) {
      const depth = Math.min(4, Math.floor(indent.length / 2));
      open = { kind: "item", text: item, bullet: /\d/.test(bullet) ? bullet : "•", depth };
    } else if (line.trim()) {
      open = { kind: "paragraph", text: line };
    }
    if (open) blocks.push(open);
  }
  return blocks;
}

/** The text after an opening that only says the title again. `null` if it opens otherwise. */
export function afterTitle(text: string, title: string): string | null {
  const bare = text.replace(/^#+ /, "");
  if (!bare.startsWith(title)) return null;
  const [stop] = /^(?:[.:]\s+|[.:]?$|\n|。)|^ +/.exec(bare.slice(title.length)) ?? [];
  const endsThere = stop !== undefined && (!/^ +$/.test(stop) || /[.!?]$/.test(title));
  return endsThere ? bare.slice(title.length + stop.length).trimStart() : null;
}
