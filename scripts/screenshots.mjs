// Takes the manual's screenshots from the real window: `node scripts/screenshots.mjs`.
// With a folder, it puts every screen there instead, to judge a change by: empty and with 300
// memories, small and wide, light and dark unless one of those follows.
// MEMHTML_BIN names the program. It needs ImageMagick, and uses the Inter font if that is installed.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { Home, REPOSITORY } from "../tests/support/home.mjs";
import { App } from "../tests/window/support/app.mjs";
import { FOUR_TOOLS, TWELVE_TOOLS } from "../tests/window/support/found.mjs";
import { tryPrompt } from "../tests/window/support/library.mjs";
import { controls } from "../tests/window/support/look.mjs";
import { emptyTour } from "../tests/window/support/tour.mjs";
import { liveIn, makeTrouble } from "./lib/sample-life.mjs";

/** @typedef {(name: string) => Promise<void>} Shoot */

const MANUAL = ["tools", "review", "home", "memories", "to-check", "settings", "projects"];

const SIZES = { small: [720, 520], wide: [1400, 900], usual: [960, 680] };
const THEMES = { light: "Adwaita", dark: "Adwaita:dark" };
const FONT = `<fontconfig><alias><family>sans-serif</family>
  <prefer><family>Inter</family></prefer></alias></fontconfig>`;

/** @type {(app: App, home: Home, shoot: Shoot) => Promise<void>} */
async function firstWeeks(app, home, shoot) {
  await shoot("tools");
  await app.click("Review changes");
  await shoot("review");
  await app.apply("Connected");
  await shoot("result");
  await app.click("Done");
  await shoot("first-home");
  await app.meanwhile(() => liveIn(home));
  await app.go("Health");
  await shoot("health");
  await app.go("Home");
  await app.see("Out of memory in the build");
  await shoot("home");
  await app.click("Out of memory in the build");
  await app.see("Source maps");
  await shoot("memories");
  await app.click("Filter");
  await shoot("filter");
  await app.click("Filter");
  await app.click("Select Out of memory in the build");
  await shoot("selected");
  await app.click("Cancel");
  await app.click("Add a memory");
  await shoot("add");
  await tryPrompt(app, "Can I have a recipe with peanuts?");
  await app.see("would be");
  await shoot("try");
  await app.click("Import…");
  await shoot("import");
  await app.go("Activity");
  await shoot("activity");
  await app.meanwhile(() => makeTrouble(home));
  await app.go("Home");
  await app.see("a password");
  await shoot("troubled-home");
  await app.click("Look through");
  await shoot("to-check-all");
  await app.click("Set aside");
  await app.click("Dismiss");
  await shoot("to-check");
  await app.go("Settings");
  await app.pick("Use on another computer…", home.at("Shared"));
  await shoot("sync-offer");
  await app.click("Start syncing");
  await app.control("Copy");
  await shoot("sync-code");
  await app.click("Close");
  await app.go("Settings");
  await app.go("Home");
  await app.go("Settings");
  await shoot("settings");
  await app.run(() => globalThis.document.querySelector("main > .scroll").scrollTo(0, 1e5));
  await app.click("More about syncing");
  await shoot("settings-end");
  await app.click("Make a new code…");
  await shoot("sync-new-code");
  await app.click("Cancel");
  await app.go("Help");
  await app.see("Connect");
  await shoot("help");
  await app.run(() => globalThis.document.querySelector("summary").click());
  await shoot("help-topic");
  await app.go("Projects");
  await shoot("project-list");
  await app.click("billing");
  await shoot("projects");
  await app.click("Set up tools here…");
  await app.see("Tools in billing");
  await shoot("project-tools");
  await app.meanwhile(() => fs.renameSync(home.store, home.at("elsewhere")));
  await app.go("Home");
  await app.see("no longer at");
  await shoot("lost-home");
}

/** @type {(files: object, env: object, walk: Function, each: Function) => Promise<void>} */
async function visit(files, env, walk, each) {
  const home = new Home({ ...files, "Shared/": "", ".config/fontconfig/fonts.conf": FONT });
  // The review offers the language model, as it does for a user. No walk takes the offer.
  const app = await App.open(
    home,
    { ...env, HF_HUB_OFFLINE: "0", COMPUTERNAME: "Laptop" },
    "2400x1600",
  );
  try {
    await walk(app, home, async (name) => {
      await app.settle();
      app.display.xdotool("mousemove", 2399, 1599);
      await each(app, name);
      if (name === "review") await app.click("Download a language model");
    });
  } finally {
    await app.close();
  }
}

/** @type {(app: App, file: string) => Promise<void>} */
async function save(app, file) {
  const painted = () => new Promise((done) => globalThis.requestAnimationFrame(done));
  for (let frame = 0; frame < 3; frame++) await app.run(painted);
  const { display } = app;
  const window = ["-display", display.name, "-window", display.windows("memhtml")[0]];
  execFileSync("import", [...window, "-strip", file]);
}

const [folder, ...named] = process.argv.slice(2);
if (folder) {
  fs.mkdirSync(folder, { recursive: true });
  for (const theme of named.length > 0 ? named : Object.keys(THEMES)) {
    const env = { GTK_THEME: THEMES[theme] };
    /** @type {(app: App, name: string) => Promise<void>} */
    const inEachSize = async (app, name) => {
      console.log(`${name}: ${(await controls(app)).length} controls`);
      for (const [size, [width, height]] of Object.entries(SIZES)) {
        await app.resize(width, height);
        await save(app, path.join(folder, `${name}-${theme}-${size}.png`));
      }
    };
    await visit({}, env, (app, _, shoot) => emptyTour(app, shoot), inEachSize);
    await visit(TWELVE_TOOLS, env, firstWeeks, inEachSize);
  }
} else {
  await visit(FOUR_TOOLS, { GDK_SCALE: "2" }, firstWeeks, async (app, name) => {
    if (!MANUAL.includes(name)) return;
    const file = path.join(REPOSITORY, `docs/images/${name}.png`);
    await save(app, file);
    // The program carries these pictures, so they are made small.
    execFileSync("convert", [file, "+dither", "-colors", "255", "-strip", `PNG8:${file}`]);
  });
}
