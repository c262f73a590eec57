// The commands in src-tauri/src/window/to_check.rs.
import { invoke } from "@tauri-apps/api/core";
import type { CheckAnswered, ToCheck } from "../../bindings";

export const checkApi = {
  list: () => invoke<ToCheck>("list_to_check"),
  answer: (id: string, answer: string, alike: boolean) =>
    invoke<CheckAnswered>("answer_question", { id, answer, alike }),
  undo: (commits: string[]) => invoke<null>("undo_answer", { commits }),
};
