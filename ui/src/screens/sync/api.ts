// The commands in src-tauri/src/window/sync.rs.
import { invoke } from "@tauri-apps/api/core";
import type { MoveOut, SyncOffer, SyncStatus } from "../../bindings";

export const syncApi = {
  status: () => invoke<SyncStatus>("sync_status"),
  chooseFolder: () => invoke<SyncOffer | null>("choose_sync_folder"),
  start: (folder: string) => invoke<number>("start_sync", { folder }),
  now: () => invoke<number>("sync_now"),
  stop: () => invoke<null>("stop_sync"),
  planMoveOut: () => invoke<MoveOut>("plan_move_out"),
  moveOut: (to: string) => invoke<string | null>("move_out", { to }),
};
