// What the keyboard's shortcuts and the menu bar do. The menu is in src-tauri/src/window/menu.rs.
import { api } from "../api";
import { app, type Screen } from "./app.svelte";
import { flow } from "./flow.svelte";

const ZOOMS = [0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];
const ACTUAL_SIZE = ZOOMS.indexOf(1);
let zoomStep = ACTUAL_SIZE;

function zoom(step: number): void {
  const factor = ZOOMS[step];
  if (factor === undefined) return;
  zoomStep = step;
  void app.attempt(() => api.setZoom(factor));
}

/** An open dialog may hold what was typed, and a change that is being applied must be seen. */
const isHeld = () => flow.applying || document.querySelector("dialog[open]") !== null;

function go(screen: Screen, asked: typeof app.asked = null): void {
  if (isHeld()) return;
  if (app.screen !== screen) app.go(screen);
  app.asked = asked;
}

/** Goes to the screen's own search field, or else to that of the memories. */
function find(): void {
  const field = document.querySelector<HTMLInputElement>("input[type=search]");
  if (!field || app.screen === "memories") return go("memories", "find");
  field.focus();
  field.select();
}

const COMMANDS: Record<string, () => void> = {
  new: () => go("memories", "new"),
  find,
  import: () => go("import"),
  settings: () => go("settings"),
  help: () => go("help"),
  "zoom-in": () => zoom(zoomStep + 1),
  "zoom-out": () => zoom(zoomStep - 1),
  "actual-size": () => zoom(ACTUAL_SIZE),
};

/** With Command on macOS, where Ctrl+N and Ctrl+F move the caret, and with Ctrl elsewhere. */
const KEYS: Record<string, string> = {
  n: "new",
  f: "find",
  ",": "settings",
  "+": "zoom-in",
  "=": "zoom-in",
  "-": "zoom-out",
  "0": "actual-size",
};

function onkeydown(event: KeyboardEvent): void {
  const { key, code, altKey, ctrlKey, metaKey } = event;
  const isModified = (navigator.userAgent.includes("Macintosh") ? metaKey : ctrlKey) && !altKey;
  // On a keyboard without Latin letters, the key's place stands for its letter.
  const letter = key > "~" ? code.replace("Key", "").replace("Comma", ",") : key;
  const command = key === "F1" ? "help" : isModified && KEYS[letter.toLowerCase()];
  if (!command) return;
  event.preventDefault();
  COMMANDS[command]?.();
}

export function listenForCommands(): void {
  addEventListener("keydown", onkeydown);
  addEventListener("menucommand", (event) => COMMANDS[(event as CustomEvent<string>).detail]?.());
}
