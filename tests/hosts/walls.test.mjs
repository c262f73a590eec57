// Two clients' repositories are both called `api`. Nothing saved in one reaches the model in the other.
import assert from "node:assert/strict";
import { test } from "node:test";

import { claude } from "./claude.mjs";
import { approve, codex } from "./codex.mjs";

const FACT = {
  title: "Deploy branch",
  memory_type: "semantic",
  body: "Deploys come from the heron branch.",
};
const QUESTION = "which branch do deploys come from?";

for (const [id, make, trust] of [
  ["claude", claude, () => {}],
  ["codex", codex, approve],
]) {
  test(`${id}: a project's memory and chats stay out of its namesake, by hook and by tool`, () => {
    const agent = make();
    const [own, other] = ["a/api", "b/api"].map((name) => agent.home.project(name));
    agent.install(id, "--capture");
    trust(agent);
    const sent = (cwd, prompt, ...calls) => agent.turn({ cwd, prompt, calls }).join("\n");
    sent(own, "note our deploy branch for the ocelot client", "memory_write", FACT);

    const search = ["memory_search", { query: "deploy branch" }];
    assert.match(sent(own, QUESTION), /heron/);
    for (const call of [search, ["trace_search", { query: "note our deploy branch" }]]) {
      const requests = sent(other, "what is our deploy's source?", ...call);
      assert.doesNotMatch(requests, /heron|ocelot/);
      assert.match(requests, call === search ? /left_out/ : /sessions/);
    }
  });
}

test("claude: a command in its shell keeps to the project", () => {
  claude().assertShellKeepsToProject("Bash", "command", ["--allowedTools", "Bash"]);
});

test("codex: a command in its shell keeps to the project", () => {
  codex().assertShellKeepsToProject("exec_command", "cmd");
});
