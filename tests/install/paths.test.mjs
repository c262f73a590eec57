// Links, profiles, awkward names and the path that is recorded for the program.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { BINARY, CANARY, Home } from "../support/home.mjs";
import { Computer, commands } from "./support.mjs";

const PROMPT = JSON.stringify({ prompt: "how do Zanzibar deploys treat the quokka queue?" });

for (const name of ["Zoë van Dijk 山田", 'o\'brien $HOME `id` "x" \\n']) {
  test(`a download works from a home named ${name}, even once it is deleted`, () => {
    const home = new Home({ ".claude/": "", "Downloads/": "" }, name).remember();
    fs.copyFileSync(BINARY, (home.program = home.at("Downloads/memhtml")));
    home.ok("integrations", "install");
    fs.rmSync(home.program);
    const [command] = commands(home.json(".claude/settings.json"), "UserPromptSubmit");
    assert.ok(home.spawn("/bin/sh", ["-c", command], { input: PROMPT }).stdout.includes(CANARY));

    home.program = BINARY;
    assert.equal(home.ok("integrations", "doctor").healthy, true);
    assert.equal(home.ok("integrations", "install").changed, false);
    home.ok("integrations", "uninstall", "--everything");
    assert.deepEqual(home.tree(), {});
    assert.ok(!home.exists(".local/share/memhtml/bin/memhtml"));
    home.ok("integrations", "undo");
    assert.equal(home.ok("integrations", "doctor").healthy, true);
    assert.ok(home.ok("search", "quokka").hits.length > 0, "memories are never touched");
  });
}

test("the program's copy is kept current without changing any config", () => {
  const home = new Home({ ".codex/": "", "Downloads/": "" });
  fs.copyFileSync(BINARY, (home.program = home.at("Downloads/memhtml")));
  home.ok("integrations", "install");
  const hooks = home.read(".codex/hooks.json");
  fs.appendFileSync(home.program, "a later build");
  assert.equal(home.ok("integrations", "install").changed, true);
  assert.equal(
    fs.statSync(home.at(".local/share/memhtml/bin/memhtml")).size,
    fs.statSync(home.program).size,
  );
  assert.equal(home.read(".codex/hooks.json"), hooks);
});

test("an installed link found on PATH is recorded, not its target", () => {
  const home = new Computer();
  const env = { PATH: `${home.at(".local/bin")}:/usr/bin:/bin` };
  assert.equal(
    home.spawn("/bin/sh", ["-c", "memhtml integrations install claude"], { env }).code,
    0,
  );
  assert.equal(home.json(".claude.json").mcpServers.memhtml.command, home.program);
});

test("a linked config needs consent once; the link stays", () => {
  const home = new Computer({ "dotfiles/claude/settings.json": "{}\n" });
  fs.symlinkSync("dotfiles/claude", home.at(".claude"));
  fs.symlinkSync("dotfiles/not-yet.json", home.at(".claude.json"));
  const before = home.tree();
  assert.match(home.refusedUntouched("install", "claude").suggestions.join(), /--follow-symlinks/);
  home.install("claude", "--follow-symlinks");
  assert.ok(home.json("dotfiles/not-yet.json").mcpServers.memhtml);
  assert.ok(home.json("dotfiles/claude/settings.json").hooks.SessionStart);
  home.install("claude", "--hooks", "session");
  home.uninstall("claude");
  assert.deepEqual(home.tree(), before);
});

test("a loop of links is refused by name", () => {
  const home = new Computer();
  fs.symlinkSync(".claude.json", home.at(".claude.json"));
  assert.match(
    home.refusedUntouched("install", "claude", "--follow-symlinks").error,
    /\.claude\.json/,
  );
});

test("a host's variable is recorded, so that a later run without it finds the files", () => {
  const home = new Computer({ "work/": "" });
  const before = home.tree();
  home.env.CODEX_HOME = home.at("work");
  assert.deepEqual(
    home.install().hosts.map(({ host }) => host),
    ["codex"],
  );
  assert.ok(home.exists("work/config.toml"));
  delete home.env.CODEX_HOME;
  assert.equal(home.install("codex").changed, false);
  home.uninstall("codex");
  assert.deepEqual(home.tree(), before);
});

test("a second profile is connected beside the first", () => {
  const home = new Computer({ ".claude/": "", "work/": "", "club/": "" });
  const before = home.tree();
  home.install("claude");
  home.install("claude", "--profile", "club");
  home.env.CLAUDE_CONFIG_DIR = home.at("work");
  home.install("claude");
  const connected = () =>
    home
      .ok("integrations", "list")
      .rows.filter((row) => row.state === "installed")
      .map((row) => row.profile ?? "")
      .sort();
  assert.deepEqual(connected(), ["", home.at("club"), home.at("work")]);
  assert.ok(home.json("work/.claude.json").mcpServers.memhtml);
  home.uninstall("claude");
  assert.deepEqual(connected(), ["", home.at("club")]);
  delete home.env.CLAUDE_CONFIG_DIR;
  home.uninstall("claude");
  assert.deepEqual(home.tree(), before);
});

test("shell lines work, are written once, and come out again", () => {
  const home = new Computer({ ".zshrc": "alias l=ls\n" }, "it's $HOME");
  home.env.SHELL = "/bin/zsh";
  assert.equal(home.ok("integrations", "shell").written, false);
  assert.equal(home.ok("integrations", "shell", "--write").changed, true);
  assert.equal(home.ok("integrations", "shell", "--write").changed, false);
  const script = '. ./.zshrc; . ./.zshrc; echo "$MEMHTML_ROOT"; echo "$PATH"';
  const { stdout } = home.spawn("/bin/sh", ["-c", script], { env: { MEMHTML_ROOT: "" } });
  assert.equal(stdout, `${home.store}\n${home.at(".local/bin")}:/usr/bin:/bin\n`);
  home.ok("integrations", "shell", "--remove");
  assert.equal(home.read(".zshrc"), "alias l=ls\n");
});
