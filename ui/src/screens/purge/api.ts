// The commands in src-tauri/src/window/purge.rs.
import { invoke } from "@tauri-apps/api/core";
import type { PurgeReport, PurgeTarget } from "../../bindings";

export const purgeApi = {
  plan: (target: PurgeTarget) => invoke<PurgeReport>("plan_purge", { target }),
  apply: (target: PurgeTarget, { review }: PurgeReport) =>
    invoke<PurgeReport>("apply_purge", { target, review }),
};

/** The kinds of credential in a memory that is being typed, such as "GitHub token". */
export const credentialsIn = (text: string, title = "") =>
  invoke<string[]>("credentials_in", { title, text });
