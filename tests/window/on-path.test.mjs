import assert from "node:assert/strict";
import { test } from "node:test";

import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";

test("sharing puts memhtml on PATH, Health mends it, and leaving takes it off", async (t) => {
  const approval = '{ "enabledMcpjsonServers": ["memhtml"] }';
  const home = new Home({ ".claude/settings.json": approval, ".bashrc": "# mine\n" });
  const app = await openApp(t, home);
  const sentence = "Let your tools find memhtml by its name, by adding one line to ~/.bashrc";

  await app.goToToolsIn(home.project("shop"));
  await app.click("Share with my team");
  await app.click("Review changes");
  await app.see(sentence);
  await app.click(sentence + ",");
  await app.see("Added by memhtml");
  assert.match(await app.run(() => document.body.textContent), /Added by memhtml/);
  await app.apply("Connected");
  await app.see("Ready for a first chat");
  await app.click("Done");

  await app.meanwhile(() => home.write(".bashrc", "# tidied\n"));
  await app.go("Health");
  await app.see("by its name, and cannot find it");
  await app.click("Repair");
  await app.see(sentence);
  await app.apply("Changes applied");
  await app.click("Done");
  await app.go("Health");
  await app.see(/Claude Code.{0,40} Ready for a first chat/);

  await app.go("Settings");
  await app.click("Disconnect everything…");
  await app.see("Stop letting your tools find memhtml by its name");
  await app.apply("Disconnected");
  assert.equal(home.read(".bashrc"), "# tidied\n");
});
