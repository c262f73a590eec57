import { test } from "node:test";

import { skipUnlessSlow as skip } from "../support/tools.mjs";
import { Agent, MODEL } from "./agent.mjs";

const local = {
  baseUrl: `${MODEL}/v1`,
  api: "openai-completions",
  apiKey: "dummy",
  models: [{ id: "scripted" }],
};

const pi = () =>
  new Agent("pi", {
    args: (prompt) => ["--provider", "local", "--model", "scripted", "-p", prompt],
    env: { PI_OFFLINE: 1 },
    files: { ".pi/agent/models.json": JSON.stringify({ providers: { local } }) },
  });

test("Pi recalls, writes and is captured", { skip }, () => {
  const agent = pi();
  agent.install("pi", "--capture");
  agent.assertFullTurn();
});

test("Pi gets one copy from the user's extension and a project's", { skip }, () => {
  pi().assertGivenOnceByBoth("pi", { more: ["--approve"] });
});

test("an earlier chat of Pi is read", { skip }, () => pi().assertEarlierChatRead("pi"));

test("a command in Pi's shell keeps to the project", { skip }, () =>
  pi().assertShellKeepsToProject("bash", "command"),
);
