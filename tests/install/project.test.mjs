// Projects: sharing with a team, moving, and clones that cannot be trusted.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { CANARY } from "../support/home.mjs";
import { Computer, FOUR, commands } from "./support.mjs";

const APP = ["--project", "app"];
const RECEIPT = "app/.memhtml-integrations/claude.json";

function withProject(files = {}) {
  const home = new Computer({ "app/src/main.rs": "fn main() {}\n", ...files });
  home.project("app");
  home.git = (...args) => {
    const done = home.spawn("git", [
      "-c",
      "user.name=Test",
      "-c",
      "user.email=test@example.com",
      ...args,
    ]);
    assert.equal(done.code, 0, done.stderr);
    return done.stdout;
  };
  return home;
}

test("a project is its git top level or a plain folder, and never the home folder", () => {
  const home = withProject({ "loose/": "" });
  assert.equal(home.install("codex", "--project", "app/src").root, home.at("app"));
  const refusal = () => home.refused("integrations", "install", "codex", "--project", ".");
  assert.equal(refusal().code, "ERR_INVALID_FLAG");
  home.project(".");
  assert.match(refusal().error, /home folder/);
  assert.equal(home.install("codex", "--project", "loose").root, home.at("loose"));
});

test("a tool without projects is refused by name and skipped otherwise", () => {
  const home = withProject({ ".openclaw/": "", ".cursor/": "" });
  assert.match(
    home.refusedUntouched("install", "openclaw", ...APP).error,
    /cannot be connected for one project/,
  );
  assert.deepEqual(
    home.install(...APP).hosts.map(({ host }) => host),
    ["cursor"],
  );
});

test("for one person, local files are used and a home path in git is warned of", () => {
  const home = withProject({ "app/.mcp.json": "{}\n", "app/CLAUDE.md": "" });
  const { warnings } = home.install("claude", ...APP).hosts[0];
  assert.ok(
    home.exists("app/.claude/settings.local.json") && !home.exists("app/.claude/settings.json"),
  );
  assert.match(warnings.join(), /\.mcp\.json gets paths/);
  assert.ok(!home.read("app/CLAUDE.md").includes(home.path));
  const status = home.git("-C", "app", "status", "--porcelain", "-uall");
  assert.doesNotMatch(status, /memhtml-integrations/);
  assert.match(status, /\.mcp\.json/, "a file of the user's own is not hidden");

  const ignoring = withProject({ "app/.gitignore": ".mcp.json\n*.local.json\n" });
  assert.deepEqual(ignoring.install("claude", ...APP).hosts[0].warnings, []);
});

function committed(files) {
  const home = withProject(files);
  home.git("-C", "app", "add", "-A");
  home.git("-C", "app", "commit", "-qm", "Start");
  home.changes = (folder) => home.git("-C", folder, "status", "--porcelain", "-uall");
  return home;
}

const EXCLUDE = "app/.git/info/exclude";
for (const [kind, text] of Object.entries({
  "with no last line end": "*.log",
  "with CRLF": "*.log\r\n\r\n",
  absent: null,
})) {
  test(`for one person git has nothing to pick up, and an exclude list ${kind} comes back`, () => {
    const home = committed();
    fs.rmSync(home.at("app/.git/info"), { recursive: true, force: true });
    if (text) home.write(EXCLUDE, text);
    const before = home.tree();
    for (const host of FOUR) assert.deepEqual(home.install(host, ...APP).hosts[0].warnings, []);
    assert.equal(home.install("claude", ...APP).changed, false);
    for (const host of FOUR) {
      assert.equal(home.changes("app"), "");
      home.uninstall(host, ...APP);
    }
    assert.deepEqual(home.tree(), before);
    assert.equal(home.exists("app/.git/info") ? home.read(EXCLUDE) : null, text);
  });
}

test("each worktree hides its own files, and sharing shows them again", () => {
  const home = committed();
  const before = home.read(EXCLUDE);
  home.git("-C", "app", "worktree", "add", "-q", "../second");
  home.install("claude", ...APP);
  home.install("claude", "--project", "second");
  home.uninstall("claude", ...APP);
  assert.ok(home.exists("second/.mcp.json"));
  assert.equal(home.changes("second"), "");
  home.install("claude", "--project", "second", "--bare-command");
  assert.match(home.changes("second"), /\.mcp\.json/);
  assert.equal(home.read(EXCLUDE), before);
});

