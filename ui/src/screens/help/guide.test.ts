import { expect, test } from "vitest";
import { topicsOf } from "./guide";

test("a guide falls into topics of lists and pictures, with any line ending", () => {
  const guide = "# Guide\n\n## Start\n\n1. Open\n2. Go\n\n![A list](images/a.png)\n\n- More\n";
  const parts = [
    { kind: "list", isNumbered: true, items: ["Open", "Go"] },
    { kind: "picture", text: "A list", file: "images/a.png" },
    { kind: "list", isNumbered: false, items: ["More"] },
  ];
  for (const text of [guide, guide.replaceAll("\n", "\r\n")])
    expect(topicsOf(text)).toEqual([
      { title: "Guide", parts: [] },
      { title: "Start", parts },
    ]);
});
