// The app updates itself, from one signed .deb to the next.
import assert from "node:assert/strict";
import fs from "node:fs";
import { after, test } from "node:test";

import { claude } from "../hosts/claude.mjs";
import { CANARY, Home } from "../support/home.mjs";
import { makeKey } from "../support/signing.mjs";
import { NOTES, Releases } from "./releases.mjs";
import { openApp } from "./support/app.mjs";
import { axeProblems } from "./support/axe.mjs";
import { sendPrompt } from "./support/prompt.mjs";
import { until } from "./support/wait.mjs";

const [OLD, NEW] = ["5.0.0", "5.1.0"];
const COPY = ".local/share/memhtml/bin/memhtml";
const RECORD = ".local/state/memhtml/updates.json";
const DAILY = "Look for updates once a day";

const releases = await new Releases().start();
after(() => releases.stop());

const versionOf = (home, program) => home.spawn(program, ["--version"]).json.data.version;
const looks = () => releases.requests.filter((path) => path === "/latest.json").length;

function withOldVersion(home) {
  releases.install(home, OLD);
  releases.requests = [];
  return home;
}

/** The page's own question at launch, which has been answered when this returns. */
const askIfDue = (app) =>
  app.run(() => globalThis.__TAURI_INTERNALS__.invoke("look_for_update", { wasAsked: false }));

test("one click installs the next version, and connections made by 8ecde1d follow it", async (t) => {
  const fixture = JSON.parse(fs.readFileSync(new URL("fixtures/8ecde1d.json", import.meta.url)));
  const agent = claude();
  const home = withOldVersion(agent.home);
  for (const [name, text] of Object.entries(fixture.files))
    home.write(name, text.replaceAll(fixture.home, home.path));
  home.write(COPY, fs.readFileSync(home.program));
  fs.chmodSync(home.at(COPY), 0o755);
  releases.publish(NEW);

  let app = await openApp(t, home);
  await app.see(`${DAILY}?`);
  await askIfDue(app);
  assert.equal(looks(), 0);
  await app.click("Look once a day");
  await app.see(`memhtml ${NEW} is available`);
  await app.click("What is new");
  await app.see(NOTES);
  await app.settle();
  assert.deepEqual(await axeProblems(app), []);
  await app.click("Close");
  assert.doesNotMatch(home.read(".cursor/mcp.json"), /workspaceFolder/);
  await app.click("Install and restart");

  // The driver loses the app when it restarts, so the new one is watched from outside.
  await until("the new version to finish", () => home.json(RECORD).outcome);
  await until("its window", () => app.display.windows("memhtml").length > 0);
  await app.close();
  assert.deepEqual([versionOf(home, home.program), versionOf(home, home.at(COPY))], [NEW, NEW]);
  assert.match(home.read(".cursor/mcp.json"), /workspaceFolder/);
  for (const host of ["claude", "cursor"]) {
    assert.equal(home.json(`.config/memhtml/integrations/${host}.json`).version, NEW);
    assert.equal(home.ok("integrations", "repair", host).changed, false);
  }
  agent.assertGiven(agent.turn());

  app = await openApp(t, home);
  await app.see(`memhtml was updated to ${NEW}`);
  await app.click("OK");
  await app.until("the notice to go", async () => !(await app.text()).includes("was updated"));
  await askIfDue(app);
  assert.equal(looks(), 1, "neither a second launch that day, nor a hook or a server, looks");
  await app.go("Settings");
  await app.click("Look for updates");
  await app.see("This is the latest version.");
});

test("each way that an update fails is named, and leaves the app working", async (t) => {
  const home = withOldVersion(new Home({ ".claude/": "" }).remember());
  const stranger = makeKey();
  home.env.MEMHTML_UPDATE_PUBLIC_KEY = stranger.publicKey;
  home.env.TAURI_CONFIG = JSON.stringify({ plugins: { updater: { pubkey: stranger.publicKey } } });
  releases.publish(NEW, { key: stranger });

  const app = await openApp(t, home);
  await app.click("Review changes");
  assert.equal(await app.isTicked(DAILY), true);
  await app.see("This window asks 127.0.0.1 for the latest version");
  assert.equal(looks(), 0);
  await app.apply("Connected");
  await app.go("Settings");
  await app.see(`memhtml ${NEW} is available`);

  const failsWith = async (words) => {
    await app.click("Install and restart");
    await app.see(words);
  };
  const lookAgain = async () => {
    const before = looks();
    await app.click("Look for updates");
    await until("the look", () => looks() > before);
    await app.settle();
  };
  await failsWith("The download does not carry memhtml’s signature. Nothing was installed.");

  releases.publish(OLD, { announced: NEW });
  await lookAgain();
  await failsWith(`The download is version ${OLD}, though it was offered as ${NEW}.`);

  releases.publish(NEW);
  await lookAgain();
  releases.download = "cut";
  await failsWith("The download stopped before its end. Nothing was installed.");
  assert.deepEqual(await axeProblems(app), []);

  releases.download = "stalled";
  await app.click("Install and restart");
  await app.click("Cancel");
  await app.see("memhtml will restart");

  releases.download = "whole";
  home.write("refuse", "");
  await failsWith("The update could not be installed");

  await releases.stop();
  await failsWith("memhtml could not reach 127.0.0.1 for the update.");
  await app.click("Look for updates");
  await app.see("memhtml could not reach 127.0.0.1 to look for updates.");
  await releases.start();

  releases.publish(OLD, { announced: "4.0.0" });
  await lookAgain();
  await app.see("The latest release, 4.0.0, is older than this version");
  assert.equal(await app.isEnabled("Install and restart"), false);

  assert.equal(versionOf(home, home.program), OLD);
  assert.equal(home.json(RECORD).installing, null);
  assert.ok(sendPrompt(home, "How do Zanzibar deploys treat the quokka queue?").includes(CANARY));
});

test("without the tick, the window never looks", async (t) => {
  const home = withOldVersion(new Home({ ".claude/": "" }));
  const app = await openApp(t, home);
  await app.click("Review changes");
  await app.click(DAILY);
  await app.apply("Connected");
  await until("the answer to be kept", () => home.json(RECORD).looksDaily === false);
  await askIfDue(app);
  assert.deepEqual(releases.requests, []);
});

test("a build with no address and key says that it cannot update itself", async (t) => {
  const app = await openApp(t, new Home(), {
    MEMHTML_UPDATE_ADDRESS: `${releases.address}/latest.json`,
    MEMHTML_UPDATE_PUBLIC_KEY: releases.key.publicKey,
  });
  await app.go("Settings");
  await app.see("This build cannot update itself.");
  assert.equal(await app.isEnabled("Look for updates"), false);
});
