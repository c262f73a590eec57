import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { claude } from "../hosts/claude.mjs";
import { Home } from "../support/home.mjs";
import { two, twoOfFormat1 } from "../sync/support.mjs";
import { App, openApp } from "./support/app.mjs";

const MANUAL = { MEMHTML_SYNC: "manual" };
const CODE = /(?:[0-9A-Z]{4}-){4}[0-9A-Z]{4}/;

async function shownCode(app) {
  await app.see(CODE);
  const [code] = CODE.exec(await app.text());
  await app.click("Close");
  return code;
}

async function inWindow(home, work) {
  const app = await App.open(home);
  await work(app).finally(() => app.close());
}

/** The desk of two computers that sync, with a tool connected. */
function connectedDesk() {
  const [desk, ...rest] = two();
  desk.write(".claude/", "");
  desk.ok("integrations", "install", "claude");
  desk.save("Herons", "Herons nest in reeds.");
  desk.ok("sync");
  return [desk, ...rest];
}

test("a second computer joins with the code on its first screen, and a real turn is given the memory", async () => {
  const shared = new Home().path;
  const agent = claude();
  const [desk, laptop] = [new Home().remember(), agent.home];
  fs.rmSync(laptop.store, { recursive: true });
  let app = await App.open(desk, { COMPUTERNAME: "Desk" });
  let code;
  try {
    await app.go("Settings");
    await app.pick("Use on another computer…", shared);
    await app.see("Everything in the shared folder is encrypted");
    assert.deepEqual(fs.readdirSync(shared), []);
    await app.click("Start syncing");
    code = await shownCode(app);
    await app.click("More about syncing");
    await app.click("Show the code");
    assert.equal(await shownCode(app), code);
  } finally {
    await app.close();
  }
  app = await App.open(laptop, { COMPUTERNAME: "Laptop" });
  try {
    await app.pick("I already use memhtml…", shared);
    await app.type("Code", code.slice(0, -1));
    await app.click("Start syncing");
    await app.see("this one has 19");
    await app.type("Code", code.slice(-1).toLowerCase());
    await app.click("Start syncing");
    await app.see("1 change came in");
    await app.go("Settings");
    await app.see("Laptop (this computer) Last sent");
    await app.see("Desk Last heard from");
  } finally {
    await app.close();
  }
  agent.install("claude");
  agent.assertGiven(agent.turn());
});

test("Home encrypts an older folder, the next computer enters the code, and one is removed", async () => {
  const [desk, laptop] = twoOfFormat1();
  let code;
  await inWindow(desk, async (app) => {
    await app.go("Settings");
    await app.see("Waiting to sync through");
    await app.go("Home");
    await app.see("The shared folder is not encrypted");
    await app.see("This computer sends nothing there");
    await app.click("Encrypt…");
    await app.see("deletes the unencrypted files that it has read");
    await app.click("Encrypt");
    code = await shownCode(app);
    await app.see("Laptop has yet to be given the new code");
  });
  await inWindow(laptop, async (app) => {
    await app.go("Home");
    await app.click("Enter the code…");
    await app.type("Code", code);
    await app.click("Sync");
    await app.see("Nothing new has arrived");
    await app.go("Settings");
    await app.click("Remove Desk…");
    await app.see("Desk can read nothing that you save from now on");
    await app.click("Remove");
    assert.notEqual(await shownCode(app), code);
    assert.doesNotMatch(await app.text(), /Desk/);
  });
});

test("syncing follows a renamed folder, and after a restore Home says that it has stopped", async (t) => {
  const [desk, , between] = connectedDesk();
  desk.ok("folder", "backup", "backup.zip");
  fs.renameSync(desk.store, desk.at("brain"));
  const app = await openApp(t, desk, MANUAL);
  await app.pick("Find the folder…", desk.at("brain"));
  await app.apply("Changes applied");
  await app.go("Settings");
  await app.see(`Syncing through ${between.path}`);

  await app.click("More about backups");
  await app.pick("Restore a backup…", desk.at("backup.zip"));
  await app.see("They do not sync until you resume that");
  await app.click("Use them");
  await app.apply("Changes applied");
  await app.go("Home");
  await app.see("Syncing has stopped");
  await app.click("Resume…");
  await app.see("deleted for good there is so here too");
  await app.click("Resume");
  await app.see("Nothing new has arrived");
  await app.go("Settings");
  await app.see("Laptop Last heard from");
  assert.equal((await app.text()).match(/Desk/g).length, 1);
});

