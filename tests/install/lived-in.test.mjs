// Hosts, other tools and people go on editing the same files after an install.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { BINARY, Home } from "../support/home.mjs";
import { CLAUDE_FILES, Computer, FOUR, commands } from "./support.mjs";

const SETTINGS = ".claude/settings.json";
const foreignHook = (command) => ({ hooks: [{ type: "command", command }] });

test("members that a host adds to our entries are no edit, and outlive an update", () => {
  const home = new Computer(CLAUDE_FILES);
  home.install("claude");
  home.editJson(
    ".claude.json",
    ({ mcpServers }) => {
      const { env, args, command } = mcpServers.memhtml;
      mcpServers.memhtml = { timeout: 5, env, args, command };
    },
    4,
  );
  home.editJson(SETTINGS, ({ hooks }) => (hooks.UserPromptSubmit[0].matcher = ""));
  assert.equal(home.row("claude").state, "installed");
  assert.equal(home.install("claude").changed, false);

  const moved = home.at("elsewhere");
  home.install("claude", "--repo", moved);
  const { timeout, env } = home.json(".claude.json").mcpServers.memhtml;
  assert.deepEqual([timeout, env.MEMHTML_ROOT], [5, moved]);
  home.uninstall("claude");
  for (const name of [".claude.json", SETTINGS])
    assert.deepEqual(home.json(name), JSON.parse(CLAUDE_FILES[name]));
});

test("tables that Codex puts between our markers survive update and uninstall", () => {
  const home = new Computer({ ".codex/config.toml": 'model = "o"\n' });
  home.install("codex");
  const theirs = '[projects."/src"]\ntrust_level = "trusted"\n';
  home.replaceIn(".codex/config.toml", "# MEMHTML:END", `${theirs}# MEMHTML:END`);
  assert.equal(home.row("codex").state, "installed");
  home.install("codex", "--repo", home.at("elsewhere"));
  home.uninstall("codex");
  assert.equal(home.read(".codex/config.toml").replace(/\n+/g, "\n"), `model = "o"\n${theirs}`);
});

test("hooks are updated in place, so that no approval moves", () => {
  const home = new Computer({
    ".codex/hooks.json": JSON.stringify({ hooks: { SessionStart: [foreignHook("first")] } }),
  });
  home.install("codex");
  home.editJson(".codex/hooks.json", ({ hooks }) => hooks.SessionStart.push(foreignHook("last")));
  home.install("codex", "--repo", home.at("elsewhere"));
  const [first, ours, last] = commands(home.json(".codex/hooks.json"), "SessionStart");
  assert.deepEqual([first, last], ["first", "last"]);
  assert.ok(ours.includes(home.at("elsewhere")));
  assert.match(home.uninstall("codex").hosts[0].warnings.join(), /approve again/);
});

test("erased entries are reported, put back by a plain install, and count as removed", () => {
  const home = new Computer(CLAUDE_FILES);
  const before = home.tree();
  home.install("claude");
  const installed = home.tree();
  const erase = () => {
    home.write(SETTINGS, CLAUDE_FILES[SETTINGS]);
    fs.rmSync(home.at(".claude/skills"), { recursive: true });
  };
  erase();
  const { state, hookEvents } = home.row("claude");
  assert.equal(state, "modified");
  assert.deepEqual([...new Set(hookEvents.map((event) => event.state))], ["missing"]);
  assert.equal(home.checks("claude").hooks.ok, false);
  home.install("claude");
  assert.deepEqual(home.tree(), installed);
  erase();
  home.uninstall("claude");
  assert.deepEqual(home.tree(), before);
});

test("a doubled hook is stale, and an install leaves one", () => {
  const home = new Computer();
  home.install("claude");
  home.editJson(SETTINGS, ({ hooks }) => hooks.SessionStart.push(hooks.SessionStart[0]));
  assert.equal(home.checks("claude")["hook:SessionStart"].status, "warn");
  home.install("claude");
  assert.equal(commands(home.json(SETTINGS), "SessionStart").length, 1);
});

