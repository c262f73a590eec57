// Tools with no hook, and one that cannot be connected, in the real window.
import assert from "node:assert/strict";
import { test } from "node:test";

import { hook } from "../hook/support.mjs";
import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import { axeProblems } from "./support/axe.mjs";
import { callAs } from "./support/client.mjs";

const RUTH = "Always call me Ruth.";

function withPreference(files) {
  const home = new Home(files).remember();
  home.ok("write", "--title", RUTH, "--type", "user_preference", "--claim", RUTH);
  return home;
}

test("Claude Desktop is told the preferences, and its look-ups and saves are in Activity", async (t) => {
  const home = withPreference({ ".config/Claude/": "" });
  const app = await openApp(t, home);
  await app.click("Review changes");
  await app.apply("Connected");
  const entry = home.json(".config/Claude/claude_desktop_config.json").mcpServers.memhtml;
  const call = (tool, input) => callAs(home, "claude-ai", entry, tool, input);
  assert.ok((await call("memory_search", { query: "quokka" })).includes(RUTH));
  await call("memory_write", { title: "Tea", memory_type: "semantic", body: "Likes tea." });
  await app.go("Activity");
  await app.see(/Claude Desktop.*1 look-up · Saved 1 memory/);
  await app.click("Details");
  await app.see(/The tool found:.*Zanzibar deploys/);
});

test("a search for ChatGPT says what works, and offers the profile", async (t) => {
  const app = await openApp(t, withPreference({ ".claude/": "" }));
  await app.type("Find a tool", "ChatGPT");
  await app.see(/cannot reach a memory that is on your computer.*- Always call me Ruth/);
  assert.doesNotMatch(await app.text(), /No tool has that name|\.html/);
  assert.deepEqual(await axeProblems(app), []);
  await app.click("Copy my profile");
  await app.see("Copied");
});

test("the review's ticked line lets Claude Code save unasked, unless it is unticked", async (t) => {
  const line = "Search and save without asking each time";
  const home = new Home({ ".claude/": "" });
  const app = await openApp(t, home);
  await app.click("Review changes");
  await app.see("Let it search and save without asking each time.");
  await app.click(line);
  await app.until(
    "the change to go",
    async () => !(await app.text()).includes("Let it search and save without"),
  );
  await app.click(line);
  await app.see("Let it search and save without asking each time.");
  await app.apply("Connected");
  assert.ok(
    home.json(".claude/settings.json").permissions.allow.includes("mcp__memhtml__memory_write"),
  );
  assert.match(
    hook(home, "user-prompt-submit", "claude", { prompt: "remember that I row" }),
    /memory_write/,
  );
});

test("a sensitive fact that is ticked is found only by a search", async (t) => {
  const rows = [{ memory: "Sees a doctor in Rome.", metadata: { sensitive: true } }];
  const home = new Home({ "a.json": JSON.stringify(rows) }).remember();
  const app = await openApp(t, home);
  await app.go("Memories");
  await app.click("Import…");
  await app.pick("Choose files…", home.at("a.json"));
  await app.see("Marked sensitive");
  await app.click("Sees a doctor in Rome.");
  await app.click("Import 1 memory");
  await app.see("Imported 1 memory");
  assert.equal(
    hook(home, "user-prompt-submit", "codex", { prompt: "which doctor do I see in Rome?" }),
    "",
  );
  assert.equal(home.ok("search", "doctor").hits.length, 1);
});

test("Codex's notes, a file of bullets and a vault are imported as facts that stand alone", async (t) => {
  const home = new Home({
    ".codex/memories/memory_summary.md": "v1\n\n## User preferences\n- Wants a heron first.\n",
    ".claude/projects/p/memory/ops.md":
      "---\ntype: project\n---\n- Port 7411.\n- Uses pnpm.\n- Ships Fridays.\n- No emoji.\n",
    "vault/.obsidian/": "",
    "vault/Templates/Day.md": "- Mood",
    "vault/Ingrid Solberg.md": "- Allergic to penicillin.\n",
  }).remember();
  const app = await openApp(t, home);
  await app.go("Memories");
  await app.click("Import…");
  await app.see("ops: Ships Fridays.");
  assert.ok(await app.isTicked("Keep up with my tools’ notes"));
  await app.click("Import 5 memories");
  await app.see("Imported 5 memories");
  await app.pick("Choose a folder…", home.at("vault"));
  await app.see("Ingrid Solberg: Allergic to penicillin.");
  await app.control("Import 1 memory");
  assert.match(hook(home, "session-start", "codex", { cwd: home.path }), /heron/);
});
