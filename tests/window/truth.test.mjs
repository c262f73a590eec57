// Keeping the memory true, from the window.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { ask } from "../hook/support.mjs";
import { fact } from "../truth/support.mjs";
import { axeProblems } from "./support/axe.mjs";
import { add, filter, library, paste, rows, startChat } from "./support/library.mjs";

const SERVICES = "billing search auth mail gateway ledger export media".split(" ");
const CHANGES = [
  ["The orders service uses Postgres 14.", "We moved the orders service to Postgres 16."],
  ["Releases are cut every Thursday.", "Releases are cut every Monday."],
  ["The on-call contact is the platform lead.", "The on-call contact is now the database team."],
  ["CI runs on CircleCI.", "We switched CI from CircleCI to GitHub Actions."],
  ["My car is a blue Skoda Octavia.", "My car is a grey Toyota Corolla."],
];

test("outdated pairs are asked about, look-alikes are not, and a deleted file comes back", async (t) => {
  const { home, app } = await library(t, [
    ...SERVICES.map((name, at) => fact(`The ${name} service keeps its logs for ${7 + at} days.`)),
    ...CHANGES.map(([older]) => fact(older)),
    fact("I live in Gothenburg."),
  ]);
  const found = (words) => home.ok("search", words).hits.map((hit) => hit.gist);
  assert.doesNotMatch(await app.text(), /To check|Duplicates/);

  await app.meanwhile(() => {
    for (const [, newer] of CHANGES)
      home.ok("write", "--type", "semantic", "--title", newer, "--claim", newer);
  });
  await app.click("To check 5");
  await app.see(/Does the newer one replace the older\?.*Newer.*Corolla.*Older.*Octavia/);
  assert.deepEqual(await axeProblems(app), []);
  await app.click("The newer replaces the older");
  await app.see("Kept the newer");
  assert.deepEqual(found("car"), [CHANGES[4][1]]);
  await app.click("Undo");
  await app.see("To check 5");
  await app.click("Both are true");
  await app.see("To check 4");
  assert.equal(found("car").length, 2);

  await app.meanwhile(() => fs.rmSync(home.at("memhtml/areas/inbox/i-live-in-gothenburg.html")));
  await app.see(/deleted outside memhtml.*Gothenburg/);
  await app.click("Bring it back");
  await app.see("Brought it back.");

  await add(app, "I live in Malmö now.");
  await app.see(/Does it replace one that you have\? I live in Gothenburg/);
  await app.click("Replace this one");
  await app.see("Replaced.");
  assert.deepEqual(found("live"), ["I live in Malmö now."]);
});

test("use is shown, and the person can pin, end, hold back and say not relevant", async (t) => {
  const { home, app } = await library(t, [
    fact("The tapir plumber charges by the hour."),
    fact("The numbat vault needs two keys."),
  ]);
  const given = (prompt) =>
    ask(home, "claude", { prompt, cwd: home.path, session_id: crypto.randomUUID() });
  const PLUMBER = "find a tapir plumber";
  await app.meanwhile(() => assert.match(given(PLUMBER), /by the hour/));
  await app.click("The tapir plumber");
  await app.see(/Used Once, just now/);
  await filter(app, { Order: "Never used first" });
  assert.match((await rows(app))[0], /^The numbat vault/);

  await app.click("The numbat vault");
  await app.see("No use is known");
  await app.choose("Given", "First, in each new chat");
  await app.see("Pinned");
  assert.match(startChat(home), /Pinned by the user:\n- The numbat vault/);
  await app.choose("Given", "Only when asked");
  await app.see("is given only when asked");
  assert.doesNotMatch(
    startChat(home) + given("how many keys does the numbat vault need?"),
    /numbat/,
  );
  assert.deepEqual(await axeProblems(app), []);

  await app.click("Add a memory");
  await paste(app, "The otter gate is shut for repairs.");
  await app.type("True until", "2024-01-15");
  await app.click("Add");
  await app.see("No chat is given it: it ended on");
  assert.equal(given("is the otter gate shut for repairs?"), "");

  await app.go("Home");
  await app.see(/The last seven days [1-9] chats in Activity 2 memories used 3 memories saved/);
  await app.go("Activity");
  await app.until("the plumber's chat", () =>
    app.run(() => {
      const chat = [...document.querySelectorAll("article")].find((one) =>
        /tapir/.test(one.innerText),
      );
      chat?.querySelector("button[aria-expanded=false]").click();
      return Boolean(chat);
    }),
  );
  await app.click("Not relevant: The tapir plumber charges by the hour");
  await app.see("It will not be given to chats like that one.");
  assert.equal(given(PLUMBER), "");
  await app.click("The tapir plumber charges by the hour");
  await app.click("Give it again");
  await app.see("any prompt again");
  assert.match(given(PLUMBER), /by the hour/);
});
