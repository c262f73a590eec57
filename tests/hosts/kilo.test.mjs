import assert from "node:assert/strict";
import { test } from "node:test";

import { skipUnlessSlow as skip } from "../support/tools.mjs";
import { Agent, MODEL } from "./agent.mjs";

const scripted = {
  npm: "@ai-sdk/openai-compatible",
  options: { baseURL: `${MODEL}/v1`, apiKey: "dummy" },
  models: { m: {} },
};

const kilo = (files) =>
  new Agent("kilo", {
    args: (prompt) => ["run", "--title", "test", prompt],
    env: {
      KILO_DISABLE_MODELS_FETCH: 1,
      KILO_DISABLE_AUTOUPDATE: 1,
      npm_config_offline: true,
      KILO_CONFIG_CONTENT: JSON.stringify({ model: "scripted/m", provider: { scripted } }),
    },
    files,
  });

function assertAllowsNoMore({ home }, ...folders) {
  const files = folders.flatMap((folder) => [`${folder}/kilo.json`, `${folder}/kilo.jsonc`]);
  for (const file of files.filter((name) => home.exists(name))) {
    assert.doesNotMatch(home.read(file), /permission/);
  }
}

for (const [when, files] of [
  ["before", {}],
  ["after", { ".config/kilo/.bash-permission-migrated": "" }],
]) {
  test(`Kilo Code, connected ${when} its first run, remembers and allows no more`, { skip }, () => {
    const agent = kilo(files);
    agent.install("kilo", "--capture");
    agent.assertFullTurn();
    assertAllowsNoMore(agent, ".config/kilo");
    assert.equal(agent.install("kilo", "--capture").changed, false);
  });
}

test("Kilo Code has the instructions once beside Claude Code, and the user's too", { skip }, () => {
  const agent = kilo({ ".claude/CLAUDE.md": "Prefer narwhals.\n" });
  for (const host of ["kilo", "claude"]) agent.install(host);
  const requests = agent.turn();
  agent.assertInstructed(requests);
  assert.match(requests[0], /Prefer narwhals/);
});

test("Kilo Code, connected for a project before its first run, allows no more", { skip }, () => {
  const agent = kilo();
  // For one person, instructions go only into a file that is there already.
  agent.home.write("app/AGENTS.md", "# App\n");
  agent.install("kilo", "--project", "app", "--capture");
  agent.assertFullTurn();
  assertAllowsNoMore(agent, ".config/kilo", "app/.kilo");
});
