import { expect, test } from "vitest";
import { doing, knows } from "./words";

const source = { id: "claude", name: "Claude Code", doubt: null };

test("a source says whom its facts are about", () => {
  const says = (ticked: number, general: number, projects: number, again = false) =>
    knows({ ...source, ticked, general, projects }, again);
  expect(says(41, 5, 3)).toBe("Claude Code knows 41 things about you and 3 projects");
  expect(says(1, 1, 0)).toBe("Claude Code knows 1 thing about you");
  expect(says(2, 0, 1, true)).toBe("Claude Code knows 2 more things about 1 project");
});

test("progress gives its numbers", () => {
  const progress = { stage: "preparing", done: 1200, total: 5000 } as const;
  expect(doing(progress)).toBe("Importing… 1,200 of 5,000 facts");
});
