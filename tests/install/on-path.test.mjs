// Putting `memhtml` on PATH for connections that call it by name, and the shell lines.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { BINARY, Home } from "../support/home.mjs";
import { tool } from "../support/tools.mjs";
import { Computer } from "./support.mjs";

const APP = ["--project", "app"];
const SHARE = [...APP, "--bare-command"];
const AWKWARD = "Zoë o'b $HOME 李";

function withProject(files, name) {
  const home = new Computer(files, name);
  home.project("app");
  return home;
}

/** How each shell is made to read its start-up file, as in a new terminal, and run a command. */
const TERMINALS = {
  bash: ["bash", "-ic"],
  zsh: ["zsh", "-ic"],
  fish: ["fish", "-c"],
  dash: ["dash", "-lc"],
  pwsh: [tool("powershell").program, "-Command"],
};

function inTerminal(home, shell, command) {
  const [program, flag] = TERMINALS[shell];
  const env = { MEMHTML_ROOT: "", POWERSHELL_TELEMETRY_OPTOUT: "1", POWERSHELL_UPDATECHECK: "Off" };
  return home.spawn(program, [flag, command], { env, detached: true }).stdout;
}

for (const shell of Object.keys(TERMINALS)) {
  test(`after sharing, a new ${shell} finds memhtml, and after leaving it does not`, () => {
    const home = withProject({}, AWKWARD);
    home.env.SHELL = `/usr/bin/${shell}`;
    home.install("claude", ...SHARE);
    assert.match(inTerminal(home, shell, "memhtml --version"), /"version"/);
    assert.equal(home.ok("integrations", "doctor", ...APP).healthy, true);
    assert.equal(home.install("claude", ...SHARE).changed, false);
    home.uninstall("claude", ...APP);
    assert.doesNotMatch(inTerminal(home, shell, "memhtml --version"), /"version"/);
  });
}

for (const [name, bashrc] of [
  ["no file", undefined],
  ["an empty file", ""],
  ["no final newline", "alias l=ls"],
  ["Latin-1 and CRLF", Buffer.from("# caf\xe9\r\n", "latin1")],
]) {
  test(`each way of leaving gives the start-up file back: ${name}`, () => {
    const home = withProject(bashrc === undefined ? {} : { ".bashrc": bashrc });
    const before = home.tree();
    for (const leave of [
      ["undo"],
      ["uninstall", "claude", ...APP],
      ["uninstall", "--everything"],
    ]) {
      home.install("claude", ...SHARE);
      assert.match(home.read(".bashrc"), /^case .*Added by memhtml.*\n/m);
      home.ok("integrations", ...leave);
      assert.deepEqual(home.tree(), before);
    }
  });
}

test("the line stays until the last shared connection goes, and later edits stay too", () => {
  const home = withProject({ ".bashrc": "# mine\n" });
  home.project("other");
  home.install("claude", ...SHARE);
  home.install("codex", "--project", "other", "--bare-command");
  const shared = home.read(".bashrc");
  assert.equal(shared.match(/Added by memhtml/g).length, 1);
  home.uninstall("claude", ...APP);
  assert.equal(home.read(".bashrc"), shared);
  home.write(".bashrc", `${shared}alias l=ls\n`);
  home.uninstall("codex", "--project", "other");
  assert.equal(home.read(".bashrc"), "# mine\nalias l=ls\n");
});

test("disconnecting everything takes the line away though its project is gone", () => {
  const home = withProject({ ".bashrc": "# mine\n" });
  home.install("claude", ...SHARE);
  fs.rmSync(home.at("app"), { recursive: true });
  home.uninstall("--everything");
  assert.equal(home.read(".bashrc"), "# mine\n");
});

test("nothing is added when memhtml is on PATH, or the shell lines put it there", () => {
  const onPath = withProject();
  onPath.env.PATH = `${onPath.at(".local/bin")}:/usr/bin`;
  onPath.install("claude", ...SHARE);
  assert.ok(!onPath.exists(".bashrc"));

  const home = withProject();
  home.ok("integrations", "shell", "--write");
  home.install("claude", ...SHARE);
  assert.doesNotMatch(home.read(".bashrc"), /Added by memhtml/);
  assert.equal(home.ok("integrations", "doctor", ...APP).healthy, true);
});

