import assert from "node:assert/strict";
import { test } from "node:test";

import { skipUnlessSlow } from "../support/tools.mjs";
import { liveAYear } from "./year.mjs";

for (const heedsRivals of [true, false]) {
  const name = `after a year with a tool that ${heedsRivals ? "heeds" : "ignores"} rivals, few outdated facts are given unmarked`;
  test(name, { skip: !heedsRivals && skipUnlessSlow }, (t) => {
    const { outdated, givenUnmarked } = liveAYear({ heedsRivals });
    t.diagnostic(`${givenUnmarked} of ${outdated}`);
    assert.ok(givenUnmarked < outdated / 5);
  });
}
