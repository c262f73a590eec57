// The commands in src-tauri/src/window/memories.rs.
import { invoke } from "@tauri-apps/api/core";
import type * as Wire from "../../bindings";

export const api = {
  list: (known: number) => invoke<Wire.MemoryListing>("list_memories", { known }),
  closest: (query: string) => invoke<string[]>("closest_memories", { query }),
  resembling: (text: string, workspace: string | null) =>
    invoke<string[]>("resembling_memories", { text, workspace }),
  read: (path: string) => invoke<Wire.MemoryText>("read_memory", { path }),
  versions: (path: string) => invoke<Wire.MemoryVersion[]>("memory_versions", { path }),
  change: (change: Wire.MemoryChange, allowSecret: boolean) =>
    invoke<Wire.MemoriesChanged>("change_memories", { change, allowSecret }),
  chooseProject: () => invoke<string | null>("choose_memory_project"),
  explain: (prompt: string, folder: string | null, tool: string | null) =>
    invoke<Wire.ExplainedTrial>("try_prompt", { prompt, folder, tool }),
  readDrafts: () => invoke<Record<string, Wire.TypedMemory>>("read_drafts"),
  keepDraft: (path: string, typed: Wire.TypedMemory | null) =>
    invoke<null>("keep_draft", { path, typed }),
};
