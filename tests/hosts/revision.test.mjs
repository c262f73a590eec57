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

test("so does Codex", () => {
  const agent = codex();
  agent.command(["mcp", "add", "memhtml", "--", BINARY, ...args]);
  agent.turn({ writes: true });
  agent.assertWritten();
});
