import assert from "node:assert/strict";
import { test } from "node:test";
import axe from "axe-core";
import { openApp } from "./support/app.mjs";
import { livedInHome, tour } from "./support/tour.mjs";

async function graveProblems() {
  const { violations } = await window.axe.run({ preload: false, resultTypes: ["violations"] });
  return violations
    .filter(({ impact }) => impact === "serious" || impact === "critical")
    .flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
}

function scrollsSideways() {
  const { scrollWidth, clientWidth } = document.querySelector("main > .scroll");
  return scrollWidth > clientWidth || document.body.scrollWidth > innerWidth;
}

for (const [theme, GTK_THEME] of [
  ["light", "Adwaita"],
  ["dark", "Adwaita:dark"],
]) {
  test(`axe-core finds no serious or critical problem on any screen, ${theme}`, async (t) => {
    const home = livedInHome();
    const app = await openApp(t, home, { GTK_THEME });
    assert.ok(await app.run((is) => matchMedia(`(prefers-color-scheme: ${is})`).matches, theme));
    await app.run(`() => { ${axe.source} }`);

    const found = [];
    await tour(app, home, async (screen) => {
      found.push(...(await app.run(graveProblems)).map((problem) => `${screen}: ${problem}`));
    });
    assert.deepEqual(found, []);

    await app.run(() => document.querySelector("main").append(document.createElement("button")));
    assert.match((await app.run(graveProblems)).join(), /button-name/, "axe-core can fail");
  });
}

test("no screen scrolls sideways in the smallest window at 200% zoom", async (t) => {
  const home = livedInHome();
  const app = await openApp(t, home);
  await app.squeeze();
  await tour(app, home, async (screen) => assert.ok(!(await app.run(scrollsSideways)), screen));
});
