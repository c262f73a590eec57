// Gives OpenClaw its long-term memory. memhtml wrote this file, and updates it.
import { execFile } from "node:child_process";

/** @type {Record<string, string[] | undefined>} */
const COMMANDS = {};

// OpenClaw's own time limit skips a handler, but does not stop its child.
const LIMITS = { timeout: 5000, killSignal: "SIGKILL", windowsHide: true };
// What memhtml needs to tell the owner's chats from other people's.
const AUDIENCE = ["sessionKey", "channel", "messageProvider", "senderId", "trigger"];

/**
 * A failure of any kind counts as nothing to say.
 * @param {string} event
 * @param {Record<string, unknown>} context
 * @param {object} [more]
 * @returns {Promise<string | undefined>}
 */
function ask(event, context, more) {
  const [program, ...args] = COMMANDS[event] ?? [];
  if (!program) return Promise.resolve(undefined);
  const names = [...AUDIENCE, "sessionId", "runId", "workspaceDir"];
  const ctx = Object.fromEntries(names.map((name) => [name, context?.[name]]));
  return new Promise((resolve) => {
    const child = execFile(program, [...args, "--guidance"], LIMITS, (error, text) =>
      resolve(error ? "" : text),
    );
    child.stdin.on("error", () => {}).end(JSON.stringify({ ctx, ...more }));
  }).then(
    (text) => text.trim() || undefined,
    () => undefined,
  );
}

export default {
  id: "memhtml",
  register(api) {
    // OpenClaw keeps neither text, and each turn of one chat may come from another sender, so both
    // are asked for every time.
    api.on("before_prompt_build", async ({ prompt, currentUserMessage }, ctx) => {
      const carried = await ask("session-start", ctx);
      const event = { prompt, currentUserMessage };
      const recalled = await ask("user-prompt-submit", ctx, { event, carried });
      return { appendSystemContext: carried, prependContext: recalled };
    });
    api.on("agent_end", async ({ messages = [] }, ctx) => {
      const last = (role) => messages.findLastIndex((message) => message?.role === role);
      const ends = [last("user"), last("assistant")];
      const turn = messages.filter((_, index) => ends.includes(index));
      await ask("stop", ctx, { event: { messages: turn } });
    });
  },
};
