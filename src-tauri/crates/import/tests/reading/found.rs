use std::fs;
use std::path::Path;

use memhtml_base::Os;
use memhtml_import::Place;
use serde_json::json;

use crate::{Home, date, fixture};

fn claude_key(folder: &Path) -> String {
    let plain = |c: char| if c.is_ascii_alphanumeric() { c } else { '-' };
    folder.to_string_lossy().chars().map(plain).collect()
}

#[test]
fn claude_code_has_a_fact_in_each_file_and_an_index() {
    let mut home = Home::new();
    home.set("CLAUDE_CONFIG_DIR", "moved");
    home.write("work/My_app.v2/README", "");
    let memory = format!(
        "moved/projects/{}/memory",
        claude_key(&home.at("work/My_app.v2"))
    );
    home.write(&format!("{memory}/MEMORY.md"), fixture("claude-index.md"));
    home.write(
        &format!("{memory}/deploy-order.md"),
        fixture("claude-fact.md"),
    );
    home.write(&format!("{memory}/spelling.md"), fixture("claude-user.md"));
    let found = home.find("claude");
    assert_eq!(
        home.told(&found),
        [
            "Fact in ~/work/My_app.v2| Staging: The database listens on port 5433.",
            "Fact in ~/work/My_app.v2| Drain the queue before a deploy, as queue-notes explains.\nWhy: jobs are lost otherwise.",
            "Preference| Writes British English, and likes a café as an example.",
        ]
    );
    assert_eq!(date(&found.facts[1]), "2026-12-01T09:00:00Z");
    assert_eq!(
        found.facts[2].title.as_deref(),
        Some("Spelling: British, always")
    );
    let within = &found.facts[2].loaders[0].within;
    assert_eq!(*within, Place::Folder(home.at("work/My_app.v2")));
}

#[test]
fn a_key_that_two_folders_share_needs_a_transcript() {
    let home = Home::new();
    home.write("a-b/src/x", "");
    home.write("a/b/x", "");
    let key = claude_key(&home.at("a-b"));
    home.write(
        &format!(".claude/projects/{key}/memory/MEMORY.md"),
        "- Uses pnpm.",
    );
    let place = || home.find("claude").facts[0].place.clone();
    assert_eq!(place(), Place::Named(key.trim_matches('-').into()));
    let transcript = format!("{{}}\n{}\n", json!({ "cwd": home.at("a-b/src") }));
    home.write(&format!(".claude/projects/{key}/chat.jsonl"), transcript);
    assert_eq!(place(), Place::Folder(home.at("a-b")));
}

#[cfg(unix)]
#[test]
fn a_long_key_ends_in_a_hash() {
    let home = Home::new();
    let folder = format!("/w/{}", "é".repeat(200));
    let project = format!(".claude/projects/-w{}-wihda1", "-".repeat(198));
    home.write(&format!("{project}/memory/MEMORY.md"), "- Uses pnpm.");
    home.write(
        &format!("{project}/chat.jsonl"),
        json!({ "cwd": folder }).to_string(),
    );
    assert_eq!(
        home.find("claude").facts[0].place,
        Place::Folder(folder.into())
    );
}

#[test]
fn claude_codes_setting_moves_its_memory() {
    let home = Home::new();
    home.write(
        ".claude/settings.json",
        r#"{"autoMemoryDirectory":"~/notes"}"#,
    );
    home.write("notes/MEMORY.md", "Uses pnpm.");
    assert_eq!(home.told(&home.find("claude")), ["Fact| Uses pnpm."]);
}

#[test]
fn codex_gives_its_knowledge_once_and_not_its_tasks() {
    let mut home = Home::new();
    home.set("CODEX_HOME", "codex");
    home.write("my shop/README", "");
    home.write("codex/memories/MEMORY.md", fixture("codex-memory.md"));
    home.write(
        "codex/memories/memory_summary.md",
        fixture("codex-summary.md"),
    );
    home.write("codex/memories/raw_memories.md", "- A copy.");
    assert_eq!(
        home.told(&home.find("codex")),
        [
            "Fact| Runs a shop.",
            "Preference| Wants a diff before any change.",
            "Fact in ~/my shop| Shop deploys: Migrations run before the restart.",
            "Pitfall in ~/my shop| Shop deploys: A warm cache hid the fault, so clear it first.",
            "Fact| Letters: Letters go out on Fridays.",
        ]
    );
}

#[test]
fn a_task_groups_folder_is_told_from_the_words_around_it() {
    let home = Home::new();
    for said in [
        "~/old shop",
        "`~/old shop` mostly",
        "~/old shop and its worktrees",
    ] {
        let group =
            format!("# Task Group: Shop\napplies_to: cwd={said}; reuse_rule=any\n- Drain first.");
        home.write(".codex/memories/MEMORY.md", group);
        assert_eq!(
            home.find("codex").facts[0].place,
            Place::Folder(home.at("old shop")),
            "{said}"
        );
    }
}

