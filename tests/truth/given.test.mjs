// What a chat is given is whole, exact and dated.
import assert from "node:assert/strict";
import { test } from "node:test";

import { fact, linesOf, TruthHome } from "./support.mjs";

const FILLER = "It began with the new gateway, and nobody noticed it for a long while. ".repeat(12);

test("a short memory is given whole, with its age and its commands as they are", () => {
  const home = new TruthHome();
  const body =
    "Reset the ledger with `psql ledger < <dump-file> > out.log`. Never do this against production.";
  const path = home.backdate(home.note(body, { title: "Ledger" }).path, "2024-03-04");
  const [line] = home.lines("how do I reset the ledger?");
  assert.equal(line.replace(/\d+ years/, "N years"), `- ${body} (N years ago) [${path}]`);

  const code = "```sh\nif [ -f a ]; then\n    make  deploy\nfi\n```";
  home.note(`Ship the quokka app like this.\n\n${code}`, { title: "Quokka" });
  assert.ok(home.ask("how do I ship the quokka app?").includes(code.replaceAll("\n", "\n  ")));
});

test("a cut is marked, keeps its warning, and counts as given only as far as it went", () => {
  const home = new TruthHome();
  home.project("shop");
  const body = `The ocelot handshake fails behind the proxy. ${FILLER}To cure it, export CA_BUNDLE first. The wombat mirror has the certificate. Never disable verification.`;
  home.note(body, { title: "Ocelot" }, "shop");
  const chat = { cwd: home.at("shop"), session_id: "one" };
  assert.match(home.opening("shop", chat), /proxy\. … \(excerpt, today\)/);
  const cure = "how do I cure the ocelot handshake?";
  assert.match(home.ask(cure, chat), /CA_BUNDLE.*Never disable verification\. \(excerpt, today\)/);
  assert.equal(home.ask(cure, chat), "");
  assert.match(home.ask("has the wombat mirror the ocelot certificate?", chat), /wombat mirror/);
});

test("an expired memory is not given, and every tool result says how old each is", () => {
  const home = new TruthHome();
  const { path } = home.note("The otter gate is shut for repairs.", { valid_until: "2024-01-15" });
  const today = new Date().toISOString().slice(0, 10);
  home.apply([fact("The marmot road is shut for resurfacing.", { valid_until: today })]);
  home.save(
    "Toll",
    "The badger toll is waived.",
    "--type",
    "user_preference",
    "--valid-until",
    "2024-01-15",
  );
  assert.deepEqual(
    [home.ask("is the otter gate shut for repairs?"), home.opening()].map((text) =>
      /otter|badger/.test(text),
    ),
    [false, false],
  );
  assert.match(home.ask("is the marmot road shut?"), new RegExp(`today, until ${today}`));

  const results = [
    home.call("memory_search", { query: "otter gate" }),
    home.call("memory_recall", { query: "otter gate" }),
    home.call("memory_list", {}),
    home.call("memory_read", { path }),
  ];
  for (const result of results) assert.match(JSON.stringify(result), /today, expired 2024-01-15/);
  assert.match(home.ok("search", "shut").hits[0].title, /marmot/);
  const refusal = home.attempt("memory_write", {
    memory_type: "semantic",
    ...fact("It ends.", { valid_until: "next week" }),
  });
  assert.match(refusal.content[0].text, /valid_until is not a time/);
});

test("pinning, moving and restoring do not make a memory look new", () => {
  const home = new TruthHome();
  const path = home.backdate(
    home.note("The staging cluster is frozen this week.").path,
    "2024-03-04",
  );
  home.ok("edit", path, "--give", "pinned");
  home.ok("restore", home.ok("archive", path, "--reason", "Old.").archivePath);
  assert.match(home.ask("is the staging cluster frozen?"), /years ago/);
  home.ok("edit", path, "--body", "The staging cluster is frozen until June.");
  assert.match(home.ask("is the staging cluster frozen?"), /\(today\)/);
});

test("a call whose arguments ran into its text is refused with a hint", () => {
  const home = new TruthHome();
  const body = 'It is built at 04:00.</body>\n<parameter name="workspace">shop</parameter>';
  const refusal = home.attempt("memory_write", { title: "Report", memory_type: "semantic", body });
  assert.match(refusal.content[0].text, /run into its text[^]*Call again/);
  assert.deepEqual(home.found("built"), []);
});

test("a chat's start keeps a share for each part, and the merely new comes last", () => {
  const home = new TruthHome();
  home.project("shop");
  const inShop = (body, more) => home.note(body, more, "shop").path;
  const old = (path) => home.backdate(path, "2025-01-01");
  const pinned = old(inShop("Checked that the numbat vault needs two keys."));
  const useful = old(inShop("The quoll cache must be warmed before a sale."));
  old(home.save("Spelling", "Write in British English.", "--type", "user_preference"));
  inShop("Renew the bilby certificate.", { memory_type: "task" });
  home.ok("edit", pinned, "--give", "pinned");
  home.call("memory_reinforce", { paths: [useful], signal: "positive" }, "shop");
  const ops = (count, text) =>
    Array.from({ length: count }, (_, at) => ({ memory_type: "semantic", ...fact(text(at)) }));
  home.call(
    "memory_write_batch",
    { ops: ops(30, (at) => `Shelf ${at} of the store holds the goods of supplier ${at}.`) },
    "shop",
  );
  home.call(
    "memory_write_batch",
    { ops: ops(7, (at) => (at ? `Finished step ${at} of the refactoring.` : "ok")) },
    "shop",
  );
  const habits = Array.from(
    { length: 60 },
    (_, at) => `For chore ${at}, the user wants a short plan first and a summary at the end.`,
  );
  home.write(".hermes/memories/USER.md", habits.join("\n§\n"));
  home.ok("import");

  const text = home.opening("shop");
  const lines = linesOf(text);
  assert.match(lines.slice(0, 2).join("\n"), /numbat.*\n.*quoll/);
  for (const word of [/British/, /bilby/, /Shelf/, /chore/, /More preferences did not fit/])
    assert.match(text, word);
  assert.doesNotMatch(text, /Finished step|- ok/);
});

test("what is given only when asked is in no hook's text, also once corrected", () => {
  const home = new TruthHome();
  const path = home.save("Health", "The user takes heronazole daily.", "--type", "user_preference");
  home.ok("edit", path, "--give", "only-when-asked");
  const unasked = () => home.opening() + home.ask("when does the user take heronazole?");
  assert.equal(unasked(), "");
  assert.equal(
    home.note("The user takes heronazole weekly.", { valid_until: "2024-01-01" }).rivals,
    undefined,
  );
  home.call("memory_correct", {
    target_path: path,
    ...fact("The user takes heronazole at night."),
    reason: "Said so.",
  });
  assert.equal(unasked(), "");
  assert.match(home.call("memory_search", { query: "heronazole" }).hits[0].gist, /at night/);
});

test("a tool's negative signal keeps a memory from such prompts, and from no others", () => {
  const home = new TruthHome();
  const { path } = home.note("The tapir plumber charges for the quokka boiler by the hour.");
  const [bad, good] = ["find a tapir plumber", "who mends the quokka boiler?"];
  assert.equal(home.lines(bad).length, 1);
  home.call("memory_reinforce", { paths: [path], signal: "negative" });
  assert.deepEqual(
    [bad, "is there a good tapir plumber nearby?", good].map((one) => home.lines(one).length),
    [0, 0, 1],
  );
  assert.doesNotMatch(home.read("memhtml/.memhtml/native/not-relevant-1"), /tapir|plumber|find/);
});
