// Pausing, the activity log and trying a prompt.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { BINARY, Home } from "../support/home.mjs";
import { PROMPT, argv, ask, copies, history, hook, lastRun } from "./support.mjs";

const STATE = ".local/state/memhtml";
const LOG = `${STATE}/activity.jsonl`;

test("a pause stops recall and capture before the store is touched", () => {
  const home = new Home().remember();
  assert.equal(home.ok("pause").paused, true);
  const input = JSON.stringify({ session_id: "s", prompt: PROMPT });
  for (const event of ["session-start", "user-prompt-submit", "stop"]) {
    const traced = [
      "-f",
      "-e",
      "trace=%file",
      "-o",
      "calls",
      BINARY,
      ...argv(home, event, "claude"),
    ];
    assert.equal(home.spawn("strace", [...traced, "--capture"], { input }).stdout, "");
    const calls = home.read("calls").split("\n");
    assert.ok(calls.some((call) => call.includes("settings.json")));
    assert.deepEqual(
      calls.filter((call) => call.includes(home.store) && !/execve/.test(call)),
      [],
    );
    assert.equal(lastRun(home).outcome, "paused");
  }
  assert.deepEqual(history(home, "quokka"), []);
  home.ok("resume");
  assert.equal(copies(ask(home, "claude", input)), 1);
});

test("a project's pause covers its folders, by any name, and no others", () => {
  const home = new Home({ "app/src/": "", "app-two/": "" }).remember();
  const project = home.project("app");
  fs.symlinkSync(project, home.at("link"));
  assert.deepEqual(home.ok("pause", "--project", "app/src").pausedProjects, [project]);
  const given = (folder) => copies(ask(home, "claude", { cwd: home.at(folder), prompt: PROMPT }));
  assert.deepEqual(["app", "app/src", "link/src", "app-two"].map(given), [0, 0, 0, 1]);
  assert.equal(ask(home, "claude", { prompt: PROMPT }, { cwd: project }), "");
  assert.equal(ask(home, "cursor", { prompt: PROMPT, workspace_roots: ["/src", project] }), "");
  assert.equal(home.ok("try", PROMPT, "--project", "app").paused, true);

  assert.equal(home.refused("pause", "--project", "absent").code, "ERR_INVALID_FLAG");
  fs.rmSync(project, { recursive: true });
  assert.deepEqual(home.ok("resume", "--project", "app").pausedProjects, []);
});

test("the log says what was given, is private, and holds no prompt", () => {
  const home = new Home().remember();
  ask(home, "codex", { session_id: "s", cwd: "/src/app", prompt: `${PROMPT} xylophone` });
  const { at, chat, durationMs, memories, ...run } = lastRun(home);
  assert.deepEqual(run, {
    host: "codex",
    event: "user-prompt-submit",
    project: "/src/app",
    outcome: "given",
    told: [],
    detail: null,
  });
  assert.ok(Date.parse(at) > 0 && durationMs > 0);
  assert.match(chat, /^[0-9a-f]{16}$/);
  assert.deepEqual(
    memories.map(({ title }) => title),
    ["Zanzibar deploys"],
  );
  ask(home, "codex", { prompt: "thanks, xylophone" });
  assert.equal(lastRun(home).outcome, "nothing-relevant");

  assert.equal(home.spawn("grep", ["-rl", "xylophone", "."]).stdout, "");
  assert.equal(home.spawn("find", [STATE, "-perm", "/077"]).stdout, "");
  assert.deepEqual(home.ok("activity", "--clear").entries, []);
  assert.ok(!home.exists(LOG));
});

const FORMAT_1 =
  '{"host":"claude","event":"stop","at":"2026-12-25T05:00:00.000Z","durationMs":3.1,"project":null,"outcome":"saved","memories":[],"detail":null,"format":1}\n';

test("the log is bounded, and survives a torn line", () => {
  const home = new Home().remember();
  for (let round = 0; round < 3; round++) {
    home.write(LOG, `{"torn\n${FORMAT_1.repeat(2000)}`);
    hook(home, "session-start", "cursor", {});
  }
  const logs = fs.readdirSync(home.at(STATE)).filter((name) => name.startsWith("activity"));
  assert.deepEqual(logs, ["activity.1.jsonl"]);
  const { entries } = home.ok("activity");
  assert.deepEqual([entries.length, entries[0].host, entries[1].host], [500, "cursor", "claude"]);
});

test("a log from a later release is refused by name", () => {
  const home = new Home({ [LOG]: FORMAT_1.replace('"format":1', '"format":2') });
  assert.match(home.refused("activity").error, /activity\.jsonl has format version 2/);
});

test("`try` shows exactly what a tool would be given, and leaves no trace", () => {
  const home = new Home().remember();
  const { text, paused } = home.ok("try", PROMPT);
  assert.deepEqual([copies(text), paused, home.ok("activity").entries], [1, false, []]);
  assert.equal(ask(home, "claude", { prompt: PROMPT }).trimEnd(), text.trimEnd());
  assert.equal(home.ok("try", "thanks").text, "");
  assert.equal(home.refused("try", PROMPT, "--repo", "absent").code, "ERR_STORAGE");
});
