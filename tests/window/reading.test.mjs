// Cancelling while earlier chats are read.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import fs from "node:fs";
import { createInterface } from "node:readline";
import { test } from "node:test";

import { untilQuiet } from "../support/background.mjs";
import { Home } from "../support/home.mjs";
import { openApp } from "./support/app.mjs";

// Linux makes whoever opens a leased file wait, and tells the holder.
const LEASE = `
import fcntl, os, signal, sys
signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGIO])
fcntl.fcntl(os.open(sys.argv[1], os.O_RDONLY), fcntl.F_SETLEASE, fcntl.F_WRLCK)
print("held", flush=True)
signal.sigwait([signal.SIGIO])
print("wanted", flush=True)
sys.stdin.read()
`;

/** Stops the first reader of `file` there, until it is let go. */
async function hold(t, file) {
  const holder = spawn("python3", ["-c", LEASE, file], { stdio: ["pipe", "pipe", "inherit"] });
  t.after(() => holder.kill());
  const said = createInterface({ input: holder.stdout })[Symbol.asyncIterator]();
  const says = async (word) => assert.equal((await said.next()).value, word);
  await says("held");
  return { isReached: () => says("wanted"), letGo: () => holder.stdin.end() };
}

/**
 * A new window starts its jobs after a second, and one of them reads chats if history is on by then.
 * It renews an old copy of the program next, which shows that the moment has passed.
 */
async function openAndLetStart(t, home) {
  const copy = ".local/share/memhtml/bin/memhtml";
  home.write(copy, "old");
  const app = await openApp(t, home);
  await app.until("the launch to end", () => fs.statSync(home.at(copy)).size > "old".length);
  return app;
}

test("Cancel stops the reading, keeps what was read, and leaves the rest for later", async (t) => {
  const home = new Home({ ".claude/": "" }).remember();
  // The latest chat is read first.
  const files = ["heron", "ibis", "stork", "tern"].map((bird, days) => {
    const [name, at] = [`.claude/projects/p/${bird}.jsonl`, new Date(Date.now() - days * 86400e3)];
    const line = { type: "user", cwd: home.path, timestamp: at, message: { content: bird } };
    home.write(name, `${JSON.stringify(line)}\n`);
    fs.utimesSync(home.at(name), at, at);
    return home.at(name);
  });
  home.ok("integrations", "install", "claude");
  const app = await openAndLetStart(t, home);
  await app.go("Home");
  await app.control("Switch history on");
  untilQuiet(home.path);
  await app.run(() => {
    const { fetch } = window;
    window.fetch = async (url, options) => {
      const answer = await fetch(url, options);
      window.isCancelled ||= String(url).endsWith("/cancel");
      return answer;
    };
  });

  const second = await hold(t, files[1]);
  await app.click("Switch history on");
  await second.isReached();
  await app.see("Reading your chats…");
  await app.click("Cancel");
  await app.until("the program to hear of it", () => app.run(() => window.isCancelled));
  second.letGo();
  await app.see("Stopped after 2 chats. The rest are read when your next chat starts.");
  assert.doesNotMatch(await app.text(), /Reading your chats/);

  const saved = () => home.ok("trace", "search", "").sessions.map((one) => one.firstPrompt);
  assert.deepEqual(saved().sort(), ["heron", "ibis"]);
  assert.equal(home.ok("trace", "index").promptsWritten, 2);
});
