import { expect, test } from "vitest";
import { isForeign } from "./language";

test("only a first language that is not English calls for the multilingual model", () => {
  const firsts = ["de-DE", "cs", "en-GB", "en", "C"];
  expect(firsts.filter((first) => isForeign([first, "fr"]))).toEqual(["de-DE", "cs"]);
  expect(isForeign([])).toBe(false);
});
