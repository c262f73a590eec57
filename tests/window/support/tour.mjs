// A walk through every screen, in its richest state.
import { CANARY, Home } from "../../support/home.mjs";
import { sendPrompt } from "./prompt.mjs";

export function livedInHome() {
  const home = new Home({
    ".claude/settings.json": '{\n  "model": "opus"\n}\n',
    ".codex/config.toml": 'model = "gpt-5"\n',
    ".cursor/mcp.json": '{\n  "mcpServers": {\n    "notes" {}\n  }\n}\n',
    ".gemini/": "",
  }).remember();
  home.ok("integrations", "install", "gemini");
  const settings = home.read(".gemini/settings.json");
  home.write(".gemini/settings.json", settings.replace('"serve"', '"serve", "--verbose"'));
  home.ok("integrations", "install", "claude", "--project", home.project("shop-api"));
  home.write("memhtml/areas/inbox/torn.html", "<<<<<<< HEAD\n");
  return home;
}

const settled = (app, visit) => async (name) => {
  await app.settle();
  await visit(name);
};

/** Like `tour`, where nothing is connected or saved. */
export async function emptyTour(app, visit) {
  const stop = settled(app, visit);
  for (const screen of ["Tools", "Home", "Projects", "Activity", "Settings", "Memories"]) {
    await app.go(screen);
    await stop(`empty-${screen.toLowerCase()}`);
  }
  await app.click("Import…");
  await stop("empty-import");
  await app.go("Tools");
  await app.click("Another tool…");
  await stop("another-tool");
}

/** Calls `visit` with the name of each screen while it is showing. */
export async function tour(app, home, visit) {
  const stop = settled(app, visit);
  await stop("home");
  await app.go("Tools");
  await app.click("Another tool…");
  await stop("another-tool");
  await app.click("Back to Tools");
  for (const tool of ["Claude Code", "Codex", "Cursor"]) await app.click(tool);
  await app.choose("Recall for Gemini CLI", "Chat start");
  await app.click("More options");
  await stop("tools");
  await app.go("Projects");
  await app.click("shop-api");
  await app.click("Set up tools here…");
  await app.click("21 more tools");
  await stop("project");

  await app.go("Tools");
  await app.click("Review changes");
  await app.click("Show all changes");
  await stop("review");
  await app.click("Replace, with a backup");
  await app.see("Choose again");
  await app.apply("1 tool could not be changed");
  await stop("result");

  await app.go("Health");
  await app.click("Details");
  await stop("health");

  await app.go("Memories");
  await app.click("Select Zanzibar deploys");
  await stop("memories-selected");
  await app.click("Cancel");
  await stop("memory-list");
  await app.click("Filter");
  await stop("filter");
  await app.click("Filter");
  await app.click("To check");
  await stop("to-check");
  await app.click("All");
  await app.click("Zanzibar deploys");
  await app.click("Versions");
  await app.see("Its file is");
  await stop("memory");
  await app.click("Try a prompt");
  await app.type("Your prompt", "How do Zanzibar deploys go?");
  await app.click("Try");
  await app.see("would be given");
  await stop("memories");
  await app.click("Add a memory");
  await stop("add-memory");
  await app.type("What should your tools remember?", CANARY.replace(/\.$/, " now."));
  await app.click("Add");
  await app.see("Replace this one");
  await stop("replace-memory");
  await app.click("Discard");

  sendPrompt(home, "thanks");
  sendPrompt(home, "How do Zanzibar deploys go?", home.at("shop-api"));
  await app.go("Activity");
  await app.see("Recalled 1 memory");
  await app.click("Details");
  await stop("activity");
  await app.go("Home");
  await app.see("Used memory");
  await stop("home-in-use");

  await app.go("Settings");
  await stop("settings");
  await app.click("More about backups");
  await stop("settings-menu");
  await app.click("More about backups");
  await app.go("Help");
  await app.see("Connect");
  await app.run(() => document.querySelectorAll("details").forEach((topic) => (topic.open = true)));
  await stop("help");
  await app.go("Projects");
  await stop("projects");
  await app.click("shop-api");
  await app.click("Keep everything saved here to this project");
  await app.click("Rename…");
  await stop("rename");
  await app.click("Cancel");
  await stop("project-settings");
}