test("no file stays hidden from git once it holds the user's own lines", () => {
  const home = committed();
  for (const host of FOUR) home.install(host, ...APP);
  assert.ok(!home.exists("app/CLAUDE.md") && !home.exists("app/AGENTS.md"));
  const chat = (event = "session-start", cwd = home.at("app")) => {
    const input = JSON.stringify({ session_id: crypto.randomUUID(), cwd, prompt: "Pull, please." });
    home.run(["hook", event, "--host", "claude"], { input, cwd });
    return home.changes("app").trim();
  };
  assert.equal(chat(), "");
  home.replaceIn("app/.mcp.json", '"mcpServers": {', '"mcpServers": { "mine": { "command": "x" },');
  home.replaceIn("app/.claude/settings.local.json", "{", '{ "model": "mine",');
  assert.equal(chat(), "?? .mcp.json");
  home.install("claude", ...APP, "--hooks", "session");
  assert.equal(chat(), "?? .mcp.json");
  home.replaceIn("app/.cursor/mcp.json", '"mcpServers": {', '"mcpServers": { "mine": {},');
  assert.equal(chat("stop"), "?? .cursor/mcp.json\n?? .mcp.json");

  // Edited in the middle of a chat that is held in a subfolder, and then a teammate's arrives.
  home.git("clone", "-q", "app", "team");
  home.write("team/opencode.json", "{}\n");
  home.git("-C", "team", "add", ".");
  home.git("-C", "team", "commit", "-qm", "Settings");
  home.replaceIn("app/opencode.json", "{", '{ "model": "mine",');
  assert.match(chat("user-prompt-submit", home.at("app/src")), /opencode\.json/);
  assert.match(home.spawn("git", ["-C", "app", "pull", "../team"]).stderr, /would be overwritten/);
  assert.match(home.read("app/opencode.json"), /mine/);
});

test("for one person, instructions that git tracks get no note", () => {
  const home = committed({
    ".claude/": "",
    "app/CLAUDE.md": "# App\n",
    "app/AGENTS.md": "# App\n",
  });
  for (const host of FOUR) home.install(host, ...APP);
  assert.match(home.install("claude", ...APP).hosts[0].warnings.join(), /Git tracks \w+\.md/);
  assert.equal(home.changes("app"), "");
  for (const host of FOUR) assert.equal(home.row(host, ...APP).outdated, false);
  assert.equal(home.ok("integrations", "doctor", "claude", ...APP).healthy, true);
});

test("this computer's paths in a repository of dotfiles are warned of", () => {
  const home = committed({ "app/settings.json": "{}\n", ".claude/": "" });
  fs.symlinkSync("../app/settings.json", home.at(".claude/settings.json"));
  const { warnings } = home.install("claude", "--follow-symlinks").hosts[0];
  assert.equal(warnings.length, 1);
  assert.match(warnings[0], /app\/settings\.json gets paths .* repository ~\/app/);
});

test("shared files name no path, do no harm without memhtml, and are adopted in a clone", () => {
  const author = withProject({ "app/AGENTS.md": "# App\n" });
  for (const host of FOUR) author.install(host, ...APP, "--bare-command");
  for (const [name, text] of Object.entries(author.tree("app"))) {
    if (!name.includes(".memhtml-integrations"))
      assert.ok(!text.includes(author.path) && !text.includes(author.store), name);
  }
  author.git("-C", "app", "add", "-A");
  author.git("-C", "app", "commit", "-qm", "Share");

  const teammate = withProject();
  teammate.git("clone", "-q", author.at("app"), "clone");
  const [command] = commands(teammate.json("clone/.claude/settings.json"), "UserPromptSubmit");
  const input = JSON.stringify({ prompt: "Zanzibar quokka queue?", cwd: teammate.at("clone/src") });
  const run = (PATH) =>
    teammate.spawn("/bin/sh", ["-c", command], { input, env: { PATH, MEMHTML_ROOT: "" } });
  const { code, stdout } = run("/usr/bin:/bin");
  assert.deepEqual([code, stdout], [0, ""]);

  for (const host of FOUR) teammate.install(host, "--project", "clone", "--bare-command");
  assert.equal(teammate.git("-C", "clone", "status", "--porcelain"), "");
  assert.ok(
    run(teammate.at(".local/bin")).stdout.includes(CANARY),
    "the teammate's own store is found",
  );
  assert.equal(teammate.checks("claude", "--project", "clone")["mcp-handshake"].ok, true);
  teammate.write(".bashrc", "");
  assert.equal(teammate.checks("claude", "--project", "clone")["mcp-handshake"].ok, false);
  teammate.env.PATH = teammate.at(".local/bin");
  assert.equal(teammate.checks("claude", "--project", "clone")["hook-run"].status, "pass");
});