#[test]
fn gemini_gives_the_users_notes_and_each_projects() {
    let home = Home::new();
    home.write(".gemini/GEMINI.md", fixture("gemini.md"));
    let registry = json!({ "projects": { home.at("shop").to_str().unwrap(): "shop-1" } });
    home.write(".gemini/projects.json", registry.to_string());
    home.write(
        ".gemini/tmp/shop-1/memory/MEMORY.md",
        fixture("claude-index.md"),
    );
    home.write(".gemini/tmp/shop-1/memory/skills/a/SKILL.md", "A skill.");
    assert_eq!(
        home.told(&home.find("gemini")),
        [
            "Fact| Uses pnpm.",
            "Fact| Lives near the Tromsø ferry.",
            "Fact in ~/shop| Staging: The database listens on port 5433.",
        ]
    );
}

#[test]
fn hermes_has_entries_in_each_profile() {
    for (os, folder) in [
        (Os::Linux, ".hermes"),
        (Os::Windows, "AppData/Local/hermes"),
    ] {
        let mut home = Home::new();
        home.env.os = os;
        home.write(
            &format!("{folder}/memories/MEMORY.md"),
            fixture("hermes.md"),
        );
        home.write(&format!("{folder}/memories/MEMORY.md.bak.1"), "Old.");
        home.write(
            &format!("{folder}/profiles/work/memories/USER.md"),
            "Likes tea.",
        );
        assert_eq!(
            home.told(&home.find("hermes")),
            [
                "Fact| Uses pnpm.",
                "Fact| The lease cites § 12.\nIt ends in March.",
                "Fact| Lives in Oslo.",
                "Preference| Likes tea.",
            ]
        );
    }
}

#[test]
fn openclaw_leaves_out_templates_and_what_was_superseded() {
    let home = Home::new();
    home.write(
        ".openclaw/openclaw.json",
        "{agents: {defaults: {workspace: '~/claw'}}}",
    );
    home.write("claw/USER.md", fixture("openclaw-user.md"));
    home.write(
        ".openclaw/workspace-ops/MEMORY.md",
        fixture("openclaw-memory.md"),
    );
    home.write("claw/memory/2026-06-01-call.md", "- Rang the plumber.");
    home.write("claw/memory/imports/2026-06-02.md", "- A copy.");
    let found = home.find("openclaw");
    assert_eq!(
        home.told(&found),
        [
            "Fact in github.com/a/shop| Drain first.",
            "Fact| The boiler is serviced in May.",
            "Preference| Timezone: Europe/Oslo",
            "Preference| Prefer short answers.",
        ]
    );
    assert_eq!(found.facts[0].importance, Some(8));
    assert_eq!(date(&found.facts[3]), "2026-09-04T00:00:00Z");
    let logs = home.find("openclaw-logs");
    assert_eq!(home.told(&logs), ["Event| call: Rang the plumber."]);
    assert_eq!(date(&logs.facts[0]), "2026-06-01T00:00:00Z");
}

#[test]
fn copilot_is_found_on_each_system() {
    for (os, data) in [
        (Os::Linux, ".config"),
        (Os::MacOs, "Library/Application Support"),
        (Os::Windows, "AppData/Roaming"),
    ] {
        let mut home = Home::new();
        home.env.os = os;
        let (own, opened) = (
            format!("{data}/Code/User/globalStorage"),
            format!("{data}/Code/User/workspaceStorage/1f"),
        );
        home.write(
            &format!("{own}/github.copilot-chat/memory-tool/memories/a.md"),
            fixture("copilot.md"),
        );
        let uri = url::Url::from_file_path(home.at("my shop")).unwrap();
        home.write(
            &format!("{opened}/workspace.json"),
            json!({ "folder": uri.as_str() }).to_string(),
        );
        home.write(
            &format!("{opened}/GitHub.copilot-chat/memory-tool/memories/repo/b.md"),
            "- Drain first.",
        );
        home.write(
            &format!("{opened}/GitHub.copilot-chat/memory-tool/memories/chat1/plan.md"),
            "- A plan.",
        );
        assert_eq!(
            home.told(&home.find("copilot")),
            [
                "Fact| Uses pnpm.",
                r"Fact| Keeps settings in C:\Users\me\.config and code in src/*/lib/*.rs or __init__.py.",
                "Fact in ~/my shop| Drain first.",
            ]
        );
    }
}

#[test]
fn instructions_keep_their_headings_and_follow_includes() {
    let home = Home::new();
    home.write(".claude/CLAUDE.md", fixture("instructions.md"));
    home.write(".claude/style.md", "Tabs are four wide.\n\n@CLAUDE.md\n");
    home.write("shop/AGENTS.md", "- Run the linter.");
    assert_eq!(
        home.told(&home.find("instructions")),
        [
            "Preference| Style: No emoji.",
            "Preference| style: Tabs are four wide.",
            "Preference in ~/shop| Run the linter.",
        ]
    );
}

