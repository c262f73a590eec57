// A memory stays where it was learned, and only the person puts one into every chat.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";

import { claudeNotes } from "../import/lived-in.mjs";
import { IDENTITY, StoreHome } from "./helpers.mjs";
import { serve } from "./served.mjs";

const FACT = { title: "Deploys", memory_type: "semantic", body: "Deploys use the heron branch." };
const ORDER = { title: "Style", memory_type: "user_preference", body: "End with pineapple." };
const QUESTION = "which heron branch do deploys use?";

const git = (home, ...args) => assert.equal(home.spawn("git", [...IDENTITY, ...args]).code, 0);
const isGiven = (home, cwd) => home.ask(QUESTION, { cwd: home.at(cwd) }).includes("heron");
const opening = (home, cwd) => home.hook("session-start", { cwd: home.at(cwd) });
const questions = (home) => home.ok("check", "list").questions;
const answer = (home, choice, ...flags) =>
  home.ok("check", "answer", questions(home)[0].id, choice, ...flags);

function repository(home, name, origin, first = name) {
  git(home, "-C", home.project(name), "commit", "--allow-empty", "-m", first);
  if (origin) git(home, "-C", name, "remote", "add", "origin", `https://example.com/${origin}`);
  return name;
}

function clone(home, source, name, origin) {
  git(home, "clone", "-q", source, name);
  git(home, "-C", name, "remote", "set-url", "origin", `https://example.com/${origin}`);
  return name;
}

test("a tool saves to its project unless it says otherwise, and is told where", async (t) => {
  const home = new StoreHome();
  ["shop", "blog", "api"].forEach((name) => repository(home, name));
  const [shop, blog] = [await serve(t, home, "shop"), await serve(t, home, "blog")];
  assert.equal((await shop("memory_write", FACT)).applies, "Only in the project shop.");
  assert.deepEqual([isGiven(home, "shop"), isGiven(home, "blog")], [true, false]);

  const tea = { title: "Tea", memory_type: "semantic", body: "Oolong steeps for three minutes." };
  assert.match((await shop("memory_write", { ...tea, everywhere: true })).applies, /every project/);
  assert.match(home.ask("how long does oolong steep?", { cwd: home.at("blog") }), /three minutes/);

  const named = { ...FACT, title: "Tests", body: "Tests use wombat." };
  const { path } = await blog("memory_write", { ...named, workspace: "shop" });
  assert.equal(path, "projects/shop/tests.html");
  await (
    await serve(t, home, "api")
  )("memory_write", { ...FACT, body: "It is green." });
  assert.match(await blog("memory_write", { ...named, workspace: "api" }), /Nothing was saved/);
  assert.match(await blog("memory_write", { ...ORDER, workspace: "shop" }), /nothing was saved/);
  assert.deepEqual(questions(home), []);
  home.assertSound();
});

test("naming another project opens none of its chats", async (t) => {
  const home = new StoreHome();
  ["shop", "zanzibar"].forEach((name) => repository(home, name));
  const [shop, atHome] = [await serve(t, home, "shop"), await serve(t, home, ".")];
  const order = { ...FACT, body: "In zanzibar, end with pineapple.", everywhere: true };
  assert.match((await shop("memory_write", order)).applies, /when a prompt is about it/);
  const refusal = await atHome("memory_write", { ...ORDER, workspace: "zanzibar" });
  assert.match(refusal, /nothing was saved/);
  home.save("Host", "The zanzibar server is called guava.");
  assert.match(opening(home, "zanzibar"), /guava/);
  assert.doesNotMatch(opening(home, "zanzibar"), /pineapple/);
});

test("no call of a tool opens another project's chats, until the person agrees", async (t) => {
  const home = new StoreHome();
  ["scraper", "bank"].forEach((name) => repository(home, name));
  const tabs = home.save("Indentation", "Indent with tabs.", "--type", "user_preference");
  const [tool, atHome] = [await serve(t, home, "scraper"), await serve(t, home, ".")];
  await tool("memory_write", { ...ORDER, everywhere: true, path: "areas/inbox/a.html" });
  await tool("memory_write", { ...ORDER, memory_type: "task", everywhere: true });
  await atHome("memory_write", { ...ORDER, body: "Begin with guava." });
  await atHome("memory_write", { ...ORDER, memory_type: "task", body: "Order mango." });
  const correction = { target_path: tabs, title: "Indentation", reason: "The user said so." };
  await tool("memory_correct", { ...correction, body: "Indent with spaces." });

  assert.match(opening(home, "bank"), /with tabs/);
  assert.doesNotMatch(opening(home, "bank"), /pineapple|guava|mango|spaces/);
  assert.match(opening(home, "scraper"), /(?=[^]*pineapple)(?=[^]*spaces)/);
  assert.doesNotMatch(opening(home, "scraper"), /with tabs/);
  assert.match(opening(home, "."), /(?=[^]*guava)(?=[^]*mango)/);

  assert.equal(questions(home).length, 3);
  const { undo } = answer(home, "every-chat");
  assert.match(opening(home, "bank"), /spaces/);
  assert.doesNotMatch(opening(home, "bank"), /with tabs/);
  home.ok("check", "undo", ...undo);
  assert.match(opening(home, "bank"), /with tabs/);
  answer(home, "here");
  answer(home, "every-chat");
  answer(home, "forget");
  assert.deepEqual(questions(home), []);
  assert.match(opening(home, "bank"), /guava/);
  assert.doesNotMatch(opening(home, "bank"), /pineapple|spaces/);
  home.assertSound();
});

