// What a host makes of our tools' schemas on their way to a model's vendor.
import assert from "node:assert/strict";
import { test } from "node:test";

import { BINARY } from "../support/home.mjs";
import { skipUnlessSlow as skip } from "../support/tools.mjs";
import { Agent, MODEL } from "./agent.mjs";

test("OpenCode gives Gemini one type for each argument, and items for each list", { skip }, () => {
  const google = { options: { baseURL: `${MODEL}/v1beta`, apiKey: "dummy" } };
  // A connected tool is offered the short list, and an entry made by hand the whole one.
  const mcp = { whole: { type: "local", command: [BINARY, "serve", "mcp"] } };
  const config = { model: "google/gemini-2.5-flash", provider: { google }, mcp };
  const agent = new Agent("opencode", {
    args: (prompt) => ["run", "--title", "test", prompt],
    env: {
      OPENCODE_DISABLE_MODELS_FETCH: 1,
      OPENCODE_DISABLE_AUTOUPDATE: 1,
      npm_config_offline: true,
      OPENCODE_CONFIG_CONTENT: JSON.stringify(config),
    },
  });
  agent.install("opencode");
  const [{ functionDeclarations }] = JSON.parse(agent.turn()[0]).tools;
  const of = (server) => functionDeclarations.filter(({ name }) => name.startsWith(`${server}_`));
  assert.deepEqual([of("memhtml").length, of("whole").length], [6, 16]);
  const ours = [...of("memhtml"), ...of("whole")];
  const lists = [];
  const check = (schema, place) => {
    assert.ok(typeof schema.type === "string" && !schema.anyOf, place);
    if (schema.type === "array") {
      lists.push(place);
      check(schema.items ?? {}, `${place}[]`);
    }
    for (const [name, inner] of Object.entries(schema.properties ?? {})) {
      check(inner, `${place}.${name}`);
    }
  };
  for (const { name, parameters } of ours) if (parameters) check(parameters, name);
  assert.ok(lists.includes("whole_memory_write_batch.ops[].tags"), lists.join());
});
