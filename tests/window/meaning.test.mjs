import assert from "node:assert/strict";
import { test } from "node:test";

import { until } from "../store/helpers.mjs";
import { Home } from "../support/home.mjs";
import { mirror } from "../support/model.mjs";
import { openApp } from "./support/app.mjs";
import { tryPrompt } from "./support/library.mjs";

const OFFER = "Download a language model";
const state = (home) => home.ok("model", "status").state;

test("the first review offers the model; its download is cancelled, fails, works and is undone", async (t) => {
  const [home, hub] = [new Home({ ".cursor/": "" }), await mirror(t)];
  hub.send = (bytes, response) => response.write(bytes.subarray(0, bytes.length / 2));
  const app = await openApp(t, home, hub.env);
  await app.click("Review changes");
  await app.see(/Download a language model \(23 MB, from 127\.0\.0\.1/);
  assert.ok(await app.isTicked(OFFER));
  assert.deepEqual(hub.asked, []);
  await app.apply("Connected");
  await app.see(/Downloading the language model: (49|50)% of 23 MB/);
  await app.click("Cancel");
  await app.click("Done");

  hub.send = (_, response) => response.writeHead(503, { "content-length": 0 }).end();
  await app.go("Health");
  await app.see("Recall goes by words alone");
  await app.click("Download the model");
  await app.see("status 503");
  assert.equal(state(home), "absent");
  hub.send = (bytes, response) => response.end(bytes);
  await app.click("Try again");
  await app.see("Recall goes by meaning as well as by words.");

  home.write(".local/share/memhtml/model/english.weights", "cut");
  await app.go("Settings");
  await app.click("Download it again");
  await app.see("Recall goes by meaning as well as by words.");
  await app.click("More about recall by meaning");
  await app.click("Remove the model…");
  await app.click("Remove");
  await app.see("the language model is not installed");
  assert.equal(state(home), "absent");
});

test("with the tick cleared, nothing is downloaded", async (t) => {
  const [home, hub] = [new Home({ ".cursor/": "" }), await mirror(t)];
  const app = await openApp(t, home, hub.env);
  await app.click("Review changes");
  await app.click(OFFER);
  await app.apply("Connected");
  await app.go("Settings");
  await app.control("Download the model");
  assert.deepEqual(hub.asked, []);
});

test("cues are edited beside a memory, and Try a prompt goes by the tool and the language", async (t) => {
  const [home, hub] = [new Home({ ".cursor/": "", ".config/Claude/": "" }), await mirror(t)];
  home.ok("integrations", "install", "cursor");
  home.ok("integrations", "install", "claude-desktop");
  const claim = ["--claim", "I am allergic to peanuts.", "--cue", "choose a restaurant"];
  const { path } = home.ok("write", "--title", "Allergy", "--type", "semantic", ...claim);
  const app = await openApp(t, home, hub.env);
  await app.go("Memories");
  await app.see("choose a restaurant");
  await app.type("A request that should bring this up", "birthday cake recipe");
  await app.click("Add cue");
  await app.see(/choose a restaurant × birthday cake recipe/);
  await app.click("Remove the cue choose a restaurant");
  await until(() => !home.read(`memhtml/${path}`).includes("restaurant"), "the cue stayed");

  const cake = "suggest a birthday cake recipe";
  await tryPrompt(app, cake);
  await app.see("1 memory would be given");
  await tryPrompt(app, `\uE010${"\uE003".repeat(cake.length)}Darf ich die Erdnüsse essen?`);
  await app.see(/nothing would be added.*This prompt is not in English/);
  await app.click("Add other languages (223 MB)");
  await until(() => home.ok("model", "status").vectorCoverage === 1, "it was not installed");
  await app.click("Try");
  await app.see("1 memory would be given");
  await app.choose("Tool of the chat", "Claude Desktop");
  await app.see("Claude Desktop is given nothing with a prompt.");
});