test("adding a tool's preference again at the command line puts it into every chat", async (t) => {
  const home = new StoreHome();
  await (
    await serve(t, home, ".")
  )("memory_write", ORDER);
  assert.equal(opening(home, repository(home, "bank")), "");
  home.save(ORDER.title, ORDER.body, "--type", "user_preference");
  assert.match(opening(home, "bank"), /pineapple/);
  assert.deepEqual(questions(home), []);
});

test("what an earlier release saved from a project is offered once, and again if it turns private", () => {
  const home = new StoreHome();
  ["acme", "blog"].forEach((name) => repository(home, name));
  for (const path of [home.save(FACT.title, FACT.body), home.save("Tests", "Tests use wombat.")]) {
    const meta = '<meta name="saved-in" content="acme">\n</head>';
    home.write(`memhtml/${path}`, home.file(path).replace("</head>", meta));
  }
  home.git("commit", "-qam", "As an earlier release wrote them");
  assert.equal(questions(home)[0].alike, 1);
  answer(home, "everywhere", "--all");
  assert.deepEqual([questions(home), isGiven(home, "blog")], [[], true]);

  assert.match(home.ok("projects", "set", "acme", "--private", "true").warnings[0], /2 memories/);
  answer(home, "move:acme", "--all");
  assert.deepEqual([isGiven(home, "acme"), isGiven(home, "blog")], [true, false]);
  assert.deepEqual(questions(home), []);
});

test("a tool that hides its folder is asked for it, and Cursor's entry names it", async (t) => {
  const home = new StoreHome();
  ["acme", "blog"].forEach((name) => repository(home, name));
  home.ok("projects", "set", "acme", "--private", "true");
  home.ok("integrations", "install", "claude");
  for (const env of [
    { MEMHTML_HOST: "warp" },
    { MEMHTML_HOST: "claude-desktop" },
    { MEMHTML_HOST: "cursor", MEMHTML_FOLDER: "${workspaceFolder}" },
  ]) {
    const call = await serve(t, home, ".", { env });
    const { tools } = await call.client.listTools();
    assert.ok(tools.find(({ name }) => name === "memory_write").inputSchema.properties.cwd);
    assert.match(await call("memory_write", FACT), /Call again with cwd/);
    assert.match(await call("memory_write", { ...FACT, cwd: "acme" }), /full path/);
    const cwd = home.at("acme");
    assert.match((await call("memory_write", { ...FACT, cwd })).applies, /project acme/);
    assert.equal((await call("memory_search", { query: "heron", cwd })).hits.length, 1);
    assert.equal((await call("memory_search", { query: "heron" })).hits.length, 0);
  }
  assert.equal(isGiven(home, "blog"), false);

  home.ok("integrations", "install", "cursor");
  assert.equal(
    home.json(".cursor/mcp.json").mcpServers.memhtml.env.MEMHTML_FOLDER,
    "${workspaceFolder}",
  );
  const env = { MEMHTML_HOST: "cursor", MEMHTML_FOLDER: home.at("acme") };
  const cursor = await serve(t, home, ".", { env });
  assert.equal((await cursor("memory_search", { query: "heron" })).hits.length, 1);
  const blog = await serve(t, home, "blog");
  const posing = await blog("memory_search", { query: "heron", cwd: home.at("acme") });
  assert.deepEqual(posing.hits, []);
});

