import assert from "node:assert/strict";
import { test } from "node:test";
import { Home } from "../support/home.mjs";
import { installModel } from "../support/model.mjs";

function homeWith(...flags) {
  const home = new Home();
  home.ok("init");
  return [home, home.ok("write", "--title", "Database", "--type", "semantic", ...flags)];
}

test("edit keeps the path, versions lists both texts, and --to goes back", () => {
  const [home, { path, contentHash }] = homeWith("--claim", "We run Postgres 14.");
  const body = "We run Postgres 16.\n\n- one\n- two\n\n```sh\npsql  -l\n```";
  assert.equal(home.ok("edit", path, "--body", body, "--expect", contentHash).path, path);
  const stale = home.refused("edit", path, "--body", "Lost.", "--expect", contentHash);
  assert.equal(stale.code, "ERR_WRITE_CONFLICT");

  const { versions } = home.ok("versions", path);
  assert.deepEqual(
    versions.map((one) => [one.change, one.author, one.body]),
    [
      ["edited", "cli", body],
      ["saved", null, "We run Postgres 14."],
    ],
  );
  assert.equal(home.ok("edit", path, "--to", versions[1].commitSha).contentHash, contentHash);
  assert.equal(home.refused("edit", path).code, "ERR_MISSING_ARGUMENT");
  assert.equal(home.refused("edit", path, "--body", " ").code, "ERR_INVALID_MEMORY");
});

test("an edit names the markup that it could not keep", () => {
  const html = "<p><mark>Regions.</mark></p><table><tr><td>eu</td><td>1</td></tr></table>";
  const [home, { path }] = homeWith("--article-html", html);
  assert.deepEqual(home.ok("edit", path, "--body", "Our regions.\n\neu | 1").warnings, []);
  assert.match(home.ok("read", path).html, /<table>/);
  assert.match(home.ok("edit", path, "--body", "Our regions.").warnings.join(), /table/);
});

test("restore brings a memory back to its path, and takes nothing else", () => {
  const [home, { path }] = homeWith("--claim", "We run Postgres 14.");
  const { archivePath } = home.ok("archive", path, "--reason", "a slip");
  assert.match(home.refused("edit", archivePath, "--body", "No.").error, /archive/);
  assert.equal(home.ok("restore", archivePath).path, path);
  assert.equal(home.ok("search", "postgres").hits[0].path, path);
  assert.equal(home.refused("restore", archivePath).code, "ERR_PATH_NOT_FOUND");
  assert.match(home.refused("restore", path).error, /not in the archive/);
});

test("an edit takes a credential out, and one that was kept is masked in the matching line", () => {
  const [home, { path }] = homeWith("--claim", "We run Postgres 14.");
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const body = `We run Postgres.\n\nThe quokka mirror takes ${token} as its token.`;
  assert.match(home.ok("edit", path, "--body", body).warnings.join(), /credential/);
  assert.ok(!home.read(`memhtml/${path}`).includes(token));
  home.ok("edit", path, "--body", body, "--allow-secret");
  assert.ok(home.read(`memhtml/${path}`).includes(token));
  const { text } = home.ok("try", "What does the quokka mirror take?");
  assert.match(text, /quokka mirror takes/);
  assert.ok(!text.includes(token));
});

test("recall gives the sentence that matched by meaning, and no credential with it", () => {
  const token = `ghp_${"aB3dE6gH9".repeat(4)}`;
  const note = [
    "Notes from the week with Marta in Lisbon.",
    "The flat is on the fourth floor and the lift has been broken since spring.",
    "Trams are crowded before ten, so we walked to the office each morning.",
    "The printer in the office takes a badge that reception hands out on request.",
    `Marta is allergic to peanuts and carries a pen, and her token is ${token} for now.`,
    "The return flight leaves from the second terminal, which has no lounge at all.",
    "The taxi rank is behind the station, and the drivers there take cards only on weekdays.",
    "The office closes at seven, after which the side door opens with the same badge.",
    "The canteen on the ground floor serves lunch until two, and is shut on the last Friday.",
  ].join("\n");
  const [home] = homeWith("--claim", note.split("\n")[0]);
  home.ok("edit", "areas/inbox/database.html", "--title", "Trip", "--body", note, "--allow-secret");
  installModel(home).ok("index", "update");

  const prompt = "does she have any food intolerances, like nuts?";
  const { text } = home.ok("try", prompt);
  assert.match(
    text,
    /in Lisbon\. … Marta is allergic to peanuts and carries a pen, [^\n.]*\. \(excerpt, today\) \[/,
  );
  assert.ok(!text.includes(token));
  const [{ body }] = home.ok("recall", prompt).memories.disclosed;
  assert.match(body, /^Notes from [^\n]*\nMarta is allergic [^\n.]*\. …$/);
});