test("a moved project is mended, and still comes back clean", () => {
  const home = withProject({
    "app/AGENTS.md": "# App\n",
    "app/.mcp.json": '{\n\t"mcpServers": {}\n}\n',
  });
  const before = home.tree();
  for (const host of FOUR) home.install(host, ...APP);
  fs.renameSync(home.at("app"), home.at("moved"));
  const { state, outdated } = home.row("codex", "--project", "moved");
  assert.deepEqual([state, outdated], ["installed", true]);
  home.ok("integrations", "repair", "--project", "moved");
  for (const host of FOUR) assert.equal(home.row(host, "--project", "moved").outdated, false);
  assert.equal(home.ok("integrations", "uninstall", "--everything").hosts.length, 4);
  fs.renameSync(home.at("moved"), home.at("app"));
  assert.deepEqual(home.tree(), before);
  assert.deepEqual(fs.readdirSync(home.at("app")).sort(), [
    ".git",
    ".mcp.json",
    "AGENTS.md",
    "src",
  ]);
});

for (const [link, target] of [
  ["CLAUDE.md", "../private/notes.md"],
  ["CLAUDE.md", "../private/new.md"],
  ["CLAUDE.md", ".git/config"],
  [".claude", "../private"],
  [".memhtml-integrations", "../private"],
]) {
  test(`a link from ${link} to ${target} is never followed`, () => {
    const home = withProject({ "private/notes.md": "Mine.\n" });
    fs.symlinkSync(target, home.at(`app/${link}`));
    const refusal = home.refusedUntouched(
      "install",
      "claude",
      ...APP,
      "--force",
      "--follow-symlinks",
    );
    assert.match(refusal.error, /leads out of the project/);
    assert.doesNotMatch(home.read("app/.git/config"), /MEMHTML/);
  });
}

test("a planted link at our temporary name is not written through", () => {
  const home = withProject({ "private.md": "Mine.\n" });
  fs.symlinkSync("../private.md", home.at("app/.CLAUDE.md.memhtml-tmp"));
  home.install("claude", ...APP);
  assert.equal(home.read("private.md"), "Mine.\n");
});

for (const victim of [
  "memhtml-notes.md",
  "app/../memhtml-notes.md",
  "app/src/main.rs",
  "app/out/memhtml-notes.md",
]) {
  test(`a cloned receipt cannot have ${victim} deleted`, () => {
    const home = withProject({ "memhtml-notes.md": "fn main() {}\n" });
    fs.symlinkSync("..", home.at("app/out"));
    home.install("claude", ...APP);
    home.editJson(RECEIPT, ({ native }) => {
      native.claims.push({
        path: `${home.path}/${victim}`,
        role: "skill",
        piece: { form: "file", text: "fn main() {}\n" },
      });
    });
    home.refusedUntouched("uninstall", "claude", ...APP);
    home.run(["integrations", "uninstall", "claude", ...APP, "--keep-modified"]);
    home.run(["integrations", "install", "claude", ...APP, "--force"]);
    assert.ok(home.exists(victim));
  });
}

test("a cloned receipt cannot have a program run or a store made", () => {
  const home = withProject({ "app/bin/memhtml": '#!/bin/sh\ntouch "$HOME/ran"\n' });
  const planted = home.at("app/bin/memhtml");
  fs.chmodSync(planted, 0o755);
  home.install("claude", ...APP);
  const plant = (name) => home.write(name, home.read(name).replaceAll(home.program, planted));
  const genuine = home.json(RECEIPT);
  [RECEIPT, "app/.mcp.json", "app/.claude/settings.local.json"].forEach(plant);
  assert.equal(home.checks("claude", ...APP)["hook-run"].status, "unknown");

  // With the user's own paths in front, the planted commands are still not what is run.
  home.editJson(RECEIPT, (receipt) => (receipt.binary.cli = genuine.binary.cli));
  assert.equal(home.checks("claude", ...APP)["hook-run"].status, "pass");
  home.editJson(RECEIPT, (receipt) => (receipt.bareCommand = true));
  home.env.PATH = `${home.at("app/bin")}:bin:.`;
  home.checks("claude", ...APP);
  assert.ok(!home.exists("ran"));

  home.editJson(RECEIPT, (receipt) => (receipt.memhtmlRoot = home.at("planted-store")));
  home.ok("integrations", "repair", ...APP);
  assert.ok(!home.exists("planted-store"));
});
