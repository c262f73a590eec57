// The real Node tool and this program take turns on one store.
import assert from "node:assert/strict";
import { test } from "node:test";

import { offline, tool } from "../support/tools.mjs";
import { StoreHome } from "./helpers.mjs";

function shared() {
  const home = new StoreHome();
  home.git("config", "user.name", "Test");
  home.git("config", "user.email", "test@example.com");
  const { program, path } = tool("node-tool");
  const node = (...args) => {
    const { code, stdout, stderr } = home.spawn(offline, [home.path, program, ...args], {
      env: { PATH: path },
    });
    assert.equal(code, 0, `${args.join(" ")}: ${stdout}${stderr}`);
    return JSON.parse(stdout).data;
  };
  return { home, node };
}

const write = (title, ...flags) => ["write", "--title", title, "--type", "semantic", ...flags];

test("each reads, searches, deduplicates and revises what the other wrote", () => {
  const { home, node } = shared();
  const ours = home.save(
    "Herons",
    "Herons nest in reeds.",
    "--workspace",
    "Marsh",
    "--tag",
    "birds",
  );
  // Made by us first, so the Node tool must accept our state.db.
  home.ok("reinforce", ours, "--signal", "positive");
  const theirs = node(...write("Otters", "--claim", "Otters sleep in holts.")).path;
  home.assertSound();
  assert.match(home.ask("where do otters sleep?"), /holts/);
  assert.equal(node("search", "reeds").hits[0].path, ours);
  assert.equal(node(...write("Again", "--claim", "Herons nest in reeds.")).existingPath, ours);
  assert.equal(
    home.ok(...write("Otters", "--claim", "Otters sleep in holts.")).existingPath,
    theirs,
  );

  const mended = home.ok(
    "correct",
    theirs,
    "--title",
    "Otters",
    "--claim",
    "Otters sleep afloat.",
    "--reason",
    "Saw one",
  );
  home.ok("link", mended.path, "relates_to", ours);
  const task = home.ok("task", "add", "--title", "Count otters", "--due", "2030-01-01").path;
  const replaced = node("correct", ours, "--title", "Herons", "--claim", "Herons nest in trees.");
  node("task", "status", task, "doing");
  home.ok("task", "status", task, "done");
  assert.deepEqual(node("index", "update", "--no-embed").skipped, []);
  for (const path of [ours, theirs])
    assert.deepEqual(home.ok("resolve", path), node("resolve", path));
  const listed = node("list");
  const files = listed.files.map((file) => ({ ...file, age: "today" }));
  assert.deepEqual(home.ok("list"), { ...listed, files });
  assert.deepEqual(home.found("herons"), [replaced.path]);
  const [mine, other] = [home.ok("status"), node("status")];
  assert.deepEqual(
    Object.keys(other).filter((key) => !(key in mine)),
    [],
  );
  assert.deepEqual([other.dirty, other.countsByType], [false, mine.countsByType]);
  home.assertSound();
});

test("both write the same bytes for the same memory", () => {
  const [one, two] = [shared(), shared()];
  const markup = `<p title='a "b"' id=x><mark>Café &amp; <code>x&lt;y</code> tea</mark>&nbsp;<time datetime="2024-02-29">then</time><br>
<ul><li>a<li><dfn>Brew</dfn></ul><figure><pre>\n\n  x  = 1\n<code data-lang="py">y</code></pre></figure><dl><dt>k<dd>v</dl><div>d</div>`;
  const ops = [
    {
      title: "Markup <&>",
      article_html: markup,
      tags: ["b", "a"],
      entities: ["person:Zoë"],
      importance: 7,
      confidence: 0.5,
      session_id: 's"1',
      prompt_id: "p",
      turn_uuid: "t",
    },
    { title: "Prose", body: "First one! Then\nmore.\n\n```sh\nls  -l\n```\n\nLast & <least>." },
    {
      title: "Task",
      type: "task",
      body: "Do it.",
      status: "doing",
      due: "2030-01-01",
      workspace: "Main Street",
    },
    { title: "Event", type: "episodic", body: "It happened" },
  ];
  const { results } = one.home.apply(ops);
  two.home.write("ops.jsonl", one.home.read("ops.jsonl"));
  assert.deepEqual(results, two.node("apply", "--file", "ops.jsonl").results);
  const timeless = (text) => text.replaceAll(/\d\d:\d\d:\d\dZ|<meta name="memory-id".*\n/g, "");
  for (const { path } of results)
    assert.equal(timeless(one.home.file(path)), timeless(two.home.file(path)));
  const [mine, theirs] = [two.home.ok("read", results[0].path), two.node("read", results[0].path)];
  // Our warnings have their own words, and our body keeps the layout of code.
  const comparable = (read) => ({
    ...read,
    warnings: read.warnings.length,
    body: read.body.split(/\s+/),
  });
  assert.deepEqual(comparable(mine), comparable({ ...theirs, age: "today" }));
});

test("a duplicate that the Node tool could not see coming is archived, and its index works again", () => {
  const { home, node } = shared();
  node("index", "update", "--no-embed");
  const kept = home.save("Herons", "Herons nest in reeds.");
  const { program, path } = tool("node-tool");
  // Its index has not seen our commit, so it commits a copy and then fails to index the pair.
  home.spawn(offline, [home.path, program, ...write("Reeds", "--claim", "Herons nest in reeds.")], {
    env: { PATH: path },
  });
  assert.match(home.git("ls-files"), /reeds\.html/);
  home.save("Third", "Otters sleep in holts.");
  node("index", "update", "--no-embed");
  assert.deepEqual(
    node("list").files.map((file) => file.path),
    [kept, "areas/inbox/third.html"],
  );
  assert.equal(home.ok("resolve", "areas/inbox/reeds.html").path, kept);
  home.assertSound();
});
