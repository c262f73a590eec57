// Credentials and scripts stay out of the store, and stored credentials out of automatic recall.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { StoreHome } from "../store/helpers.mjs";
import { BINARY, Home } from "../support/home.mjs";
import { assertNowhere, holders, TOKEN } from "./support.mjs";

const TAIL = TOKEN.slice(4, 20);
const write = (title, ...flags) => ["write", "--title", title, "--type", "semantic", ...flags];

test("a credential in any part of any write is replaced, with a warning", () => {
  const home = new StoreHome();
  let count = 0;
  const plain = (...flags) => write("Note", "--claim", `Fact ${++count}.`, ...flags);
  const markup = (html) =>
    write("Page", "--article-html", `<p><mark>F${++count}.</mark></p>${html}`);
  const task = () => home.ok("task", "add", "--title", `Chore ${++count}`).path;
  const old = () => home.ok(...plain()).path;
  for (const args of [
    write(`Key ${TOKEN}`, "--claim", "In the title."),
    write("Key", "--claim", `It is ${TOKEN}.`),
    plain("--body", `GH=${TOKEN}`),
    plain("--body", "-----BEGIN RSA PRIVATE KEY-----", "--body", TAIL.repeat(4)),
    plain("--tag", TOKEN),
    plain("--entity", `key:${TOKEN}`),
    plain("--workspace", TOKEN),
    plain("--session-id", TOKEN),
    plain("--path", `areas/${TOKEN}.html`),
    write(`Login ${TAIL}`, "--claim", `The password is ${TAIL}.`),
    write("Wifi password", "--claim", TAIL),
    markup(`<a href="https://me:${TAIL}@example.com/">x</a>`),
    markup(`<p title="${TOKEN}">x</p>`),
    markup(`<p>&#103;hp_<em>${TOKEN.slice(4)}</em></p>`),
    markup(`<dl><dt>Password</dt><dd>${TAIL}</dd></dl>`),
    ["task", "add", "--title", `Rotate ${TOKEN}`],
    ["task", "status", task(), "doing", "--reason", TOKEN],
    ["archive", old(), "--reason", TOKEN],
    ["correct", old(), "--title", `New ${TOKEN}`, "--claim", "Newer."],
    ["correct", old(), "--title", "New", "--claim", "Newest.", "--reason", TOKEN],
  ]) {
    assert.match(home.ok(...args).warnings?.[0] ?? "", /credential/, args.join(" "));
    assertNowhere(home, [TAIL], args.join(" "));
  }
  const batch = home.apply([
    { title: "Clean", body: "Nothing here." },
    { title: "Batch", body: `Use ${TOKEN} for it.` },
  ]);
  assert.deepEqual(
    batch.results.map((one) => one.warnings),
    [undefined, batch.warnings],
  );
  assert.match(batch.warnings[0], /GitHub token/);
  assert.equal(home.ok("read", batch.results[1].path).gist, "Use [redacted] for it.");
  fs.rmSync(home.at("ops.jsonl"));
  assertNowhere(home, [TAIL]);
  home.assertSound();
});

test("an agent is warned, and cannot ask to keep a credential", async (t) => {
  const home = new StoreHome();
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: BINARY, args: ["serve", "mcp"], env: home.env }),
  );
  t.after(() => client.close());
  assert.doesNotMatch(JSON.stringify(await client.listTools()), /allow.?secret|purge/i);
  const call = async (name, args) => {
    const { structuredContent } = await client.callTool({ name, arguments: args });
    assert.match(structuredContent.warnings[0], /GitHub token/, name);
    return structuredContent;
  };
  const fact = (title) => ({ title, body: `${title} uses ${TOKEN}.`, memory_type: "semantic" });
  const { path } = await call("memory_write", fact("One"));
  await call("memory_write_batch", { ops: [fact("Two")] });
  const mended = { target_path: path, title: "Three", body: "Three.", reason: TOKEN };
  await call("memory_archive", {
    path: (await call("memory_correct", mended)).path,
    reason: TOKEN,
  });
  assertNowhere(home, [TAIL]);
});

test("ordinary technical notes are saved as they are", () => {
  const home = new StoreHome();
  for (const note of [
    "Commit 3f786850e387550fdab836ed7e6dc881de23001b fixed the token refresh.",
    "The tenant id is 123e4567-e89b-12d3-a456-426614174000.",
    "Set DB_PASSWORD_PROD in the vault, and read it with process.env.DB_PASSWORD_PROD.",
    "Passwords need twelve characters.",
  ]) {
    const { path, warnings } = home.ok(...write("Password policy", "--claim", note));
    assert.deepEqual([home.ok("read", path).body, warnings], [note, undefined]);
  }
});

test("a credential that was kept is masked in recall, try and the activity log", () => {
  const home = new StoreHome();
  const keep = ["--allow-secret", "--type", "user_preference"];
  const path = home.save(`Wombat billing key ${TOKEN}`, "Use it for wombat billing.", ...keep);
  // Each lies across the place where recall cuts its text.
  home.save("Wombat billing", `Wombat billing key ${"and so on ".repeat(21)}${TOKEN}.`, ...keep);
  home.save(`Wombat billing key ${TAIL}`, "Ask.", "--body", `The password is ${TAIL}.`, ...keep);
  assert.ok(home.ok("read", path).title.includes(TOKEN));
  const prompt = "what is the wombat billing key";
  for (const shown of [
    home.ask(prompt),
    home.hook("session-start", {}),
    JSON.stringify(home.ok("try", prompt)),
    home.read(".local/state/memhtml/activity.jsonl"),
  ]) {
    assert.match(shown, /Wombat billing key \[redacted\]/);
    assert.doesNotMatch(shown, new RegExp(TAIL.slice(0, 5), "i"));
  }
  const log = ".local/state/memhtml/activity.jsonl";
  const entry = JSON.parse(home.read(log).split("\n")[0]);
  const memories = [{ path, title: `Wombat billing key ${TOKEN}` }];
  home.write(log, `${JSON.stringify({ ...entry, memories })}\n`);
  assert.deepEqual(JSON.stringify(home.ok("activity")).match(/ghp|redacted/g), [
    "redacted",
    "redacted",
  ]);
});

