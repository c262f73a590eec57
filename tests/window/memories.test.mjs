import assert from "node:assert/strict";
import { test } from "node:test";
import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import {
  add,
  FIELD,
  library,
  paste,
  restart,
  rows,
  startChat,
  tryPrompt,
} from "./support/library.mjs";
import { sendPrompt } from "./support/prompt.mjs";

test("a memory with markup is shown as text, recalled, and forgotten", async (t) => {
  const title = "Banner <b>rules</b>";
  const text =
    'The checkout banner uses <img src=x onerror="document.title=1"> & <script>x</script>.';
  const home = new Home({ ".claude/": "" });
  home.ok("integrations", "install", "claude");
  const app = await openApp(t, home);
  const assertInert = async () =>
    assert.equal(
      await app.run(() => document.querySelectorAll("main :is(img, b, script)").length),
      0,
    );

  await app.click("Memories");
  await app.see("No memories yet");
  await app.click("Add a memory");
  await app.type("What should your tools remember?", text);
  await app.type("Title", title);
  await app.click("Add");
  await app.click(title);
  await app.see(text);
  await tryPrompt(app, "What does the checkout banner use?");
  await app.see("1 memory would be given");
  await assertInert();

  assert.match(sendPrompt(home, "What does the checkout banner use?"), /checkout banner/);
  await app.click("Activity");
  await app.see(`Recalled 1 memory ${title}`);
  await assertInert();

  await app.click("Memories");
  await app.type("Search memories", "giraffe");
  await app.see("No memory matches");
  await app.type("Search memories", "\uE003".repeat(7) + "checkout");
  await app.click(title);
  await app.click("Forget");
  await app.see("0 memories in");
  assert.doesNotMatch(sendPrompt(home, "What does the checkout banner use?"), /checkout banner/);
});

test("what is added for every chat arrives, as one line, until there is no room", async (t) => {
  const rule = (n) => ({ title: `Rule ${n}`, body: `Rule ${n} holds.`, type: "user_preference" });
  const { home, app } = await library(t, [...Array(12).keys()].map(rule));
  const text = "Always answer in British English, even when I write with American spelling myself.";
  await add(app, text, "Every chat");
  await app.see("Added.");
  const given = startChat(home);
  assert.equal(given.match(/Rule \d+ holds/g).length, 12);
  assert.equal(given.match(/British English/g).length, 1);
  assert.ok(given.includes(`- ${text} (today) [`));
  assert.match((await rows(app))[0], /^Always answer [^.]* myself \w+ Every chat/);
  await app.see("Preference · You");
  assert.doesNotMatch(await app.text(), /not fit/);

  const long = (n) => ({ op: "write", ...rule(n), body: `Rule ${n}. ${"Be brief. ".repeat(60)}` });
  const input = [20, 21, 22, 23, 24, 25].map((n) => JSON.stringify(long(n))).join("\n");
  await app.meanwhile(() => home.run(["apply"], { input }));
  await app.click("Show which");
  const [left, arrived] = [await rows(app), startChat(home)];
  assert.ok(left.length > 0 && left.every((row) => row.includes("Does not fit")));
  const [, number] = /^Rule (\d+)/.exec(left.find((row) => row.startsWith("Rule")));
  assert.ok(!arrived.includes(`rule-${number}.html`));
});

test("a new fact offers to replace the old one, whose version can be gone back to", async (t) => {
  const old = { title: "Database", body: "The shop's database is Postgres 14." };
  const { home, app } = await library(t, [old]);
  const recalled = () => sendPrompt(home, "Which Postgres does the shop's database run?");
  await add(app, "We upgraded the shop to Postgres 16.");
  await app.click("Replace this one");
  await app.see("Replaced.");
  assert.match(recalled(), /Postgres 16/);
  assert.doesNotMatch(recalled(), /Postgres 14/);

  await app.click("Versions");
  await app.see(/Edited You, .* Saved \w/);
  await app.click("Go back to this");
  await app.see("Went back");
  assert.equal(home.ok("read", "areas/inbox/database.html").body, old.body);
});

test("a note keeps its lines through an edit, and the line that matches is recalled", async (t) => {
  const { home, app } = await library(t);
  const note =
    "# Release\n\n- Tag it\n- Build it\n- Upload to the quokka mirror\n\n```\nship  it\n```";
  await add(app, note);
  await app.see("Added.");
  assert.match(sendPrompt(home, "Where is the quokka mirror?"), /Upload to the quokka mirror/);

  const path = "areas/inbox/release.html";
  await app.click("Edit");
  assert.equal(await app.run((field) => field.value, await app.control(FIELD)), note);
  await paste(app, "\n\nThen tell the team.");
  await app.meanwhile(() => home.ok("edit", path, "--body", "Releases are frozen."));
  await app.see(/changed while you were editing.*Releases are frozen/);
  await app.click("Save mine over it");
  await app.see("Saved.");
  const bodies = home.ok("versions", path).versions.map(({ body }) => body);
  assert.deepEqual(bodies, [`${note}\n\nThen tell the team.`, "Releases are frozen.", note]);
});

test("a draft outlasts Escape, another screen and the window itself", async (t) => {
  const { home, app } = await library(t);
  const draft = async (window) => {
    await window.click("Add a memory");
    return window.run((field) => field.value, await window.control(FIELD));
  };
  await app.click("Add a memory");
  await app.type(FIELD, "Half a thought\uE00C");
  await app.see("No memories yet");
  await app.go("Tools");
  await app.go("Memories");
  assert.equal(await draft(app), "Half a thought");

  await restart(app, home);
  await app.go("Memories");
  await app.see("Draft");
  assert.equal(await draft(app), "Half a thought");
  await app.click("Discard");
  await app.until("the draft to go", () => !home.exists(".local/state/memhtml/drafts.json"));
});

test("Try names the near misses and why, and what a new chat gets", async (t) => {
  const { app } = await library(t, [
    { title: "Queue", body: "The quokka queue drains at night.", workspace: "shop" },
    { title: "Tabs", body: "Indent with tabs.", type: "user_preference" },
  ]);
  await tryPrompt(app, "When does the quokka queue drain?");
  await app.see(
    /nothing would be added.*Close, but not given Queue It belongs to a project.*“quokka”/,
  );
  await app.see("A new chat starts with 1 memory Tabs");
  await app.choose("Project of the chat", "In shop");
  await app.see(/1 memory would be given Queue.*starts with 2 memories/);
});
