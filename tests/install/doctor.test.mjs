import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { Home } from "../support/home.mjs";
import { Computer } from "./support.mjs";

test("with no PATH and only a .claude folder, install then doctor is healthy", () => {
  const home = new Home({ ".claude/": "" });
  home.env = { HOME: home.path, PATH: "" };
  assert.equal(home.ok("integrations", "doctor").healthy, false);
  home.ok("settings", "--history", "on");
  home.ok("integrations", "install");
  const { healthy, hosts } = home.ok("integrations", "doctor");
  assert.equal(healthy, true);
  assert.deepEqual(
    hosts[0].checks.filter((check) => check.status !== "pass"),
    [],
  );
  const names = hosts[0].checks.map((check) => check.name);
  assert.deepEqual(names.slice(0, 15), [
    ...["receipt", "binary-node", "binary-cli", "binary-mcp", "cli-version", "store-root"],
    ...["entry:mcp-entry", "entry:hooks", "entry:instruction-block", "entry:skill"],
    ...["hooks", "instruction-block", "skill", "trace-root", "mcp-handshake"],
  ]);
  assert.ok(names.includes("hook-run") && names.includes("hook:UserPromptSubmit"));
});

test("every tool is healthy straight after its install", () => {
  const home = new Computer();
  const { rows } = home.ok("integrations", "list");
  for (const { host } of rows) home.install(host);
  const { hosts } = home.ok("integrations", "doctor");
  assert.deepEqual(
    hosts.map(({ host }) => host),
    rows.map(({ host }) => host),
  );
  const recalling = home
    .ok("integrations", "list")
    .rows.filter((row) => row.hookEvents.length > 0)
    .map((row) => row.host);
  assert.ok(recalling.includes("claude") && !recalling.includes("claude-desktop"));
  for (const { host, checks } of hosts) {
    assert.deepEqual(
      checks.filter((check) => !check.ok),
      [],
      host,
    );
    assert.equal(
      checks.find((check) => check.name === "hook-run")?.status,
      recalling.includes(host) ? "pass" : undefined,
      host,
    );
  }
});

test("a tool that is not connected has one failing row", () => {
  assert.deepEqual(
    Object.values(new Computer().checks("cursor")).map(({ name, ok }) => [name, ok]),
    [["receipt", false]],
  );
});

test("a program that exits 0 and does nothing is not healthy", () => {
  const home = new Computer();
  home.install("claude");
  const real = fs.realpathSync(home.program);
  fs.rmSync(home.program);
  fs.writeFileSync(home.program, "#!/bin/sh\nexit 0\n", { mode: 0o755 });
  home.program = real;
  const checks = home.checks("claude");
  for (const name of ["cli-version", "mcp-handshake", "hook-run"])
    assert.equal(checks[name].status, "fail", name);
  assert.deepEqual(checks["hook-run"].suggestions, ["memhtml integrations repair claude"]);
});

test("another server gets a minimal environment, and is ended with its children", () => {
  const reply = '{"jsonrpc":"2.0","id":1,"result":{"serverInfo":{"name":"other"}}}';
  const home = new Computer({
    server: `#!/bin/sh\nenv > seen\nsleep 600 &\necho $$ $! > ids\necho '${reply}'\nwait\n`,
  });
  fs.chmodSync(home.at("server"), 0o755);
  Object.assign(home.env, { MEMHTML_MCP_BIN: home.at("server"), ONLY_IN_A_TERMINAL: "1" });
  home.install("cursor");
  assert.equal(home.json(".cursor/mcp.json").mcpServers.memhtml.command, home.at("server"));
  assert.match(home.checks("cursor")["mcp-handshake"].detail, /Another program/);
  assert.doesNotMatch(home.read("seen"), /ONLY_IN_A_TERMINAL/);
  const alive = home.spawn("ps", ["-o", "stat=", "-p", home.read("ids").trim().replace(" ", ",")]);
  assert.match(alive.stdout, /^(Z.*\n)*$/);
});

test("a tool's own status command is found off PATH, and its output masked", () => {
  const home = new Computer({
    ".local/bin/codex": '#!/bin/sh\necho "$@" API_TOKEN=abcdef0123456789abcdef\n',
  });
  fs.chmodSync(home.at(".local/bin/codex"), 0o755);
  const { output } = home.ok("integrations", "ask", "codex");
  assert.match(output, /API_TOKEN=/);
  assert.doesNotMatch(output, /abcdef0123/);
});
