import { test } from "node:test";

import { skipUnlessSlow as skip } from "../support/tools.mjs";
import { Agent, MODEL } from "./agent.mjs";

const qwen = () =>
  new Agent("qwen", {
    args: (prompt) => ["--auth-type", "openai", "--allowed-tools", "mcp__memhtml", "-p", prompt],
    env: { OPENAI_API_KEY: "dummy", OPENAI_BASE_URL: `${MODEL}/v1`, OPENAI_MODEL: "scripted" },
  });

test("Qwen Code recalls, writes and is captured", { skip }, () => {
  const agent = qwen();
  agent.install("qwen", "--capture");
  agent.assertFullTurn();
});

test("Qwen Code gets one copy from the user's hooks and a project's", { skip }, () => {
  qwen().assertGivenOnceByBoth("qwen", { approval: ["mcp", "approve", "memhtml"] });
});

test("an earlier chat of Qwen Code is read", { skip }, () => qwen().assertEarlierChatRead("qwen"));

test("Qwen Code saves in its default mode once that is allowed", { skip }, () => {
  const agent = qwen();
  agent.args = (prompt) => ["--auth-type", "openai", "-p", prompt];
  agent.install("qwen", "--allow-tools");
  agent.turn({ writes: true });
  agent.assertWritten();
});

test("a command in Qwen Code's shell keeps to the project", { skip }, () =>
  qwen().assertShellKeepsToProject("run_shell_command", "command", ["--yolo"]),
);
