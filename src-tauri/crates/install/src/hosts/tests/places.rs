//! What moves a host's files, and what hosts share.

use std::collections::BTreeMap;
use std::time::SystemTime;

use super::*;
use crate::{CheckStatus, Consent, ProblemKind, Request, State, Target};

#[test]
fn variables_move_files() {
    for (id, variable, value, first) in [
        (
            "claude",
            "CLAUDE_CONFIG_DIR",
            "~/x",
            "x/.claude.json x/settings.json",
        ),
        (
            "codex",
            "CODEX_HOME",
            "~/x",
            "x/config.toml x/hooks.json x/AGENTS.md .agents/",
        ),
        (
            "opencode",
            "XDG_CONFIG_HOME",
            "~/x",
            "x/opencode/opencode.json",
        ),
        ("cursor", "XDG_CONFIG_HOME", "~/x", ".cursor/mcp.json"),
        ("hermes", "HERMES_HOME", "~/x", "x/config.yaml"),
        ("openclaw", "OPENCLAW_STATE_DIR", "~/x", "x/openclaw.json"),
        (
            "openclaw",
            "OPENCLAW_HOME",
            "~/x",
            "x/.openclaw/openclaw.json",
        ),
        (
            "openclaw",
            "OPENCLAW_PROFILE",
            "x",
            ".openclaw-x/openclaw.json",
        ),
        (
            "openclaw",
            "OPENCLAW_CONFIG_PATH",
            "~/x.json",
            "x.json .openclaw/",
        ),
        (
            "gemini",
            "GEMINI_CLI_HOME",
            "~/x",
            "x/.gemini/settings.json x/.gemini/GEMINI.md x/.agents/",
        ),
        (
            "copilot",
            "COPILOT_HOME",
            "~/x",
            "x/mcp-config.json x/hooks/",
        ),
        ("cline", "CLINE_DIR", "~/x", "x/data/settings/"),
        ("cline", "CLINE_DATA_DIR", "~/x", "x/settings/"),
        ("droid", "FACTORY_HOME_OVERRIDE", "~/x", "x/.factory/"),
        (
            "goose",
            "GOOSE_PATH_ROOT",
            "~/x",
            "x/config/config.yaml x/.",
        ),
        ("jan", "XDG_DATA_HOME", "~/x", "x/Jan/data/"),
        ("junie", "JUNIE_HOME", "~/x", "x/mcp/mcp.json x/AGENTS.md"),
        ("kilo", "XDG_CONFIG_HOME", "~/x", "x/kilo/plugins/"),
        ("kimi", "KIMI_CODE_HOME", "~/x", "x/mcp.json x/config.toml"),
        ("kiro", "KIRO_HOME", "~/x", "x/settings/mcp.json"),
        ("lmstudio", "LMSTUDIO_HOME", "~/x", "x/mcp.json"),
        (
            "pi",
            "PI_CODING_AGENT_DIR",
            "~/x",
            "x/mcp.json x/extensions/",
        ),
        ("qwen", "QWEN_HOME", "~/x", "x/settings.json x/QWEN.md"),
        ("warp", "XDG_CONFIG_HOME", "~/x", ".warp/.mcp.json"),
        ("windsurf", "XDG_CONFIG_HOME", "~/x", "x/devin/"),
        ("zed", "FLATPAK_XDG_CONFIG_HOME", "~/x", "x/zed/"),
    ] {
        let files = Computer::new(Os::Linux).set(variable, value).files(id);
        assert!(files.starts_with(first), "{variable}: {files}");
    }
}

#[test]
fn existing_files_move_files() {
    for (id, name, text, first) in [
        (
            "claude",
            ".claude/.config.json",
            "{}",
            ".claude/.config.json",
        ),
        (
            "opencode",
            ".config/opencode/opencode.jsonc",
            "{}",
            ".config/opencode/opencode.jsonc",
        ),
        (
            "hermes",
            ".hermes/active_profile",
            "work\n",
            ".hermes/profiles/work/config.yaml",
        ),
        (
            "hermes",
            ".hermes/active_profile",
            "default",
            ".hermes/config.yaml",
        ),
        (
            "hermes",
            ".hermes/active_profile",
            "../..",
            ".hermes/config.yaml",
        ),
        (
            "openclaw",
            ".clawdbot/clawdbot.json",
            "{}",
            ".clawdbot/clawdbot.json",
        ),
    ] {
        let files = Computer::new(Os::Linux).with(name, text).files(id);
        assert_eq!(files.split(' ').next(), Some(first));
    }
}

