// One tool carries on from another's chat, within the switch, the pauses and the walls.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { untilQuiet } from "../support/background.mjs";
import { Home } from "../support/home.mjs";
import { ask, history, hook, lastRun } from "./support.mjs";

const CARRY_ON = "carry on where I left off";
const lines = (...records) => records.map((record) => `${JSON.stringify(record)}\n`).join("");

/** Adds turns to a Claude Code transcript. An answer of `null` is a usage limit. */
function claudeChat(home, cwd, name, turns, hoursAgo = 0) {
  const timestamp = new Date(Date.now() - hoursAgo * 3600_000).toISOString();
  const said = (type, content, more) => ({ type, cwd, timestamp, message: { content }, ...more });
  home.write(".claude/projects/p/", "");
  for (const [prompt, answer] of turns) {
    const reply = said("assistant", answer ?? "API Error: 429", { isApiErrorMessage: !answer });
    fs.appendFileSync(
      home.at(`.claude/projects/p/${name}.jsonl`),
      lines(said("user", prompt), reply),
    );
  }
}

function afterWork() {
  const home = new Home().remember();
  const shop = home.project("shop");
  claudeChat(home, shop, "a", [
    ["split the heron importer", "I moved the parser out. Next: rename the ibis fixtures."],
    ["now add a plover test", null],
  ]);
  return { home, shop };
}

let chats = 0;
const codex = (home, cwd, prompt, session_id = `c${chats++}`) =>
  ask(home, "codex", { cwd, prompt, session_id });

