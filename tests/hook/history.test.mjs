// The history switch tells the truth, and what was said during a pause is never saved.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { Home } from "../support/home.mjs";
import { ask, history, hook, lastRun } from "./support.mjs";

/** Adds a prompt to a Claude Code transcript, and ends that chat. */
function chat(home, cwd, text) {
  const file = home.at(`.claude/projects/p/${text}.jsonl`);
  const timestamp = new Date().toISOString();
  home.write(".claude/projects/p/", "");
  fs.appendFileSync(
    file,
    `${JSON.stringify({ type: "user", cwd, timestamp, message: { content: text } })}\n`,
  );
  hook(home, "session-end", "claude", { session_id: text, cwd });
}

const saved = (home) =>
  history(home, "")
    .map(({ firstPrompt }) => firstPrompt)
    .sort();
const events = (home) => Object.keys(home.json(".claude/settings.json").hooks).sort();

test("an install leaves history off until it is asked for, and one that is on stays on", () => {
  const home = new Home({ ".claude/": "", ".codex/": "" }).remember();
  home.ok("integrations", "install");
  assert.deepEqual(events(home), ["SessionStart", "UserPromptSubmit"]);
  assert.equal(home.ok("settings").history, false);

  // As an earlier release's install did unasked.
  home.env.MEMHTML_TRACE_ROOT = home.at(".claude");
  home.ok("integrations", "install", "claude");
  delete home.env.MEMHTML_TRACE_ROOT;
  home.ok("integrations", "install", "claude");
  assert.ok(home.ok("settings").history && events(home).includes("SessionEnd"));
});

test("off saves nothing, though the hooks that save are still installed", () => {
  const home = new Home().remember();
  home.ok("settings", "--history", "on");
  home.ok("integrations", "install", "claude");
  assert.ok(home.ok("settings").history && events(home).includes("SessionEnd"));
  assert.equal(home.ok("settings", "--history", "off").history, false);

  chat(home, home.path, "albatross");
  assert.equal(lastRun(home).outcome, "history-off");
  ask(home, "claude", { session_id: "s", prompt: "pelican" }, { flags: ["--capture"] });
  hook(home, "stop", "codex", { session_id: "t", last_assistant_message: "gannet" });
  assert.match(home.refused("trace", "index").error, /switched off/);
  assert.deepEqual(saved(home), []);

  home.ok("settings", "--history", "on");
  chat(home, home.path, "cormorant");
  assert.deepEqual(saved(home), ["cormorant"]);
});

test("an install adds no saving hook while history is off, unless it asks for capture", () => {
  const home = new Home().remember();
  home.ok("settings", "--history", "off");
  home.ok("integrations", "install", "claude");
  assert.deepEqual(events(home), ["SessionStart", "UserPromptSubmit"]);
  assert.equal(home.ok("integrations", "list").rows[0].outdated, false);
  assert.equal(home.ok("settings", "--history", "on").history, true, "its own files are read");

  home.ok("settings", "--history", "off");
  home.ok("integrations", "install", "claude", "--capture");
  assert.equal(home.ok("settings").history, true);
});

for (const [where, flags] of Object.entries({
  "a project": ["--project", "app"],
  everything: [],
})) {
  test(`chats during a pause of ${where} stay out, also after it ends`, () => {
    const home = new Home().remember();
    const app = home.project("app");
    home.ok("pause", ...flags);
    chat(home, app, "albatross");
    home.ok("resume", ...flags);
    chat(home, app, "cormorant");
    home.ok("trace", "index");
    assert.deepEqual(saved(home), ["cormorant"]);
  });
}
