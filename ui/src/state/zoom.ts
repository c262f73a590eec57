import { api } from "../api";
import { app } from "./app.svelte";

const STEPS = [0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2];
const NORMAL = STEPS.indexOf(1);
let step = NORMAL;

/** Ctrl or Command with plus, minus or zero, as in a browser. */
export function zoomByKey(event: KeyboardEvent): void {
  if (!(event.ctrlKey || event.metaKey) || event.altKey) return;
  const next = { "+": step + 1, "=": step + 1, "-": step - 1, "0": NORMAL }[event.key] ?? -1;
  const factor = STEPS[next];
  if (factor === undefined) return;
  event.preventDefault();
  step = next;
  void app.attempt(() => api.setZoom(factor));
}