#[test]
fn serena_is_found_in_the_projects_that_it_lists() {
    let home = Home::new();
    home.write(".serena/serena_config.yml", "projects:\n  - ~/blog\n");
    home.write(
        "blog/.serena/memories/dev/test_commands.md",
        fixture("serena.md"),
    );
    home.write(
        "blog/.serena/memories/memory_maintenance.md",
        "How to keep these.",
    );
    home.write(
        ".serena/memories/global/style.md",
        "# Naming\nUse whole words.",
    );
    assert_eq!(
        home.told(&home.find("serena")),
        [
            "Fact| style › Naming: Use whole words.",
            "Fact in ~/blog| dev/test commands: Run make test, as build explains.",
        ]
    );
}

#[test]
fn the_memory_server_is_found_through_a_tools_entry_or_beside_its_script() {
    let graph = [
        "Fact| Baker: Likes tea",
        "Fact| Baker: Opens at six",
        "Fact| Baker works at Shop.",
    ];
    let home = Home::new();
    let script = home.at("servers/memory/dist/index.js");
    let entry = json!({ "command": "node", "args": [script], "env": { "MEMORY_FILE_PATH": "../graph.json" } });
    home.write(
        ".cursor/mcp.json",
        json!({ "mcpServers": { "kg": entry } }).to_string(),
    );
    home.write("servers/memory/graph.json", fixture("memory-server.jsonl"));
    assert_eq!(home.told(&home.find("mcp-memory")), graph);

    let mut home = Home::new();
    home.env.os = Os::Linux;
    let cached = ".npm/_npx/15b0/node_modules/@modelcontextprotocol/server-memory/dist/memory.json";
    home.write(cached, fixture("memory-server.jsonl"));
    assert_eq!(home.told(&home.find("mcp-memory")), graph);
}

#[test]
fn basic_memory_gives_observations_but_no_links_or_ticks() {
    let home = Home::new();
    home.write(
        ".basic-memory/config.json",
        r#"{"projects":{"work":{"path":"~/kb"}}}"#,
    );
    home.write("kb/ops/queue.md", fixture("basic-memory.md"));
    let found = home.find("basic-memory");
    assert_eq!(
        home.told(&found),
        ["Fact| Queue: Drain first (jobs are lost otherwise)"]
    );
    assert_eq!(found.facts[0].tags, ["ops", "deploys", "night"]);
    assert_eq!(date(&found.facts[0]), "2026-03-01T00:00:00Z");
}

#[test]
fn a_database_is_read_with_its_log_and_left_as_it_was() {
    let mut home = Home::new();
    home.set("ENGRAM_DATA_DIR", "my data");
    let file = home.write("my data/engram.db", "");
    let database = rusqlite::Connection::open(&file).unwrap();
    let rows = "PRAGMA journal_mode = WAL;
        CREATE TABLE observations (type, title, content, project, scope, created_at, deleted_at);
        INSERT INTO observations VALUES
          ('decision', 'Deploy', 'Drain first', 'shop', 'project', '2026-02-03 04:05:06', NULL),
          ('decision', 'Old', 'Use FTP', 'shop', 'project', '2026-01-01 00:00:00', '2026-01-02 00:00:00');";
    database.execute_batch(rows).unwrap();
    assert!(home.at("my data/engram.db-wal").metadata().unwrap().len() > 0);
    assert_eq!(
        home.told(&home.find("engram")),
        ["Fact in shop| Drain first"]
    );

    drop(database);
    let before = fs::read(&file).unwrap();
    assert_eq!(date(&home.find("engram").facts[0]), "2026-02-03T04:05:06Z");
    assert_eq!(fs::read(&file).unwrap(), before);
    assert_eq!(fs::read_dir(home.at("my data")).unwrap().count(), 1);
}

#[test]
fn claude_mems_oldest_columns_are_enough() {
    let home = Home::new();
    let database = rusqlite::Connection::open(home.write(".claude-mem/claude-mem.db", "")).unwrap();
    let rows = "CREATE TABLE observations (project, type, text, created_at);
        INSERT INTO observations VALUES ('shop', 'decision', 'Drain first', '2025-09-01T00:00:00.000Z');";
    database.execute_batch(rows).unwrap();
    assert_eq!(
        home.told(&home.find("claude-mem")),
        ["Fact in shop| Drain first"]
    );
}

#[test]
fn an_unreadable_source_is_named_and_the_rest_are_read() {
    let home = Home::new();
    home.write(
        ".engram/engram.db",
        "not a database, though long enough to be taken for one",
    );
    home.write(".codex/memories/MEMORY.md", b"caf\xe9");
    home.write(".gemini/GEMINI.md", "Uses pnpm.");
    let all: Vec<_> = memhtml_import::SOURCES.iter().collect();
    let found = memhtml_import::find(&home.env, &all, &[], &Default::default(), &|_| true);
    assert_eq!(found.facts.len(), 1);
    let [codex, engram] = &found.unread[..] else {
        panic!("{:?}", found.unread)
    };
    assert!(codex.message.contains("MEMORY.md") && codex.message.contains("UTF-8"));
    assert!(engram.message.contains("engram.db") && engram.message.contains("not a database"));
}
