import { expect, test } from "vitest";
import type { MemoryRow } from "../../bindings";
import { blocksOf } from "./prose";
import { excerpt, marked, matching, termsOf, toRow } from "./search";

const row = (title: string, text: string) =>
  toRow({ title, text, tags: [] } as unknown as MemoryRow);

test("parts of words match, whatever their case and accents, and titles come first", () => {
  const rows = [row("Teeth", "The dentist is in Zürich."), row("Dentist", "Zu\u0308rich")];
  const found = (query: string) => matching(rows, termsOf(query)).map(({ title }) => title);
  expect(found("dent")).toEqual(["Dentist", "Teeth"]);
  expect(found('"ZURI" teeth')).toEqual(["Teeth"]);
  expect(found("dent (")).toEqual([]);
});

test("the start of a word comes before its middle", () => {
  const rows = [row("Incident", ""), row("Identity", "of my dentist"), row("Dental floss", "")];
  const found = matching(rows, ["dent"]).map(({ title }) => title);
  expect(found).toEqual(["Dental floss", "Identity", "Incident"]);
});

test("a match is marked as it was written, and brought into view", () => {
  expect(marked("İzmir C++ café", termsOf("c++ CAFE"))).toEqual(["İzmir ", "C++", " ", "café", ""]);
  expect(excerpt(`${"word ".repeat(90)}needle`, ["needle"])).toMatch(/^…(word ){3,4}needle$/);
});

test("text is read as headings, lists, code and paragraphs", () => {
  expect(blocksOf("# A\nb\nc\n  - d\n2. e\n\n````sh\n```\n````")).toEqual([
    { kind: "heading", text: "A", level: 1 },
    { kind: "paragraph", text: "b\nc" },
    { kind: "item", text: "d", bullet: "•", depth: 1 },
    { kind: "item", text: "e", bullet: "2.", depth: 0 },
    { kind: "code", text: "```" },
  ]);
});