#[test]
fn an_opencode_entry_stays_put_when_a_stronger_file_appears() {
    let computer = Computer::new(Os::Linux)
        .in_project()
        .with(
            "app/opencode.json",
            r#"{"mcp": {"memhtml": {"command": ["memhtml"]}}}"#,
        )
        .with("app/opencode.jsonc", "{}");
    assert!(computer.files("opencode").starts_with("app/opencode.json "));
}

#[test]
fn a_packaged_claude_desktop_is_preferred() {
    let config = |folder: &str| format!("{folder}/Claude/claude_desktop_config.json");
    let packaged = |id| {
        config(&format!(
            "AppData/Local/Packages/Claude_{id}/LocalCache/Roaming"
        ))
    };
    let computer = Computer::new(Os::Windows).with("AppData/Local/Packages/Claude_a/", "");
    assert_eq!(computer.files("claude-desktop"), packaged("a"));

    let computer = computer.with(&config("AppData/Roaming"), "{}");
    assert_eq!(computer.files("claude-desktop"), config("AppData/Roaming"));
    let notes = computer.at("claude-desktop", |site| site.host.all_notes(site));
    assert!(notes.iter().any(|note| note.contains("may not read")));

    let computer = computer.with(&packaged("b"), "{}");
    assert_eq!(computer.files("claude-desktop"), packaged("b"));
    let computer = computer.with(&packaged("a"), "{}");
    let refusal = computer.artifacts("claude-desktop").unwrap_err();
    assert!(refusal.message.contains("Claude_a") && refusal.message.contains("Claude_b"));
}

#[test]
fn claude_desktop_is_followed_to_claude_data() {
    let old = "AppData/Local/Packages/Claude_a/LocalCache/Roaming/Claude";
    let new = "AppData/Local/Claude-Data/claude_a";
    let config = |folder: &str| format!("{folder}/claude_desktop_config.json");
    let computer = Computer::new(Os::Windows)
        .with(&config(old), "{}")
        .with("AppData/Local/Claude-Data/~copying.claude_a/", "");
    assert_eq!(computer.files("claude-desktop"), config(old));

    let computer = computer
        .with(&format!("{old}/.user-data-left.claude_a"), "")
        .with("AppData/Roaming/Claude/.user-data-left.claude_a", "");
    let refusal = computer.artifacts("claude-desktop").unwrap_err();
    assert!(refusal.message.contains("has moved its settings"));

    let computer = computer.with(&format!("{new}/"), "");
    assert_eq!(computer.files("claude-desktop"), config(new));

    let other = "AppData/Local/Claude-Data/anthropicpbc.claude_b";
    let computer = computer
        .with(&config(new), "{}")
        .with(&config(other), "{}")
        .with(&format!("{new}/config.json"), "{}")
        .with(&format!("{other}/config.json"), "{}");
    for (stale, live) in [(new, other), (other, new)] {
        for (folder, time) in [(stale, SystemTime::UNIX_EPOCH), (live, SystemTime::now())] {
            let file = computer.env.home.join(folder).join("config.json");
            let file = fs::File::options().write(true).open(file).unwrap();
            file.set_modified(time).unwrap();
        }
        assert_eq!(computer.files("claude-desktop"), config(live));
    }
}

#[test]
fn a_receipt_follows_claude_desktops_move() {
    let old = "AppData/Local/Packages/Claude_a/LocalCache/Roaming/Claude";
    let (name, theirs) = ("claude_desktop_config.json", "{\"theirs\": 1}");
    let computer = Computer::new(Os::Windows).with(&format!("{old}/{name}"), theirs);
    let (env, target) = (computer.env.clone(), Target::new("claude-desktop", None));
    let set = |choices| {
        let request = Request {
            target: target.clone(),
            choices,
            consent: Consent::default(),
        };
        let (_, outcomes) = crate::run(&env, &[request], &|_| Ok(())).unwrap();
        assert!(outcomes[0].problems.is_empty(), "{outcomes:?}");
    };
    set(Some(Choices::new(env.home.join("memhtml"))));

    let new = "AppData/Local/Claude-Data/claude_a";
    let _computer = computer
        .with(&format!("{new}/"), "")
        .with(&format!("{old}/.user-data-left.claude_a"), "");
    let moved = env.home.join(new).join(name);
    fs::rename(env.home.join(old).join(name), &moved).unwrap();
    assert_eq!(
        crate::status(&env, &target).unwrap().state,
        State::Installed
    );
    set(None);
    assert_eq!(fs::read_to_string(moved).unwrap(), theirs);
}

