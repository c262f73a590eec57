// `memhtml sync` between two homes, beside the real git program and the real Node tool.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";

import { IDENTITY, until } from "../store/helpers.mjs";
import { BINARY } from "../support/home.mjs";
import { offline, tool } from "../support/tools.mjs";
import { bare, bundles, two } from "./support.mjs";

function checkout(home, folder, client) {
  const cwd = home.project(folder);
  home.spawn("git", ["remote", "add", "origin", `https://example.com/${client}/api`], { cwd });
  return cwd;
}

/** As an agent saves a memory for the project that it works in. */
function saveFrom(home, cwd, body) {
  const call = (id, method, params) =>
    `${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`;
  const clientInfo = { name: "test", version: "1" };
  const memory = {
    title: "Heron gateway",
    body,
    memory_type: "semantic",
    workspace: basename(cwd),
  };
  const input =
    call(1, "initialize", { protocolVersion: "2025-06-18", capabilities: {}, clientInfo }) +
    call(2, "tools/call", { name: "memory_write", arguments: memory });
  home.run(["serve", "mcp"], { cwd, input });
}

test("the Node tool indexes and writes a merged store", () => {
  const [desk, laptop] = two();
  for (const [home, bird] of [
    [desk, "Herons"],
    [laptop, "Egrets"],
  ]) {
    home.save("Birds", `${bird} nest in reeds.`);
    home.save("Otters", "Otters sleep in holts.");
  }
  for (const home of [desk, laptop, desk]) home.ok("sync");
  const { computers, sent } = laptop.ok("sync");
  assert.deepEqual([computers.map((one) => one.name).sort(), sent], [["Desk", "Laptop"], false]);

  desk.git("config", "user.name", "Test");
  desk.git("config", "user.email", "test@example.com");
  const { program, path } = tool("node-tool");
  const node = (...args) => {
    const reply = desk.spawn(offline, [desk.path, program, ...args], { env: { PATH: path } });
    assert.equal(reply.code, 0, reply.stdout + reply.stderr);
    return reply.json.data;
  };
  node("index", "rebuild", "--no-embed");
  const voles = node("write", "--title", "Voles", "--type", "semantic", "--claim", "Voles dig.");
  assert.equal(node("list").files.length, 4);
  desk.assertSound();
  desk.ok("sync");
  laptop.ok("sync");
  assert.deepEqual(laptop.found("voles"), [voles.path]);
});

test("it runs by itself after a write and at chat start, never for a prompt, and not when off", async () => {
  const [desk, laptop, between] = two();
  laptop.ok("sync");
  for (const home of [desk, laptop]) delete home.env.MEMHTML_SYNC;
  const before = bundles(between.path).length;
  const path = desk.save("Herons", "Herons nest in reeds.");
  await until(() => bundles(between.path).length > before, "the write was never sent");

  const touches = (home, args, input) => {
    home.spawn("strace", ["-f", "-o", "log", "-e", "trace=%file", BINARY, ...args], { input });
    return home.read("log").includes(between.path);
  };
  const hook = (event) => ["hook", event, "--host", "claude"];
  const chat = JSON.stringify({
    session_id: "s",
    cwd: laptop.path,
    prompt: "where do herons nest?",
  });
  assert.ok(!touches(laptop, hook("user-prompt-submit"), chat));
  assert.ok(touches(laptop, hook("session-start"), chat));
  assert.deepEqual(laptop.found("herons"), [path]);

  assert.equal(laptop.ok("sync", "--off").folder, null);
  assert.ok(!touches(laptop, ["archive", path, "--reason", "old"], ""));
  assert.match(laptop.refused("sync").error, /not set up/);
  desk.ok("sync");
});

test("a route that cannot be used is named, and the earlier one stays", () => {
  const [desk, , between] = two();
  assert.match(desk.refused("sync", "--folder", "absent").error, /no such folder/);
  assert.match(desk.refused("sync", "--folder", "memhtml/areas").error, /in the memory folder/);
  assert.match(desk.refused("sync", "--remote", desk.at("absent")).error, /git ls-remote failed/);
  const withoutGit = desk.run(["sync", "--remote", desk.at("absent")], { env: { PATH: "/none" } });
  assert.match(withoutGit.stdout, /needs the git program.*--folder/s);
  assert.equal(desk.run(["sync"], { env: { PATH: "/none" } }).json.data.folder, between.path);
  assert.equal(desk.ok("sync", "--folder", between.at("memhtml-sync")).folder, between.path);
});

test("two clients' projects of one name each keep their own memories", () => {
  const homes = two().slice(0, 2);
  const clients = ["acme", "globex"];
  const api = (home, client) => checkout(home, `${client}/api`, client);
  homes.forEach((home, at) => {
    saveFrom(home, api(home, clients[at]), `The heron gateway belongs to ${clients[at]}.`);
    assert.ok(home.exists("memhtml/.memhtml/projects/api.json"));
  });
  for (const at of [0, 1, 0]) homes[at].ok("sync");
  for (const home of homes) {
    for (const client of clients) {
      const given = home.ask("who does the heron gateway belong to?", {
        cwd: api(home, client),
      });
      assert.deepEqual(
        clients.filter((name) => given.includes(`to ${name}.`)),
        [client],
      );
    }
  }
});

