// The real window, worked as a person would: by the words on it.
import { Display } from "./display.mjs";
import { until } from "./wait.mjs";
import { Driver } from "./webdriver.mjs";

/** A desktop with no session bus. A debug build reads its page from MEMHTML_UI_DIR, if set. */
export function desktopEnvironment(home, display) {
  const { MEMHTML_UI_DIR } = process.env;
  return {
    ...home.env,
    DISPLAY: display.name,
    DBUS_SESSION_BUS_ADDRESS: "disabled:",
    NO_AT_BRIDGE: "1",
    // Mesa, fontconfig and GTK write files of their own; these keep them out of the home folder.
    XDG_CACHE_HOME: home.at("../cache"),
    GSETTINGS_BACKEND: "memory",
    ...(MEMHTML_UI_DIR && { MEMHTML_UI_DIR }),
  };
}

/** Runs in the page: the enabled control with this name, inside the section or row `within`. */
function findControl(name, within) {
  const words = (text) => text?.replace(/\s+/g, " ").trim();
  const nameOf = (control) =>
    words(control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).innerText);
  const roots = within
    ? [...document.querySelectorAll("section, article, nav")].filter((s) => nameOf(s) === within)
    : [document.querySelector("dialog[open]") ?? document];
  const controls = roots
    .flatMap((root) => [...root.querySelectorAll("button, input, select, textarea, summary")])
    .filter((control) => !control.disabled && control.getClientRects().length > 0);
  const found =
    controls.find((control) => nameOf(control) === name) ??
    controls.find((control) => nameOf(control).startsWith(`${name} `));
  found?.scrollIntoView({ block: "center" });
  return found ?? null;
}

/**
 * Runs in the page. Background work can move a control after the driver has aimed at it, so a click
 * that lands elsewhere is swallowed and noted.
 */
function guardClick(control) {
  const guard = { missed: false, stop: new AbortController() };
  const check = (event) => {
    if (control.contains(event.target)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    guard.missed = true;
  };
  window.clickGuard?.stop.abort();
  window.clickGuard = guard;
  addEventListener("click", check, { capture: true, once: true, signal: guard.stop.signal });
}

function endClickGuard() {
  window.clickGuard.stop.abort();
  return window.clickGuard.missed;
}

export class App {
  static async open(home, env = {}, screenSize = undefined) {
    const display = await Display.start(screenSize);
    const app = new App(display, { ...desktopEnvironment(home, display), ...env });
    try {
      app.driver = await Driver.start(app.env, home.path);
      await app.launch(home.program);
    } catch (error) {
      await app.close();
      throw error;
    }
    return app;
  }

  constructor(display, env) {
    this.display = display;
    this.env = env;
  }

  /** The first frame leaves out part of the screen, which is drawn together with the logo. */
  async launch(program) {
    await this.driver.launch(program);
    await this.until("the first screen", async () => (await this.heading()) !== "memhtml");
    const hasLogo = () => document.querySelector("nav img[src]") !== null;
    await this.until("the rest of the screen", () => this.run(hasLogo));
  }

  async close() {
    try {
      await this.driver?.stop();
    } finally {
      this.display.stop();
    }
  }

  run(body, ...args) {
    return this.driver.run(body, ...args);
  }

  text() {
    return this.run(() => document.body.innerText.replace(/\s+/g, " "));
  }

  heading() {
    return this.run(() => document.querySelector("h1").innerText);
  }

  /** Goes to a screen of the sidebar, or to Health, which lies under Home. */
  async go(screen) {
    if (screen !== "Health") return this.click(screen, "Screens");
    await this.go("Home");
    await this.click("Check health");
  }

  /** Adds a folder as a project, and shows the tools in it. */
  async goToToolsIn(folder) {
    await this.go("Projects");
    await this.pick("Add a project…", folder);
    await this.click("Set up tools here…");
    await this.see("Tools in ");
  }

  /** Like `until`, and says what the window showed if it gives up. */
  async until(what, condition) {
    try {
      return await until(what, condition);
    } catch (error) {
      error.message += `. The window says: ${await this.text().catch(String)}`;
      throw error;
    }
  }

  see(expected) {
    const shows = (text) => (expected.test ? expected.test(text) : text.includes(expected));
    return this.until(`the text ${expected}`, async () => shows(await this.text()));
  }

  /** Waits until nothing on the screen is being worked out. */
  settle() {
    const idle = () => !document.querySelector('[aria-busy="true"], .spinner');
    return this.until("the screen to settle", () => this.run(idle));
  }

  control(name, within = null) {
    return this.until(`the control "${name}"`, () => this.run(findControl, name, within));
  }

  click(name, within = null) {
    return this.until(`a click on "${name}"`, async () => {
      const control = await this.run(findControl, name, within);
      return control && (await this.#press(control)) && control;
    });
  }

  /** Says whether the click reached the control. */
  async #press(control) {
    // The driver aims its pointer as if there were no zoom, so a zoomed page clicks for itself.
    if (this.zoomed) return this.run((c) => c.click(), control).then(() => true);
    await this.run(guardClick, control);
    await this.driver.act(control, "click");
    // A click may have closed the program, and then it did not miss.
    return !(await this.run(endClickGuard).catch(() => false));
  }

  async resize(width, height) {
    this.display.xdotool("windowsize", this.display.windows("memhtml")[0], width, height);
    await this.until("the new size", () => this.run((wanted) => innerWidth === wanted, width));
  }

  /** The tightest that the page can get: the smallest window, at 200%. */
  async squeeze() {
    await this.focus();
    this.display.xdotool("windowsize", this.display.windows("memhtml")[0], 720, 520);
    this.display.xdotool("key", ...Array(5).fill("ctrl+equal"));
    await this.until("the zoom", () => this.run(() => innerWidth === 360));
    this.zoomed = true;
  }

  async isEnabled(name) {
    return (await this.run(findControl, name, null)) !== null;
  }

  async isTicked(name) {
    return this.run((box) => box.checked, await this.control(name));
  }

  async type(name, text) {
    await this.driver.act(await this.control(name), "value", { text });
  }

  async choose(name, label) {
    const named = (list, text) => [...list.options].find((option) => option.text === text);
    await this.driver.act(await this.run(named, await this.control(name), label), "click");
  }

  async pick(button, folder) {
    await this.click(button);
    await this.display.pick(folder);
  }

  /** Applies the review on screen, and waits for the result with this title and its checks. */
  async apply(title) {
    await this.click("Apply");
    await this.until(`the result "${title}"`, async () => (await this.heading()) === title);
    await this.settle();
  }

  /** Gives the window the keyboard, as a window manager would. */
  async focus() {
    const [id] = this.display.windows("memhtml");
    this.display.xdotool("windowfocus", "--sync", id);
    await this.until("focus", () => this.run(() => document.hasFocus()));
  }

  /** Goes to another window. */
  async leave() {
    await this.focus();
    this.display.xdotool("mousemove", 9999, 9999);
    const root = this.display.xdotool("search", "--maxdepth", 0, "--name", "");
    this.display.xdotool("windowfocus", root);
    await this.until("focus to leave", () => this.run(() => !document.hasFocus()));
  }

  /** Does something in another window, then comes back. */
  async meanwhile(action) {
    await this.leave();
    await action();
    await this.focus();
  }
}

/** Opens the window for the length of one test. */
export async function openApp(test, home, env) {
  const app = await App.open(home, env);
  test.after(() => app.close());
  return app;
}
