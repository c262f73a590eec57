// Files as people keep them come back byte for byte; broken ones are refused and left alone.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { CLAUDE_FILES, Computer, OWN_HOOK, SECRET, SERVERS } from "./support.mjs";

const crlf = (text) => text.replaceAll("\n", "\r\n");
const TOML = '# mine\nmodel = "o"\n\n[mcp_servers.notes]\ncommand = "notes-mcp" # keep\n';

const KEPT = [
  ["no files", "claude", {}],
  ["other entries", "claude", CLAUDE_FILES],
  [
    "minified",
    "claude",
    { ".claude.json": '{"a":1e400,"b":12345678901234567890123,"c":"\\u00e9\\/"}' },
  ],
  ["CRLF", "claude", { ".claude.json": crlf(SERVERS), ".claude/CLAUDE.md": crlf("# Me\n") }],
  ["a BOM", "claude", { ".claude.json": `\ufeff${SERVERS}`, ".claude/CLAUDE.md": "\ufeff" }],
  ["empty files", "claude", { ".claude/settings.json": "", ".claude/CLAUDE.md": "" }],
  [
    "null sections",
    "claude",
    {
      ".claude.json": '{"mcpServers": null}',
      ".claude/settings.json": '{"hooks": {"SessionStart": null}}',
    },
  ],
  ["repeated keys", "claude", { ".claude/settings.json": '{"hooks": {}, "hooks": {"Stop": []}}' }],
  ["quoted markers", "claude", { ".claude/CLAUDE.md": "```\n<!-- MEMHTML:START -->\n```\nEnd" }],
  ["comments", "codex", { ".codex/config.toml": TOML, ".codex/hooks.json": OWN_HOOK }],
  ["CRLF without a final newline", "codex", { ".codex/config.toml": crlf(TOML.trimEnd()) }],
  ["an inline table", "codex", { ".codex/config.toml": 'mcp_servers = { a = { command = "a" } }' }],
  [
    "dotted keys",
    "codex",
    { ".codex/config.toml": '"mcp_servers".a.command = "a"\n[tui]\nx = 1\n' },
  ],
  [
    "hooks without a version",
    "cursor",
    { ".cursor/hooks.json": '{"hooks": {"stop": [{"command": "x"}]}}' },
  ],
  ["JSONC", "opencode", { ".config/opencode/opencode.jsonc": '{\n\t// c\n\t"mcp": {},\n}\n' }],
  ["empty sections", "hermes", { ".hermes/config.yaml": "---\nmcp_servers:\nplugins: {}\n...\n" }],
  ["JSON5", "openclaw", { ".openclaw/openclaw.json": "// c\n{ gateway: { port: 0x10, }, }" }],
  ["one file for two parts", "gemini", { ".gemini/settings.json": SERVERS }],
  ["other servers", "copilot", { ".copilot/mcp-config.json": SERVERS }],
  [
    "preferences",
    "claude-desktop",
    { ".config/Claude/claude_desktop_config.json": '{"preferences":{}}' },
  ],
];

for (const [what, host, files] of KEPT) {
  test(`${host} with ${what} comes back exactly`, () => {
    const home = new Computer(files);
    for (const name of Object.keys(files)) fs.chmodSync(home.at(name), 0o640);
    const before = home.tree();

    const untouched = home.stamps();
    const { contents } = home.install(host, "--dry-run").hosts[0];
    assert.deepEqual(home.stamps(), untouched, "a dry run writes nothing");

    assert.equal(home.install(host).changed, true);
    assert.ok(Object.keys(contents).length > 0);
    for (const [path, text] of Object.entries(contents)) assert.equal(home.read(path), text);
    for (const name of Object.keys(files))
      assert.equal(fs.statSync(home.at(name)).mode & 0o777, 0o640);
    const { state, outdated } = home.row(host);
    assert.deepEqual({ state, outdated }, { state: "installed", outdated: false });

    const installed = home.stamps();
    assert.equal(home.install(host).changed, false);
    assert.deepEqual(home.stamps(), installed, "a second install writes nothing");

    home.install(host, "--hooks", "session");
    home.install(host, "--capture");
    home.uninstall(host);
    assert.deepEqual(home.tree(), before);
  });
}

const BROKEN = [
  ["claude", ".claude.json", `{\n  "key": "${SECRET}"\n  "b": 1\n}`, /line [23], column \d+/],
  [
    "claude",
    ".claude/settings.json",
    '{"hooks": {"SessionStart": {"command": "date"}}}',
    /line 1, column \d+/,
  ],
  ["claude", ".claude/CLAUDE.md", "Notes\n<!-- MEMHTML:START -->\n", /line 2/],
  ["claude", ".claude/CLAUDE.md", Buffer.from("\ufeff# Me", "utf16le"), /UTF-16/],
  ["cursor", ".cursor/mcp.json", `{"mcpServers": ["${SECRET}"]}`, /line 1, column 16/],
  ["cursor", ".cursor/mcp.json", '{"a":'.repeat(100_000), /256/],
  ["cursor", ".cursor/mcp.json", " ".repeat(65 << 20), /64 MB/],
  ["codex", ".codex/config.toml", `a = 1\nkey = "${SECRET}\n`, /line 2, column \d+/],
  ["codex", ".codex/config.toml", 'model =\u00a0"o"\n', /special space/],
  ["codex", ".codex/config.toml", '```toml\nmodel = "o"\n```\n', /code fence/],
  ["cursor", ".cursor/mcp.json", "{ \u201cmcpServers\u201d: {} }", /curly quote/],
  ["hermes", ".hermes/config.yaml", `key: ["${SECRET}"\n`, /line \d+, column \d+/],
];

