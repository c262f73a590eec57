// The commands in src-tauri/src/window/import.rs.
import { type Channel, invoke } from "@tauri-apps/api/core";
import type { ImportChoice, ImportRequest, NumberedPlan, Progress } from "../../bindings";

export type Watch = Channel<Progress>;

export const importApi = {
  plan: (request: ImportRequest, progress: Watch) =>
    invoke<NumberedPlan | null>("plan_import", { request, progress }),
  apply: (number: number, choice: ImportChoice | null, progress: Watch) =>
    invoke<number>("apply_import", { number, choice, progress }),
  follow: (wanted: boolean | null) => invoke<boolean>("follow_imports", { wanted }),
  undo: () => invoke<number>("undo_import"),
};