test("an earlier install's hook is replaced; one for another store is someone's own", () => {
  const withHook = (command) =>
    new Computer({
      [SETTINGS]: JSON.stringify({ hooks: { SessionStart: [foreignHook(command)] } }),
    });
  const store = new Computer().store;
  const stale = withHook(`/old/memhtml hook session-start --host claude --repo ${store}`);
  stale.install("claude");
  assert.deepEqual(
    commands(stale.json(SETTINGS), "SessionStart").map((command) => command.split(" ")[0]),
    [stale.program],
  );

  const theirs = `memhtml hook session-start --host claude --repo ${new Home().remember().store}`;
  const second = withHook(theirs);
  second.install("claude");
  const [first, ours] = commands(second.json(SETTINGS), "SessionStart");
  assert.deepEqual([first, ours.split(" ")[0]], [theirs, second.program]);
});

test("a handler that someone adds to our group stays", () => {
  const home = new Computer();
  home.install("claude");
  home.editJson(SETTINGS, ({ hooks }) =>
    hooks.SessionStart[0].hooks.push({ type: "command", command: "date" }),
  );
  home.uninstall("claude");
  assert.deepEqual(home.json(SETTINGS), { hooks: { SessionStart: [foreignHook("date")] } });
});

test("Cursor's version stays while someone's hooks need it", () => {
  const home = new Computer();
  home.install("cursor");
  home.editJson(".cursor/hooks.json", ({ hooks }) => (hooks.stop = [{ command: "x" }]));
  home.uninstall("cursor");
  assert.deepEqual(home.json(".cursor/hooks.json"), {
    version: 1,
    hooks: { stop: [{ command: "x" }] },
  });
});

const EDITS = {
  ".claude.json": (home) =>
    home.editJson(".claude.json", ({ mcpServers }) => (mcpServers.memhtml.env.MINE = "1")),
  [SETTINGS]: (home) =>
    home.editJson(
      SETTINGS,
      ({ hooks }) => (hooks.UserPromptSubmit[0].hooks[0].command += " --limit MINE"),
    ),
  ".claude/CLAUDE.md": (home) =>
    home.replaceIn(".claude/CLAUDE.md", "<!-- MEMHTML:END", "MINE\n<!-- MEMHTML:END"),
  ".claude/skills/memhtml/SKILL.md": (home) =>
    home.write(".claude/skills/memhtml/SKILL.md", "MINE\n"),
};

for (const [name, edit] of Object.entries(EDITS)) {
  test(`an edit of our part of ${name} is refused, kept or backed up`, () => {
    const home = new Computer(CLAUDE_FILES);
    home.install("claude");
    edit(home);
    const edited = home.read(name);
    assert.equal(home.row("claude").state, "modified");
    for (const verb of ["install", "repair", "uninstall"]) {
      assert.equal(home.refusedUntouched(verb, "claude").code, "ERR_INTEGRATION_MODIFIED");
    }
    assert.deepEqual(home.install("claude", "--keep-modified").hosts[0].kept, [home.at(name)]);
    assert.equal(home.read(name), edited);
    assert.equal(home.row("claude").state, "modified");

    const [backup] = home.install("claude", "--force").hosts[0].backups;
    assert.ok(backup.startsWith(`${home.at(name)}.memhtml-backup-`));
    assert.equal(home.read(backup), edited);
    assert.equal(fs.statSync(backup).mode & 0o077, 0);
    assert.ok(!home.read(name).includes("MINE"));
    fs.rmSync(backup);

    edit(home);
    assert.deepEqual(home.uninstall("claude", "--keep-modified").hosts[0].kept, [home.at(name)]);
    assert.ok(home.read(name).includes("MINE"));
    for (const [other, text] of Object.entries(CLAUDE_FILES)) {
      if (other !== name)
        assert.deepEqual(home.read(other).replace(/\s/g, ""), text.replace(/\s/g, ""));
    }
  });
}

test("a hand-written entry that was replaced by force comes back on uninstall", () => {
  const mine = '[mcp_servers.memhtml]\ncommand = "my-wrapper"\ncwd = "/x"\n';
  const home = new Computer({ ".codex/config.toml": mine });
  assert.equal(home.refusedUntouched("install", "codex").code, "ERR_INTEGRATION_MODIFIED");
  home.install("codex", "--force");
  assert.doesNotMatch(home.read(".codex/config.toml"), /my-wrapper|cwd/);
  home.uninstall("codex");
  assert.equal(home.read(".codex/config.toml"), mine);
});

