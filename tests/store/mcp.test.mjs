import assert from "node:assert/strict";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { BINARY, Home } from "../support/home.mjs";
import { StoreHome } from "./helpers.mjs";

/** The official client, which checks each result against the tool's output schema. */
async function connect(t, home) {
  const client = new Client({ name: "test", version: "1" });
  await client.connect(
    new StdioClientTransport({ command: BINARY, args: ["serve", "mcp"], env: home.env }),
  );
  t.after(() => client.close());
  const { tools } = await client.listTools();
  const called = new Set();
  const attempt = (name, args) => client.callTool({ name, arguments: args });
  const call = async (name, args = {}) => {
    const result = await attempt(name, args);
    assert.ok(!result.isError, result.content[0].text);
    assert.deepEqual(JSON.parse(result.content[0].text), result.structuredContent);
    called.add(name);
    return result.structuredContent;
  };
  return { client, tools, called, attempt, call };
}

const fact = (title, body, more) => ({ title, body, memory_type: "semantic", ...more });

test("every tool works through the official client", async (t) => {
  const home = new StoreHome();
  const said = {
    type: "user",
    cwd: "/src/app",
    message: { role: "user", content: "why do herons nest early?" },
  };
  home.write(".claude/projects/-src-app/s1.jsonl", `${JSON.stringify(said)}\n`);
  home.ok("trace", "index");
  const { tools, called, call } = await connect(t, home);

  const { path } = await call(
    "memory_write",
    fact("Herons", "Herons nest early, e.g. in March. Seen twice.", {
      tags: ["birds"],
      session_id: "s1",
      workspace: null,
      wait_for_previous: true,
    }),
  );
  const batch = await call("memory_write_batch", { ops: [fact("Reeds", "Reeds shelter herons.")] });
  const other = batch.results[0].path;
  const read = await call("memory_read", { path, session_id: "s2" });
  assert.deepEqual(
    [read.gist, read.meta["tag:birds"], read.meta.sessionId],
    ["Herons nest early, e.g. in March.", "true", "s1"],
  );
  assert.equal(
    (await call("memory_search", { query: "nesting heron", limit: 1 })).hits[0].path,
    path,
  );
  assert.equal((await call("memory_recall", { query: "herons" })).sections.memories.length, 2);
  assert.equal(
    (await call("memory_link", { src_path: other, rel: "supports", dst_path: path })).ok,
    true,
  );
  assert.equal((await call("memory_neighbors", { path })).nodes[0].path, other);
  assert.deepEqual((await call("memory_reinforce", { paths: [path], signal: "positive" })).bumped, [
    path,
  ]);
  assert.deepEqual(
    (await call("trace_links", { path })).links.map((link) => link.link_kind),
    ["read", "wrote"],
  );
  assert.equal((await call("trace_search", { query: "heron" })).sessions[0].session_id, "s1");
  const corrected = await call("memory_correct", {
    target_path: path,
    title: "Herons",
    reason: "Recount",
    body: "Herons nest in April.",
  });
  assert.equal((await call("memory_resolve", { path })).path, corrected.path);
  assert.match(
    (await call("memory_archive", { path: other, reason: "Old" })).archive_path,
    /^archive\//,
  );
  assert.deepEqual(
    (await call("memory_list", { tag: "birds" })).files.map((file) => file.path),
    [corrected.path],
  );
  const status = await call("memory_status");
  assert.deepEqual(
    [status.counts_by_type, status.archived_count, status.dirty],
    [{ semantic: 1 }, 2, false],
  );

  assert.equal(tools.length, 15);
  assert.deepEqual(called, new Set(tools.map((tool) => tool.name)));
  const hinted = (hint) =>
    tools.filter((tool) => tool.annotations[hint]).map((tool) => tool.name.replace("memory_", ""));
  assert.deepEqual(hinted("destructiveHint"), ["write_batch", "correct", "archive"]);
  assert.deepEqual(hinted("readOnlyHint"), [
    "read",
    "search",
    "recall",
    "neighbors",
    "resolve",
    "list",
    "trace_search",
    "trace_links",
    "status",
  ]);
  home.assertSound();
});

