// Working the Memories screen.
import assert from "node:assert/strict";
import { BINARY, Home } from "../../support/home.mjs";
import { openApp } from "./app.mjs";
import { Driver } from "./webdriver.mjs";

export const FIELD = "What should your tools remember?";

/** A home with Claude Code connected and these memories, and its window on Memories. */
export async function library(test, memories = [], env) {
  const home = new Home({ ".claude/": "" });
  home.ok("integrations", "install", "claude");
  const lines = memories.map((one) => JSON.stringify({ op: "write", type: "semantic", ...one }));
  if (lines.length > 0) assert.equal(home.run(["apply"], { input: lines.join("\n") }).code, 0);
  const app = await openApp(test, home, env);
  await app.go("Memories");
  await app.see(/\d (memory|memories|tasks?) in/);
  return { home, app };
}

/** At the end of the editor's text. The driver's own typing drops line breaks. */
export async function paste(app, text) {
  const insert = (field, words) => {
    field.setRangeText(words, field.value.length, field.value.length);
    field.dispatchEvent(new Event("input", { bubbles: true }));
  };
  await app.run(insert, await app.control(FIELD), text);
}

export async function add(app, text, applies) {
  await app.click("Add a memory");
  await paste(app, text);
  if (applies) await app.choose("Applies", applies);
  await app.click("Add");
}

/** Makes these choices in the Filter menu, and closes it. */
export async function filter(app, choices) {
  await app.click("Filter");
  for (const [name, label] of Object.entries(choices)) await app.choose(name, label);
  await app.click("Filter");
}

export async function tryPrompt(app, prompt) {
  await app.click("Try a prompt");
  await app.type("Your prompt", prompt);
  await app.click("Try");
}

/** The words of each row that is drawn. */
export function rows(app) {
  const all = () => [...document.querySelectorAll('[aria-label="Your memories"] li')];
  return app.run(`() => (${all})().map((row) => row.innerText.replace(/\\s+/g, " ").trim())`);
}

/** Kills the program, and starts it again. */
export async function restart(app, home) {
  await app.driver.stop();
  app.driver = await Driver.start(app.env, home.path);
  await app.launch(BINARY);
}

export function startChat(home) {
  const input = JSON.stringify({ hook_event_name: "SessionStart", cwd: home.path });
  return home.run(["hook", "session-start", "--host", "claude"], { input }).stdout;
}
