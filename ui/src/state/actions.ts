// Things that the user can start from more than one screen.
import { api } from "../api";
import type { Choices, Request, Status, Target } from "../bindings";
import type { Offer } from "../logic/standing";
import { choicesOf, connect } from "../logic/targets";
import { app } from "./app.svelte";
import { flow } from "./flow.svelte";
import { health } from "./health.svelte";

const LEAVING_NPM =
  "The npm package’s embedding search would no longer be used. This app has its own recall by " +
  "meaning, in Settings, which runs on this computer. Your memories stay as they are.";

/** Why these tools should not be switched over unawares, if any belongs to the npm package. */
export function npmNote(statuses: Status[]): string | undefined {
  return statuses.some((status) => status.byNodeTool) ? LEAVING_NPM : undefined;
}

/** Reviews connecting these tools again, as they were. */
export function repair(statuses: Status[], title = "Review changes"): void {
  void flow.start({ title, requests: reconnect(statuses), note: npmNote(statuses) });
}

export function takeOffer(statuses: Status[], { opens }: Offer): void {
  if (opens === "health") app.go("health");
  else if (opens === "edit") reconsider(statuses);
  else repair(statuses);
}

/** Asks again about the edits that were kept for these tools. */
function reconsider(statuses: Status[]): void {
  const requests = reconnect(statuses).map((request) => ({
    ...request,
    consent: { ...request.consent, askAgain: true },
  }));
  void flow.start({ title: "Review changes", requests, note: npmNote(statuses) });
}

function reconnect(statuses: Status[], changes: Partial<Choices> = {}): Request[] {
  const defaults = app.overview?.defaults;
  if (!defaults) return [];
  return statuses.map((one) => connect(one.target, { ...choicesOf(one, defaults), ...changes }));
}

export async function disconnectEverything(): Promise<void> {
  const requests = await app.change(api.leavingRequests);
  if (!requests) return;
  const lost = app.overview?.projects.flatMap((p) => (p.missing && p.project) || []) ?? [];
  const names = lost.map((project) => app.shorten(project)).join(", ");
  await flow.start({
    title: "Disconnect everything",
    requests,
    note:
      "Your memories stay in the memory folder, and you can connect again at any time. " +
      "Afterwards you will see what else stays on this computer, and can remove it." +
      (names && ` Projects that can’t be found are left as they are: ${names}.`),
  });
}

export async function reviewHistoryOn(): Promise<void> {
  const requests = await app.attempt(api.historyRequests);
  if (!requests) return;
  const note = npmNote(app.connections);
  await flow.start({ title: "Keep a history of your chats", requests, startsHistory: true, note });
}

export async function mendSettings(): Promise<void> {
  const said = await app.change(api.mendSettings);
  if (said) app.tell(said);
  if (app.screen === "review") await flow.plan();
  if (app.screen === "health") await health.check(app.connections.map(({ target }) => target));
}

/** Tools can share a memory folder, so all are checked again. */
export async function mendStore(target: Target): Promise<void> {
  await app.change(() => api.mendStore(target));
  await health.check(app.connections.map((status) => status.target));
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
      `Those in ${app.shorten(old)} stay there. To bring them along, go back and choose “Move it” in Settings.`,
    npmNote(app.connections),
  ];
  await flow.start({
    title: "Change the memory folder",
    requests: reconnect(app.connections, { store }),
    store,
    note: notes.filter(Boolean).join(" "),
  });
}

/** Makes `store` the memory folder, after a review if any tool uses `old`. */
export async function pointToolsAt(
  store: string,
  old: string,
  title: string,
  note: string,
): Promise<void> {
  const users = app.connections.filter(({ choices }) => choices?.store === old);
  if (users.length > 0)
    return flow.start({ title, requests: reconnect(users, { store }), store, note });
  await app.change(() => api.setStore(store));
  if (!app.failure) app.tell(note);
}

export function showFile(path: string): void {
  void app.attempt(() => api.showFile(path));
}

export function setPaused(project: string | null, paused: boolean): Promise<unknown> {
  return app.change(() => api.setPaused(project, paused));
}
