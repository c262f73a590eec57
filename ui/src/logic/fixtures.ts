// Builders for the tests beside this file.
import type { Choices, PlaceOverview, Status, Tool } from "../bindings";

export const STORE = "/home/u/memhtml";
export const DEFAULTS: Choices = {
  store: STORE,
  mode: "all",
  bare: false,
  capture: false,
  transcripts: false,
  allowTools: false,
  httpPort: null,
  traceRoot: null,
  mcpProgram: null,
};

export function tool(changes: Partial<Tool> = {}): Tool {
  return {
    id: "one",
    name: "One",
    noProject: null,
    widestMode: "all",
    modeNote: null,
    canCapture: true,
    canAllowTools: false,
    hasProfiles: false,
    canBeAsked: false,
    isTested: true,
    hidesFolder: false,
    ...changes,
  };
}

export function found(changes: Partial<Status> = {}): Status {
  return {
    target: { host: "one", project: null, profile: null },
    name: "One",
    detected: true,
    folder: "/home/u/.one",
    root: "/home/u",
    receiptPath: "/home/u/.config/memhtml/one.json",
    state: "not-installed",
    outdated: false,
    outdatedBecause: null,
    byNodeTool: false,
    storeMissing: false,
    programMissing: false,
    projectMoved: false,
    needsApproval: false,
    choices: null,
    version: null,
    detail: null,
    missing: [],
    kept: [],
    leftBehind: false,
    problems: [],
    hookEvents: [],
    ...changes,
  };
}

export function connected(changes: Partial<Status> = {}, choices: Partial<Choices> = {}): Status {
  const recorded = { ...DEFAULTS, ...choices };
  return found({ state: "installed", choices: recorded, ...changes });
}

export function place(statuses: Status[], project: string | null = null): PlaceOverview {
  return { project, missing: false, paused: false, recallMode: null, statuses };
}
