// Earlier chats in the real window: the offer, the handover, the list and an export.
import assert from "node:assert/strict";
import { test } from "node:test";

import { claude } from "../hosts/claude.mjs";
import { approve, codex } from "../hosts/codex.mjs";
import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import { axeProblems } from "./support/axe.mjs";

const TASK = "split the heron importer into two modules";
const CARRY_ON = "carry on where I left off";

test("after the offer, Codex carries on from a Claude Code turn that a 429 ended", async (t) => {
  const agent = codex();
  const first = Object.assign(claude(), { home: agent.home, project: agent.project });
  const app = await openApp(t, agent.home);
  await app.click("Review changes");
  await app.apply("Connected");
  approve(agent);
  first.limitedTurn(TASK, { env: { CLAUDE_CODE_MAX_RETRIES: 0 } });
  assert.doesNotMatch(agent.turn({ prompt: "hello" }).join(), /heron/);

  await app.go("Home");
  await app.see("memhtml will read 2 earlier chats in Claude Code and Codex");
  await app.see("may be shown to another company’s AI");
  await app.settle();
  assert.deepEqual(await axeProblems(app), []);
  await app.click("Switch history on");
  await app.see("Chat history is on");

  const sent = agent.turn({ prompt: CARRY_ON }).join();
  assert.match(sent, /Asked last: split the heron importer.{0,40}ended in an error/);
  assert.doesNotMatch(sent, /Limit reached/);

  await app.go("Activity");
  await app.see("It was told where your last chat in another tool stopped.");
  await app.settle();
  assert.deepEqual(await axeProblems(app), []);
  await app.click(`Delete the chat “${TASK}”`);
  await app.click("Delete");
  await app.until("the chat to go", async () => !(await app.text()).includes(TASK));
  assert.doesNotMatch(agent.turn({ prompt: CARRY_ON }).join(), /heron/);
});

test("a ChatGPT export gives its chats", async (t) => {
  const message = { author: { role: "user" }, content: { parts: ["name a heron"] } };
  const chats = [{ id: "g", title: "Birds", current_node: "q", mapping: { q: { message } } }];
  const home = new Home({ "conversations.json": JSON.stringify(chats) }).remember();
  assert.equal(
    home.spawn("python3", ["-m", "zipfile", "-c", "a.zip", "conversations.json"]).code,
    0,
  );
  const app = await openApp(t, home);
  await app.go("Memories");
  await app.click("Import…");
  await app.pick("Choose files…", home.at("a.zip"));
  await app.see("This switches chat history on.");
  await app.click("Add them to history");
  await app.see("Its chats are in your history");
  await app.go("Activity");
  await app.see("Birds ChatGPT · 1 prompt");
});
