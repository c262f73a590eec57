import assert from "node:assert/strict";
import { test } from "node:test";
import { add, FIELD, filter, library, rows, startChat } from "./support/library.mjs";

const many = (length, make) => Array.from({ length }, (_, number) => make(number));
const NOTES = many(300, (n) => ({
  title: `Note ${n}`,
  body: `Shelf s${n} holds crate c${n}.`,
  type: n % 2 ? "procedural" : "semantic",
  workspace: ["shop", "blog", undefined][n % 3],
}));

function noticeIsInView() {
  const undo = [...document.querySelectorAll("button")].find((one) => one.innerText === "Undo");
  const { x, y, width, height } = undo.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2) === undo;
}

test("a long list is searched, filtered, moved and forgotten in bulk, with Undo", async (t) => {
  const dentist = { title: "Teeth", body: "My dentist is in Zürich." };
  const { home, app } = await library(t, [...NOTES, dentist]);
  const inBlog = () => home.ok("list", "--workspace", "blog", "--limit", "500").files.length;
  assert.ok((await rows(app)).length < 20, "only the rows in view are drawn");

  await app.type("Search memories", "dent zuri");
  await app.see("· 1 shown");
  assert.match((await rows(app))[0], /^Teeth (now|\dm) When relevant My dentist/);
  await app.see("Fact · Saved");
  await app.type("Search memories", "\uE00C");

  await add(app, "Parcels leave on Mondays.");
  await app.see("Added.");
  assert.ok(await app.run(noticeIsInView));
  await filter(app, { "Saved by": "You" });
  await app.see("· 1 shown");
  await app.click("Undo");
  await app.click("Show all");

  await filter(app, { "Where it applies": "shop", Kind: "How-to", Order: "A to Z" });
  await app.see("· 50 shown");
  assert.match((await rows(app))[0], /^Note 105 \w+ shop Shelf/);
  await app.click("Note 105");
  await app.see("How-to · Saved");
  await app.click("Select Note 105");
  await app.click("Select all");
  await app.choose("Move to…", "blog");
  await app.see("Moved 50 memories to blog.");
  assert.equal(inBlog(), 150);
  await app.click("Undo");
  await app.see("Undone.");
  assert.equal(inBlog(), 100);

  await app.click("Select Note 105");
  await app.click("Select Note 111");
  await app.click("Forget selected");
  await app.see("Forgot 2 memories.");
  assert.ok(await app.run(noticeIsInView));
  await app.click("Archive");
  await app.click("Note 111");
  await app.click("Restore");
  await app.see("Restored “Note 111”.");
  assert.equal(home.ok("read", "projects/shop/note-111.html").archived, false);
});

test("the keyboard reaches the far end of the list, selects and forgets", async (t) => {
  const { home, app } = await library(t, NOTES);
  await filter(app, { Order: "A to Z" });
  await app.focus();
  await app.click("Search memories");
  app.display.xdotool("key", "Down", "End", "shift+Up");
  await app.see("2 selected");
  assert.match(await app.run(() => document.activeElement.innerText), /^Note 98\s/);
  app.display.xdotool("key", "Delete");
  await app.see("Forgot 2 memories.");
  assert.equal(home.ok("list", "--para", "archive").files.length, 2);
  const focused = () => app.run(() => document.activeElement.innerText);
  await app.until("the next row to have focus", async () => /^Note 97\s/.test(await focused()));
});

test("tasks are counted, found and finished, and duplicates are settled", async (t) => {
  const tasks = many(15, (n) => ({ title: `Chore ${n}`, body: `Chore ${n}.`, type: "task" }));
  const { home, app } = await library(t, [
    ...tasks,
    { title: "Invoices", body: "Invoices go out on the first Friday." },
    { title: "Billing", body: "On the first Friday the invoices go out." },
  ]);
  await app.see("2 memories and 15 tasks in");
  await app.type("Search memories", "chore 14");
  await app.click("Finish");
  await app.see("Finished “Chore 14”.");
  assert.equal(home.ok("task", "list", "--status", "done").tasks.length, 1);
  await app.click("Show all");
  await app.click("Tasks");
  await app.click("Select Chore 0");
  await app.click("Select all");
  await app.click("Finish selected");
  await app.see("No open tasks");
  assert.doesNotMatch(startChat(home), /Chore/);

  await app.click("To check 1");
  await app.click("Both are true");
  await app.see("Kept both.");
  await app.click("Undo");
  await app.click("They say the same");
  await app.see("1 memory in");
});

test("an unsaved edit follows a move, and waits while its memory is forgotten", async (t) => {
  const { home, app } = await library(t, NOTES.slice(0, 2));
  await app.click("Note 0");
  await app.click("Edit");
  await app.type(FIELD, " And a lid.\uE00C");
  await app.choose("Applies", "blog");
  await app.see("Moved “Note 0” to blog.");
  await app.click("Forget");
  await app.see("Forgot");
  await app.go("Tools");
  await app.go("Memories");
  await app.click("Archive 1");
  await app.click("Restore");
  await app.click("All 2");
  await app.click("Note 0");
  await app.click("Go on editing");
  await app.click("Save");
  await app.see("Saved.");
  assert.match(home.ok("read", "projects/blog/note-0.html").body, /And a lid/);
});
