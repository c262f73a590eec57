// The commands in src-tauri/src/window/sync.rs.
import { invoke } from "@tauri-apps/api/core";
import type {
  MovedOut,
  MoveOut,
  SyncChange,
  SyncDone,
  SyncOffer,
  SyncStatus,
} from "../../bindings";

export const syncApi = {
  status: () => invoke<SyncStatus>("sync_status"),
  code: () => invoke<string | null>("sync_code"),
  chooseFolder: () => invoke<SyncOffer | null>("choose_sync_folder"),
  review: (change: SyncChange) => invoke<string[]>("review_sync", { change }),
  change: (change: SyncChange) => invoke<SyncDone>("change_sync", { change }),
  sendToRemote: (overwrite: boolean, privateProjects: string[]) =>
    invoke<SyncDone>("send_to_remote", { overwrite, privateProjects }),
  planMoveOut: () => invoke<MoveOut>("plan_move_out"),
  moveOut: (to: string, code: string | null) => invoke<MovedOut>("move_out", { to, code }),
};
