import assert from "node:assert/strict";
import { test } from "node:test";
import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import { sendPrompt } from "./support/prompt.mjs";

const PROMPT = "How do Zanzibar deploys handle the quokka queue?";

test("pausing stops recall, everywhere or in one project, and the log can be cleared", async (t) => {
  const home = new Home({ ".claude/": "" }).remember();
  const project = home.project("shop-api");
  home.ok("integrations", "install", "claude");
  const recalls = (folder) => sendPrompt(home, PROMPT, folder).includes("quokka");
  const app = await openApp(t, home);
  assert.ok(recalls(home.path));

  await app.go("Settings");
  await app.click("Pause recall everywhere");
  await app.go("Tools");
  await app.see("Recall is paused everywhere");
  assert.ok(!recalls(home.path));
  await app.click("Resume");
  await app.until("recall to resume", () => recalls(project));

  await app.go("Projects");
  await app.pick("Add a project…", project);
  await app.click("Pause in this project");
  await app.click("Back to Projects");
  await app.see("~/shop-api Paused");
  await app.click("shop-api");
  assert.ok(await app.isTicked("Pause in this project"));
  assert.ok(!recalls(project));
  assert.ok(recalls(home.path));

  await app.go("Activity");
  await app.see(/paused/i);
  assert.ok(!(await app.text()).includes(PROMPT));
  await app.click("Clear the log");
  await app.see("Nothing yet");
});

function saveFor(home, workspace, claim, cwd = home.path) {
  const words = ["write", "--title", claim, "--type", "semantic", "--claim", claim];
  const { code, json } = home.run([...words, ...(workspace ? ["--workspace", workspace] : [])], {
    cwd,
  });
  assert.equal(code, 0);
  return json.data.path;
}

test("a project has the tools of everywhere else, and can take less and keep its own", async (t) => {
  const home = new Home({ ".claude/": "", "thesis/": "" }).remember();
  home.ok("integrations", "install", "claude");
  const folder = home.at("thesis");
  const recalls = (where) => sendPrompt(home, PROMPT, where).includes("quokka");
  const app = await openApp(t, home);

  await app.goToToolsIn(folder);
  await app.see("Claude Code Connected. Recall with every prompt");
  assert.ok(recalls(folder));
  await app.click("Back to thesis");
  await app.choose("Recall in this project", "Only when asked");
  await app.click("Set up tools here…");
  await app.see("Connected. Recall only when asked");
  assert.ok(!recalls(folder));
  assert.ok(recalls(home.path));

  await app.go("Projects");
  await app.see("~/thesis Only when asked");
  await app.click("thesis");
  await app.see("Claude Code, as everywhere else.");
  await app.choose("Recall in this project", "As each tool is set");
  await app.until("recall to come back", () => recalls(folder));
  await app.click("Keep everything saved here to this project");
  await app.control("Rename…");
  assert.ok(await app.isTicked("Keep everything saved here to this project"));
  saveFor(home, null, "The viva is in the Marmot room.", folder);
  assert.match(sendPrompt(home, "Which room is the viva in?", folder), /Marmot/);
  assert.doesNotMatch(sendPrompt(home, "Which room is the viva in?"), /Marmot/);
});

test("the privacy switch names the connected tools that do not say where a chat is held", async (t) => {
  const home = new Home({ ".claude/": "", ".kiro/": "" });
  for (const host of ["claude", "kiro"]) home.ok("integrations", "install", host);
  const app = await openApp(t, home);
  await app.go("Projects");
  await app.pick("Add a project…", home.project("shop"));
  await app.see(/can ask for it\. In Kiro, memhtml may have to take the AI’s word/);
});

test("workspaces are told apart, assigned, renamed, merged and separated", async (t) => {
  const home = new Home({ ".claude/": "" }).remember();
  home.ok("integrations", "install", "claude");
  const [north, south] = ["north/api", "south/api"].map((folder) => home.project(folder));
  saveFor(home, "api", "Invoices use the Ocelot template.", north);
  saveFor(home, "api", "Parcels ship from the Puffin depot.", south);
  saveFor(home, "old-notes", "Backups go to the Narwhal bucket.");
  const backups = (where) => sendPrompt(home, "Which bucket do backups go to?", where);
  const parcels = (where) => sendPrompt(home, "Which depot do parcels ship from?", where);
  const app = await openApp(t, home);
  assert.doesNotMatch(backups(north), /Narwhal/);

  await app.go("Projects");
  await app.see(/north\/api 1 memory.*south\/api 1 memory/);
  await app.click("old-notes", "Known only by name");
  await app.pick("Assign to a folder…", north);
  await app.see("2 memories");
  assert.match(backups(north), /Narwhal/);
  assert.doesNotMatch(backups(south), /Narwhal/);

  await app.click("Rename…");
  await app.type("Name", "\uE010\uE003\uE003\uE003North <b>");
  await app.click("Rename");
  await app.until("the new name", async () => (await app.heading()) === "North <b>");

  await app.click("Back to Projects");
  await app.click("api");
  await app.click("Merge…");
  await app.choose("Merge into", "North <b>");
  assert.doesNotMatch(parcels(north), /Puffin/);
  await app.click("Merge");
  await app.see("3 memories");
  assert.match(parcels(north), /Puffin/);
  await app.click("Separate");
  await app.see("is on its own again");
  await app.see("2 memories");
  assert.doesNotMatch(parcels(north), /Puffin/);
  assert.match(parcels(south), /Puffin/);
});
