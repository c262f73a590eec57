// The real Node tool and this program read each other's installs.
import assert from "node:assert/strict";
import { test } from "node:test";
import { offline, tool } from "../support/tools.mjs";
import { CLAUDE_FILES, Computer, FOUR, commands } from "./support.mjs";

const FILES = {
  ...CLAUDE_FILES,
  ".codex/config.toml": 'model = "o"\n',
  ".cursor/": "",
  ".config/opencode/": "",
};

function node(home, ...args) {
  const { program, path } = tool("node-tool");
  const variables = [`MEMHTML_ROOT=${home.store}`, "MEMHTML_EMBED=off", "MEMHTML_LLM=off"];
  const run = home.spawn(offline, [home.path, ...variables, program, "integrations", ...args], {
    env: { PATH: path },
  });
  assert.equal(run.code, 0, run.stdout + run.stderr);
  return run.json.data;
}

const states = (rows) => rows.filter((row) => FOUR.includes(row.host)).map((row) => row.state);

test("it lists our installs as installed, at both scopes, and its doctor accepts one", () => {
  const home = new Computer({ ...FILES, "app/AGENTS.md": "# App\n" }, "Zoë van Dijk");
  const app = home.project("app");
  for (const flags of [["--bare-command"], ["--capture"], []]) {
    home.install(...flags);
    home.install("--project", app, ...flags);
    assert.deepEqual(
      states(node(home, "list", "--project", app).rows),
      Array(8).fill("installed"),
      flags.join(),
    );
  }
  assert.deepEqual(
    node(home, "doctor", "claude").hosts[0].checks.filter((check) => !check.ok),
    [],
  );
});

for (const flags of [[], ["--bare-command"]]) {
  test(`we list and uninstall what it installed ${flags}`, () => {
    const home = new Computer(FILES);
    const before = home.tree();
    node(home, "install", ...flags);
    home.replaceIn(".codex/config.toml", "# MEMHTML:END", "[tui]\n# MEMHTML:END");
    assert.deepEqual(states(home.ok("integrations", "list").rows), Array(4).fill("installed"));
    for (const host of FOUR) home.uninstall(host);
    assert.deepEqual(Object.keys(home.tree()), Object.keys(before));
    for (const name of [".claude.json", ".claude/settings.json"])
      assert.deepEqual(home.json(name), JSON.parse(FILES[name]));
    assert.equal(home.read(".claude/CLAUDE.md"), FILES[".claude/CLAUDE.md"]);
    assert.match(home.read(".codex/config.toml"), /^model = "o"\n+\[tui\]\n$/);
  });
}

test("we take over its installs one by one, with no force and no doubled hook", () => {
  const home = new Computer({ ...FILES, "app/AGENTS.md": "# App\n" });
  const app = home.project("app");
  node(home, "install");
  node(home, "install", "--project", app);
  home.install("codex");
  home.install("codex", "--project", app);
  assert.deepEqual(states(node(home, "list", "--project", app).rows), Array(8).fill("installed"));
  home.install();
  home.install("--project", app);
  for (const [name, text] of Object.entries(home.tree()))
    assert.ok(!text.includes("memhtml.mjs") && !text.includes("memhtml-mcp"), name);
  assert.equal(commands(home.json(".claude/settings.json"), "UserPromptSubmit").length, 1);
  assert.equal(commands(home.json(".codex/hooks.json"), "SessionStart").length, 1);
  assert.equal(home.read("app/AGENTS.md").split("MEMHTML:START").length, 2);
  assert.equal(home.ok("integrations", "doctor").healthy, true);
});

test("an edit of its install is still an edit", () => {
  const home = new Computer(FILES);
  node(home, "install", "claude");
  home.editJson(
    ".claude/settings.json",
    ({ hooks }) => (hooks.UserPromptSubmit[0].hooks[0].timeout = 3),
  );
  assert.equal(home.row("claude").state, "modified");
  assert.equal(home.refusedUntouched("install", "claude").code, "ERR_INTEGRATION_MODIFIED");
  home.install("claude", "--force");
  assert.equal(commands(home.json(".claude/settings.json"), "UserPromptSubmit").length, 1);
});
