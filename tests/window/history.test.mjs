// The one switch for chat history, beside what is really saved.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import { sendPrompt } from "./support/prompt.mjs";

const SWITCH = "Keep a history of my chats";

function isSaved(home, word) {
  sendPrompt(home, `Tell me about the ${word}`);
  return home.ok("trace", "search", word).sessions.length > 0;
}

test("history is off by default, goes on through a review, and off at once", async (t) => {
  const home = new Home({ ".claude/": "" });
  const app = await openApp(t, home);
  await app.click("Review changes");
  await app.see("No chat is saved.");
  await app.apply("Connected");
  const events = Object.keys(home.json(".claude/settings.json").hooks);
  assert.ok(!events.includes("SessionEnd") && !events.includes("Stop"), events.join());
  assert.match(home.refused("trace", "index").error, /switched off/);
  assert.ok(!isSaved(home, "aardvark"));

  await app.go("Settings");
  await app.click(SWITCH);
  await app.see("Your chats in Claude Code will be saved");
  await app.click("Back");
  assert.ok(!(await app.isTicked(SWITCH)));
  assert.ok(!isSaved(home, "badger"));

  // The second time the hooks are in place already, and only the switch changes.
  for (const [kept, passed] of [
    ["cheetah", "dingo"],
    ["emu", "ferret"],
  ]) {
    await app.click(SWITCH);
    await app.apply("Changes applied");
    await app.click("Done");
    assert.ok(await app.isTicked(SWITCH));
    assert.ok(isSaved(home, kept));
    await app.click(SWITCH);
    await app.see("Off: no chat is saved.");
    assert.ok(!isSaved(home, passed));
  }
});

test("an install that reads Claude Code's transcripts shows the switch on", async (t) => {
  const home = new Home({ ".claude/": "", ".codex/": "" });
  home.env.MEMHTML_TRACE_ROOT = home.at(".claude");
  home.ok("integrations", "install", "claude");
  delete home.env.MEMHTML_TRACE_ROOT;
  const app = await openApp(t, home);
  await app.go("Settings");
  assert.ok(await app.isTicked(SWITCH));
  await app.see("On: chats in Claude Code are saved");
  await app.see("Other tools’ earlier chats are not read, and none is handed over.");
});
