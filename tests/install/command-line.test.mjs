// The envelope, the codes, and what a person sees at a terminal.
import assert from "node:assert/strict";
import { test } from "node:test";
import { CLAUDE_FILES, Computer, SECRET } from "./support.mjs";

function atTerminal(home, command) {
  const env = { TERM: "xterm", SHELL: "/bin/sh" };
  return home.spawn("script", ["-qec", `${home.program} ${command}`, "/dev/null"], { env });
}

for (const [command, code] of [
  ["frobnicate", "ERR_UNKNOWN_COMMAND"],
  ["integrations", "ERR_UNKNOWN_COMMAND"],
  ["integrations install emacs", "ERR_UNKNOWN_HOST"],
  ["integrations uninstall", "ERR_MISSING_ARGUMENT"],
  ["integrations install claude --hooks often", "ERR_INVALID_FLAG"],
  ["integrations install claude --project", "ERR_INVALID_FLAG"],
  ["integrations install codex --transport http", "ERR_INVALID_FLAG"],
  ["integrations uninstall claude --force", "ERR_INVALID_FLAG"],
  ["integrations install claude cursor", "ERR_UNEXPECTED_ARGUMENT"],
]) {
  test(`${command} is ${code}`, () => {
    const run = new Computer().run(command.split(" "));
    assert.equal(run.code, 2);
    assert.deepEqual(Object.keys(run.json).slice(0, 4), [
      "apiVersion",
      "error",
      "code",
      "suggestions",
    ]);
    assert.equal(run.json.code, code);
  });
}

test("an install reports each entry", () => {
  const home = new Computer({ ".claude.json": "{}", ".claude/": "" });
  const { type, data } = home.run(["integrations", "install"]).json;
  const { hosts, ...summary } = data;
  assert.equal(type, "integrations.report");
  assert.deepEqual(summary, {
    action: "install",
    scope: "user",
    root: home.path,
    memhtmlRoot: home.store,
    dryRun: false,
    changed: true,
  });
  assert.deepEqual(
    hosts[0].entries.map(({ role, kind, action }) => `${role} ${kind} ${action}`),
    [
      "mcp-entry fragment updated",
      "hooks fragment created",
      "instruction-block fragment created",
      "skill file created",
    ],
  );
  const actions = home.install("--hooks=none").hosts[0].entries.map((entry) => entry.action);
  assert.deepEqual(actions, ["unchanged", "removed", "unchanged", "unchanged"]);
  assert.equal(home.uninstall("claude").hosts[0].state, "installed");
  const again = home.uninstall("claude");
  assert.deepEqual([again.changed, again.hosts[0].state], [false, "not-installed"]);
});

test("with no tool found, an install succeeds and writes nothing", () => {
  const home = new Computer();
  const before = home.stamps();
  assert.deepEqual(home.install().hosts, []);
  assert.deepEqual(home.stamps(), before);
});

test("switches take three spellings, and --dense drops nulls", () => {
  const home = new Computer();
  assert.equal(home.install("claude", "--dry-run=true").dryRun, true);
  assert.equal(home.install("claude", "--dry-run", "--no-dry-run", "--force=false").dryRun, false);
  assert.equal(home.ok("integrations", "list").projectRoot, null);
  const dense = home.run(["--dense", "integrations", "list"]);
  assert.equal(dense.stdout.trimEnd().split("\n").length, 1);
  assert.ok(!("projectRoot" in dense.json.data));
});

test("the manifest gives a response type for every command that prints an envelope", () => {
  const home = new Computer();
  const manifest = home.ok("manifest");
  const untyped = manifest.commands.filter((command) => command.responseTypes.length === 0);
  assert.deepEqual(untyped.map((command) => command.name).sort(), [
    "completions",
    "hook",
    "serve http",
    "serve mcp",
  ]);
  assert.equal(home.ok("--version").version, manifest.version);
  assert.match(home.ok("integrations", "install", "--help").usage, /--bare-command/);
  assert.equal(atTerminal(home, "--version").stdout.trim(), `memhtml ${manifest.version}`);
  assert.equal(
    home.spawn("bash", ["-n"], { input: home.run(["completions", "bash"]).stdout }).code,
    0,
  );
});

test("a terminal gets a coloured diff, and never a neighbouring token", () => {
  const home = new Computer(CLAUDE_FILES);
  const { code, stdout } = atTerminal(home, "integrations install --dry-run");
  assert.equal(code, 0);
  assert.ok(stdout.includes('\x1b[32m+     "memhtml": {'), stdout);
  assert.ok(stdout.includes("NOTES_KEY") && !stdout.includes(SECRET));
  const envelope = atTerminal(home, "integrations install --dry-run --json").stdout;
  assert.ok(JSON.parse(envelope).data.dryRun && !envelope.includes(SECRET));

  home.install();
  home.editJson(".claude.json", ({ mcpServers }) => (mcpServers.memhtml.env.TOKEN = SECRET));
  for (const command of ["install", "list", "doctor", "uninstall claude"]) {
    assert.match(atTerminal(home, `integrations ${command}`).stdout, /was edited/);
    const said =
      atTerminal(home, `integrations ${command}`).stdout +
      home.run(["integrations", ...command.split(" ")]).stdout;
    assert.ok(!said.includes(SECRET), command);
  }
});

test("the chosen memory folder is used until a flag or variable names another", () => {
  const home = new Computer();
  home.ok("settings", "--memory-folder", "notes");
  assert.equal(home.install("claude", "--dry-run").memhtmlRoot, home.store);
  delete home.env.MEMHTML_ROOT;
  assert.equal(home.install("claude", "--dry-run").memhtmlRoot, home.at("notes"));
  assert.equal(home.install("claude", "--dry-run", "--repo", "~/x").memhtmlRoot, home.at("x"));
});

test("the model's status is given while the settings are damaged", () => {
  const home = new Computer({ ".config/memhtml/settings.json": "{ broken" });
  delete home.env.MEMHTML_ROOT;
  assert.match(home.refused("list").error, /settings\.json is damaged/);
  assert.match(home.ok("model", "status").summary, /by words alone/);
});
