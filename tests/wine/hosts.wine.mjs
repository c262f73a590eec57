// Connecting and leaving, and the commands that this stores.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { CANARY } from "../support/home.mjs";
import { POWERSHELL, PROGRAM, Profile } from "./windows.mjs";

const PROMPT = JSON.stringify({ prompt: "How do Zanzibar deploys treat the quokka queue?" });
const FILES = {
  ".claude.json": '{\r\n  "theme": "dark"\r\n}\r\n',
  ".claude/CLAUDE.md": "\ufeff# Me\r\n",
  ".codex/config.toml": 'model = "mine"\r\n',
  ".cursor/mcp.json": '{\r\n  "mcpServers": {}\r\n}',
  ".gemini/settings.json": "{\r\n  // mine\r\n}\r\n",
  "AppData/Local/hermes/config.yaml": "model: mine\r\n",
  "AppData/Roaming/Claude/claude_desktop_config.json": "{}\r\n",
};

const everyHost = new Profile(FILES).remember();
const { rows } = everyHost.ok("integrations", "list");
for (const host of new Set(rows.map((row) => row.host))) {
  test(`${host} is connected once, is healthy, and leaves every byte as it was`, () => {
    const before = everyHost.tree();
    assert.equal(everyHost.ok("integrations", "install", host).changed, true);
    assert.equal(everyHost.ok("integrations", "install", host).changed, false);
    for (const [name, text] of Object.entries(everyHost.tree())) {
      if (name in FILES) assert.doesNotMatch(text, /[^\r]\n/, `${name} has mixed line ends`);
    }
    // Whether Codex was told to trust the hook is no matter of the system.
    const [{ checks }] = everyHost.ok("integrations", "doctor", host).hosts;
    assert.deepEqual(
      checks.filter((check) => !check.ok && check.name !== "hook-trust"),
      [],
    );
    assert.equal(checks.find((check) => check.name === "mcp-handshake").status, "pass");
    everyHost.ok("integrations", "uninstall", host);
    assert.deepEqual(everyHost.tree(), before);
  });
}

const CONFIG = "claude_desktop_config.json";
const UNPACKAGED = "AppData/Roaming/Claude";
const IN_PACKAGE = "AppData/Local/Packages/Claude_pzs8sxrjxfjjc/LocalCache/Roaming/Claude";
const MOVED = "AppData/Local/Claude-Data/claude_pzs8sxrjxfjjc";
const LEFT = `${IN_PACKAGE}/.user-data-left.claude_pzs8sxrjxfjjc`;
const configsIn = (...folders) =>
  Object.fromEntries(folders.map((folder) => [`${folder}/${CONFIG}`, "{}\r\n"]));

for (const [when, files, read] of [
  ["it is not packaged", configsIn(UNPACKAGED), UNPACKAGED],
  ["it is packaged", configsIn(UNPACKAGED, IN_PACKAGE), IN_PACKAGE],
  [
    "its move is unfinished",
    configsIn(IN_PACKAGE, "AppData/Local/Claude-Data/~copying.claude_pzs8sxrjxfjjc"),
    IN_PACKAGE,
  ],
  ["it has moved", { ...configsIn(UNPACKAGED, IN_PACKAGE, MOVED), [LEFT]: "" }, MOVED],
]) {
  test(`when ${when}, Claude Desktop gets its entry in the one file that it reads`, () => {
    const home = new Profile(files).remember();
    const before = home.tree();
    home.ok("integrations", "install", "claude-desktop");
    const changed = Object.entries(home.tree()).filter(([name, now]) => before[name] !== now);
    assert.deepEqual(Object.keys(Object.fromEntries(changed)), [`${read}/${CONFIG}`]);
    assert.equal(home.healthy("claude-desktop")["mcp-handshake"], "pass");
    home.ok("integrations", "uninstall", "claude-desktop");
    assert.deepEqual(home.tree(), before);
  });
}

test("a connection follows Claude Desktop when it moves its settings", () => {
  const home = new Profile(configsIn(IN_PACKAGE)).remember();
  home.ok("integrations", "install", "claude-desktop");
  fs.cpSync(home.at(IN_PACKAGE), home.at(MOVED), { recursive: true });
  home.write(LEFT, "");
  home.ok("integrations", "repair", "claude-desktop");
  home.healthy("claude-desktop");
  assert.ok(home.json(`${MOVED}/${CONFIG}`).mcpServers.memhtml);
  home.ok("integrations", "uninstall", "claude-desktop");
  assert.equal(home.json(`${MOVED}/${CONFIG}`).mcpServers?.memhtml, undefined);
});