test("after a purge a remote is overwritten only when asked, and keeps what others pushed", () => {
  const [desk, laptop, between] = two(bare);
  const history = () => between.spawn("git", ["-C", "remote", "log", "-p", "main"]).stdout;
  const path = desk.save("Vault", "The vault opens with marzipan.");
  desk.ok("sync");
  laptop.save("Herons", "Herons nest in reeds.");
  laptop.ok("sync");
  desk.ok("purge", path, "--yes");
  assert.match(JSON.stringify(desk.refused("sync")), /still holds.*--overwrite-remote/);
  assert.match(history(), /marzipan/);
  desk.ok("sync", "--overwrite-remote");
  assert.ok(laptop.ok("sync").purged);
  for (const log of [history(), laptop.git("log", "-p", "--all", "--reflog")])
    assert.deepEqual([/marzipan/.test(log), /Herons nest/.test(log)], [false, true]);
});

test("one repository is one project, whatever each computer calls its folder", () => {
  const homes = two().slice(0, 2);
  const folders = homes.map((home, at) => checkout(home, ["shop", "code/store"][at], "acme"));
  saveFrom(homes[0], folders[0], "The heron gateway is blue.");
  saveFrom(homes[1], folders[1], "The heron gateway is tall.");
  for (const at of [0, 1, 0]) homes[at].ok("sync");
  homes.forEach((home, at) => {
    const given = home.ask("what is the heron gateway like?", { cwd: folders[at] });
    assert.ok(given.includes("is blue") && given.includes("is tall"), given);
    const cwd = checkout(home, "other/shop", "globex");
    assert.doesNotMatch(home.ask("what is the heron gateway like?", { cwd }), /heron/);
  });
});

test("a new repository's README is merged, and someone's project is refused", () => {
  const [desk, , between] = two();
  const hosted = (name, file) => {
    const git = (...args) => assert.equal(between.spawn("git", [...IDENTITY, ...args]).code, 0);
    between.write(`${name}/${file}`, "Hello\n");
    git("-C", name, "init", "-q", "--initial-branch=trunk");
    git("-C", name, "add", ".");
    git("-C", name, "commit", "-qm", "Start");
    git("clone", "-q", "--bare", name, `${name}.git`);
    return between.at(`${name}.git`);
  };
  const files = (remote) => between.spawn("git", ["-C", remote, "ls-tree", "trunk"]).stdout;
  const [project, fresh] = [hosted("project", "main.c"), hosted("fresh", "README.md")];
  assert.match(desk.refused("sync", "--remote", project).error, /other than memories/);
  assert.doesNotMatch(files(project), /areas/);
  assert.equal(desk.ok("sync").folder, between.path);
  assert.deepEqual(desk.ok("sync", "--remote", fresh).earlier, [between.path]);
  assert.match(files(fresh), /README.md.*areas/s);
});

test("git may not ask for a password unless someone is at a terminal", async (t) => {
  const [desk] = two();
  const refuseAll = `require("http")
    .createServer((_, reply) => reply.writeHead(401, { "WWW-Authenticate": "Basic" }).end())
    .listen(0, "127.0.0.1", function () { console.log(String(this.address().port)); })`;
  const server = spawn(process.execPath, ["-e", refuseAll]);
  t.after(() => server.kill());
  const url = `http://127.0.0.1:${parseInt((await once(server.stdout, "data"))[0])}/memories`;
  desk.write("ask", `#!/bin/sh\ntouch "${desk.at("asked")}"\n`);
  fs.chmodSync(desk.at("ask"), 0o755);
  desk.write(".gitconfig", `[core]\naskPass = ${desk.at("ask")}\n`);
  assert.match(desk.refused("sync", "--remote", url).error, /git ls-remote failed/);
  assert.ok(!desk.exists("asked"));
  desk.spawn("git", ["ls-remote", url]);
  assert.ok(desk.exists("asked"), "git alone asks");
  const withPassword = desk.run(["sync", "--remote", url.replace("//", "//me:hunter2pass@")]);
  assert.doesNotMatch(withPassword.stdout + withPassword.stderr, /hunter2pass/);
});

test("a store goes on syncing after a move, and one restored from before a purge learns of it", () => {
  const [desk, laptop, between] = two();
  const path = desk.save("Vault", "The vault opens with marzipan.");
  desk.ok("folder", "backup", "old.zip");
  desk.ok("folder", "move", "moved");
  assert.equal(desk.ok("sync").computers.length, 2);
  laptop.ok("sync");
  laptop.ok("purge", path, "--yes");
  laptop.ok("sync");
  desk.ok("folder", "restore", "old.zip", "--to", "restored");
  assert.ok(desk.exists(`restored/${path}`));
  assert.ok(desk.ok("sync", "--folder", between.path, "--repo", "restored").purged);
  assert.ok(desk.ok("sync").purged);
  assert.ok(!desk.exists(`restored/${path}`) && !desk.exists(`moved/${path}`));
});
