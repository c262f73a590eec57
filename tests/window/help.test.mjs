// The usual shortcuts, and the guide inside the window.
import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { Home, REPOSITORY } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import { FIELD } from "./support/library.mjs";

const GUIDE = fs.readFileSync(path.join(REPOSITORY, "docs/using-the-app.md"), "utf8");

const isOn = (app, screen) => app.until(screen, async () => (await app.heading()) === screen);

test("Ctrl+N, Ctrl+F, Ctrl+comma and F1 work from any screen, and lose nothing typed", async (t) => {
  const app = await openApp(t, new Home({ ".claude/": "" }).remember());
  const press = (keys) => app.display.xdotool("key", keys);
  const hasFocus = (name) =>
    app.until(`focus on "${name}"`, () =>
      app.run((name) => document.activeElement.getAttribute("aria-label") === name, name),
    );
  await app.focus();

  press("ctrl+f");
  await hasFocus("Find a tool");
  press("ctrl+n");
  await hasFocus(FIELD);
  app.display.xdotool("type", "Half a thought");
  press("ctrl+comma");
  await isOn(app, "Settings");
  press("ctrl+f");
  await hasFocus("Search memories");
  press("F1");
  await isOn(app, "Help");
  press("ctrl+n");
  await hasFocus(FIELD);
  assert.equal(await app.run(() => document.activeElement.value), "Half a thought");

  // As the menu bar of macOS sends it.
  await app.run(() => dispatchEvent(new CustomEvent("menucommand", { detail: "import" })));
  await app.click("Paste…");
  await app.click("Its answer");
  press("F1");
  app.display.xdotool("type", "Tea");
  await app.until("the text", () => app.run(() => document.activeElement.value === "Tea"));
  assert.equal(await app.heading(), "Import", "an open dialog is not left");
});

test("Help shows every topic and picture of the guide, from the program itself", async (t) => {
  const app = await openApp(t, new Home());
  await app.go("Help");
  await isOn(app, "Help");
  const topics = [...GUIDE.matchAll(/^## (.*)/gm)].map(([, title]) => title);
  const shown = () =>
    app.run(() => [...document.querySelectorAll("main h2")].map((h) => h.innerText));
  assert.deepEqual(await shown(), topics);
  for (const topic of topics) await app.click(topic);
  assert.doesNotMatch(await app.text(), /\*\*|\]\(|`|\| |#/, "no Markdown is left");

  const pictures = await app.run(async () => {
    const sources = [];
    for (const picture of document.querySelectorAll("main img")) {
      picture.loading = "eager";
      await picture.decode();
      sources.push(new URL(picture.src).protocol);
    }
    return sources;
  });
  assert.deepEqual(
    pictures,
    GUIDE.match(/^!\[/gm).map(() => "tauri:"),
  );

  await app.type("Search the guide", "dropbox");
  await app.until("fewer topics", async () => (await shown()).length < topics.length);
  await app.see("Dropbox");
  await app.type("Search the guide", " quokka");
  await app.see("The guide has no such words");
});
