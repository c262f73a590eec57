// A client of the MCP server, started as a tool starts it.
import { pathToFileURL } from "node:url";

import { Client } from "@modelcontextprotocol/sdk/client/index.js";
import { StdioClientTransport } from "@modelcontextprotocol/sdk/client/stdio.js";
import { ListRootsRequestSchema } from "@modelcontextprotocol/sdk/types.js";

import { BINARY } from "../support/home.mjs";

/** Starts Claude Code's entry, or with `bare` a plain `serve mcp`. `roots` may be changed later. */
export async function serve(t, home, cwd, { roots, bare, env: more } = {}) {
  if (!bare && !home.exists(".claude.json")) home.ok("integrations", "install", "claude");
  const entry = bare
    ? { command: BINARY, args: ["serve", "mcp"] }
    : home.json(".claude.json").mcpServers.memhtml;
  const capabilities = roots ? { roots: { listChanged: true } } : {};
  const client = new Client({ name: "test", version: "1" }, { capabilities });
  if (roots) {
    client.setRequestHandler(ListRootsRequestSchema, () => ({
      roots: roots.map((root) => ({ uri: pathToFileURL(root).href })),
    }));
  }
  const env = { ...home.env, ...entry.env, ...more };
  await client.connect(new StdioClientTransport({ ...entry, env, cwd: home.at(cwd) }));
  t.after(() => client.close());
  const call = async (name, args = {}) => {
    const result = await client.callTool({ name, arguments: args });
    return result.structuredContent ?? result.content[0].text;
  };
  return Object.assign(call, { client });
}