test("a deleted line fails the doctor, and a repair puts it back", () => {
  const home = withProject();
  home.install("claude", ...SHARE);
  home.write(".bashrc", "# tidied\n");
  assert.match(
    home.checks("claude", ...APP)["mcp-handshake"].detail,
    /by its name, and cannot find it/,
  );
  home.ok("integrations", "repair", ...APP);
  assert.equal(home.ok("integrations", "doctor", ...APP).healthy, true);
  home.uninstall("claude", ...APP);
  assert.equal(home.read(".bashrc"), "# tidied\n");
});

test("a line whose record is gone is not written twice", () => {
  const home = withProject({ ".bashrc": "# mine\n" });
  home.install("claude", ...SHARE);
  const shared = home.read(".bashrc");
  fs.rmSync(home.at(".local/state/memhtml/path.json"));
  home.install("claude", ...SHARE);
  assert.equal(home.read(".bashrc"), shared);
});

test("a linked start-up file is asked about, and a read-only one is left with a warning", () => {
  const home = withProject({ "dotfiles/bashrc": "# mine\n" });
  fs.symlinkSync("dotfiles/bashrc", home.at(".bashrc"));
  const { suggestions } = home.refusedUntouched("install", "claude", ...SHARE);
  assert.match(suggestions.join("\n"), /--follow-symlinks/);
  home.install("claude", ...SHARE, "--follow-symlinks");
  assert.match(home.read("dotfiles/bashrc"), /Added by memhtml/);
  home.uninstall("claude", ...APP);
  assert.equal(home.read("dotfiles/bashrc"), "# mine\n");

  fs.chmodSync(home.at("dotfiles/bashrc"), 0o444);
  const [{ warnings }] = home.install("claude", ...SHARE).hosts;
  assert.match(warnings.join("\n"), /add ~\/\.local\/bin to your PATH.*read-only/);
});

for (const [shell, named, echo] of [
  ["fish", "fish", "echo $MEMHTML_ROOT"],
  ["pwsh", "powershell", "$env:MEMHTML_ROOT"],
]) {
  test(`the shell lines work in ${named}`, () => {
    const home = new Computer({}, AWKWARD);
    delete home.env.MEMHTML_ROOT;
    const { rc, snippet } = home.ok("integrations", "shell", "--shell", named, "--write");
    const said = inTerminal(home, shell, `${echo}; memhtml --version`);
    assert.ok(said.startsWith(`${home.at("memhtml")}\n`) && said.includes('"version"'), said);
    assert.equal(home.ok("integrations", "shell", "--rc", rc).snippet, snippet);
  });
}

test("writing the shell lines leaves the last run for Undo", () => {
  const home = new Computer({ ".claude.json": "{ }", ".claude/": "" });
  home.install("claude");
  home.ok("integrations", "shell", "--write");
  assert.equal(home.ok("integrations", "undo").changed, true);
  assert.equal(home.read(".claude.json"), "{ }");
  assert.match(home.read(".bashrc"), /MEMHTML_ROOT/);
});

test("a download replaces an older or broken copy of the program, and never a newer one", () => {
  const copy = ".local/share/memhtml/bin/memhtml";
  const saying = (version) => `#!/bin/sh\necho '{"data":{"version":"${version}"}}'\n`;
  for (const [text, stays] of [
    [saying("99.0.0"), true],
    [saying("0.0.9"), false],
    ["cut short", false],
  ]) {
    const home = new Home({ [copy]: text, ".claude/": "", "Downloads/": "" });
    fs.chmodSync(home.at(copy), 0o700);
    fs.copyFileSync(BINARY, (home.program = home.at("Downloads/memhtml")));
    home.ok("integrations", "install", "claude");
    assert.equal(fs.statSync(home.at(copy)).size, stays ? text.length : fs.statSync(BINARY).size);
    assert.equal(home.ok("integrations", "install", "claude").changed, false);
  }
});
