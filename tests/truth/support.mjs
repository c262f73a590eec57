// A store as tools fill it, and what a chat is then given.
import assert from "node:assert/strict";
import fs from "node:fs";

import { StoreHome } from "../store/helpers.mjs";

/** The model-labelled pairs of one half: `changed` where the newer replaces the older, else both true. */
export function pairsOf(half) {
  const text = fs.readFileSync(new URL(`fixtures/${half}.tsv`, import.meta.url), "utf8");
  const rows = text.trimEnd().split("\n");
  return rows.map((row) => {
    const [label, older, newer] = row.split("\t");
    return { isChange: label === "changed", older, newer };
  });
}

export const fact = (body, more) => ({ title: body.replace(/\.$/, ""), body, ...more });
export const linesOf = (text) => text.split("\n").filter((line) => line.startsWith("- "));

export class TruthHome extends StoreHome {
  /** One call as Claude Code makes it in `folder`. Gives the result, whether or not it is an error. */
  attempt(name, args, folder = ".") {
    const hello = {
      protocolVersion: "2025-11-25",
      capabilities: {},
      clientInfo: { name: "test", version: "1" },
    };
    const input = [
      { id: 0, method: "initialize", params: hello },
      { method: "notifications/initialized" },
      { id: 1, method: "tools/call", params: { name, arguments: args } },
    ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
    const options = {
      input: input.join(""),
      cwd: this.at(folder),
      env: { MEMHTML_HOST: "claude" },
    };
    const replies = this.run(["serve", "mcp"], options).stdout.trimEnd().split("\n");
    return replies.map((line) => JSON.parse(line)).find(({ id }) => id === 1).result;
  }

  call(name, args, folder) {
    const result = this.attempt(name, args, folder);
    assert.ok(!result.isError, result.content[0].text);
    return result.structuredContent;
  }

  note(body, more, folder) {
    return this.call("memory_write", { memory_type: "semantic", ...fact(body, more) }, folder);
  }

  /** As if the memory had been written on that day. */
  backdate(path, day) {
    const dated = /(memhtml-(?:created|updated)" content=")[^"]*/g;
    this.write(`memhtml/${path}`, this.file(path).replace(dated, `$1${day}T09:00:00Z`));
    this.git("commit", "-qam", "Backdate");
    return path;
  }

  lines(prompt, more) {
    return linesOf(this.ask(prompt, more));
  }

  opening(folder = ".", more = {}) {
    return this.hook("session-start", { cwd: this.at(folder), ...more });
  }

  questions(kind) {
    return this.ok("check", "list").questions.filter((question) => question.kind === kind);
  }
}