test("no new memory carries a script, and one that is stored still opens", () => {
  const home = new StoreHome();
  const page = (html) => write("Page", "--article-html", `<p><mark>Fact.</mark></p>${html}`);
  for (const html of [
    '<iframe srcdoc="&lt;script&gt;x&lt;/script&gt;"></iframe>',
    '<a href="javascript:x">x</a>',
    '<a href=" &#1;JaVa&Tab;script&colon;x">x</a>',
    '<a href="vbscript:x">x</a>',
    '<img src="data:image/svg+xml,x">',
    '<img srcset="x 1x">',
    '<object data="x"></object>',
    '<embed src="x">',
    '<svg><a xlink:href="x"></a></svg>',
    "<math></math>",
    '<meta http-equiv="refresh" content="0;url=x">',
    '<base href="https://example.com/">',
    '<link rel="stylesheet" href="x">',
    '<form action="x"></form>',
    '<button formaction="x"></button>',
    "<template><b>x</b></template>",
    '<noscript><p title="</noscript><img src=x onerror=x>"></noscript>',
    '<table background="javascript:x"></table>',
  ]) {
    const { code, error } = home.refused(...page(html));
    assert.deepEqual([code, /not allowed/.test(error)], ["ERR_INVALID_MEMORY", true], html);
  }
  const links =
    '<h2>On javascript: URLs</h2><a href="https://example.com/a:b">x</a><a href="/a">y</a>';
  const { path } = home.ok(...page(links));
  home.write(`memhtml/${path}`, home.file(path).replace('"/a"', '"javascript:x"'));
  assert.equal(home.ok("read", path).gist, "Fact.");
  home.ok("archive", path, "--reason", "Old");
});

test("a new store is closed to other users, and a folder that holds other things keeps its mode", () => {
  const home = new Home({ "empty/": "", "shared/notes.txt": "mine" });
  const mode = (path) => fs.statSync(home.at(path)).mode & 0o777;
  for (const folder of ["empty", "shared"]) fs.chmodSync(home.at(folder), 0o755);
  for (const folder of ["memhtml", "empty", "shared"]) home.ok("init", "--repo", folder);
  assert.deepEqual(
    ["memhtml", "empty", "shared/.git", "shared/areas", "shared"].map(mode),
    [0o700, 0o700, 0o700, 0o700, 0o755],
  );
});

test("text that leaves the store leaves the index file", () => {
  const home = new StoreHome();
  const path = home.save("Billing", "The wombat code is xylographz.");
  const inIndex = () => holders(home, "xylographz").some((file) => file.endsWith("search.db"));
  assert.ok(inIndex());
  fs.rmSync(home.at(`memhtml/${path}`));
  home.ok("index", "update");
  assert.ok(!inIndex());
});

test("a tool may insist that a guess is no secret, which the person then sees", async (t) => {
  const home = new StoreHome();
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({
      command: BINARY,
      args: ["serve", "mcp"],
      env: home.env,
      cwd: home.path,
    }),
  );
  t.after(() => client.close());
  const call = async (name, args) =>
    (await client.callTool({ name, arguments: args })).structuredContent;
  const fact = { title: "Puzzle", body: "In the heron puzzle the password is Xyzzy42." };
  const first = await call("memory_write", { ...fact, memory_type: "semantic" });
  assert.match(first.warnings.join(), /not_secret/);
  const again = { ...fact, body: `${fact.body} Upload it with ${TOKEN}.`, not_secret: true };
  const { path } = await call("memory_correct", {
    ...again,
    target_path: first.path,
    reason: "a game",
  });
  assert.match(home.ok("read", path).body, /Xyzzy42/);
  assertNowhere(home, [TAIL]);

  const given = () => JSON.stringify(home.ok("try", "what is the heron puzzle's password?"));
  assert.match(given(), /password is \[redacted\]/);
  const [asked] = home.ok("check", "list").questions;
  assert.match(asked.text, /says it is none/);
  home.ok("check", "answer", asked.id, "none");
  assert.match(given(), /Xyzzy42/);
  assert.deepEqual(home.ok("check", "list").questions, []);
});

test("an edit keeps the credential that was allowed, and takes out a new one", () => {
  const home = new StoreHome();
  const kept = "The local password is Tr0ub4dor3x.";
  const { path } = home.ok(...write("Local", "--claim", kept, "--allow-secret"));
  home.ok("edit", path, "--body", `${kept} The staging password is St4g1ng!x.`);
  assert.match(home.ok("read", path).body, /Tr0ub4dor3x.*is \[redacted\]/);
});

test("a list under the title Passwords is not saved whole", () => {
  const home = new StoreHome();
  home.ok(...write("Passwords", "--claim", "router: Tr0ub4dor3x"));
  assertNowhere(home, ["Tr0ub4dor3x"]);
});
