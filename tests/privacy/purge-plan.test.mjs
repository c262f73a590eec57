// A purge takes what its plan showed, and no more.
import assert from "node:assert/strict";
import { test } from "node:test";

import { StoreHome } from "../store/helpers.mjs";
import { assertPurged } from "./support.mjs";

function withHistory() {
  const home = new StoreHome();
  home.ok("settings", "--history", "on");
  const say = (session_id, prompt) =>
    home.hook("user-prompt-submit", { session_id, prompt }, "--capture");
  return { home, say, chats: (word) => home.ok("trace", "search", word).sessions.length };
}
const excerpts = (turns) => turns.map((turn) => turn.excerpt);

test("a chat or a commit that shares only its title or a word stays, and the chat is named", () => {
  const { home, say, chats } = withHistory();
  const asked = "why does the kubernetes cluster drop websockets on postgresql14?";
  say("blog", asked);
  const path = home.save("Kubernetes cluster", "The admin of postgresql14 lives at 4 Elm Road.");
  say("other", "so the admin of postgresql14 lives at 4 Elm Road?");
  home.write("memhtml/notes.txt", "notes");
  home.git("add", "notes.txt");
  home.git("commit", "-m", "Notes on the Kubernetes cluster");

  const plan = home.refused("purge", path).data;
  assert.deepEqual(plan.messages, ["memhtml(write): Kubernetes cluster"]);
  assert.match(excerpts(plan.chats).join("|"), /^so the admin[^|]*$/);
  assert.deepEqual(excerpts(plan.chatsKept), [asked]);
  assert.deepEqual(home.ok("purge", path, "--yes"), { ...plan, purged: true });
  assert.deepEqual([chats("websockets"), chats("elm")], [1, 0]);
  assert.match(home.git("log", "--format=%s"), /Notes on the Kubernetes cluster/);
});

for (const flags of [["--session-id", "s"], []]) {
  test(`the prompt that dictated it goes, ${flags.length ? "with" : "without"} a chat's id`, () => {
    const { home, say, chats } = withHistory();
    say("s", "what shall I cook tonight?");
    say("s", "remember that I was diagnosed with heronitis last May");
    const path = home.save("Health", "The user has had heronitis since May.", ...flags);
    assert.equal(home.ok("purge", path, "--yes").chats.length, 1);
    assertPurged(home, ["heronitis"]);
    assert.equal(chats("cook"), 1);
  });
}

test("it stops if the plan is no longer the one that was reviewed", () => {
  const home = new StoreHome();
  const path = home.save("Door", "The door is blue.");
  const { review } = home.refused("purge", path).data;
  home.ok("edit", path, "--body", "The door is red.");
  assert.equal(home.refused("purge", path, "--yes", "--expect", review).code, "ERR_WRITE_CONFLICT");
  home.ok("purge", path, "--yes", "--expect", home.refused("purge", path).data.review);
  assert.deepEqual(home.found("door"), []);
});

test("many memories, or a whole project, go in one rewrite", () => {
  const home = new StoreHome();
  const ofClient = (title, claim) => home.save(title, claim, "--workspace", "xylovault");
  const [one, two, kept] = ["Wombats", "Numbats", "Herons"].map((it) =>
    home.save(it, `${it} run.`),
  );
  const rate = ofClient("Rate", "The quokka rate is high.");
  home.ok("correct", rate, "--title", "Rate", "--claim", "The quokka rate is low.");
  home.git("rm", ofClient("Removed", "The quokka contract ended."));
  home.git("commit", "-m", "Tidy");
  home.git("mv", ofClient("Moved", "Egrets wade."), "areas/inbox/");
  home.git("commit", "-m", "Move");
  const tombstones = () => home.git("ls-files", ".memhtml/purged").split("\n").length;

  assert.deepEqual(home.ok("purge", one, two, "--yes").files, [two, one]);
  assert.equal(tombstones(), 1);
  assert.equal(home.ok("purge", "--workspace", "xylovault", "--yes").wordings.length, 3);
  assert.equal(tombstones(), 2);
  assertPurged(home, ["wombats", "numbats", "quokka"]);
  assert.deepEqual([home.found("herons"), home.found("egrets").length], [[kept], 1]);
  home.assertSound();
});

test("a project goes with the chats that were held in it, and the plan names them", () => {
  const { home, chats } = withHistory();
  const [acme, blog] = ["acme", "blog"].map((name) => home.project(name));
  home.write("acme/src/", "");
  home.ok("projects", "set", acme, "--private", "true");
  home.save("Rate", "The quokka rate is high.", "--workspace", "acme");
  const said = { a: [acme, "plan the ocelot merger"], b: [`${acme}/src`, "rename the tapir"] };
  for (const [session_id, [cwd, prompt]] of Object.entries({ ...said, c: [blog, "draw a lynx"] }))
    home.hook("user-prompt-submit", { session_id, cwd, prompt }, "--capture");

  const done = home.ok("purge", "--workspace", "acme", "--yes");
  assert.deepEqual(excerpts(done.chats), ["plan the ocelot merger", "rename the tapir"]);
  assertPurged(home, ["quokka", "ocelot", "tapir"]);
  assert.equal(chats("lynx"), 1);
});
