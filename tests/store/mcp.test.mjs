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

  assert.ok((await call("memory_cues")).left > 0);
  assert.equal(tools.length, 16);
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

test("a failure or a bad argument is a tool error, and an unknown tool a protocol error", async (t) => {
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
    ["memory_read", {}, /path is required/],
    ["memory_search", { query: "a", limit: "ten" }, /limit/],
    [
      "memory_write_batch",
      { ops: [fact("A", "B", { memory_type: "arc" })] },
      /ops\[0\]\.memory_type/,
    ],
  ]) {
    assert.match(await failure(name, args), message);
  }
  await assert.rejects(attempt("memory_sleep", {}), { code: -32602, message: /no tool/ });
  assert.ok((await failure("memory_read", { path: "a/".repeat(100_000) })).length < 4000);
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

test("a program may skip the handshake, as the revision of 2026-07-28 does", () => {
  const home = new StoreHome();
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
    "io.modelcontextprotocol/clientInfo": { name: "heron-counter", version: "1" },
  };
  const input = [
    ["server/discover"],
    ["tools/list"],
    ["tools/call", { name: "memory_write", arguments: fact("Herons", "Herons nest early.") }],
  ].map(
    ([method, params], id) =>
      `${JSON.stringify({ jsonrpc: "2.0", id, method, params: { ...params, _meta } })}\n`,
  );
  const { stdout } = home.run(["serve", "mcp"], { input: input.join("") });
  const replies = stdout.trim().split("\n").map(JSON.parse);
  const [found, listed, written] = replies.sort((a, b) => a.id - b.id).map(({ result }) => result);
  assert.ok(found.supportedVersions.includes("2026-07-28"), stdout);
  assert.ok(listed.tools.some(({ name }) => name === "memory_write"));
  assert.equal(written.resultType, "complete");
  const { versions } = home.ok("versions", written.structuredContent.path);
  assert.equal(versions[0].author, "heron-counter");
});

test("a connected tool's server outlives a probe, bad lines and a missing store", () => {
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
    env: { MEMHTML_HOST: "claude" },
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

test("every request gets a reply under its own id, before the handshake too", () => {
  const home = new StoreHome();
  home.save("Herons", "Herons nest early.");
  // The official client puts the id last.
  const request = (id, method, params) => JSON.stringify({ method, params, jsonrpc: "2.0", id });
  const search = (id, args) =>
    request(id, "tools/call", { name: "memory_search", arguments: args });
  const clientInfo = { name: "test", version: "1" };
  const lines = [
    '{"jsonrpc":"2.0","method":"notifications/initialized"}',
    request("early", "tools/list"),
    request("hello", "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }),
    search("half", { query: "herons \ud83d" }),
    search("string", '{"query":"herons"}'),
    search("list", [1]),
    request("nameless", "tools/call", {}),
    search("long", { query: "a".repeat(16 << 20) }),
    '{"id":"cut","method":"tools/ca',
    '{"id":"old","method":"ping"}',
    `[${request("batch", "ping")}]`,
    request("last", "ping"),
  ];
  const { stdout } = home.run(["serve", "mcp"], { input: lines.join("\r\n") });
  const replies = stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.equal(replies.length, lines.length - 1);
  const reply = Object.fromEntries(replies.map((one) => [one.id, one]));
  for (const id of ["half", "string"])
    assert.equal(reply[id].result.structuredContent.hits.length, 1);
  assert.deepEqual(
    ["long", "cut", "old", "batch"].map((id) => reply[id].error.code),
    [-32600, -32700, -32600, -32600],
  );
  assert.match(reply.long.error.message, /16 MiB/);
  assert.ok(reply.early && reply.list.error && reply.nameless.error && reply.last.result);
});

test("arguments in strings are understood, and blank ones are absent", async (t) => {
  const { call } = await connect(t, new StoreHome());
  const op = fact("Herons", "Herons nest.", {
    tags: '["birds"]',
    importance: "7",
    article_html: "",
  });
  await call("memory_write_batch", { ops: JSON.stringify([op]), consolidate: "" });
  const blanks = { memory_type: "", para: " ", cursor: null, facets: [""] };
  const [file] = (await call("memory_list", { ...blanks, tag: "birds", limit: "5" })).files;
  assert.equal(file.importance, 7);
  await call("memory_archive", { path: file.path, reason: "Old" });
  const found = await call("memory_search", { query: "herons", include_archived: "true" });
  assert.equal(found.hits.length, 1);
  assert.equal((await call("memory_list", { include_archived: true })).files.length, 1);
});

/** A token for each character outside ASCII, and for every three inside it. */
function assertBounded(result) {
  const text = JSON.stringify(result);
  const wide = text.replace(/[ -~]/g, "").length;
  assert.ok(2 * (wide + (text.length - wide) / 3) < 22_000, `${text.length} characters`);
  return result;
}

test("long lists are cut, say so, and page on without a gap", async (t) => {
  const { call } = await connect(t, new StoreHome());
  const ops = Array.from({ length: 150 }, (_, n) =>
    fact(`Billing ${n}`, `Billing rule ${n} ${"請求は毎晩確認される".repeat(15)}.`),
  );
  const more = { continue_on_error: true, session_id: "s".repeat(200) };
  const batch = assertBounded(
    await call("memory_write_batch", { ops: [...ops, fact("Empty")], ...more }),
  );
  assert.deepEqual([batch.summary.written, batch.results.at(-1).index], [150, 150]);
  assert.match(batch.truncation, /memory_list/);
  for (const [name, args] of [
    ["memory_search", { query: "billing", limit: 500 }],
    ["memory_recall", { query: "billing", budget_chars: 1e9 }],
    ["trace_links", { session_id: more.session_id }],
  ]) {
    assert.match(assertBounded(await call(name, args)).truncation, /^Truncated: \d+ more/, name);
  }
  const paths = [];
  for (let cursor = ""; cursor !== null;) {
    const page = assertBounded(await call("memory_list", { limit: 500, cursor }));
    paths.push(...page.files.map((file) => file.path));
    cursor = page.next_cursor;
  }
  assert.deepEqual([paths.length, new Set(paths).size], [150, 150]);
  for (const budget of [0, 600, 1000, 3000]) {
    const { sections, truncated } = await call("memory_recall", {
      query: "billing",
      budget_chars: budget,
    });
    const entries = Object.values(sections).flat();
    assert.ok(entries.map((entry) => JSON.stringify(entry)).join().length <= budget);
    assert.deepEqual([sections.memories.length > 0, truncated], [budget > 0, true]);
  }
});

test("a very long memory is read whole, in parts", async (t) => {
  const { client, call } = await connect(t, new StoreHome());
  const body = `The log is long. ${"記録🦩".repeat(4000)}`;
  const { path } = await call("memory_write", fact("Log", body));
  let read = "";
  for (let offset = 0; offset !== undefined;) {
    const part = assertBounded(await call("memory_read", { path, offset }));
    read += part.body;
    offset = part.next_offset;
    assert.equal("truncation" in part, offset !== undefined);
  }
  assert.equal(read, body);
  read = "";
  for (let uri = `memhtml://file/${path}`; uri;) {
    const { text } = assertBounded((await client.readResource({ uri })).contents[0]);
    const [part, next] = text.split(/\n\n\[Truncated\. The rest is at (.*)\]$/);
    read += part;
    uri = next;
  }
  assert.ok(read.endsWith(body));
});
