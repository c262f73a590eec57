import assert from "node:assert/strict";
import { test } from "node:test";
import { installModel } from "../support/model.mjs";
import { add, library, rows, tryPrompt } from "./support/library.mjs";

test("with the model, search, duplicates, Add and Try go by meaning too", async (t) => {
  const { home, app } = await library(t, [
    { title: "Volvo", body: "I drive a Volvo estate." },
    { title: "Cards", body: "Business cards are in the top drawer." },
    { title: "Flights", body: "I am afraid of flying.", workspace: "travel" },
    { title: "Sofa", body: "The dog is not allowed on the sofa." },
    { title: "Couch", body: "Dogs must stay off the couch." },
    { title: "Tea", body: "My favourite drink is green tea." },
  ]);
  assert.doesNotMatch(await app.text(), /To check/);
  await app.meanwhile(() => installModel(home).ok("index", "update"));
  await app.click("To check 1");
  await app.see(/say the same.*(sofa.*couch|couch.*sofa)/);
  await app.click("All");

  await app.type("Search memories", "automobile");
  await app.see("These are the closest");
  assert.match((await rows(app))[0], /^Volvo/);
  await app.type("Search memories", "\uE00Ccar");
  await app.click("Show 1 related memory");
  await app.see("I drive a Volvo");
  assert.deepEqual(
    (await rows(app)).map((row) => row.split(" ")[0]),
    ["Cards", "Volvo"],
  );

  await add(app, "The beverage I like best is black tea.");
  await app.click("Replace this one");
  await app.see("Replaced.");
  assert.match(home.ok("read", "areas/inbox/tea.html").body, /black tea/);

  await tryPrompt(app, "Do planes scare me?");
  await app.see("Close, but not given Flights It belongs to a project");
});
