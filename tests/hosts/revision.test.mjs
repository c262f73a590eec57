// An entry made by hand names no tool, so there a host may choose MCP's revision with no handshake.
import { test } from "node:test";

import { BINARY } from "../support/home.mjs";
import { claude } from "./claude.mjs";
import { codex } from "./codex.mjs";

const args = ["serve", "mcp"];

test("Claude Code saves through an entry made by hand", () => {
  const agent = claude();
  const mcpServers = { memhtml: { command: BINARY, args } };
  agent.turn({ writes: true, more: ["--mcp-config", JSON.stringify({ mcpServers })] });
  agent.assertWritten();
});

test("and over HTTP", () => {
  const agent = claude();
  const headers = { authorization: "Bearer chosen-key" };
  const mcpServers = { memhtml: { type: "http", url: "http://127.0.0.1:7419/mcp", headers } };
  const more = ["--mcp-config", JSON.stringify({ mcpServers })];
  agent.turn({ writes: true, more, env: { SERVE: BINARY, MEMHTML_HTTP_KEY: "chosen-key" } });
  agent.assertWritten();
});

test("Codex saves through an entry made by hand", () => {
  const agent = codex();
  agent.command(["mcp", "add", "memhtml", "--", BINARY, ...args]);
  agent.turn({ writes: true });
  agent.assertWritten();
});
