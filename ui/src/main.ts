import { mount } from "svelte";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import App from "./App.svelte";
import type { Overview } from "./bindings";
import { app } from "./state/app.svelte";
import { listenForCommands } from "./state/commands";
import { later } from "./state/later.svelte";

// Rust sends its first look at the computer with the page, if that is ready in time.
const sent = document.getElementById("first-look")?.textContent;
if (sent) app.show(JSON.parse(sent) as Overview);
const firstLook = sent ? Promise.resolve() : app.refresh();
document.body.classList.toggle("linux", navigator.userAgent.includes("Linux"));
mount(App, { target: document.body });
listenForCommands();

// The launch benchmark reads this mark: the end of the first frame that can be used.
void firstLook.then(() => {
  requestAnimationFrame(() =>
    setTimeout(() => {
      performance.mark("usable");
      void later.load();
    }),
  );
});