test("Codex's hook runs in PowerShell and in cmd, for a name with spaces and accents", () => {
  const home = new Profile({ ".codex/": "" }).remember();
  home.ok("integrations", "install", "codex");
  const [{ commandWindows }] = home.json(".codex/hooks.json").hooks.UserPromptSubmit[0].hooks;
  for (const { stdout, stderr } of [
    home.line(`cmd /C "${commandWindows}"`, { input: PROMPT }),
    home.spawn(POWERSHELL, ["-NoProfile", "-Command", commandWindows], { input: PROMPT }),
  ]) {
    assert.ok(stdout.includes(CANARY), stdout + stderr);
  }
});

test("sharing adds to the user's Path, keeps its type, and leaving puts it back", () => {
  const home = new Profile({ ".claude/": "" }).remember();
  home.project("app");
  const app = ["claude", "--project", "app"];
  const reg = (verb, ...more) =>
    home.spawn("reg", [verb, "HKCU\\Environment", "/v", "Path", ...more]);
  for (const value of [
    ["REG_EXPAND_SZ", "%USERPROFILE%\\bin;"],
    ["REG_SZ", "C:\\a;;C:\\b"],
    null,
  ]) {
    assert.equal(
      (value ? reg("add", "/f", "/t", value[0], "/d", value[1]) : reg("delete", "/f")).code,
      0,
    );
    const before = reg("query").stdout;
    for (const leave of [["undo"], ["uninstall", ...app]]) {
      home.ok("integrations", "install", ...app, "--bare-command");
      const { stdout } = reg("query");
      assert.ok(stdout.includes(value?.join("    ") ?? "REG_EXPAND_SZ"), stdout);
      assert.equal(stdout.match(/AppData\\Local\\memhtml/g).length, 1);
      assert.equal(home.healthy(...app)["hook-run"], "pass");
      home.ok("integrations", ...leave);
      assert.equal(reg("query").stdout, before);
    }
  }

  home.ok("integrations", "install", ...app, "--bare-command");
  reg("delete", "/f");
  assert.equal(home.ok("integrations", "doctor", ...app).healthy, false);
  home.ok("integrations", "repair", ...app);
  home.healthy(...app);
  home.ok("integrations", "uninstall", "--everything");
  assert.equal(reg("query").code, 1);
});

test("the shell lines go into PowerShell's profile, and work there", () => {
  const home = new Profile();
  const { rc } = home.ok("integrations", "shell", "--write");
  assert.match(rc, /Documents\\PowerShell\\profile\.ps1$/);
  const script = `. '${rc}'; $env:MEMHTML_ROOT -eq "$env:USERPROFILE\\memhtml"; memhtml --version`;
  const { stdout } = home.spawn(POWERSHELL, [
    "-NoProfile",
    "-ExecutionPolicy",
    "Bypass",
    "-Command",
    script,
  ]);
  assert.match(stdout, /^True[^]*"version"/);
  home.ok("integrations", "shell", "--remove");
});

test("state and a program's copy under %LOCALAPPDATA% still count", () => {
  const home = new Profile({ ".claude.json": "{ }", ".claude/": "", "Downloads/": "" }).remember();
  const [state, earlier] = [".local/state/memhtml", "AppData/Local/memhtml/state"];
  const copy = "AppData/Local/memhtml/data/bin/memhtml.exe";
  home.write(copy, "an earlier version");
  fs.renameSync(home.program, (home.program = home.at("Downloads/memhtml.exe")));
  home.ok("integrations", "install", "claude");
  home.run(["hook", "user-prompt-submit", "--host", "claude"], { input: PROMPT });
  assert.ok(!home.exists(earlier));
  assert.equal(home.json(".claude.json").mcpServers.memhtml.command, home.windows(copy));
  assert.ok(fs.readFileSync(home.at(copy)).equals(fs.readFileSync(PROGRAM)));

  fs.renameSync(home.at(state), home.at(earlier));
  assert.equal(home.ok("activity").entries.length, 1);
  assert.equal(home.ok("integrations", "undo").changed, true);
  assert.equal(home.read(".claude.json"), "{ }");
});