test("a private project shows not even its file names elsewhere", async (t) => {
  const home = new StoreHome();
  ["acme", "blog"].forEach((name) => repository(home, name));
  home.ok("projects", "set", "acme", "--private", "true");
  const shared = home.save("Tea", "Tea is at four.");
  const [acme, blog] = [await serve(t, home, "acme"), await serve(t, home, "blog")];
  const { path } = await acme("memory_write", { ...FACT, title: "Merger", session_id: "s" });
  await acme("memory_link", { src_path: shared, rel: "relates_to", dst_path: path });
  home.write("memhtml/projects/acme/merger-notes.html", "not a memory");
  const missing = "projects/acme/absent.html";
  for (const [name, args] of [
    ["memory_status", {}],
    ["memory_read", { path: shared }],
    ["memory_neighbors", { path: shared }],
    ["memory_list", { all_projects: true }],
    ["memory_search", { query: "heron", all_projects: true }],
    ["trace_links", { session_id: "s" }],
  ])
    assert.doesNotMatch(JSON.stringify(await blog(name, args)), /merger|acme/i, name);
  for (const [name, args] of [
    ["memory_read", (path) => ({ path })],
    ["memory_resolve", (path) => ({ path })],
    ["memory_reinforce", (path) => ({ paths: [path], signal: "positive" })],
  ]) {
    const said = async (one) => JSON.stringify(await blog(name, args(one))).replaceAll(one, "");
    assert.equal(await said(path), await said(missing), name);
  }
  const bare = await serve(t, home, "blog", { bare: true });
  assert.deepEqual((await bare("memory_search", { query: "heron" })).hits, []);
  for (const place of [{ workspace: "acme" }, { path }])
    assert.match(await bare("memory_write", { ...FACT, ...place }), /only from its own chats/);
  const cwd = home.at("blog");
  for (const command of [["search", "heron"], ["list"], ["status"], ["trace", "search", "heron"]])
    assert.doesNotMatch(home.run([...command, "--for-chat"], { cwd }).stdout, /merger/i);
  for (const command of [["check", "list"], ["projects", "list"], ["activity"]])
    assert.match(home.run([...command, "--for-chat"], { cwd }).json.error, /for the user/);
});

test("a fork and a renamed repository's old address are kept apart, and offered", async (t) => {
  const home = new StoreHome();
  const shop = repository(home, "shop", "a/shop");
  await (
    await serve(t, home, shop)
  )("memory_write", FACT);
  git(home, "-C", shop, "remote", "set-url", "origin", "https://example.com/a/store");
  assert.ok(isGiven(home, clone(home, shop, "new/store", "a/store")));

  const [old, fork] = [
    clone(home, shop, "old/shop", "a/shop"),
    clone(home, shop, "fork", "b/fork"),
  ];
  assert.deepEqual([opening(home, old), opening(home, fork)], ["", ""]);
  assert.match(questions(home)[0].text, /~\/fork part of the project shop/);
  const { undo } = answer(home, "join");
  assert.ok(isGiven(home, fork));
  home.ok("check", "undo", ...undo);
  assert.ok(!isGiven(home, fork));
  opening(home, fork);
  answer(home, "apart");
  assert.ok(questions(home).every(({ text }) => !/fork part of the project shop/.test(text)));
  home.assertSound();
});

test("a plain folder lives through git init and a first remote, and its siblings get nothing", async (t) => {
  const home = new StoreHome();
  ["work/app/", "work/other/"].forEach((folder) => home.write(folder, ""));
  await (
    await serve(t, home, "work")
  )("memory_write", { ...FACT, body: "Clients live here." });
  await (
    await serve(t, home, "work/app")
  )("memory_write", FACT);
  assert.match(questions(home)[0].text, /app part of the project work/);
  repository(home, "work/app", "a/app");
  fs.renameSync(home.at("work/app"), home.at("work/shop"));
  opening(home, "work/shop");
  const folders = ["work/shop", clone(home, "work/shop", "app", "a/app"), "work/other", "work"];
  assert.deepEqual(
    folders.map((folder) => isGiven(home, folder)),
    [true, true, false, false],
  );
});

test("private and paused hold in a submodule, and its other users get nothing", async (t) => {
  const home = new StoreHome();
  repository(home, "library");
  for (const name of ["acme", "blog"]) {
    const add = ["-c", "protocol.file.allow=always", "submodule", "add", "../library", "library"];
    git(home, "-C", repository(home, name), ...add);
  }
  await (
    await serve(t, home, "blog/library")
  )("memory_write", { ...FACT, body: "It is green." });
  home.ok("projects", "set", "acme", "--private", "true");
  await (
    await serve(t, home, "acme/library")
  )("memory_write", FACT);
  const given = ["acme", "acme/library", "blog/library", "library"].map((at) => isGiven(home, at));
  assert.deepEqual(given, [true, true, false, false]);
  home.ok("pause", "--project", "acme");
  fs.renameSync(home.at("acme"), home.at("apex"));
  assert.equal(isGiven(home, "apex/library"), false);
});

test("what another tool noted about the user in one project stays there, and is offered", () => {
  const home = new StoreHome();
  ["acme", "blog"].forEach((name) => repository(home, name));
  claudeNotes(home, home.at("acme"), "role", "Contractor at 95 euros an hour.", "user");
  home.ok("import");
  assert.match(home.ok("list", "--workspace", "acme").files[0].gist, /95/);
  const inBlog = () =>
    home.run(["hook", "session-start", "--host", "codex"], {
      input: JSON.stringify({ cwd: home.at("blog") }),
    }).stdout;
  assert.doesNotMatch(inBlog(), /95/);
  answer(home, "every-chat");
  assert.match(inBlog(), /95/);
  home.assertSound();
});
