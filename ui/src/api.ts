// The commands in src-tauri/src/window/commands.rs. Each rejects with a `Problem`.
import { Channel, invoke } from "@tauri-apps/api/core";
import type * as Wire from "./bindings";

export const api = {
  readOverview: () => invoke<Wire.Overview>("read_overview"),

  review: (requests: Wire.Request[], store: string | null) =>
    invoke<Wire.Reviewed>("review", { requests, store }),
  reviewUndo: () => invoke<Wire.Reviewed>("review_undo"),
  apply: (number: number, each: (outcome: Wire.Outcome) => void) =>
    invoke<Wire.Outcome[]>("apply", { number, progress: new Channel(each) }),

  check: (target: Wire.Target, each: (check: Wire.Check) => void) =>
    invoke<Wire.Check[]>("check", { target, progress: new Channel(each) }),
  healthReport: () => invoke<string>("health_report"),
  askTool: (target: Wire.Target) => invoke<Wire.Answer>("ask_tool", { target }),
  showFile: (path: string) => invoke<null>("show_file", { path }),

  chooseProject: (movedFrom: string | null) =>
    invoke<string | null>("choose_project", { movedFrom }),
  forgetProject: (project: string) => invoke<null>("forget_project", { project }),
  chooseProfile: (host: string) => invoke<string | null>("choose_profile", { host }),
  forgetProfile: (host: string, folder: string) => invoke<null>("forget_profile", { host, folder }),
  chooseStore: () => invoke<Wire.StoreChoice | null>("choose_store"),
  setStore: (store: string) => invoke<null>("set_store", { store }),
  setPaused: (project: string | null, paused: boolean) =>
    invoke<null>("set_paused", { project, paused }),

  listMemories: (query: string, limit: number) =>
    invoke<Wire.MemoryList>("list_memories", { query, limit }),
  readMemory: (path: string) => invoke<Wire.Memory>("read_memory", { path }),
  addMemory: (title: string, text: string) => invoke<Wire.Added>("add_memory", { title, text }),
  forgetMemory: (path: string) => invoke<null>("forget_memory", { path }),
  tryPrompt: (prompt: string, project: string | null) =>
    invoke<Wire.Trial>("try_prompt", { prompt, project }),
  clearHistory: () => invoke<number>("clear_history"),

  readActivity: () => invoke<Wire.Run[]>("read_activity"),
  clearActivity: () => invoke<null>("clear_activity"),

  setZoom: (factor: number) => invoke<null>("set_zoom", { factor }),
};

/** Tauri's own failures arrive as text. */
export function asProblem(error: unknown): Wire.Problem {
  if (typeof error === "object" && error !== null && "kind" in error) return error as Wire.Problem;
  return {
    kind: "io",
    message: `Something went wrong inside memhtml: ${String(error)}`,
    hint: "Try again.",
    path: null,
    position: null,
    paste: null,
    diff: null,
  };
}
