import assert from "node:assert/strict";
import { test } from "node:test";
import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";
import { axeProblems } from "./support/axe.mjs";
import { jargon } from "./support/look.mjs";
import { emptyTour, livedInHome, tour } from "./support/tour.mjs";

function scrollsSideways() {
  const { scrollWidth, clientWidth } = document.querySelector("main > .scroll");
  return scrollWidth > clientWidth || document.body.scrollWidth > innerWidth;
}

/** With no GPU, one blurred shadow on a large card makes each repaint five times as slow. */
function hasBlurredShadow() {
  const blurred = /px -?[\d.]+px (?!0px)[\d.]+px -?[\d.]+px/;
  const elements = [...document.querySelectorAll("*")];
  return elements.some((element) => blurred.test(getComputedStyle(element).boxShadow));
}

async function assertClean(app, walk) {
  const found = [];
  await walk(async (screen) => {
    found.push(...(await axeProblems(app)).map((problem) => `${screen}: ${problem}`));
    found.push(...(await jargon(app)).map((line) => `${screen} says: ${line}`));
    if (await app.run(scrollsSideways)) found.push(`${screen}: it scrolls sideways`);
    if (await app.run(hasBlurredShadow)) found.push(`${screen}: it has a blurred shadow`);
  });
  assert.deepEqual(found, []);
}

test("axe-core finds nothing on any screen, and none uses jargon, light", async (t) => {
  const home = livedInHome();
  const app = await openApp(t, home, { GTK_THEME: "Adwaita" });
  await assertClean(app, (visit) => tour(app, home, visit));

  await app.run(() => document.querySelector("main").append(document.createElement("button")));
  assert.match((await axeProblems(app)).join(), /button-name/, "axe-core can fail");
});

test("nor dark, in the smallest window at 200% zoom, where nothing scrolls sideways", async (t) => {
  const home = livedInHome();
  const app = await openApp(t, home, { GTK_THEME: "Adwaita:dark" });
  assert.ok(await app.run(() => matchMedia("(prefers-color-scheme: dark)").matches));
  await app.squeeze();
  await assertClean(app, (visit) => tour(app, home, visit));
});

test("nor on a computer with no tools and no memories", async (t) => {
  const app = await openApp(t, new Home());
  await assertClean(app, (visit) => emptyTour(app, visit));
});
