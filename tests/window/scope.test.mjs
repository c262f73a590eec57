// Someone with two clients whose repositories are both called `api`, and a second laptop.
import assert from "node:assert/strict";
import { test } from "node:test";

import { claude } from "../hosts/claude.mjs";
import { approve, codex } from "../hosts/codex.mjs";
import { claudeNotes } from "../import/lived-in.mjs";
import { IDENTITY, StoreHome } from "../store/helpers.mjs";
import { serve } from "../store/served.mjs";
import { two } from "../sync/support.mjs";
import { openApp } from "./support/app.mjs";
import { axeProblems } from "./support/axe.mjs";
import { startChat } from "./support/prompt.mjs";

const fact = (body, more) => ({ title: body, memory_type: "semantic", body, ...more });
const git = (home, ...args) => assert.equal(home.spawn("git", [...IDENTITY, ...args]).code, 0);
const opening = (home, folder) => startChat(home, "codex", home.at(folder), []);

function repository(home, name, origin) {
  git(home, "-C", home.project(name), "commit", "--allow-empty", "-m", origin);
  git(home, "-C", name, "remote", "add", "origin", `https://example.com/${origin}.git`);
  return name;
}

async function toCheck(app) {
  await app.go("Memories");
  await app.click("To check");
  await app.settle();
}

for (const [id, make, trust] of [
  ["claude", claude, () => {}],
  ["codex", codex, approve],
]) {
  test(`${id}: a preference reaches the other repository only after a click`, async (t) => {
    const agent = make();
    const [own, other] = ["a/api", "b/api"].map((name) => agent.home.project(name));
    agent.install(id);
    trust(agent);
    const sent = (cwd, ...calls) => agent.turn({ cwd, prompt: "say hello to me", calls }).join();
    const preference = fact("Sign off as the ocelot.", { memory_type: "user_preference" });
    assert.match(sent(own, "memory_write", preference), /Only in the project api/);
    assert.doesNotMatch(sent(other), /ocelot/);

    const app = await openApp(t, agent.home);
    await app.see("1 thing to check");
    await app.click("Look through");
    await app.see("For now it opens only chats in api.");
    assert.deepEqual(await axeProblems(app), []);
    await app.click("Every chat");
    await app.see("Every chat now starts with it.");
    assert.match(sent(other), /ocelot/);
    await app.click("Undo");
    await app.see("Should every chat start with this?");
    assert.doesNotMatch(opening(agent.home, "b/api"), /ocelot/);
  });
}

test("a client's notes stay with it, show where they were saved, and go in one step", async (t) => {
  const home = new StoreHome();
  repository(home, "north/api", "acme/api");
  repository(home, "south/api", "globex/api");
  const acme = await serve(t, home, "north/api");
  await acme("memory_write", fact("Invoices use the heron template."));
  await acme("memory_write", fact("The contract ends in May.", { everywhere: true }));
  await (
    await serve(t, home, "south/api")
  )("memory_write", fact("Parcels ship from Puffin."));
  claudeNotes(home, home.at("north/api"), "role", "Contractor at 95 euros an hour.", "user");
  const app = await openApp(t, home);

  await app.click("Import 1 memory");
  await app.see("Imported 1 memory");
  assert.match(opening(home, "north/api"), /95 euros/);
  assert.doesNotMatch(opening(home, "south/api"), /95 euros/);

  await app.go("Memories");
  await app.type("Search memories", "contract ends");
  await app.see(/The contract ends in May.*Saved in acme\/api/);

  await app.go("Projects");
  await app.see(/acme\/api 2 memories.*globex\/api 1 memory/);
  assert.deepEqual(await axeProblems(app), []);
  await app.click("acme/api");
  await app.click("Keep everything saved here to this project");
  await app.see("This was saved in acme/api, which is private.");
  await app.click("Only in acme/api");
  await app.see("3 memories");

  await app.click("Delete…");
  await app.see("Copies may remain in:");
  await app.click("Delete for good");
  await app.until("the list", async () => (await app.heading()) === "Projects");
  await app.settle();
  assert.doesNotMatch(await app.text(), /acme/);
  assert.doesNotMatch(home.git("log", "-p", "--all"), /heron|95 euros|ends in May/);
  assert.match(opening(home, "south/api"), /Puffin/);
});

test("a second laptop names the clients alike, finds their clones, and offers the rest", async (t) => {
  const [desk, laptop] = two();
  repository(desk, "north/api", "acme/api");
  repository(desk, "south/api", "globex/api");
  desk.write("thesis/", "");
  for (const [folder, body] of Object.entries({
    "north/api": "Invoices use the heron template.",
    "south/api": "Parcels ship from Puffin.",
    thesis: "The viva is in the Marmot room.",
  }))
    await (
      await serve(t, desk, folder)
    )("memory_write", fact(body));
  for (const home of [desk, laptop]) home.ok("sync");
  laptop.ok("integrations", "install", "claude");
  laptop.write("thesis/", "");
  for (const [name, origin] of Object.entries({ "code/api": "acme/api", billing: "me/billing" })) {
    git(laptop, "clone", "-q", desk.at("north/api"), name);
    git(laptop, "-C", name, "remote", "set-url", "origin", `https://example.com/${origin}.git`);
  }
  assert.match(opening(laptop, "code/api"), /heron/);
  assert.equal(opening(laptop, "thesis") + opening(laptop, "billing"), "");
  const app = await openApp(t, laptop);

  await app.go("Memories");
  const places = await app.control("Applies");
  const names = await app.run((list) => [...list.options].map(({ text }) => text), places);
  assert.deepEqual(names.slice(2, 5), ["acme/api", "globex/api", "thesis"]);

  await app.go("Projects");
  await app.click("Join them", "Is ~/billing part of the project acme/api?");
  await app.see("They are one project now.");
  assert.match(opening(laptop, "billing"), /heron/);
  await toCheck(app);
  await app.click("Join them", "Is ~/thesis part of the project thesis?");
  await app.see("Nothing to check");
  assert.match(opening(laptop, "thesis"), /Marmot/);

  await app.go("Projects");
  await app.click("acme/api", "On this computer");
  await app.click("Pause in this project");
  await app.until("the pause", () => opening(laptop, "code/api") === "");
  await app.click("Back to Projects");
  await app.click("globex/api", "Not opened on this computer");
  await app.click("Keep everything saved here to this project");
  const isPrivate = ({ label, private: kept }) => kept && label === "globex/api";
  await app.until("the switch", () => laptop.ok("projects", "list").projects.some(isPrivate));
});
