// Things that the user can start from more than one screen.
import { api } from "../api";
import type { Status } from "../bindings";
import { choicesOf, connect, disconnect } from "../logic/targets";
import { app } from "./app.svelte";
import { flow } from "./flow.svelte";

const LEAVING_NPM =
  "This app searches memories by their words. The npm package’s embedding search, which matches " +
  "by meaning, would no longer be used. Your memories stay as they are.";

/** Why these tools should not be switched over unawares, if any belongs to the npm package. */
export function npmNote(statuses: Status[]): string | undefined {
  return statuses.some((status) => status.byNodeTool) ? LEAVING_NPM : undefined;
}

/** Reviews connecting these tools again, as they were. */
export function repair(statuses: Status[], title = "Review changes"): void {
  const store = app.overview?.store ?? "";
  const requests = statuses.map((status) => connect(status.target, choicesOf(status, store)));
  void flow.start({ title, requests, note: npmNote(statuses) });
}

export function disconnectEverything(): void {
  const lost = app.overview?.projects.flatMap((p) => (p.missing && p.project) || []) ?? [];
  const names = lost.map((project) => app.shorten(project)).join(", ");
  void flow.start({
    title: "Disconnect everything",
    requests: app.connections.map(({ target }) => disconnect(target)),
    note:
      "Your memories stay in the memory folder, and you can connect again at any time." +
      (names && ` Projects that can’t be found are left as they are: ${names}.`),
  });
}

/** Picks a memory folder, and reviews pointing every connected tool at it. */
export async function chooseStore(): Promise<void> {
  const chosen = await app.attempt(api.chooseStore);
  if (!chosen || !app.overview) return;
  const store = chosen.path;
  if (app.connections.length === 0) return void (await app.change(() => api.setStore(store)));

  const old = app.overview.storeExists && app.overview.store !== store && app.overview.store;
  const notes = [
    chosen.exists
      ? `Your tools will use the memories in ${app.shorten(store)}.`
      : `There are no memories in ${app.shorten(store)}, so your tools will start afresh.`,
    old &&
      `Those in ${app.shorten(old)} stay there. To bring them along, move that folder in your ` +
        "file manager first, then choose it here.",
    npmNote(app.connections),
  ];
  await flow.start({
    title: "Change the memory folder",
    requests: app.connections.map((status) =>
      connect(status.target, { ...choicesOf(status, store), store }),
    ),
    store,
    note: notes.filter(Boolean).join(" "),
  });
}

export function showFile(path: string): void {
  void app.attempt(() => api.showFile(path));
}

export function setPaused(project: string | null, paused: boolean): Promise<unknown> {
  return app.change(() => api.setPaused(project, paused));
}