for (const [host, name, content, cause] of BROKEN) {
  test(`a broken ${name} is refused with ${cause}`, () => {
    const home = new Computer({ [name]: content });
    const refusal = home.refusedUntouched("install", host, "--force");
    assert.equal(refusal.code, "ERR_STORAGE");
    assert.ok(refusal.error.includes(home.at(name)), refusal.error);
    assert.match(refusal.error, cause);
    assert.ok(refusal.suggestions.length > 0);
    assert.ok(!JSON.stringify(refusal).includes(SECRET));
    assert.equal(home.row(host).state, "not-installed");
  });
}

test("a pipe or a folder in a config's place is refused without hanging", () => {
  const home = new Computer({ ".cursor/mcp.json/": "", ".claude/": "" });
  assert.equal(home.spawn("mkfifo", [".claude.json"]).code, 0);
  assert.match(home.refused("integrations", "install", "claude").error, /not an ordinary file/);
  assert.match(home.refused("integrations", "install", "cursor").error, /is a folder/);
});

test("one broken tool does not stop the others", () => {
  const home = new Computer({ ".claude.json": "{", ".claude/": "", ".codex/": "" });
  const { data } = home.refused("integrations", "install");
  assert.deepEqual(
    data.hosts.map(({ host, changed }) => [host, changed]),
    [
      ["claude", false],
      ["codex", true],
    ],
  );
  assert.equal(home.row("codex").state, "installed");
  assert.equal(home.read(".claude.json"), "{");
});

for (const [host, name, content, cause] of [
  ["claude", ".claude/settings.json", '{\n  // mine\n  "model": "big"\n}\n', /a comment at line 2/],
  ["codex", ".codex/hooks.json", `\ufeff${OWN_HOOK}`, /byte order mark/],
  ["gemini", ".gemini/settings.json", '{"a": 1,}', /trailing comma/],
]) {
  test(`syntax that ${host} rejects is said, and is not healthy`, () => {
    const home = new Computer({ [name]: content });
    assert.match(home.install(host).hosts[0].warnings.join(), cause);
    const row = home.checks(host)["config-syntax"];
    assert.equal(row.ok, false);
    assert.match(row.detail, cause);
  });
}

test("a read-only config is refused with text to paste", () => {
  const home = new Computer(CLAUDE_FILES);
  fs.chmodSync(home.at(".claude.json"), 0o444);
  const { error, data } = home.refusedUntouched("install", "claude");
  assert.match(error, /read-only/);
  assert.equal(
    JSON.parse(data.hosts[0].problems[0].paste).mcpServers.memhtml.command,
    home.program,
  );
});

test("the rest is installed around a read-only config, which counts once it is pasted into", () => {
  const home = new Computer({ ".cursor/mcp.json": "{}" });
  fs.chmodSync(home.at(".cursor/mcp.json"), 0o444);
  const { paste } = home.refused("integrations", "install", "cursor").data.hosts[0].problems[0];
  assert.match(home.install("cursor", "--keep-modified").hosts[0].warnings.join(), /by hand/);
  assert.equal(home.read(".cursor/mcp.json"), "{}");
  assert.equal(home.checks("cursor")["entry:mcp-entry"].ok, false);

  fs.rmSync(home.at(".cursor/mcp.json"));
  fs.writeFileSync(home.at(".cursor/mcp.json"), paste, { mode: 0o444 });
  assert.equal(home.ok("integrations", "doctor").healthy, true);
  assert.equal(home.install("cursor").changed, false);
});

test("a hard link is not cut without consent", () => {
  const home = new Computer(CLAUDE_FILES);
  fs.linkSync(home.at(".claude.json"), home.at("dotfile.json"));
  assert.match(home.refusedUntouched("install", "claude").error, /hard link/);
});

test("owners are kept", { skip: process.getuid() !== 0 && "needs root" }, () => {
  const home = new Computer(CLAUDE_FILES);
  for (const name of [".claude.json", ".claude"]) fs.chownSync(home.at(name), 1234, 4321);
  home.install("claude");
  for (const name of [".claude.json", ".claude/skills/memhtml/SKILL.md"]) {
    const { uid, gid } = fs.statSync(home.at(name));
    assert.deepEqual([uid, gid], [1234, 4321], name);
  }
});

test("one private backup holds each file from before the first change", () => {
  const home = new Computer(CLAUDE_FILES);
  home.install("claude");
  home.editJson(".claude/settings.json", (settings) => (settings.theme = "dark"));
  home.install("claude", "--hooks", "session");
  home.uninstall("claude");
  const state = home.at(".local/state/memhtml");
  const backups = fs
    .readdirSync(`${state}/backups`)
    .map((name) => home.read(`${state}/backups/${name}`));
  assert.deepEqual(backups.sort(), Object.values(CLAUDE_FILES).sort());
  for (const name of ["", ...fs.readdirSync(state, { recursive: true })]) {
    assert.equal(fs.statSync(`${state}/${name}`).mode & 0o077, 0, `${name} is private`);
  }
});
