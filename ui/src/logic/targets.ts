import type { Choices, Consent, Overview, Request, Status, Target } from "../bindings";

export function keyOf({ host, project, profile }: Target): string {
  return JSON.stringify([host, project, profile]);
}

export function isConnected(status: Status): boolean {
  return status.state !== "not-installed";
}

/** Every connected tool: everywhere, in each profile and in each project. */
export function connections(overview: Overview): Status[] {
  const places = [overview.everywhere, ...overview.projects];
  return places.flatMap((place) => place.statuses).filter(isConnected);
}

export function noConsent(): Consent {
  return { replace: [], replaceAll: false, keep: [], keepAll: false, followSymlinks: false };
}

/** What the tool was connected with, or else the defaults. */
export function choicesOf(status: Status, store: string): Choices {
  return (
    status.choices ?? {
      store,
      mode: "all",
      bare: false,
      capture: false,
      httpPort: null,
      traceRoot: null,
      mcpProgram: null,
    }
  );
}

export function connect(target: Target, choices: Choices): Request {
  return { target, choices, consent: noConsent() };
}

export function disconnect(target: Target): Request {
  return { target, choices: null, consent: noConsent() };
}
