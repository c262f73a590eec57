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
    let notes = computer.at(id, |site| site.host.all_notes(site));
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
fn no_host_hides_a_file_from_one_that_reads_only_the_first() {
    for (folder, reader, file) in [
        (".config/zed/", "zed", "app/CLAUDE.md"),
        (".config/zed/", "zed", "app/GEMINI.md"),
        (".pi/agent/", "pi", "app/CLAUDE.md"),
        (".config/kilo/", "kilo", "app/CLAUDE.md"),
        (".junie/", "junie", "app/.junie/guidelines.md"),
    ] {
        let files = [(folder, ""), (file, MINE)];
        in_project(reader, &files, file, true);
        for id in project_hosts() {
            let (blocks, _) = placed(id, true, &files);
            assert!(!blocks.contains("app/AGENTS.md"), "{id} hides {file}");
        }
    }
    in_project(
        "claude",
        &[(".config/zed/", ""), ("app/GEMINI.md", MINE)],
        "",
        true,
    );
    for_user(
        "pi",
        &[(".pi/agent/CLAUDE.md", MINE)],
        ".pi/agent/CLAUDE.md",
        true,
    );
}

#[test]
fn a_stronger_file_that_exists_gets_the_block() {
    for (id, file) in [
        ("zed", "app/.rules"),
        ("warp", "app/WARP.md"),
        ("junie", "app/.junie/AGENTS.md"),
    ] {
        in_project(id, &[(file, MINE), ("app/AGENTS.md", MINE)], file, false);
    }
}

#[test]
fn no_host_is_given_the_block_in_two_files_that_it_loads() {
    for id in ["cline", "kimi", "droid", "goose", "warp"] {
        for_user(id, &[], ".agents/AGENTS.md", false);
    }
    for_user("antigravity", &[], ".gemini/GEMINI.md", false);
    let block = BLOCK.replace("Ours.", crate::host::text::HEADING);
    for id in ["windsurf", "kilo"] {
        for_user(id, &[(".claude/CLAUDE.md", &block)], "", true);
    }
    in_project("droid", &[("app/CLAUDE.md", &block)], "", true);
    in_project(
        "droid",
        &[("app/CLAUDE.md", IMPORT)],
        "app/AGENTS.md",
        false,
    );
    in_project("antigravity", &[("app/GEMINI.md", &block)], "", true);

    let claudes = (".claude/CLAUDE.md", block.as_str());
    let own = (".config/kilo/AGENTS.md", MINE);
    for_user("kilo", &[claudes, own], ".kilo/rules/memhtml.md", false);
    let no_import = r#"{"read_config_from": {"claude": false}}"#;
    let settings = (".config/devin/config.json", no_import);
    let file = ".config/devin/AGENTS.md";
    for_user("windsurf", &[claudes, settings], file, false);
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
