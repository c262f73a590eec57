// What connecting adds to every request, counted as bytes divided by four.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { claude } from "./claude.mjs";
import { approve, codex } from "./codex.mjs";

for (const [id, make, trust] of [
  ["claude", claude, () => {}],
  ["codex", codex, approve],
]) {
  test(`${id} pays at most 1,800 tokens a request with an empty store`, (t) => {
    const agent = make();
    fs.rmSync(agent.home.store, { recursive: true });
    const tokens = () =>
      Math.max(...agent.turn({ prompt: "hello" }).map(({ length }) => length)) / 4;
    const bare = tokens();
    agent.install(id);
    trust(agent);
    const added = Math.round(tokens() - bare);
    t.diagnostic(`${added} tokens`);
    assert.ok(added > 0 && added <= 1800, `${added}`);
  });
}
