import { randomUUID } from "node:crypto";

/** Sends a prompt through the command that Claude Code has stored, and returns what comes back. */
export function sendPrompt(home, prompt, cwd = home.path) {
  const [{ command, args }] = home.json(".claude/settings.json").hooks.UserPromptSubmit[0].hooks;
  const payload = { hook_event_name: "UserPromptSubmit", session_id: randomUUID(), cwd, prompt };
  const [program, words] = args ? [command, args] : ["sh", ["-c", command]];
  return home.spawn(program, words, { input: JSON.stringify(payload), cwd }).stdout;
}
