import { expect, test } from "vitest";
import type { Run } from "../bindings";
import { chatsOf, memoriesOf, tellingRun } from "./chats";

function run(minute: number, changes: Partial<Run> = {}): Run {
  const at = new Date(minute * 60_000).toISOString();
  const nothing = {
    chat: null,
    project: null,
    root: null,
    detail: null,
    memories: [],
    sentence: "",
  };
  return {
    told: [],
    ...nothing,
    at,
    host: "one",
    event: "user-prompt-submit",
    durationMs: 1,
    outcome: "nothing-relevant",
    ...changes,
  };
}

const sizes = (oldestFirst: Run[]) => chatsOf(oldestFirst.reverse()).map(({ runs }) => runs.length);

test("chats that take turns stay apart, and the latest to speak comes first", () => {
  expect(sizes([run(0, { chat: "a" }), run(1, { chat: "b" }), run(500, { chat: "a" })])).toEqual([
    2, 1,
  ]);
});

test("runs that name no chat are parted by a start, a silence or another folder", () => {
  expect(sizes([run(0), run(1), run(2, { event: "session-start" })])).toEqual([1, 2]);
  expect(sizes([run(0), run(1), run(90)])).toEqual([1, 2]);
  expect(sizes([run(0), run(1, { project: "/p" }), run(2)])).toEqual([2, 1]);
});

test("a memory is listed once, and a failure is never hidden behind a later success", () => {
  const memories = [{ path: "a.html", title: "A" }];
  const given = { outcome: "given", memories } as const;
  const chats = chatsOf([run(2, given), run(1, { outcome: "failed" }), run(0, given)]);
  expect(chats.map(memoriesOf)).toEqual([memories]);
  expect(chats.map(tellingRun)).toMatchObject([{ outcome: "failed" }]);
});
