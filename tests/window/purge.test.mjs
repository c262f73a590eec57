import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNowhere, assertPurged, holders, TOKEN } from "../privacy/support.mjs";
import { axeProblems } from "./support/axe.mjs";
import { add, library, paste } from "./support/library.mjs";

test("the window asks before keeping a credential, lists it, and deletes for good", async (t) => {
  const { home, app } = await library(t, [
    { title: "Herons", body: "Herons nest in reeds." },
    { title: "Xylovault door", body: "The wombat door opens with kq7731zzfirst." },
    { title: "Bilby shed", body: "The bilby shed opens with wx8841ttfirst." },
    { title: "Dingo gate", body: "The dingo gate opens with wx8841ttsecond." },
    { title: "Quillmark safe", body: "The numbat safe opens with vb5520yyfirst." },
  ]);
  const [memory] = home.ok("search", "numbat").hits;
  const confirm = async () => {
    await app.see("Copies may remain in:");
    await app.click("Delete for good");
    await app.until("the dialog to close", () => app.run(() => !document.querySelector("dialog")));
  };

  await t.test("saved without it, or kept and then listed on Home", async () => {
    await add(app, `Staging deploys sign in with ${TOKEN}.`);
    await app.see("This seems to hold a secret");
    await app.click("Save without it");
    await app.see("sign in with [redacted]");
    await app.until("the draft to go", () => holders(home, TOKEN).length === 0);

    await add(app, `The billing robot's token is ${TOKEN}.`);
    await app.click("Keep it");
    await app.until("the commit", () => holders(home, TOKEN).includes("git"));
    await app.go("Home");
    await app.see("A memory holds a password or a key");
    await app.click("Look through");
    await app.see("The billing robot");
    assert.deepEqual(await axeProblems(app), []);
    assert.ok(!(await app.text()).includes(TOKEN));
    await app.click("Delete for good…");
    await confirm();
    await app.until("the notice to go", async () => !/holds a password/.test(await app.text()));
    assertPurged(home, [TOKEN, "billing robot"]);
  });

  await t.test("in the library, after a rewording that also gave it a project", async () => {
    home.ok(
      "write",
      "--title",
      "Port",
      "--type",
      "semantic",
      "--claim",
      "It is 81.",
      "--workspace",
      "shop",
    );
    await app.meanwhile(() => app.click("All"));
    // The new memory moves every row down.
    await app.control("Port");
    await app.click("Xylovault door");
    await app.click("Edit");
    await app.type("Title", " again");
    await paste(app, " Or with kq7731zzsecond.");
    await app.choose("Applies", "shop");
    await app.click("Save");
    await app.see("Saved.");
    await app.click("Edit");
    await paste(app, " Unsaved kq7731zzthird.");
    await app.until("the draft", () => holders(home, "kq7731zzthird").length === 1);
    await app.click("Herons");
    await app.click("Xylovault door");
    await app.click("Delete for good…");
    await app.see("2 versions");
    assert.deepEqual(await axeProblems(app), []);
    await app.click("Cancel");
    assert.equal(home.ok("search", "wombat").hits.length, 1);
    await app.click("Delete for good…");
    await confirm();
    await app.until("the row to go", async () => !/Xylovault/.test(await app.text()));
    assertPurged(home, ["xylovault", "kq7731zz"]);
  });

  await t.test("in the archive, one or many", async () => {
    const paths = [memory, ...home.ok("search", "bilby dingo").hits].map((hit) => hit.path);
    await app.meanwhile(() =>
      paths.forEach((path) => home.ok("archive", path, "--reason", "Old.")),
    );
    await app.click("Archive");
    await app.click("Quillmark safe");
    await app.click("Delete for good…");
    await confirm();
    await app.until("the row to go", async () => !/Quillmark/.test(await app.text()));
    await app.click("Select Bilby shed");
    await app.click("Select Dingo gate");
    await app.click("Delete selected for good…");
    await app.see("2 files");
    await confirm();
    await app.driver.stop();
    assertNowhere(home, ["wx8841tt", "quillmark", "vb5520yy", "xylovault", "kq7731zz", TOKEN]);
    assert.equal(home.ok("search", "reeds").hits.length, 1);
  });
});

test("a wording that another memory has too is not promised to go", async (t) => {
  const shared = "The quoll gate opens at nine on weekdays.";
  const { home, app } = await library(t, [{ title: "Gate", body: shared }]);
  await app.meanwhile(() => {
    home.ok("edit", "areas/inbox/gate.html", "--body", "The gate was taken down.");
    home.ok("write", "--title", "Hours", "--type", "semantic", "--claim", shared);
  });
  await app.click("Gate");
  await app.see("Gate The gate was taken down. Applies");
  await app.click("Delete for good…");
  await app.click("Not deleted: 1 version that another memory has too");
  await app.see("(in areas/inbox/hours.html)");
});
