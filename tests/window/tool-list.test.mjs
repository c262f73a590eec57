// The list of tools when it is long, and the way in for a tool that is not on it.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import { callAs } from "./support/client.mjs";
import { TWELVE_TOOLS } from "./support/found.mjs";

const names = (app) =>
  app.run(() => [...document.querySelectorAll("li label")].map((label) => label.innerText.trim()));
const entry = (app) => app.run(() => document.querySelector("pre").textContent);

test("found tools come first, the rest are folded, and the review says which were never tried", async (t) => {
  const app = await openApp(t, new Home(TWELVE_TOOLS));
  await app.see("12 tools to connect");
  const found = await names(app);
  assert.equal(found.length, 12);
  assert.deepEqual(found, found.toSorted(new Intl.Collator("en").compare));
  await app.see("Zed Only when asked");

  await app.click("13 more tools");
  await app.see("Warp Not found");
  assert.equal((await names(app)).length, 25);
  await app.click("Review changes");
  await app.see("This follows Zed’s own instructions, but has not been tried in it.");
  assert.doesNotMatch(await app.text(), /follows Codex’s own/);
  await app.click("Back");

  await app.click("Untick all");
  await app.see("Tick the tools that should remember.");
  await app.type("Find a tool", "anything llm");
  await app.click("AnythingLLM");
  assert.deepEqual(await names(app), ["AnythingLLM"]);
  await app.see("1 tool to connect");
  await app.type("Find a tool", "x");
  await app.see("No tool has that name");
  await app.control("Another tool…");
});

test("another tool is given an entry that works, and is seen once it calls", async (t) => {
  const home = new Home();
  const app = await openApp(t, home);
  await app.click("Another tool…");
  await app.see("Waiting for the tool");
  const server = JSON.parse(await entry(app)).mcpServers.memhtml;
  await app.click("Copy");
  await app.see("Copied");
  await app.choose("Format of the text", "TOML");
  await app.see("[mcp_servers.memhtml]");
  assert.doesNotMatch(await app.text(), /Seen working/);

  const fact = { title: "Tea", body: "Drinks green tea.", memory_type: "semantic" };
  const save = (args) => callAs(home, "<b>Quill</b>", server, "memory_write", args);
  assert.match(await save(fact), /Call again with cwd/);
  assert.match(await save({ ...fact, cwd: "~" }), /tea\.html/);
  await app.see("<b>Quill</b> Used memory just now Seen working");
  assert.doesNotMatch(await app.text(), /Waiting for the tool/);

  await app.go("Home");
  await app.see("Your memory is working");
  await app.see("<b>Quill</b> Used memory just now Seen working");
  await app.control("Tea");
});
