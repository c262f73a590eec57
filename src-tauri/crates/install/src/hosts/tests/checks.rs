//! The doctor's view of each host's trust and off switches.

use serde_json::json;

use super::*;
use crate::CheckStatus::{Fail, Pass, Unknown, Warn};

#[test]
fn nothing_fails_on_a_bare_computer() {
    for computer in [
        Computer::new(Os::Linux),
        Computer::new(Os::Linux).in_project(),
    ] {
        for host in HOSTS {
            let checks = computer.at(host.id, |site| site.host.all_checks(site));
            assert!(checks.iter().all(|check| check.ok), "{checks:?}");
        }
    }
}

/// Host, row, file and its text. A file under `app/` is judged for that project.
const SWITCHES: &str = r#"
claude hooks .claude/settings.json {"disableAllHooks": true}
claude hooks .claude/settings.json {"cleanupPeriodDays": "x"}
claude hooks app/.claude/settings.local.json {"disableAllHooks": true}
claude mcp .claude/settings.json {"deniedMcpServers": [{"serverName": "memhtml"}]}
claude mcp app/.claude/settings.json {"disabledMcpjsonServers": ["memhtml"]}
codex hooks .codex/config.toml features.hooks = false
codex hooks .codex/config.toml features.codex_hooks = false
codex hooks .codex/hooks.json {"version": 1, "hooks": {}}
codex hooks .codex/hooks.json {"hooks": {"Stop": [{"hooks": [{"type": "http"}]}]}}
codex mcp .codex/config.toml mcp_servers.memhtml.enabled = false
cursor hooks .cursor/hooks.json {"version": "1"}
opencode mcp .config/opencode/opencode.jsonc {"mcp": {"memhtml": {"enabled": false}}}
opencode mcp app/.opencode/opencode.json {"mcp": {"memhtml": {"enabled": false}}}
hermes hooks .hermes/config.yaml plugins: {disabled: [memhtml]}
hermes mcp .hermes/config.yaml mcp_servers: {memhtml: {enabled: false}}
openclaw hooks .openclaw/openclaw.json {plugins: {enabled: false}}
openclaw hooks .openclaw/openclaw.json {plugins: {deny: ['memhtml']}}
openclaw hooks .openclaw/openclaw.json {plugins: {allow: ['other']}}
openclaw hooks .openclaw/openclaw.json {plugins: {entries: {memhtml: {enabled: true}}}}
gemini hooks .gemini/settings.json {"hooksConfig": {"enabled": false}}
gemini hooks .gemini/settings.json {"hooksConfig": {"disabled": ["memhtml"]}}
gemini mcp .gemini/settings.json {"mcp": {"excluded": ["memhtml"]}}
gemini mcp .gemini/settings.json {"mcp": {"allowed": ["other"]}}
gemini mcp .gemini/mcp-server-enablement.json {"memhtml": {"enabled": false}}
copilot hooks .copilot/settings.json {"disableAllHooks": true}
"#;

#[test]
fn an_off_switch_fails_and_an_unreadable_file_is_unknown() {
    for line in SWITCHES.trim().lines() {
        let [id, row, file, text] = line.splitn(4, ' ').collect::<Vec<_>>()[..] else {
            panic!("{line}");
        };
        let row = format!("{row}-enabled");
        let mut computer = Computer::new(Os::Linux);
        if file.starts_with("app/") {
            computer = computer.in_project();
        }
        assert_eq!(status(&computer, id, &row), Pass, "{line}");
        let computer = computer.with(file, text);
        assert_eq!(status(&computer, id, &row), Fail, "{line}");
        let computer = computer.with(file, "{[");
        assert_eq!(status(&computer, id, &row), Unknown, "{line}");
    }
}

#[test]
fn a_stronger_layer_switches_back_on() {
    let computer = Computer::new(Os::Linux)
        .in_project()
        .with(".claude/settings.json", r#"{"disableAllHooks": true}"#)
        .with("app/.claude/settings.json", r#"{"disableAllHooks": false}"#);
    assert_eq!(status(&computer, "claude", "hooks-enabled"), Pass);
}

#[test]
fn a_project_waits_for_trust() {
    for (id, file, text) in [
        (
            "claude",
            "app/.claude/settings.local.json",
            r#"{"enabledMcpjsonServers": ["memhtml"]}"#,
        ),
        (
            "codex",
            ".codex/config.toml",
            "projects.APP.trust_level = 'trusted'",
        ),
        (
            "gemini",
            ".gemini/trustedFolders.json",
            r#"{APP: "TRUST_FOLDER"}"#,
        ),
        (
            "copilot",
            ".copilot/config.json",
            "// managed\n{\"trustedFolders\": [APP]}",
        ),
    ] {
        let computer = Computer::new(Os::CURRENT).in_project();
        assert_eq!(status(&computer, id, "project-trust"), Warn);
        let text = text.replace("APP", &json!(computer.project).to_string());
        assert_eq!(
            status(&computer.with(file, &text), id, "project-trust"),
            Pass,
            "{id}"
        );
    }
}

#[test]
fn codex_trust_is_by_hash_and_position() {
    // The hash that Codex itself gives this hook.
    let hash = "sha256:6b8f6bbe0f9fa4836ef9fd3e6c8d35e8c5eb00951369c1852e2527128fcd0943";
    let command = "memhtml hook session-start --host codex";
    let ours = json!({ "hooks": [{ "type": "command", "command": command, "timeout": 10 }] });
    for (place, state, expected) in [
        ("0:0", format!("trusted_hash = '{hash}'"), Pass),
        ("1:0", format!("trusted_hash = '{hash}'"), Warn),
        ("0:0", "trusted_hash = 'sha256:0'".into(), Warn),
        (
            "0:0",
            format!("trusted_hash = '{hash}'\nenabled = false"),
            Fail,
        ),
    ] {
        let hooks = json!({ "hooks": { "SessionStart": [ours] } }).to_string();
        let computer = Computer::new(Os::CURRENT).with(".codex/hooks.json", &hooks);
        let file = computer.env.home.join(".codex").join("hooks.json");
        let table = format!(
            "[hooks.state.'{}:session_start:{place}']\n{state}\n",
            file.display()
        );
        let computer = computer.with(".codex/config.toml", &table);
        assert_eq!(
            status(&computer, "codex", "hook-trust"),
            expected,
            "{table}"
        );
    }
}

#[test]
fn codex_cuts_long_instructions_and_prefers_an_override() {
    let block = "<!-- MEMHTML:START -->\nOurs.\n<!-- MEMHTML:END -->\n";
    let read = |computer: &Computer| status(computer, "codex", "instructions-read");
    let computer = Computer::new(Os::Linux)
        .in_project()
        .with("app/AGENTS.md", block);
    assert_eq!(read(&computer), Pass);
    let computer = computer.with("app/AGENTS.md", &("Mine.\n".repeat(6000) + block));
    assert_eq!(read(&computer), Warn);
    let computer = computer.with(".codex/config.toml", "project_doc_max_bytes = 65536");
    assert_eq!(read(&computer), Pass);
    assert_eq!(
        read(&computer.with("app/AGENTS.override.md", "Mine.\n")),
        Warn
    );
}
