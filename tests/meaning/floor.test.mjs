// What comes along with a match, and what a follow-up is given.
import assert from "node:assert/strict";
import { test } from "node:test";

import { StoreHome } from "../store/helpers.mjs";
import { installModel } from "../support/model.mjs";
import { paths } from "./helpers.mjs";

function ready() {
  const home = new StoreHome();
  const facts = {
    dentist: "The dentist appointment is on 4 March at 3 pm.",
    blood: "My blood type is O negative.",
    rate: "My hourly rate is 90 euros.",
    knee: "My left knee gets sore after running.",
    live: "Production is deployed with the release script, after two approvals.",
    staging: "Staging is deployed by pushing to the next branch.",
    data: "Staging holds anonymised customers, restored each Sunday.",
  };
  const { results } = home.apply(Object.entries(facts).map(([title, body]) => ({ title, body })));
  installModel(home).ok("index", "update");
  const path = Object.fromEntries(Object.keys(facts).map((name, at) => [name, results[at].path]));
  return { home, path, given: (prompt, session_id) => paths(home.ask(prompt, { session_id })) };
}

test("a clear match brings no unrelated company, and no match brings nothing", () => {
  const { path, given } = ready();
  assert.deepEqual(given("when is my dentist appointment?"), [path.dentist]);
  assert.deepEqual(given("find a good plumber near me"), []);
  const both = given("what is my blood type, and what is my hourly rate?");
  assert.deepEqual(both.sort(), [path.blood, path.rate].sort());
});

test("a follow-up leans on the prompt before it in its own chat, of which no text is kept", () => {
  const { home, path, given } = ready();
  const followUp = "and for the test site?";
  assert.deepEqual(given(followUp, "alone"), []);
  const first = { prompt: "how do I deploy the xylophone app to production?", session_id: "one" };
  assert.deepEqual(paths(home.hook("user-prompt-submit", first, "--limit", "1")), [path.live]);
  assert.deepEqual(given(followUp, "other"), []);
  assert.deepEqual(given("and who wrote Hamlet?", "one"), []);
  assert.deepEqual(given(followUp, "one"), [path.staging]);
  assert.equal(home.spawn("grep", ["-rli", "xyloph", home.path]).stdout, "");
});
