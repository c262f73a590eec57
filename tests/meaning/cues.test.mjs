// Cues: how they are saved and changed, that they find a memory, and that no chat is given them.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { StoreHome } from "../store/helpers.mjs";
import { BINARY } from "../support/home.mjs";
import { installModel } from "../support/model.mjs";
import { offline, tool } from "../support/tools.mjs";
import { paths } from "./helpers.mjs";

const CUES = ["birthday cake or biscuit recipe", 'a "school" lunch & snacks'];
const ALLERGY = { title: "Ines", body: "My daughter is allergic to peanuts.", cues: CUES };
const CAKE = "suggest a birthday cake recipe";

function withCues() {
  const home = new StoreHome();
  home.save("Editor", "The user edits code in Neovim.");
  return { home, path: home.apply([ALLERGY]).results[0].path };
}

const cuesIn = (home, path) =>
  [...home.file(path).matchAll(/name="memory-cue" content="(.*)"/g)].map((match) => match[1]);

async function connect(t, home) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: BINARY, args: ["serve", "mcp"], env: home.env }),
  );
  t.after(() => client.close());
  return async (name, args = {}) => {
    const result = await client.callTool({ name, arguments: args });
    assert.ok(!result.isError, result.content[0].text);
    return result.structuredContent;
  };
}

test("a cue finds its memory by words and by meaning, and is in nothing that a chat reads", async (t) => {
  const { home, path } = withCues();
  const byMeaning = "which cookies should I bake for the party?";
  assert.deepEqual([paths(home.ask(CAKE)), paths(home.ask(byMeaning))], [[path], []]);
  installModel(home).ok("index", "update");
  assert.deepEqual([paths(home.ask(CAKE)), paths(home.ask(byMeaning))], [[path], [path]]);

  const call = await connect(t, home);
  for (const said of [
    home.ask(CAKE),
    JSON.stringify(await call("memory_search", { query: CAKE })),
    JSON.stringify(await call("memory_recall", { query: CAKE })),
    JSON.stringify(await call("memory_read", { path })),
  ]) {
    assert.match(said, /peanuts/);
    assert.doesNotMatch(said, /biscuit|lunch/);
  }
});

test("each way of writing takes cues, and a correction keeps them unless it brings its own", async (t) => {
  const home = new StoreHome();
  const call = await connect(t, home);
  const fact = (body, cues) => ({ title: body, body, memory_type: "semantic", cues });
  const one = await call("memory_write", fact("I am tall.", ["buy  trousers", "Buy trousers", ""]));
  const batch = await call("memory_write_batch", { ops: [fact("I am vegan.", ["dinner"])] });
  const typed = home.save("Boat", "I get seasick.", "--cue", "a cruise", "--cue", "a ferry");
  assert.deepEqual(
    [one.path, batch.results[0].path, typed].map((path) => cuesIn(home, path)),
    [["buy trousers"], ["dinner"], ["a cruise", "a ferry"]],
  );
  const correct = (target_path, body, cues) =>
    call("memory_correct", { target_path, title: body, body, reason: "Measured", cues });
  const kept = await correct(one.path, "I am very tall.");
  assert.deepEqual(cuesIn(home, kept.path), ["buy trousers"]);
  const replaced = await correct(kept.path, "I am short.", ["reach a shelf"]);
  assert.deepEqual(cuesIn(home, replaced.path), ["reach a shelf"]);
});

test("a tool adds cues a batch at a time, and changes nothing else", async (t) => {
  const { home } = withCues();
  home.ok("task", "add", "--title", "Count otters");
  home.apply(Array.from({ length: 22 }, (_, at) => ({ title: `Box ${at}`, body: `Box ${at}.` })));
  installModel(home).ok("index", "update");
  const editor = "areas/inbox/editor.html";
  const before = home.file(editor);
  const call = await connect(t, home);
  const lefts = [];
  for (let next = await call("memory_cues"); next.left > 0 && lefts.length < 5;) {
    lefts.push(next.left);
    const memories = next.without_cues.map(({ path }) => {
      return { path, cues: [path === editor ? "change a keyboard shortcut" : "pack for a move"] };
    });
    next = await call("memory_cues", { memories });
  }
  assert.deepEqual(lefts, [23, 3]);
  assert.equal(home.file(editor).replace(/<meta name="memory-cue".*\n/, ""), before);
  home.ok("index", "update");
  assert.deepEqual(paths(home.ask("how do I rebind a hotkey?")), [editor]);
  home.assertSound();
});

test("a credential in a cue is not stored, and too many cues are refused by their limit", async (t) => {
  const { home, path } = withCues();
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const other = home.save("Deploys", "Deploys need a token.", "--cue", `push with ${token}`);
  const call = await connect(t, home);
  const { warnings } = await call("memory_cues", { memories: [{ path, cues: [`use ${token}`] }] });
  assert.equal(warnings.length, 1);
  assert.ok(!home.git("log", "-p", "--", path, other).includes(token));

  const many = Array.from({ length: 21 }, (_, at) => ["--cue", `cue ${at}`]).flat();
  const write = ["write", "--title", "A", "--type", "semantic", "--claim", "B."];
  assert.match(home.refused(...write, ...many).error, /at most 20 cues/);
});

test("the Node tool reads a memory with cues, and keeps them when it links it", () => {
  const { home, path } = withCues();
  home.git("config", "user.name", "Test");
  home.git("config", "user.email", "test@example.com");
  const { program, path: PATH } = tool("node-tool");
  const node = (...args) => home.spawn(offline, [home.path, program, ...args], { env: { PATH } });
  node("index", "update", "--no-embed");
  assert.equal(node("search", "peanuts").json.data.hits[0].path, path);
  assert.equal(node("link", path, "relates_to", "areas/inbox/editor.html").code, 0);
  assert.match(home.file(path), /editor\.html/);
  assert.deepEqual(paths(home.ask(CAKE)), [path]);
});