test("a config that broke since can be left behind", () => {
  const home = new Computer(CLAUDE_FILES);
  home.install("claude");
  home.write(".claude.json", "{");
  assert.match(home.refusedUntouched("uninstall", "claude").error, /\.claude\.json, line 1/);
  assert.deepEqual(home.uninstall("claude", "--keep-modified").hosts[0].kept, [
    home.at(".claude.json"),
  ]);
  assert.equal(home.read(SETTINGS), CLAUDE_FILES[SETTINGS]);
});

test("a damaged receipt blocks until forced, and a newer one for ever", () => {
  const home = new Computer();
  home.install("claude");
  const receipt = ".config/memhtml/integrations/claude.json";
  home.write(receipt, "{");
  assert.equal(home.row("claude").state, "modified");
  assert.equal(home.refusedUntouched("install", "claude").code, "ERR_INTEGRATION_MODIFIED");
  assert.equal(home.refusedUntouched("uninstall", "claude").code, "ERR_STORAGE");
  home.install("claude", "--force");
  assert.equal(home.row("claude").state, "installed");

  home.editJson(receipt, (value) => (value.format = 99));
  assert.match(home.refusedUntouched("install", "claude", "--force").error, /format version 99/);
  assert.equal(home.json(receipt).format, 99);
});

test("a moved store is noticed and mended for every tool in one step", () => {
  const home = new Computer();
  delete home.env.MEMHTML_ROOT;
  for (const host of FOUR) home.install(host, "--hooks", "session");
  fs.renameSync(home.at("memhtml"), home.at("moved"));
  for (const host of FOUR) assert.equal(home.row(host).outdated, true);
  assert.equal(home.checks("claude")["store-root"].ok, false);
  assert.match(home.refused("integrations", "repair").suggestions.join(), /--repo/);
  assert.ok(!home.exists("memhtml"), "neither the doctor nor a repair makes an empty store");

  home.ok("integrations", "repair", "codex", "--repo", "moved");
  assert.equal(
    home.row("cursor").state,
    "installed",
    "a tool that shares the skill is not blamed for it",
  );
  home.ok("integrations", "repair", "--repo", "moved");
  for (const host of FOUR) {
    const { state, outdated, hooks } = home.row(host);
    assert.deepEqual([state, outdated, hooks], ["installed", false, "session"]);
  }
});

test("a moved app is noticed and mended", () => {
  const home = new Computer();
  home.install("claude");
  home.write("bin/");
  fs.renameSync(home.program, (home.program = home.at("bin/memhtml")));
  const { state, outdated } = home.row("claude");
  assert.deepEqual([state, outdated], ["installed", true]);
  assert.equal(home.checks("claude")["binary-cli"].ok, false);
  home.ok("integrations", "repair");
  assert.equal(home.ok("integrations", "doctor").healthy, true);
});

test("an install is judged by its own paths, not by the program that looks", () => {
  const home = new Computer();
  home.install("claude");
  home.program = BINARY;
  home.env.MEMHTML_ROOT = home.at("another");
  assert.equal(home.row("claude").outdated, false);
});

test("undo reverses the last run, exactly or around later edits", () => {
  const home = new Computer({ ...CLAUDE_FILES, ".codex/": "", ".cursor/": "" });
  const before = home.tree();
  home.install();
  home.ok("integrations", "undo");
  assert.deepEqual(home.tree(), before);
  assert.ok(!home.exists(".agents"));

  home.install("claude", "--hooks", "session");
  const narrow = home.tree();
  home.uninstall("claude");
  home.ok("integrations", "undo");
  assert.deepEqual(home.tree(), narrow);

  home.install("claude");
  home.editJson(SETTINGS, (settings) => (settings.theme = "dark"));
  home.ok("integrations", "undo");
  const { theme, hooks } = home.json(SETTINGS);
  assert.deepEqual([theme, Object.keys(hooks)], ["dark", ["SessionStart"]]);
});
