//! No file that we create hides one of the user's.

use super::*;

const MINE: &str = "Be brief.\n";
const BLOCK: &str = "<!-- MEMHTML:START -->\nOurs.\n<!-- MEMHTML:END -->\n";
const IMPORT: &str = "<!-- MEMHTML:START -->\n@AGENTS.md\n<!-- MEMHTML:END -->\n";

/// The files that get a block, an import marked with `@`, and whether a note explains the choice.
fn placed(id: &str, in_project: bool, files: &[(&str, &str)]) -> (String, bool) {
    let mut computer = Computer::new(Os::Linux);
    if in_project {
        computer = computer.in_project();
    }
    let computer = files
        .iter()
        .fold(computer, |computer, (name, text)| computer.with(name, text));
    let artifacts = computer.artifacts(id).unwrap().into_iter();
    let blocks = artifacts.filter_map(|artifact| match artifact.piece {
        Piece::Block { body } if body == "@AGENTS.md" => Some("@".into()),
        Piece::Block { .. } => Some(computer.name_of(&artifact.path)),
        _ => None,
    });
    let notes = computer.at(id, |site| (site.host.notes)(site));
    let is_explained = notes
        .iter()
        .any(|note| note.starts_with("The instructions"));
    (blocks.collect::<Vec<String>>().join(" "), is_explained)
}

#[track_caller]
fn in_project(id: &str, files: &[(&str, &str)], blocks: &str, is_explained: bool) {
    assert_eq!(placed(id, true, files), (blocks.into(), is_explained));
}

#[track_caller]
fn for_user(id: &str, files: &[(&str, &str)], blocks: &str, is_explained: bool) {
    assert_eq!(placed(id, false, files), (blocks.into(), is_explained));
}

#[test]
fn claude_imports_a_projects_agents_file_once() {
    let agents = ("app/AGENTS.md", MINE);
    in_project("claude", &[agents], "app/AGENTS.md @", false);
    for (text, blocks) in [
        (MINE, "app/AGENTS.md @"),
        (IMPORT, "app/AGENTS.md @"),
        ("```\n@AGENTS.md\n```\n", "app/AGENTS.md @"),
        ("\u{feff}@AGENTS.md\r\n", "app/AGENTS.md"),
        ("See @./AGENTS.md first.\n", "app/AGENTS.md"),
        (BLOCK, "app/CLAUDE.md"),
    ] {
        in_project("claude", &[agents, ("app/CLAUDE.md", text)], blocks, false);
    }
}

#[test]
fn claude_keeps_reading_the_users_agents_file() {
    let users = (".claude/AGENTS.md", MINE);
    in_project("claude", &[users], "app/AGENTS.md", true);
    in_project(
        "claude",
        &[users, ("app/AGENTS.md", MINE)],
        "app/AGENTS.md",
        false,
    );
    in_project(
        "claude",
        &[users, ("app/CLAUDE.local.md", MINE)],
        "app/CLAUDE.md",
        false,
    );
}

#[test]
fn opencode_keeps_its_fallback() {
    for_user(
        "opencode",
        &[(".claude/CLAUDE.md", MINE)],
        ".claude/CLAUDE.md",
        true,
    );
    for text in [BLOCK, "\n"] {
        for_user(
            "opencode",
            &[(".claude/CLAUDE.md", text)],
            ".config/opencode/AGENTS.md",
            false,
        );
    }
    in_project(
        "opencode",
        &[("app/CLAUDE.md", MINE)],
        "app/CLAUDE.md",
        true,
    );
}

#[test]
fn codex_hides_nothing_from_another_tool_that_is_present() {
    let claude = ("app/CLAUDE.md", MINE);
    in_project("codex", &[claude], "app/AGENTS.md", false);
    in_project("codex", &[claude, (".config/opencode/", "")], "", true);
    in_project("codex", &[claude, (".hermes/", "")], "", true);
    in_project(
        "codex",
        &[claude, (".hermes/", ""), ("app/HERMES.md", MINE)],
        "app/AGENTS.md",
        false,
    );
    in_project(
        "codex",
        &[("app/.cursor/rules/a.mdc", MINE), (".hermes/", "")],
        "",
        true,
    );
    let ours = ("app/.cursor/rules/memhtml.mdc", MINE);
    in_project("codex", &[ours, (".hermes/", "")], "app/AGENTS.md", false);
}

#[test]
fn codex_gets_the_file_that_overrides() {
    in_project(
        "codex",
        &[("app/AGENTS.override.md", "")],
        "app/AGENTS.override.md",
        true,
    );
    for_user(
        "codex",
        &[(".codex/AGENTS.override.md", MINE)],
        ".codex/AGENTS.override.md",
        true,
    );
    for_user(
        "codex",
        &[(".codex/AGENTS.override.md", "")],
        ".codex/AGENTS.md",
        false,
    );
}
