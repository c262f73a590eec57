import { mount } from "svelte";
import "./styles/theme.css";
import "./styles/controls.css";
import "./styles/layout.css";
import App from "./App.svelte";
import { app } from "./state/app.svelte";

// Asked for first, so that Rust looks for tools while the page is being built.
const firstLook = app.refresh();
mount(App, { target: document.body });

// The launch benchmark reads this mark: the end of the first frame that shows the checklist.
void firstLook.then(() => {
  requestAnimationFrame(() => setTimeout(() => performance.mark("usable")));
});