#[test]
fn bionics_list_is_written_only_in_the_known_shape() {
    let list = ".lmstudio/apps/bionic/.internal/ng-mcp.json";
    let with = |text| Computer::new(Os::Linux).with(list, text);
    let known = with(r#"{"servers": [{"id": "1", "connection": {}}]}"#);
    assert_eq!(
        known.files("lmstudio"),
        format!(".lmstudio/mcp.json {list}")
    );
    let bare = Computer::new(Os::Linux).with(".lmstudio/apps/bionic/", "");
    for unknown in [
        with(r#"{"servers": {}}"#),
        with(r#"{"servers": [1]}"#),
        bare,
    ] {
        assert_eq!(unknown.files("lmstudio"), ".lmstudio/mcp.json");
        assert_eq!(status(&unknown, "lmstudio", "bionic"), CheckStatus::Warn);
    }
}

#[test]
fn each_vs_code_profile_with_servers_of_its_own_gets_ours() {
    let user = ".config/Code/User";
    let profiles = r#"{"userDataProfiles": [{"location": "work"}, {"location": "gone"},
        {"location": "shares", "useDefaultFlags": {"mcp": true}}, {"location": "../../.."}]}"#;
    let files = Computer::new(Os::Linux)
        .with(&format!("{user}/globalStorage/storage.json"), profiles)
        .with(&format!("{user}/profiles/work/"), "")
        .with(&format!("{user}/profiles/shares/"), "")
        .files("copilot");
    let lists: Vec<_> = files
        .split(' ')
        .filter(|name| name.ends_with("/mcp.json"))
        .collect();
    let expected = ["mcp.json", "profiles/work/mcp.json"].map(|name| format!("{user}/{name}"));
    assert_eq!(lists, expected);
}

#[test]
fn openclaw_includes_are_followed_or_refused() {
    let with = |config| {
        Computer::new(Os::Linux)
            .with(".openclaw/openclaw.json", config)
            .with(
                ".openclaw/more/mcp.json5",
                "{servers: {$include: 'servers.json5'}}",
            )
            .with(".openclaw/more/servers.json5", "{}")
    };
    let computer = with("{mcp: {$include: './more/mcp.json5'}}");
    let entry = computer.artifacts("openclaw").unwrap().remove(0);
    assert_eq!(
        computer.name_of(&entry.path),
        ".openclaw/more/servers.json5"
    );
    assert!(matches!(entry.piece, Piece::Member { keys, .. } if keys == ["memhtml"]));

    let beside = with("{$include: './more/mcp.json5', gateway: {}}").files("openclaw");
    assert!(beside.starts_with(".openclaw/openclaw.json"));
    for config in [
        "{mcp: {$include: ['./more/mcp.json5', './more/servers.json5']}}",
        "{mcp: {$include: './absent.json5'}}",
        "{$include: './openclaw.json'}",
    ] {
        let refusal = with(config).artifacts("openclaw").unwrap_err();
        assert_eq!(refusal.kind, ProblemKind::Broken, "{config}");
    }
}

#[test]
fn a_file_that_hosts_share_is_the_same_from_each() {
    let linux = || Computer::new(Os::Linux);
    for computer in [linux(), linux().in_project(), linux().shared()] {
        let mut seen = BTreeMap::new();
        for artifact in project_hosts().flat_map(|id| computer.artifacts(id).unwrap()) {
            if !matches!(artifact.piece, Piece::Hook { .. }) {
                let first = seen.entry(artifact.path).or_insert(artifact.piece.clone());
                assert_eq!(*first, artifact.piece);
            }
        }
    }
}

#[test]
fn a_teams_files_are_the_same_on_every_computer() {
    for id in project_hosts() {
        let [linux, others @ ..] = SYSTEMS.map(|os| {
            let mut computer = Computer::new(os).shared();
            computer.choices.capture = true;
            computer.choices.trace_root = Some(computer.env.home.join("chats"));
            computer.choices.mcp_program = Some(computer.env.home.join("server"));
            let artifacts = computer.artifacts(id).unwrap().into_iter();
            artifacts.map(|artifact| artifact.piece).collect::<Vec<_>>()
        });
        assert!(others.iter().all(|other| *other == linux), "{id}");
    }
}

#[test]
fn a_projects_prose_names_no_path_and_the_users_names_the_store() {
    for (computer, names_store) in [
        (Computer::new(Os::Linux), true),
        (Computer::new(Os::Linux).in_project(), false),
    ] {
        let home = computer.env.text(&computer.env.home);
        for artifact in project_hosts().flat_map(|id| computer.artifacts(id).unwrap()) {
            if let Piece::Block { body: text } | Piece::File { text } = &artifact.piece
                && artifact.role != crate::Role::Plugin
            {
                // A script escapes the backslashes of a Windows path.
                let names_home = text.contains(&home) || text.contains(&home.replace('\\', r"\\"));
                assert_eq!(names_home, names_store, "{text}");
            }
        }
    }
}
