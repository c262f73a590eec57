// A changed fact replaces the old one, and nothing is archived on a guess.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { installModel } from "../support/model.mjs";
import { fact, pairsOf, TruthHome } from "./support.mjs";

const [OLD, NEW] = [
  "The orders service uses Postgres 14.",
  "We moved the orders service to Postgres 16.",
];

test("a write names its rival, and one further call replaces it", () => {
  const home = new TruthHome();
  const old = home.note(OLD).path;
  const written = home.note(NEW);
  assert.deepEqual(written.rivals, [{ path: old, claim: OLD, age: "today" }]);
  assert.match(written.next, /memory_correct/);
  assert.equal(
    home.call("memory_correct", { target_path: old, ...fact(NEW), reason: "Moved." }).path,
    written.path,
  );
  assert.deepEqual([home.found("postgres"), home.questions("rival")], [[written.path], []]);
});

test("a rival that stays comes after the newer, marked, until the person answers", () => {
  for (const [answer, left] of [
    ["replace", 1],
    ["both", 2],
  ]) {
    const home = new TruthHome();
    const [old, newer] = [OLD, NEW].map((body) => home.note(body).path);
    const given = () => home.lines("does the orders service use Postgres 14?");
    assert.match(
      given().join("\n"),
      /^- We moved.*\(today\).*\n.*14\. \(older, may be outdated, today\)/,
    );
    assert.deepEqual(
      home
        .call("memory_search", { query: "Postgres 14" })
        .hits.map((hit) => [hit.path, /older/.test(hit.age)]),
      [
        [newer, false],
        [old, true],
      ],
    );
    const [question, ...others] = home.questions("rival");
    assert.deepEqual(
      [question.answers.map(({ id }) => id).sort(), others],
      [["both", "replace", "same"], []],
    );
    home.ok("check", "answer", question.id, answer);
    assert.deepEqual([home.found("postgres").length, home.questions("rival")], [left, []]);
    assert.doesNotMatch(given().join(), /older/);
  }
});

test("rivals that no write saw are found too, and eight services' times are eight facts", () => {
  const home = new TruthHome();
  const services = "billing search auth mail gateway ledger export media".split(" ");
  for (const [at, name] of services.entries())
    home.note(`The ${name} service keeps its logs for ${7 + at} days.`);
  const old = home.backdate(home.note("The bastion listens on port 2201.").path, "2024-03-04");
  const copy = home.file(old).replaceAll("2201", "40417").replaceAll("2024-03-04", "2026-01-01");
  home.write("memhtml/areas/inbox/by-hand.html", copy.replace(/.*memory-id.*\n/, ""));
  const asked = home.questions("rival").map(({ memories }) => memories.map(({ path }) => path));
  assert.deepEqual(asked, [["areas/inbox/by-hand.html", old]]);
  assert.match(
    home.lines("which port does the bastion listen on?").join("\n"),
    /40417.*\n.*2201.*older/,
  );
});

test("a change to one thing does not outdate what is known of its siblings", () => {
  const home = new TruthHome();
  home.note("The search service keeps its logs for 8 days.");
  home.note("The billing service uses Postgres 14.");
  home.note("Postgres backups run at two each night.");
  const { path } = home.note("The orders service uses Postgres 14.");
  home.note("We moved the orders service to Postgres 16.");
  assert.deepEqual(
    home.questions("rival").map(({ memories }) => memories[1].path),
    [path],
  );
});

test("another project's fact is no rival", () => {
  const home = new TruthHome();
  ["shop", "blog"].forEach((name) => home.project(name));
  home.note("The dev server listens on port 3000.", {}, "shop");
  assert.equal(home.note("The dev server listens on port 5173.", {}, "blog").rivals, undefined);
  assert.deepEqual(home.questions("rival"), []);
});

test("restatements take one place, and equal text under another title is another fact", () => {
  const home = new TruthHome();
  for (const start of ["The", "Note that the", "Our"])
    home.note(`${start} invoice exporter runs on Node 20.`);
  home.note("Never run the invoice exporter during payroll.");
  const chat = { session_id: "one" };
  assert.equal(home.lines("run the invoice exporter", chat).length, 2);
  assert.deepEqual(home.lines("run the invoice exporter again", chat), []);

  const allergy = (name) => home.note("Allergic to peanuts.", { title: `${name}'s allergy` });
  assert.deepEqual(
    ["Alma", "Bruno", "Bruno", "Alma"].map((name) => allergy(name).deduped),
    [false, false, true, true],
  );
  assert.match(
    home.lines("is Bruno allergic to peanuts?")[0],
    /^- Bruno's allergy — Allergic to peanuts\. \(today\)/,
  );
  assert.deepEqual(home.ok("index", "update").duplicatesArchived, []);
});

test("a file deleted by hand is noticed and can come back, but a moved one is not asked about", () => {
  const home = new TruthHome();
  const [back, gone, moved] = [
    "Herons nest in reeds.",
    "Otters sleep in holts.",
    "Egrets wade.",
  ].map((body) => home.note(body).path);
  const file = (path) => home.at(`memhtml/${path}`);
  const before = home.file(back);
  [back, gone].forEach((path) => fs.rmSync(file(path)));
  fs.renameSync(file(moved), file("areas/egrets.html"));
  const asked = home.questions("missing");
  assert.deepEqual(
    asked.map(({ memories }) => memories[0].text),
    ["Herons nest in reeds.", "Otters sleep in holts."],
  );
  home.ok("check", "answer", asked[0].id, "restore");
  home.ok("check", "answer", asked[1].id, "forget");
  assert.deepEqual(
    [home.file(back), home.found("herons otters"), home.questions("missing")],
    [before, [back], []],
  );
  assert.equal(home.found("otters", "--include-archived").length, 1);
});

// Each pair has a project of its own, so that no pair is another's rival.
for (const half of ["tuning", "held-out"]) {
  for (const withModel of [false, true]) {
    test(`${half}, ${withModel ? "with the model" : "by words"}: most changes are named, and most questions are real`, (t) => {
      const home = withModel ? installModel(new TruthHome()) : new TruthHome();
      const pairs = pairsOf(half);
      const write = (side) => {
        const ops = pairs.map((pair, at) => fact(pair[side], { workspace: `pair-${at}` }));
        const batches = [0, 50, 100].map((from) => home.apply(ops.slice(from, from + 50)).results);
        home.ok("index", "update");
        return batches.flat();
      };
      const [older, newer] = [write("older"), write("newer")];
      const changes = pairs.flatMap(({ isChange }, at) => (isChange ? [at] : []));
      const named = changes.filter((at) =>
        newer[at].rivals?.some(({ path }) => path === older[at].path),
      );
      const { questions, total } = home.ok("check", "list");
      const real = questions.filter(({ memories }) =>
        changes.some((at) => older[at].path === memories[1].path),
      );
      t.diagnostic(
        `named ${named.length} of ${changes.length}; ${real.length} of ${total} questions real`,
      );
      assert.equal(questions.length, total);
      assert.ok(named.length >= 0.8 * changes.length);
      assert.ok(real.length >= 0.7 * total && real.length >= changes.length / 2);
    });
  }
}