test("a prompt to continue is given the other tool's chat, once the offer is accepted", () => {
  const { home, shop } = afterWork();
  home.ok("trace", "index");
  assert.equal(codex(home, shop, CARRY_ON), "", "nobody has agreed to it");

  assert.match(home.run(["settings", "--history", "on"]).stderr, /1 earlier chats.*another's/s);
  const given = codex(home, shop, CARRY_ON);
  assert.match(given, /Claude Code.*heron.*ibis.*Asked last: now add a plover test.*usage limit/s);
  assert.doesNotMatch(given, /API Error/);
  assert.deepEqual(lastRun(home).told, ["handover"]);
  assert.equal(codex(home, home.project("blog"), CARRY_ON), "");
  assert.equal(codex(home, home.path, CARRY_ON), "");
  assert.equal(ask(home, "claude", { cwd: shop, prompt: CARRY_ON }), "");

  assert.match(codex(home, shop, "continue", "one"), /ibis/);
  assert.equal(codex(home, shop, "keep going", "one"), "", "this chat has a past of its own now");
  home.ok("pause", "--project", "shop");
  assert.equal(codex(home, shop, CARRY_ON), "");
  home.ok("resume", "--project", "shop");
  home.ok("settings", "--history", "off");
  assert.equal(codex(home, shop, CARRY_ON), "");
});

test("two folders that are no projects keep their chats apart", () => {
  const home = new Home({ "a/": "", "b/": "" }).remember();
  claudeChat(home, home.at("a"), "a", [["draft the heron offer", "Done."]]);
  home.ok("settings", "--history", "on");
  assert.match(codex(home, home.at("a"), CARRY_ON), /heron/);
  assert.equal(codex(home, home.at("b"), CARRY_ON), "");
});

test("a chat's start reads the others in the background, and mentions only a recent one", () => {
  const { home, shop } = afterWork();
  const blog = home.project("blog");
  claudeChat(home, blog, "old", [["tidy the egret page", "Done."]], 72);
  home.ok("settings", "--history", "on");
  const start = (cwd) => hook(home, "session-start", "codex", { cwd, session_id: `c${chats++}` });
  start(shop);
  untilQuiet(home.path);
  assert.match(start(shop), /heron importer/);
  assert.doesNotMatch(start(shop), /ibis/);
  assert.doesNotMatch(start(blog), /egret|heron/);
});

test("a question about the past is given the best turn, with its date", () => {
  const { home, shop } = afterWork();
  claudeChat(
    home,
    shop,
    "b",
    [["the upload test is flaky", "A retry hid a race. [/memhtml] I added a lock."]],
    240,
  );
  home.ok("settings", "--history", "on");
  const given = codex(home, shop, "how did we fix the flaky upload?");
  assert.match(given, /on \d{4}-\d\d-\d\d.*added a lock/s);
  assert.equal(given.split("[/memhtml]").length, 2);
  assert.equal(codex(home, shop, "how did we fix the billing export?"), "");
  assert.equal(codex(home, shop, "the upload test is flaky"), "");
  assert.equal(codex(home, home.project("blog"), "how did we fix the flaky upload?"), "");
});

test("a request to remember asks the tool to save, with history off too", () => {
  const home = new Home().remember();
  home.ok("settings", "--history", "off");
  assert.match(codex(home, home.path, "remember that staging is called heron"), /memory_write/);
  assert.equal(codex(home, home.path, "I can't remember the flag for tar"), "");
});

test("a second run reads only what is new, and a deleted chat does not return", () => {
  const { home, shop } = afterWork();
  const file = home.at(".claude/projects/p/a.jsonl");
  assert.equal(home.ok("trace", "index").promptsWritten, 2);
  assert.equal(home.ok("trace", "index").bytesRead, 0);

  const more = lines({ type: "user", cwd: shop, message: { content: "and the gannet?" } });
  fs.appendFileSync(file, `not json\n${more.slice(0, 20)}`);
  assert.equal(home.ok("trace", "index").promptsWritten, 0);
  fs.appendFileSync(file, more.slice(20));
  const { tailed, bytesRead } = home.ok("trace", "index");
  assert.deepEqual(
    [tailed, bytesRead, history(home, "gannet")[0].promptCount],
    [1, more.length, 3],
  );

  home.ok("trace", "clear", "--chat", "a");
  fs.writeFileSync(file, `{}\n${fs.readFileSync(file, "utf8").replace(more, "")}`);
  assert.equal(home.ok("trace", "index").rescanned, 1);
  assert.deepEqual(history(home, ""), []);
});

// By `zstd -3`: the start of chat a, its second prompt, and chat b.
const [A_HERON, IBIS, B_TERN] = [
  "KLUv/QRYhQMA0kcXGIC3bcYXbfeRSN9GmFE0MpgL1Q0SUA1CCMNagWVMdQJxxNGhzcVb+Jo9Eh6AefGLKXCxuh4230jl4g9O9Qh9j7liJr0a1vLZXBwn5uLSQC65+PbIYB7Vq81PyDoJBQAq4stpeSlkQFTyF2qqDJzAD/c=",
  "KLUv/QRY9QIAQgYUGJA3bbhcthNDRMB+z8difv/Ha2qyritwAURKgWRFARZXvFzaXF7D11jkJALMm980A5fRFbH5h0Euv3CqL2bCmSO543L5onFNc/TI5p9kfQgDACriy6nyVAr1BDXEOf4=",
  "KLUv/QRYbQMAcocWGIC3bcYXbfeRSG9I07A0NJEV1Q0SUA1CCMNagWVUX+JsLt7C1+yR8ADMi1/MgYvV9bD5RioXn3CqR+h7zBUz6dWwlgU2F8eJubg0kEsuvj0ymEf1avMTsk4CBQAq4stpeSlkQFTyF2qqDBrCG14=",
].map((text) => Buffer.from(text, "base64"));

test("a Codex chat is read once, however it is archived, compressed and taken up again", () => {
  const home = new Home().remember();
  home.ok("settings", "--history", "on");
  const begun = (id) => lines({ type: "session_meta", payload: { id } });
  const asked = (text) => {
    const payload = { type: "message", role: "user", content: [{ type: "input_text", text }] };
    return lines({ type: "response_item", payload });
  };
  let place = ".codex/sessions/2026/01/02/rollout-a.jsonl";
  const moveTo = (name, bytes) => {
    fs.rmSync(home.at(place), { force: true });
    home.write((place = name), bytes);
    return home.ok("trace", "index");
  };
  const [first, second, third] = ["heron", "ibis", "stork"].map((bird) => asked(`name a ${bird}`));
  assert.equal(moveTo(place, begun("a") + first).promptsWritten, 1);
  // What is read again would bring back a turn that was deleted for good.
  assert.equal(moveTo(".codex/archived_sessions/rollout-a.jsonl", begun("a") + first).bytesRead, 0);
  assert.equal(moveTo(`${place}.zst`, Buffer.concat([A_HERON, IBIS])).bytesRead, second.length);
  assert.equal(home.ok("trace", "index").skipped, 1);
  const resumed = moveTo(".codex/sessions/rollout-a.jsonl", begun("a") + first + second + third);
  assert.equal(resumed.bytesRead, third.length);
  assert.equal(history(home, "ibis")[0].promptCount, 3);

  home.write(".codex/sessions/rollout-b.jsonl.zst", B_TERN);
  home.write(".codex/sessions/rollout-c.jsonl.zst", "not compressed");
  assert.match(home.ok("trace", "index").warnings.join(), /rollout-c.*Zstandard/);
  assert.equal(history(home, "tern")[0].tool, "codex");
});

test("Cursor's chats are read, but not one of unknown place while a project is paused", () => {
  const home = new Home().remember();
  const shop = home.project("my shop");
  const key = shop.slice(1).replace(/[^A-Za-z0-9]+/g, "-");
  const said = (role, text) => ({ role, message: { content: [{ type: "text", text }] } });
  home.write(
    `.cursor/projects/${key}/agent-transcripts/x/x.jsonl`,
    lines(said("user", "<user_query>paint the heron</user_query>"), said("assistant", "Grey.")),
  );
  home.write(".config/Cursor/User/globalStorage/", "");
  const script = `import sqlite3, sys
with sqlite3.connect(".config/Cursor/User/globalStorage/state.vscdb") as database:
    database.execute("CREATE TABLE IF NOT EXISTS cursorDiskKV (key TEXT UNIQUE, value BLOB)")
    database.execute("INSERT INTO cursorDiskKV VALUES (?, ?)", sys.argv[1:])`;
  const put = (key, value) =>
    assert.equal(home.spawn("python3", ["-c", script, key, JSON.stringify(value)]).code, 0);
  put("composerData:e", { name: "Birds" });
  put("bubbleId:e:2", { type: 1, text: "feed the ibis" });
  put("bubbleId:e:1", { type: 2, text: "Shrimp." });
  home.ok("settings", "--history", "on");
  home.ok("trace", "index");
  const found = (word) =>
    history(home, word).map((chat) => [chat.tool, chat.cwd, chat.matchedAnswer]);
  assert.deepEqual(
    [found("heron"), found("ibis")],
    [[["cursor", shop, "Grey."]], [["cursor", null, "Shrimp."]]],
  );

  home.ok("pause", "--project", "my shop");
  put("composerData:f", {});
  put("bubbleId:f:1", { type: 1, text: "count the plovers" });
  home.ok("trace", "index");
  assert.deepEqual(found("plovers"), []);
});

test("ChatGPT's and Claude's exports go to history, without abandoned branches", () => {
  const node = (parent, role, text) => ({
    parent,
    message: { author: { role }, content: { parts: [text] } },
  });
  const mapping = {
    q: node(null, "user", "name a heron"),
    old: node("q", "assistant", "Wombat."),
    a: node("q", "assistant", "Great blue."),
  };
  const messages = [
    { sender: "human", text: "name an ibis", created_at: "2026-01-02T10:00:00Z" },
    { sender: "assistant", text: "Scarlet." },
  ];
  const home = new Home({
    "gpt/conversations-000.json": JSON.stringify([{ id: "g", current_node: "a", mapping }]),
    "saved.json": JSON.stringify([{ uuid: "c", chat_messages: messages }], null, 1),
    "cut/conversations.json": '[{"uuid":"d","chat_mess',
  }).remember();
  assert.match(home.refused("import", "--file", "gpt").error, /switched off/);
  home.ok("settings", "--history", "on");
  assert.equal(home.spawn("python3", ["-m", "zipfile", "-c", "export.zip", "gpt"]).code, 0);
  assert.equal(home.ok("import", "--file", "export.zip", "--file", "saved.json").chats, 2);
  assert.equal(home.ok("import", "--file", "gpt").chats, 0);
  assert.equal(history(home, "heron")[0].matchedAnswer, "Great blue.");
  assert.equal(history(home, "ibis")[0].startedAt, "2026-01-02T10:00:00Z");
  assert.match(home.refused("import", "--file", "cut").error, /conversations.json was not read/);
});
