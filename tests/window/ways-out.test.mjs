// States that could be dead ends, each followed from the fault to a green Health.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import fs from "node:fs";
import { test } from "node:test";
import { CANARY, Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import { sendPrompt } from "./support/prompt.mjs";

const SETTINGS = ".claude/settings.json";
const QUESTION = "How do Zanzibar deploys treat the quokka queue?";
const TOKEN = "ghp_16C7e42F292c6912E7710c838347Ae178B4a";
const SERVERS = `{\n  "mcpServers": {\n    "github": { "command": "gh", "env": { "TOKEN": "${TOKEN}" } }\n  }\n}\n`;

function editPromptHook(home, change) {
  const settings = home.json(SETTINGS);
  change(settings.hooks.UserPromptSubmit[0].hooks[0]);
  home.write(SETTINGS, JSON.stringify(settings, null, 2));
}

async function isGreen(app) {
  await app.go("Health");
  await app.see("No problems were found.");
}

const backupsOf = (home, folder, name) =>
  fs.readdirSync(home.at(folder)).filter((file) => file.startsWith(`${name}.memhtml-backup-`));

test("a kept edit is remembered, and follows a change of memory folder", async (t) => {
  const home = new Home({ ".claude/": "" }).remember();
  home.ok("integrations", "install", "claude");
  home.ok("integrations", "install", "claude", "--project", home.project("shop"));
  home.write("shop/.mcp.json", "{}");
  editPromptHook(home, (hook) => (hook.timeout = 77));
  const app = await openApp(t, home);

  await app.go("Health");
  await app.see("1 tool needs attention.");
  await app.meanwhile(() => home.ok("integrations", "uninstall", "claude", "--project", "shop"));
  await app.until("the project to go", async () => !(await app.text()).includes("in shop"));
  await app.settle();
  await app.click("Repair");
  await app.click("Keep my edit");
  await app.see("and remember that");
  await app.apply("Changes applied");
  await isGreen(app);
  await app.go("Tools");
  await app.see("Connected, with your edit");

  fs.renameSync(home.store, home.at("brain"));
  await app.meanwhile(() => app.go("Settings"));
  await app.see("not found");
  await app.pick("Use another folder…", home.at("brain"));
  await app.apply("Changes applied");
  assert.equal(home.json(SETTINGS).hooks.UserPromptSubmit[0].hooks[0].timeout, 77);
  assert.ok(sendPrompt(home, QUESTION).includes(CANARY));
  await isGreen(app);
});

test("the review says when a kept edit cannot take the new memory folder", async (t) => {
  const home = new Home({ ".claude/": "", "brain/": "" });
  home.ok("integrations", "install", "claude");
  editPromptHook(home, (hook) => (hook.command += " --limit 2"));
  home.ok("integrations", "install", "claude", "--keep-modified");
  const app = await openApp(t, home);

  await app.go("Settings");
  await app.click("Change the memory folder");
  await app.pick("Use another folder…", home.at("brain"));
  await app.click("Keep my edit");
  await app.see("will not use the memory folder ~/brain");
  await app.apply("Changes applied");
  await app.see("was left behind");
  await app.click("Repair");
  await app.click("Replace, with a backup");
  await app.apply("Changes applied");
  await isGreen(app);
});

test("a broken config is restored from the last good copy, after its diff", async (t) => {
  const home = new Home({ ".claude/": "", ".claude.json": SERVERS });
  home.ok("integrations", "install", "claude");
  const good = home.read(".claude.json");
  const broken = good.replace('"gh",', '"gh" oops');
  home.write(".claude.json", broken);
  const app = await openApp(t, home);

  await app.go("Health");
  await app.settle();
  await app.click("Repair");
  await app.click("Restore the last good copy");
  await app.click("Show all changes");
  await app.see("oops");
  assert.ok(!(await app.run(() => document.body.textContent)).includes(TOKEN));
  assert.equal(home.read(".claude.json"), broken);
  await app.apply("Changes applied");
  assert.equal(home.read(".claude.json"), good);
  assert.equal(home.read(backupsOf(home, ".", ".claude.json")[0]), broken);
  await isGreen(app);
});

test("a hard-linked config is replaced after a backup beside it", async (t) => {
  const home = new Home({ ".claude/": "", ".claude.json": SERVERS });
  fs.linkSync(home.at(".claude.json"), home.at("other-name.json"));
  const app = await openApp(t, home);

  await app.click("Review changes");
  await app.click("Replace, with a backup");
  await app.apply("Connected");
  assert.equal(home.read(backupsOf(home, ".", ".claude.json")[0]), SERVERS);
  await isGreen(app);
});

test("Only me gives git nothing, and a link out of the project does not stop leaving", async (t) => {
  const home = new Home({ ".claude/": "", "elsewhere.json": "{}\n" });
  home.ok("integrations", "install", "claude");
  const project = home.project("client");
  const exclude = home.read("client/.git/info/exclude");
  const app = await openApp(t, home);

  await app.goToToolsIn(project);
  await app.see("Claude Code Connected.");
  await app.choose("Recall for Claude Code", "Every prompt");
  await app.click("Review changes");
  await app.see("Hide the new files from git");
  await app.apply("Connected");
  assert.ok(home.exists("client/.mcp.json"));
  assert.equal(home.spawn("git", ["-C", project, "status", "--porcelain"]).stdout, "");

  fs.rmSync(home.at("client/.mcp.json"));
  fs.symlinkSync("../elsewhere.json", home.at("client/.mcp.json"));
  await app.click("Done");
  await app.choose("Recall for Claude Code", "As everywhere else");
  await app.click("Review changes");
  await app.click("Leave this file, remove the rest");
  await app.apply("Disconnected");
  assert.deepEqual(home.tree("client"), { "client/.mcp.json": "-> ../elsewhere.json" });
  assert.equal(home.read("client/.git/info/exclude"), exclude);
  await isGreen(app);
});

/** Writes what Codex does when the user approves our hooks. */
function approveInCodex(home) {
  for (const [event, [{ hooks, matcher }]] of Object.entries(
    home.json(".codex/hooks.json").hooks,
  )) {
    const name = event.replace(/\B[A-Z]/g, "_$&").toLowerCase();
    const { additionalContextLimit, command, timeout, statusMessage, type } = hooks[0];
    const hook = { additionalContextLimit, async: false, command, statusMessage, timeout, type };
    const text = JSON.stringify({ event_name: name, hooks: [hook], matcher });
    const hash = createHash("sha256").update(text).digest("hex");
    const key = JSON.stringify(`${home.at(".codex/hooks.json")}:${name}:0:0`);
    const table = `\n[hooks.state.${key}]\ntrusted_hash = "sha256:${hash}"\n`;
    fs.appendFileSync(home.at(".codex/config.toml"), table);
  }
}

test("an approval that the tool has not recorded is said to be missing", async (t) => {
  const home = new Home({ ".codex/": "" });
  home.ok("integrations", "install", "codex");
  const app = await openApp(t, home);

  await app.click("See how");
  await app.settle();
  await app.click("I’ve approved it");
  await app.see("Codex has not recorded your approval yet.");
  await app.settle();
  approveInCodex(home);
  await app.click("I’ve approved it");
  await app.see("No problems were found.");
});

test("a memory folder that takes no writes is mended by a button", async (t) => {
  const home = new Home({ ".claude/": "" }).remember();
  home.ok("integrations", "install", "claude");
  home.spawn("git", ["-C", home.store, "checkout", "--detach"]);
  const app = await openApp(t, home);

  await app.go("Health");
  await app.see("Nothing can be saved.");
  await app.click("Mend the memory folder");
  await app.see("No problems were found.");
  home.ok("write", "--title", "Port", "--type", "semantic", "--claim", "The port is 1.");
});

test("damaged settings are put back, and leaving then lists and removes what stays", async (t) => {
  const home = new Home({ ".claude/": "", ".claude.json": SERVERS }).remember();
  const before = home.tree();
  home.ok("integrations", "install", "claude", "--capture");
  home.ok("integrations", "install", "cursor", "--project", home.project("shop"));
  sendPrompt(home, QUESTION);
  home.write(".config/memhtml/settings.json", "{ broken");
  const app = await openApp(t, home);

  await app.go("Settings");
  await app.click("Disconnect everything…");
  await app.control("Dismiss");
  assert.ok(!(await app.isEnabled("Apply")));
  await app.click("Put the settings back");
  await app.see("back as it last saved them");
  await isGreen(app);

  await app.go("Settings");
  await app.click("Disconnect everything…");
  await app.apply("Disconnected");
  assert.deepEqual(home.tree(), before);
  for (const words of ["keys of other servers", "history of your chats", "The log", "copy of this"])
    await app.see(words);
  await app.click("Remove these…");
  await app.click("Remove");
  await app.see("Removed.");
  assert.ok(!(await app.isEnabled("Undo")));
  assert.ok(!home.exists(".local/share/memhtml/bin/memhtml"));
  assert.deepEqual(home.ok("activity").entries, []);
  assert.deepEqual(home.ok("trace", "search", "quokka").sessions, []);
  assert.equal(home.spawn("grep", ["-rlF", TOKEN, ".local", ".config"]).stdout, "");
  assert.match(home.run(["search", "quokka"]).stdout, /Zanzibar/);
});
