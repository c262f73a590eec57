import { expect, test } from "vitest";
import type { Problem, ProblemKind } from "../bindings";
import { found, STORE } from "./fixtures";
import { waysPast, withAnswers } from "./obstacles";
import { choicesOf, connect, disconnect } from "./targets";

const connecting = connect(found().target, choicesOf(found(), STORE));
const leaving = disconnect(found().target);

function problem(kind: ProblemKind, path = "/a"): Problem {
  return { kind, path, message: "", hint: "", position: null, paste: null, diff: null };
}

test("a broken file can be left behind, but never overwritten", () => {
  expect(waysPast(problem("broken"), connecting)).toEqual([]);
  expect(waysPast(problem("broken"), leaving)).toMatchObject([{ answer: "keep" }]);
});

test("an answer covers its own file only", () => {
  const keep = waysPast(problem("modified", "/a"), connecting).slice(0, 1);
  const replace = waysPast(problem("modified", "/b"), connecting).slice(1);
  expect(withAnswers(connecting, [...keep, ...replace]).consent).toEqual({
    keep: ["/a"],
    replace: ["/b"],
    keepAll: false,
    replaceAll: false,
    followSymlinks: false,
  });
});
