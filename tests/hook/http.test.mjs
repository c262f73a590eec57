import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StreamableHTTPClientTransport } from "@modelcontextprotocol/sdk/client/streamableHttp.js";

import { BINARY, Home } from "../support/home.mjs";
import { PROMPT, ask, copies, payload } from "./support.mjs";

const KEY_FILE = ".local/state/memhtml/http-key.json";
const ROUTE = "/api/hooks/user-prompt-submit";

async function serve(t, home, env = {}) {
  const child = spawn(BINARY, ["serve", "http", "--port", "0"], { env: { ...home.env, ...env } });
  const stop = () => child.exitCode ?? child.signalCode ?? (child.kill(), once(child, "exit"));
  t.after(stop);
  const [said] = await once(child.stderr, "data");
  const [base, port] = /http:\/\/127\.0\.0\.1:(\d+)/.exec(said);
  const key = env.MEMHTML_HTTP_KEY ?? home.json(KEY_FILE).key;
  assert.ok(!said.includes(key));
  const post = (path, body = { prompt: PROMPT }, headers = {}) =>
    fetch(base + path, {
      method: "POST",
      body: typeof body === "string" ? body : JSON.stringify(body),
      headers: { authorization: `Bearer ${key}`, ...headers },
    });
  return { base, port, key, post, stop };
}

async function context(response, name = "UserPromptSubmit") {
  assert.equal(response.status, 200);
  const { hookSpecificOutput } = await response.json();
  assert.equal(hookSpecificOutput.hookEventName, name);
  return hookSpecificOutput.additionalContext;
}

test("both routes answer both clients", async (t) => {
  const { post } = await serve(t, new Home().remember());
  for (const query of ["", "?client=", "?client=claude-code", "?client=codex"]) {
    assert.equal(copies(await context(await post(ROUTE + query))), 1);
    const start = await post(`/api/hooks/session-start${query}`, { cwd: "/src/zanzibar" });
    assert.equal(copies(await context(start, "SessionStart")), 1);
  }
  assert.equal((await post(`${ROUTE}?client=cursor`)).status, 400);
});

test("a bad key is 401 and a foreign origin 403, on every route", async (t) => {
  const { post, key, base } = await serve(t, new Home().remember());
  for (const path of [ROUTE, `${ROUTE}?client=unknown`, "/api/hooks/session-start", "/mcp"]) {
    for (const authorization of ["", "Bearer ", `Bearer ${key}x`, `Basic ${key}`, key]) {
      assert.equal((await post(path, {}, { authorization })).status, 401);
    }
    for (const origin of ["https://example.com", "null", "http://127.0.0.1.example.com"]) {
      assert.equal((await post(path, {}, { origin })).status, 403);
    }
  }
  assert.equal((await post(ROUTE, {}, { origin: base })).status, 200);
});

test("any other failure is 200 with empty context", async (t) => {
  const home = new Home().remember();
  const { post } = await serve(t, home);
  for (const body of ["", "{not json", { prompt: PROMPT, padding: "x".repeat(30 << 20) }]) {
    assert.equal(await context(await post(ROUTE, body)), "");
  }
  home.ok("pause");
  assert.equal(await context(await post(ROUTE)), "");
  home.ok("resume");
  fs.rmSync(home.store, { recursive: true });
  assert.equal(await context(await post(ROUTE)), "");
  assert.ok(!home.exists("memhtml"));
});

test("a prompt answered over HTTP is not answered again by a command", async (t) => {
  const home = new Home().remember();
  const { post } = await serve(t, home);
  const input = payload("claude-user-prompt-submit", { prompt: PROMPT });
  assert.equal(copies(await context(await post(ROUTE, input)), ask(home, "claude", input)), 1);
});

test("the official client reaches the tools at /mcp", async (t) => {
  const { base, key } = await serve(t, new Home().remember(), { MEMHTML_HTTP_KEY: "chosen-key" });
  const client = new Client({ name: "test", version: "1" });
  const requestInit = { headers: { authorization: `Bearer ${key}` } };
  await client.connect(new StreamableHTTPClientTransport(new URL("/mcp", base), { requestInit }));
  const found = await client.callTool({ name: "memory_search", arguments: { query: "quokka" } });
  await client.close();
  assert.ok(copies(JSON.stringify(found)) > 0);
});

test("it listens on loopback only, keeps one private key, and names a port in use", async (t) => {
  const home = new Home().remember();
  const { port, key, stop } = await serve(t, home);
  const hex = Number(port).toString(16).toUpperCase().padStart(4, "0");
  assert.match(fs.readFileSync("/proc/net/tcp", "utf8"), new RegExp(`0100007F:${hex} 0+:0+ 0A`));
  assert.equal(fs.statSync(home.at(KEY_FILE)).mode & 0o777, 0o600);
  assert.match(home.refused("serve", "http", "--port", port).error, new RegExp(port));
  await stop();
  assert.equal((await serve(t, home)).key, key);
});

test("a stored key is used as it is, and one from a later release is refused", async (t) => {
  const home = new Home({ [KEY_FILE]: '{"format":1,"key":"stored-key"}' }).remember();
  const { post } = await serve(t, home);
  assert.equal((await post(ROUTE, {}, { authorization: "Bearer stored-key" })).status, 200);
  home.write(KEY_FILE, '{"format":2}');
  assert.match(
    home.refused("serve", "http", "--port", "0").error,
    /http-key\.json has format version 2/,
  );
});

test("an install sends the key, and the doctor knows whether the server runs", async (t) => {
  const home = new Home().remember();
  const { port, stop } = await serve(t, home);
  home.ok("integrations", "install", "claude", "--transport", "http", "--port", port);
  const { SessionStart, UserPromptSubmit } = home.json(".claude/settings.json").hooks;
  assert.equal(SessionStart[0].hooks[0].type, "command");
  const { url, headers } = UserPromptSubmit[0].hooks[0];
  const body = JSON.stringify({ prompt: PROMPT });
  assert.equal(copies(await context(await fetch(url, { method: "POST", headers, body }))), 1);

  const row = () =>
    home.ok("integrations", "doctor").hosts[0].checks.find(({ name }) => name === "http-server");
  assert.equal(row().status, "pass");
  await stop();
  assert.deepEqual([row().ok, /not running/.test(row().detail)], [false, true]);
});

test("a hook recalls from the store that was installed, whichever the server started in", async (t) => {
  const home = new Home().remember();
  const { port, post } = await serve(t, home);
  const install = (...flags) =>
    home.ok("integrations", "install", "claude", "--transport", "http", "--port", port, ...flags);
  const given = async (cwd) => copies(await context(await post(ROUTE, { prompt: PROMPT, cwd })));
  install("--repo", "empty");
  assert.equal(await given(home.path), 0);
  install("--project", home.project("app"), "--repo", home.store);
  assert.deepEqual([await given(home.at("app")), await given(home.path)], [1, 0]);
});

test("no file in a project holds the key", () => {
  const home = new Home().remember();
  home.env.MEMHTML_HTTP_KEY = "chosen-key";
  home.project("app");
  home.ok("integrations", "install", "claude", "--project", "app", "--transport", "http");
  assert.match(home.read("app/.claude/settings.local.json"), /Bearer \$MEMHTML_HTTP_KEY/);
  assert.equal(home.spawn("grep", ["-rl", "chosen-key", "app"]).stdout, "");
});