test("a move into Dropbox is warned of first, and leaving lists the copies that stay", async (t) => {
  const [desk, , between] = connectedDesk();
  desk.write("Dropbox/notes.txt", "");
  desk.ok("settings", "--memory-folder", desk.store);
  const app = await openApp(t, desk, MANUAL);
  await app.go("Settings");
  await app.click("Change the memory folder");
  await app.pick("Move it…", desk.at("Dropbox"));
  await app.see("That place is inside Dropbox");
  await app.click("Cancel");
  assert.ok(desk.exists("memhtml"));

  await app.click("Disconnect everything…");
  await app.click("Apply");
  await app.see(`${between.path}/memhtml-sync`);
  await app.see("settings-copy.json");
});

test("a damaged memory folder gets one plain notice, and one button mends it", async (t) => {
  const [desk] = connectedDesk();
  desk.ok("integrations", "install", "cursor");
  for (const file of ["index", "refs/heads/main"]) desk.write(`memhtml/.git/${file}`, "cut");
  const app = await openApp(t, desk, { MEMHTML_SYNC: "automatic" });
  for (const screen of ["Health", "Home"]) {
    await app.go(screen);
    await app.see("The memory folder needs mending");
    await app.settle();
    assert.equal(
      await app.run(() => document.querySelectorAll(".notice:is(.warn, .bad)").length),
      1,
    );
    assert.doesNotMatch(await app.text(), /git|\/tmp/i);
  }
  await app.click("Mend the memory folder");
  await app.see("is mended, with every memory kept");
  desk.save("Egrets", "Egrets wade.");
  assert.equal(desk.found("herons").length, 1);
});

test("To check asks which of two computers' corrections holds, and says who wrote each", async (t) => {
  const shared = new Home().path;
  const [desk, laptop] = [new Home({ ".claude/": "" }).remember(), new Home()];
  desk.ok("integrations", "install", "claude");
  Object.assign(desk.env, MANUAL, { COMPUTERNAME: "Desk" });
  Object.assign(laptop.env, MANUAL, { COMPUTERNAME: "Laptop" });
  laptop.ok("sync", "--folder", shared, "--code", desk.ok("sync", "--folder", shared).code);
  const correct = (home, claim) =>
    home.ok("correct", "areas/inbox/zanzibar-deploys.html", "--title", "Deploys", "--claim", claim);
  correct(desk, "Deploys run on Monday.");
  correct(laptop, "Deploys run on Friday.");
  for (const home of [laptop, desk]) home.ok("sync");

  const app = await openApp(t, desk, { MEMHTML_SYNC: "manual" });
  await app.click("Look through");
  await app.see(/written( earlier)? on Desk Deploys Deploys run on Monday/);
  await app.see(/written( later)? on Laptop Deploys Deploys run on Friday/);
  const [, place] = /(First|Second), written( later)? on Laptop/.exec(await app.text());
  await app.click(`Keep the ${place.toLowerCase()}`);
  const gists = () => desk.ok("search", "deploys").hits.map((hit) => hit.gist);
  await app.see("Kept that one");
  await app.until("the card to go", async () => !(await app.text()).includes("disagree"));
  assert.deepEqual(gists(), ["Deploys run on Friday."]);
  await app.click("Undo");
  await app.see("These two versions disagree");
  assert.equal(gists().length, 2);
});

test("one step moves the memory folder out of Dropbox, and the same button serves the next computer", async () => {
  const dropbox = new Home({ "Dropbox/": "" }).at("Dropbox");
  const inside = `${dropbox}/memhtml`;
  const homes = [0, 1].map(() => new Home({ ".claude/": "" }));
  for (const home of homes) home.ok("integrations", "install", "claude", "--repo", inside);
  const save = (claim) =>
    homes[0].ok(
      "write",
      "--title",
      claim,
      "--claim",
      claim,
      "--type",
      "semantic",
      "--repo",
      inside,
    );
  save("Herons nest in reeds.");
  save("Herons eat fish.");
  // As when the other computer's copy of the branch wins: the file is there, and its commit is not.
  homes[0].spawn("git", ["-C", inside, "reset", "-q", "HEAD~"]);

  for (const [at, review] of [
    "takes the old folder off your other computers",
    "come in",
  ].entries()) {
    const home = homes[at];
    const app = await App.open(home);
    try {
      await app.see("The memory folder is inside Dropbox");
      await app.click("Move it out…");
      await app.see(review);
      await app.see("Everything in the shared folder is encrypted");
      if (at > 0) await app.type("Code", homes[0].ok("sync", "--show-code").code);
      assert.ok(!home.exists("memhtml"));
      await app.click("Move and sync");
      await app.see("Tell your tools where it is");
      await app.click("Apply");
      await app.until("the tools to follow", () => !home.read(".claude.json").includes(inside));
      await app.settle();
      await app.go("Settings");
      await app.see(`Syncing through ${dropbox}`);
      assert.doesNotMatch(await app.text(), /inside Dropbox/);
    } finally {
      await app.close();
    }
    assert.deepEqual(fs.readdirSync(dropbox), ["memhtml-sync"]);
    assert.equal(home.ok("search", "herons").hits.length, 2);
  }
});
