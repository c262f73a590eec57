// An installed entry lists few tools, reaches all of them, and tells a chat app about the user.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";

import { BINARY, Home } from "../support/home.mjs";

async function connect(t, home, host) {
  const client = new Client({ name: "test", version: "1" });
  const env = { ...home.env, ...(host && { MEMHTML_HOST: host }) };
  await client.connect(
    new StdioClientTransport({ command: BINARY, args: ["serve", "mcp"], env, cwd: home.path }),
  );
  t.after(() => client.close());
  client.call = async (name, args) =>
    (await client.callTool({ name, arguments: args })).structuredContent;
  return client;
}

const prefer = (home, claim) =>
  home.ok("write", "--title", claim, "--type", "user_preference", "--claim", claim);

test("every tool and argument of a bare server is reached from the short list", async (t) => {
  const home = new Home().remember();
  const [bare, short] = [await connect(t, home), await connect(t, home, "claude")];
  const { tools } = await short.listTools();
  assert.equal(tools.length, 6);
  for (const { name, inputSchema } of (await bare.listTools()).tools) {
    assert.ok(tools.at(-1).inputSchema.properties.tool.enum.includes(name));
    assert.deepEqual((await short.call("memory_more", { tool: name })).arguments, inputSchema);
  }
  const [{ path }] = (await short.call("memory_more", { tool: "memory_list", arguments: "{}" }))
    .files;
  await short.call("memory_more", { tool: "memory_archive", arguments: { path, reason: "old" } });
  assert.equal(
    (await short.call("memory_search", { query: "quokka", include_archived: true })).hits.length,
    1,
  );
  const refused = await short.callTool({
    name: "memory_more",
    arguments: { tool: "memory_list", arguments: "{" },
  });
  assert.match(refused.content[0].text, /must be a JSON object/);
});

test("an installed entry's search gives five hits unless asked for more", async (t) => {
  const home = new Home({
    "a.md": Array.from({ length: 12 }, (_, at) => `- Heron ${at} nests.\n`).join(""),
  });
  home.ok("import", "--file", "a.md");
  const client = await connect(t, home, "lmstudio");
  const hits = async (more) =>
    (await client.call("memory_search", { query: "heron", ...more })).hits.length;
  assert.deepEqual([await hits(), await hits({ limit: 11 })], [5, 11]);
});

test("a tool with no hook is told the preferences, and later ones, but not in a pause", async (t) => {
  const home = new Home().remember();
  prefer(home, "Always call me Ruth.");
  const listed = async (client) => JSON.stringify(await client.listTools());
  const app = await connect(t, home, "claude-desktop");
  assert.match(await listed(app), /call me Ruth/);
  assert.doesNotMatch(
    await listed(await connect(t, home, "claude")),
    /Ruth/,
    "its hook gives them",
  );

  const search = async () =>
    JSON.stringify(await app.call("memory_search", { query: "release day" }));
  assert.doesNotMatch(await search(), /Ruth/);
  prefer(home, "Answer in Swedish.");
  assert.match(await search(), /Swedish/);
  home.ok("pause");
  assert.doesNotMatch(await listed(app), /Ruth/);
});

test("look-ups and saves are logged, without what was asked", async (t) => {
  const home = new Home().remember();
  const app = await connect(t, home, "claude-desktop");
  await app.call("memory_search", { query: "quokka xylophone" });
  await app.call("memory_write", { title: "Tea", memory_type: "semantic", body: "Likes tea." });
  const { entries } = home.ok("activity");
  assert.deepEqual(
    entries.map(({ host, event, memories }) => [host, event, memories[0].title]),
    [
      ["claude-desktop", "save", "Tea"],
      ["claude-desktop", "look-up", "Zanzibar deploys"],
    ],
  );
  assert.doesNotMatch(JSON.stringify(entries), /xylophone/);
});
