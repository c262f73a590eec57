// A tool that also loads another's files has our words once, whichever comes or goes first.
import assert from "node:assert/strict";
import { test } from "node:test";
import { Computer } from "./support.mjs";

const APP = ["--project", "app"];
const CLAUDES = ".claude/CLAUDE.md";

/** The reader and the file that it would get, then the other tool and the file that it has. */
const PAIRS = [
  ["windsurf", ".config/devin/AGENTS.md", "claude", CLAUDES],
  ["kilo", ".kilo/rules/memhtml.md", "claude", CLAUDES],
  ["warp", ".agents/skills/memhtml/SKILL.md", "claude", ".claude/skills/memhtml/SKILL.md"],
  ["antigravity", "app/AGENTS.md", "gemini", "app/GEMINI.md"],
  ["cursor", "app/.cursor/rules/memhtml.mdc", "zed", "app/AGENTS.md"],
  ["copilot", "app/.github/instructions/memhtml.instructions.md", "droid", "app/AGENTS.md"],
];

const hostsOf = (report) => report.hosts.map(({ host }) => host);

for (const [reader, own, other, others] of PAIRS) {
  test(`${reader} follows ${other}`, () => {
    // Without git, since in a repository no shared instruction file is made for one person.
    const home = new Computer({ "app/": "" });
    const scope = own.startsWith("app/") ? APP : [];
    const before = home.tree();
    const assertOnlyIn = (file) => {
      assert.deepEqual(
        [own, others].filter((name) => home.exists(name)),
        [file],
      );
      const { state, outdated } = home.row(reader, ...scope);
      assert.deepEqual([state, outdated], ["installed", false]);
    };

    home.install(reader, ...scope);
    assertOnlyIn(own);
    assert.deepEqual(hostsOf(home.install(other, ...scope, "--dry-run")), [other, reader]);
    const { hosts } = home.install(other, ...scope);
    assert.match(hosts[1].notes.join("\n"), /changes too[^]*not added again/);
    assertOnlyIn(others);
    assert.deepEqual(hostsOf(home.install(other, ...scope)), [other]);

    home.uninstall(other, ...scope);
    assertOnlyIn(own);
    home.ok("integrations", "undo");
    assertOnlyIn(others);
    home.uninstall("--everything");
    assert.deepEqual(home.tree(), before);
  });
}

test("tools that are connected together are reported once each, in the usual order", () => {
  const home = new Computer({ ".cursor/": "", ".config/opencode/": "", "app/": "" });
  assert.deepEqual(hostsOf(home.install(...APP)), ["cursor", "opencode"]);
  assert.ok(!home.exists("app/.cursor/rules"));
  assert.equal(home.install(...APP).changed, false);
});

test("a team's files do not rely on one person's", () => {
  const home = new Computer();
  home.project("app");
  home.write("app/AGENTS.md", "# App\n");
  home.install("codex", ...APP);
  home.install("cursor", ...APP, "--bare-command");
  assert.ok(home.exists("app/.cursor/rules/memhtml.mdc"));
});

test("a connection that was edited is left alone, and stops nothing", () => {
  const home = new Computer();
  home.install("windsurf");
  home.replaceIn(".config/devin/AGENTS.md", "before you guess", "after you guess");
  const before = home.tree(".config/devin");
  assert.deepEqual(hostsOf(home.install("claude")), ["claude"]);
  assert.deepEqual(home.tree(".config/devin"), before);
});