test("a failure is a tool error, and a bad argument a protocol error", async (t) => {
  const { attempt } = await connect(t, new StoreHome());
  const failure = async (...args) => {
    const result = await attempt(...args);
    assert.equal(result.isError, true);
    return result.content[0].text;
  };
  assert.match(
    await failure("memory_read", { path: "areas/none.html" }),
    /^ERR_PATH_NOT_FOUND: .* Try: /,
  );
  assert.match(
    await failure("memory_write_batch", { ops: [fact("A", "Fine."), fact("B")] }),
    /^ERR_INVALID_MEMORY: ops\[1\]: /,
  );
  assert.match(await failure("trace_links", {}), /^ERR_INVALID_MEMORY/);
  for (const [name, args, message] of [
    ["memory_sleep", {}, /no tool/],
    ["memory_read", {}, /path is required/],
    ["memory_search", { query: "a", limit: "ten" }, /limit/],
    [
      "memory_write_batch",
      { ops: [fact("A", "B", { memory_type: "arc" })] },
      /ops\[0\]\.memory_type/,
    ],
  ]) {
    await assert.rejects(attempt(name, args), { code: -32602, message });
  }
});

test("resources give a memory as it is and as it was", async (t) => {
  const home = new StoreHome();
  const path = home.save("Gate", "The gate is red.", "--path", "areas/a b#c.html");
  const { client, call } = await connect(t, home);
  const text = async (uri) => (await client.readResource({ uri })).contents[0].text;
  assert.equal((await client.listResourceTemplates()).resourceTemplates.length, 2);
  assert.deepEqual(
    [(await client.listResources()).resources, (await client.listPrompts()).prompts],
    [[], []],
  );
  const now = `memhtml://file/${encodeURIComponent(path)}`;
  assert.equal(await text(now), "# Gate\n\nThe gate is red.\n\nThe gate is red.");
  const { pinned_uri } = await call("memory_resolve", { path });
  await call("memory_archive", { path, reason: "Painted" });
  assert.match(await text(pinned_uri), /is red/);
  for (const uri of [
    now,
    `memhtml://at/HEAD/${path}`,
    "memhtml://file/..%2F.git%2Fconfig",
    "memhtml://sleep/1",
  ]) {
    await assert.rejects(text(uri), { code: -32602, message: /ERR_PATH_NOT_FOUND: / });
  }
});

test("the server outlives a probe, bad lines and a missing store", () => {
  const home = new Home();
  const request = (id, method, params) => JSON.stringify({ jsonrpc: "2.0", id, method, params });
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
  };
  const junk = ["{not json", "", "[1,2]", "\xff\xfe", '{"jsonrpc":"2.0","id":77,"result":{}}'];
  const lines = [
    request(1, "server/discover", { _meta }),
    request(2, "server/discover"),
    ...junk,
    request(3, "initialize", {
      protocolVersion: "2025-06-18",
      capabilities: {},
      clientInfo: { name: "test", version: "1" },
    }),
    ...junk,
    request(4, "no/such"),
    request(5, "tools/call", { name: "memory_status" }),
    request(6, "ping"),
  ];
  const { code, stdout } = home.run(["serve", "mcp"], {
    input: Buffer.from(`${lines.join("\n")}\n`, "latin1"),
  });
  const replies = Object.fromEntries(
    stdout
      .trim()
      .split("\n")
      .map((line) => JSON.parse(line))
      .map((reply) => [reply.id, reply]),
  );
  assert.equal(code, 0);
  assert.deepEqual(
    [1, 4].map((id) => replies[id].error.code),
    [-32601, -32601],
  );
  assert.ok(replies[2].error);
  assert.deepEqual(
    [replies[3].result.serverInfo.name, replies[3].result.protocolVersion],
    ["memhtml", "2025-06-18"],
  );
  assert.match(replies[5].result.content[0].text, /no memory store/);
  assert.deepEqual(replies[6].result, {});
  assert.ok(!home.exists("memhtml"));
});
