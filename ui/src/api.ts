// The commands in src-tauri/src/window/. Each rejects with a `Problem`.
import { Channel, invoke } from "@tauri-apps/api/core";
import type * as Wire from "./bindings";

export const api = {
  readOverview: () => invoke<Wire.Overview>("read_overview"),

  review: (requests: Wire.Request[], store: string | null) =>
    invoke<Wire.Reviewed>("review", { requests, store }),
  reviewUndo: () => invoke<Wire.Reviewed>("review_undo"),
  historyRequests: () => invoke<Wire.Request[]>("history_requests"),
  reviewHistoryOn: (requests: Wire.Request[]) =>
    invoke<Wire.Reviewed>("review_history_on", { requests }),
  switchHistoryOff: () => invoke<null>("switch_history_off"),
  apply: (number: number, each: (outcome: Wire.Outcome) => void) =>
    invoke<Wire.Outcome[]>("apply", { number, progress: new Channel(each) }),

  leavingRequests: () => invoke<Wire.Request[]>("leaving_requests"),
  listLeftovers: () => invoke<Wire.Leftover[]>("list_leftovers"),
  listKept: () => invoke<Wire.Kept[]>("list_kept"),
  removeLeftovers: () => invoke<null>("remove_leftovers"),

  check: (target: Wire.Target, each: (check: Wire.Check) => void) =>
    invoke<Wire.Check[]>("check", { target, progress: new Channel(each) }),
  healthReport: () => invoke<string>("health_report"),
  askTool: (target: Wire.Target) => invoke<Wire.Answer>("ask_tool", { target }),
  mendStore: (target: Wire.Target) => invoke<string[]>("mend_store", { target }),
  mendSettings: () => invoke<string>("mend_settings"),
  showFile: (path: string) => invoke<null>("show_file", { path }),

  chooseProject: (movedFrom: string | null) =>
    invoke<string | null>("choose_project", { movedFrom }),
  rememberProject: (folder: string) => invoke<string>("remember_project", { folder }),
  listProjectEntries: () => invoke<Wire.ProjectEntry[]>("list_project_entries"),
  changeProject: (change: Wire.ProjectChange) => invoke<null>("change_project", { change }),
  setRecallMode: (project: string, mode: Wire.Mode | null) =>
    invoke<null>("set_recall_mode", { project, mode }),
  forgetProject: (project: string) => invoke<null>("forget_project", { project }),
  chooseProfile: (host: string) => invoke<string | null>("choose_profile", { host }),
  forgetProfile: (host: string, folder: string) => invoke<null>("forget_profile", { host, folder }),
  chooseStore: () => invoke<Wire.StoreChoice | null>("choose_store"),
  setStore: (store: string) => invoke<null>("set_store", { store }),
  setPaused: (project: string | null, paused: boolean) =>
    invoke<null>("set_paused", { project, paused }),

  clearHistory: () => invoke<number>("clear_history"),

  serverTexts: () => invoke<Wire.ServerText[]>("server_texts"),
  readCalls: () => invoke<Wire.Calls>("read_calls"),
  savedLately: () => invoke<Wire.Lately>("saved_lately"),
  readActivity: () => invoke<Wire.Run[]>("read_activity"),
  clearActivity: () => invoke<null>("clear_activity"),

  setZoom: (factor: number) => invoke<null>("set_zoom", { factor }),
};

/** An error as the page shows it. */
export type Failure = Wire.Problem;

/** Tauri's own failures arrive as text. */
export function asFailure(thrown: unknown): Failure {
  if (typeof thrown === "object" && thrown && "ways" in thrown) return thrown as Failure;
  const message = `Something went wrong inside memhtml: ${String(thrown)}`;
  const aboutNoFile = { path: null, position: null, paste: null, diff: null, ways: [] };
  return { kind: "io", message, hint: "Try again.", ...aboutNoFile };
}
