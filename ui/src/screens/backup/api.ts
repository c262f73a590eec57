// The commands in src-tauri/src/window/backup.rs. `null` means that a picker was closed.
import { invoke } from "@tauri-apps/api/core";
import type { Moved, MovePlan, Saved } from "../../bindings";

export const backupApi = {
  chooseMove: () => invoke<MovePlan | null>("choose_move"),
  move: (to: string) => invoke<Moved>("move_store", { to }),
  backUp: () => invoke<Saved | null>("back_up"),
  restore: () => invoke<Saved | null>("restore_backup"),
  exportMarkdown: () => invoke<Saved | null>("export_markdown"),
};
