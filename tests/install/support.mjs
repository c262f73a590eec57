import assert from "node:assert/strict";
import fs from "node:fs";
import { BINARY, Home } from "../support/home.mjs";

export const SECRET = "sk-live-9f8e7d6c5b4a39281706f5e4d3c2b1a0";
export const SERVERS = `{
  "mcpServers": {
    "notes": { "command": "notes-mcp", "env": { "NOTES_KEY": "${SECRET}" } }
  }
}
`;
export const OWN_HOOK = `{
  "hooks": {
    "SessionStart": [{ "hooks": [{ "type": "command", "command": "date" }] }]
  }
}
`;
export const CLAUDE_FILES = {
  ".claude.json": SERVERS,
  ".claude/settings.json": OWN_HOOK,
  ".claude/CLAUDE.md": "# Me\n",
};
export const FOUR = ["claude", "codex", "cursor", "opencode"];

const sharedStore = new Home().remember().store;

/** A home where the program is installed in `~/.local/bin`, and the store exists elsewhere. */
export class Computer extends Home {
  constructor(files, name) {
    super(files, name);
    this.program = this.at(".local/bin/memhtml");
    this.write(".local/bin/");
    fs.symlinkSync(BINARY, this.program);
    this.store = this.env.MEMHTML_ROOT = sharedStore;
  }

  install(...args) {
    return this.ok("integrations", "install", ...args);
  }

  uninstall(...args) {
    return this.ok("integrations", "uninstall", ...args);
  }

  row(host, ...args) {
    const scope = args.includes("--project") ? "project" : "user";
    const { rows } = this.ok("integrations", "list", ...args);
    return rows.find((row) => row.host === host && row.scope === scope);
  }

  /** The doctor's rows for one tool, by name. */
  checks(...args) {
    const [host] = this.ok("integrations", "doctor", ...args).hosts;
    return Object.fromEntries(host.checks.map((check) => [check.name, check]));
  }

  editJson(relative, change, indent = 2) {
    const value = this.json(relative);
    change(value);
    this.write(relative, JSON.stringify(value, null, indent) + "\n");
  }

  replaceIn(relative, from, to) {
    const text = this.read(relative);
    assert.ok(text.includes(from), `${relative} lacks ${from}`);
    this.write(relative, text.replace(from, to));
  }

  /** Runs a command that must fail, checks that no file changed, and returns the envelope. */
  refusedUntouched(...args) {
    const before = this.tree();
    const envelope = this.refused("integrations", ...args);
    assert.deepEqual(this.tree(), before);
    return envelope;
  }

  /** Every path under the home folder, ours included, with its inode and time of change. */
  stamps() {
    const stamp = (name) => {
      const { ino, ctimeNs } = fs.lstatSync(this.at(name), { bigint: true });
      return `${name} ${ino} ${ctimeNs}`;
    };
    return fs.readdirSync(this.path, { recursive: true }).sort().map(stamp);
  }
}

export function commands(hooksFile, event) {
  const handlers = (hooksFile.hooks?.[event] ?? []).flatMap((group) => group.hooks ?? [group]);
  return handlers.map((handler) => handler.command);
}
