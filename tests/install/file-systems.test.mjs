// What other systems' disks and shells hand us.
import assert from "node:assert/strict";
import { test } from "node:test";

import { Home } from "../support/home.mjs";
import { Computer } from "./support.mjs";

function installWhenSyncGives(error) {
  const home = new Computer({ ".claude/": "" });
  const trace = [
    "-f",
    "--seccomp-bpf",
    "-o",
    "/dev/null",
    "-e",
    "trace=fsync",
    "-e",
    `inject=fsync:error=${error}`,
  ];
  return home.spawn("strace", [...trace, home.program, "integrations", "install", "claude"]);
}

test("a share that refuses to sync takes an install, and a failing disk does not", () => {
  // 45 is ENOTSUP on macOS.
  for (const refusal of [45, "EOPNOTSUPP", "EINVAL"]) {
    const { code, stdout } = installWhenSyncGives(refusal);
    assert.equal(code, 0, stdout);
  }
  assert.match(installWhenSyncGives("EIO").json.error, /Input\/output error/);
});

test("apply reads the UTF-16 of Windows PowerShell, and names text that it cannot read", () => {
  const line =
    '{"op":"write","title":"Café","type":"semantic","body":"The café opens at nine."}\r\n';
  const little = Buffer.from(`\ufeff${line}`, "utf16le");
  for (const bytes of [little, Buffer.from(little).swap16(), Buffer.from(`\ufeff${line}`)]) {
    const home = new Home({ "batch.jsonl": bytes, "old.jsonl": Buffer.from(line, "latin1") });
    home.ok("init");
    home.ok("apply", "--file", "batch.jsonl");
    assert.match(home.run(["search", "nine"]).stdout, /The café opens at nine/);
    assert.match(
      home.refused("apply", "--file", "old.jsonl").error,
      /old\.jsonl.*save it as UTF-8/,
    );
  }
});

test("apply reads files that were joined, each with its byte order mark", () => {
  const file = (body) =>
    `\ufeff${JSON.stringify({ op: "write", title: body, type: "semantic", body })}\r\n`;
  const home = new Home({ "batch.jsonl": file("Opens at nine.") + file("Shuts at five.") });
  home.ok("init");
  home.ok("apply", "--file", "batch.jsonl");
  assert.match(home.run(["search", "five"]).stdout, /Shuts at five/);
});
