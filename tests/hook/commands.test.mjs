// The strings that an install stores, run in real shells.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { BINARY, Home } from "../support/home.mjs";
import { tool } from "../support/tools.mjs";
import { PROMPT, copies } from "./support.mjs";

/** Each host's hooks file for the user and for a team, and its name for the prompt event. */
const HOSTS = {
  claude: [".claude/settings.json", ".claude/settings.json", "UserPromptSubmit"],
  codex: [".codex/hooks.json", ".codex/hooks.json", "UserPromptSubmit"],
  cursor: [".cursor/hooks.json", ".cursor/hooks.json", "beforeSubmitPrompt"],
  gemini: [".gemini/settings.json", ".gemini/settings.json", "BeforeAgent"],
  copilot: [".copilot/hooks/memhtml.json", ".github/hooks/memhtml.json", "UserPromptSubmit"],
};

const input = JSON.stringify({ prompt: PROMPT });

function stored(home, file, event) {
  const [element] = home.json(file).hooks[event];
  const handler = element.hooks?.[0] ?? element;
  return handler.command ?? handler.bash;
}

for (const [host, [file, teamFile, event]] of Object.entries(HOSTS)) {
  test(`${host}: the user's hook runs from an awkward home, and cannot block once gone`, () => {
    const variable = ["gemini", "copilot"].includes(host) ? "$" : "$HOME";
    const home = new Home({}, `Zoë o'brien ${variable} \`id\` "x" \\ 山田`).remember();
    home.ok("integrations", "install", host);
    const command = stored(home, file, event);
    const run = (shell) => home.spawn(shell, ["-c", command], { input, cwd: "/" });
    for (const shell of ["/bin/sh", "/bin/bash"]) assert.equal(copies(run(shell).stdout), 1, shell);

    fs.rmSync(home.at(".local/share/memhtml/bin"), { recursive: true });
    // Status 2 blocks a prompt everywhere, and in Gemini so does 127.
    const { code, stdout } = run("/bin/bash");
    assert.deepEqual([code, stdout], [host === "gemini" ? 0 : 127, ""]);
  });

  test(`${host}: a team's hook runs in every shell, and is harmless without memhtml`, () => {
    const home = new Home({ "bin/": "" });
    const cwd = home.project("app");
    home.env.MEMHTML_ROOT = home.at("team-store");
    home.remember().ok("integrations", "install", host, "--project", "app", "--bare-command");
    delete home.env.MEMHTML_ROOT;
    // The install put memhtml on this user's PATH, which a teammate lacks.
    fs.rmSync(home.at(".bashrc"));
    const command = stored(home, `app/${teamFile}`, event);
    assert.ok(command.startsWith(`memhtml hook user-prompt-submit --host ${host} `));
    const before = fs.readdirSync(cwd);

    const env = {
      PATH: `${home.at("bin")}:/usr/bin:/bin`,
      POWERSHELL_TELEMETRY_OPTOUT: "1",
      POWERSHELL_UPDATECHECK: "Off",
    };
    const inEachShell = () =>
      [["/bin/sh"], ["/bin/bash"], [tool("powershell").program, "-NoProfile"]].map(
        ([shell, ...flags]) => home.spawn(shell, [...flags, "-c", command], { input, cwd, env }),
      );
    for (const { code, stdout } of inEachShell()) assert.deepEqual([code, stdout], [0, ""]);
    fs.symlinkSync(BINARY, home.at("bin/memhtml"));
    for (const { code, stdout, stderr } of inEachShell()) {
      assert.deepEqual([code, copies(stdout)], [0, 1], stderr);
    }
    assert.deepEqual(fs.readdirSync(cwd), before);
  });
}

test("the Hermes plugin recalls from an awkward home, by mode, and only for the owner", () => {
  const home = new Home({}, `Zoë o'brien $HOME "x" \\ 山田`).remember();
  home.ok("task", "add", "--title", "Repaint the lighthouse");
  const script = `import json, runpy, sys, types
hooks = {}
runpy.run_path(sys.argv[1])["register"](types.SimpleNamespace(register_hook=hooks.__setitem__))
print(json.dumps(hooks["pre_llm_call"](**json.load(sys.stdin))))`;
  const turn = (changes) => {
    const given = JSON.stringify({ user_message: PROMPT, platform: "cli", ...changes });
    const args = ["-B", "-c", script, ".hermes/plugins/memhtml/__init__.py"];
    return home.spawn("python3", args, { input: given }).json?.context;
  };

  home.ok("integrations", "install", "hermes");
  const first = turn({ is_first_turn: true });
  assert.deepEqual(
    [copies(first), /lighthouse/.test(first), /memory_write/.test(first)],
    [1, true, true],
  );
  assert.deepEqual([copies(turn()), /lighthouse/.test(turn())], [1, false]);
  assert.equal(turn({ is_first_turn: true, platform: "telegram" }), undefined);

  home.ok("integrations", "install", "hermes", "--hooks", "session");
  assert.match(turn({ is_first_turn: true }), /lighthouse/);
  assert.equal(turn(), undefined);

  fs.rmSync(home.at(".local/share/memhtml/bin"), { recursive: true });
  assert.equal(turn({ is_first_turn: true }), undefined);
});

test("the instructions and the skill name only tools that the server has", () => {
  const home = new Home().remember();
  home.ok("integrations", "install", "claude");
  const messages = [
    {
      id: 1,
      method: "initialize",
      params: {
        protocolVersion: "2025-06-18",
        capabilities: {},
        clientInfo: { name: "test", version: "1" },
      },
    },
    { method: "notifications/initialized" },
    { id: 2, method: "tools/list" },
  ].map((message) => `${JSON.stringify({ jsonrpc: "2.0", ...message })}\n`);
  const replies = home
    .run(["serve", "mcp"], { input: messages.join("") })
    .stdout.trim()
    .split("\n");
  const tools = JSON.parse(replies.at(-1)).result.tools.map(({ name }) => name);
  const prose = home.read(".claude/CLAUDE.md") + home.read(".claude/skills/memhtml/SKILL.md");
  const named = new Set(prose.match(/(?<=`)(memory|trace)_\w+/g));
  // Only an installed entry lists memory_more.
  assert.deepEqual(named, new Set([...tools, "memory_more"]));
});
