//! A fact means alone what it meant in its file, and nothing goes unreported.

use std::io::Write;

use memhtml_import::{Found, Kind, Place};
use serde_json::json;

use crate::Home;

fn ticked(found: &Found) -> Vec<String> {
    let sure = found.facts.iter().filter(|fact| fact.doubt.is_none());
    sure.map(|fact| fact.text()).collect()
}

fn read(name: &str, text: impl AsRef<[u8]>) -> Found {
    let home = Home::new();
    home.choose(&home.write(name, text))
}

#[test]
fn a_list_keeps_what_forbids_it() {
    let long = "We had an outage last spring that took the whole team a day to mend. ".repeat(4);
    for name in ["a.md", "a.txt"] {
        for lead in [
            "Never do any of these things.",
            "Never do these:",
            "**Never**",
            "Never again!",
            "Never, says the handbook. It has examples.",
            &format!("{long}Never do this again:"),
        ] {
            for list in [
                "- Force-push.\n- Drop the database.",
                "1. Force-push.\n2. Drop the database.",
                "| Action |\n|---|\n| Drop the database |",
            ] {
                let facts = ticked(&read(name, format!("{lead}\n\n{list}\n")));
                let drop = facts.iter().find(|fact| fact.contains("Drop the")).unwrap();
                assert!(drop.contains("Never"), "{name}: {facts:?}");
            }
        }
    }
    for (name, text, kept) in [
        (
            "a.md",
            "- Drop the database.\n- Reboot.\n\nNone of these helped.",
            "None of these",
        ),
        ("a.md", "Never run this:\n\nDrop the database.", "Never"),
        ("a.md", "Tu das nie.\n\n- Drop the database.", "Tu das nie"),
        ("a.md", "- [rejected] Drop the database.", "rejected"),
        (
            "a.txt",
            "Things that you must never do on the server:\nDrop the database.",
            "never",
        ),
        ("Never do.md", "# Server\n- Drop the database.", "Never do"),
    ] {
        let facts = ticked(&read(name, text));
        let drop = facts.iter().find(|fact| fact.contains("Drop the")).unwrap();
        assert!(drop.contains(kept), "{facts:?}");
    }
}

#[test]
fn notes_beside_a_code_block_and_those_that_sound_like_filler_stay() {
    for (name, text) in [
        (
            "a.txt",
            "The host is heron.\n\n```\nmake build\nmake deploy\n```\n\nA rollback is slow.\n",
        ),
        (
            "a.md",
            "# Ops\n- The host is heron.\n\n```\n[2026-03-01 10:00:01] ERROR full\n```\n",
        ),
        (
            "a.md",
            "# Ops\n- The host is heron.\n\n```\n[2026-03-01] Deployed\n```\n",
        ),
        ("a.txt", "Here is the host: heron.\nLikes tea."),
        ("a.txt", "If you want to deploy, use heron."),
        ("a.txt", "No heron backups are available."),
        ("a.md", "# Never deploy heron on a Friday\n"),
    ] {
        let facts = ticked(&read(name, text));
        assert!(
            facts.iter().any(|fact| fact.contains("heron")),
            "{text}: {facts:?}"
        );
    }
    let reply = read("a.txt", crate::fixture("claude-reply.txt"));
    let asides = reply.facts.iter().filter(|fact| fact.doubt.is_some());
    assert_eq!(asides.count(), 3, "{:?}", reply.facts);
}

#[test]
fn a_vault_gives_named_facts_and_no_machinery() {
    let home = Home::new();
    home.write("v/.obsidian/templates.json", r#"{"folder":"Forms"}"#);
    home.write("v/Forms/Person.md", "- Met at a place");
    home.write("v/Templates/Day.md", "- Mood: good or bad");
    home.write("v/People/Ingrid Solberg.md", "#person #friend\n\n- Allergic to penicillin. ^a1b2c3\n\n## Preferences\n- Likes tea.\n- Seen <% tp.date.now() %>\n");
    home.write("v/2024-05-02.md", "<< [[2024-05-01]] | [[2024-05-03]] >>\n\n```dataview\nlist\n```\n\n![[boiler.png]]\n\n> [!warning] The boiler leaks.\n\n%% kanban:settings\n{}\n%%\n");
    let found = home.choose(&home.at("v"));
    assert_eq!(
        ticked(&found),
        [
            "warning: The boiler leaks.",
            "Ingrid Solberg: Allergic to penicillin.",
            "Ingrid Solberg: Likes tea."
        ]
    );
    assert!(found.facts.iter().all(|fact| fact.kind == Kind::Fact));
    assert!(found.unread[0].message.contains("2 of its files"));
}

#[test]
fn only_the_users_own_preferences_are_preferences() {
    for (heading, kind) in [
        ("# User preferences", Kind::Preference),
        ("# Preferences\n## Editor", Kind::Preference),
        ("# Preferences table", Kind::Fact),
        ("# Settings screen\n## Preferences", Kind::Fact),
    ] {
        assert_eq!(
            read("a.md", format!("{heading}\n- Dark.")).facts[0].kind,
            kind,
            "{heading}"
        );
    }
}

#[test]
fn bad_bytes_cost_only_their_facts() {
    let found = read(
        "a.md",
        b"- Likes tea.\n- The label reads \xe7\x94 here.\n- Has a dog.\n- Cut\0off.\n",
    );
    assert_eq!(ticked(&found), ["Likes tea.", "Has a dog."]);
    assert!(
        found.unread[0].message.contains("line 2, 4"),
        "{:?}",
        found.unread
    );
}

#[test]
fn unrelated_bullets_of_claude_code_are_facts_of_their_own() {
    let head = "---\nname: ops\ntype: project\n---\n";
    let bullets = "- Deploys are on Friday.\n- The port is 7411.\n";
    assert_eq!(
        ticked(&read("a.md", format!("{head}{bullets}"))),
        ["ops: Deploys are on Friday.", "ops: The port is 7411."]
    );
    assert_eq!(
        read("a.md", format!("{head}{bullets}\n**Why:** habit."))
            .facts
            .len(),
        1
    );
}

#[test]
fn expiry_and_sensitivity_carry_over() {
    let export = json!([
        { "memory": "Away in Rome", "expiration_date": "2027-03-01" },
        { "type": "sensitive", "title": "Pay", "text": "Earns a lot", "project": "shop/fix-1" },
    ]);
    let facts = read("a.json", export.to_string()).facts;
    assert_eq!(
        facts[0].valid_until.unwrap().to_string(),
        "2027-03-01T23:59:59Z"
    );
    assert!(!facts[0].is_sensitive && facts[1].is_sensitive && facts[1].doubt.is_some());
    assert_eq!(facts[1].place, Place::Named("shop".into()));
    let fact = &read(
        "a.md",
        "---\nexpires: 2027-03-01\ntags: [sensitive]\n---\nAway.",
    )
    .facts[0];
    assert!(fact.is_sensitive && fact.valid_until.is_some());
}

#[test]
fn claudes_export_is_read_packed_unpacked_and_bare() {
    let home = Home::new();
    let file = json!({ "path": "/people/ingrid.md", "content": "---\nname: ingrid\ndescription: A friend\n---\n- [stated] Keeps decoys.\n- [stated] Rows.\n", "updated_at": "2026-09-01T10:00:00Z" });
    let export = json!({ "conversations_memory": "", "memory_files": [file] }).to_string();
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive
        .start_file("memories/0a.json", zip::write::SimpleFileOptions::default())
        .unwrap();
    archive.write_all(export.as_bytes()).unwrap();
    let packed = home.write("memories-000.zip", archive.finish().unwrap().into_inner());
    for path in [
        packed,
        home.write("out/memories/0a.json", &export),
        home.at("out"),
    ] {
        let found = home.choose(&path);
        assert_eq!(ticked(&found), ["ingrid: Keeps decoys.", "ingrid: Rows."]);
        assert_eq!(crate::date(&found.facts[0]), "2026-09-01T10:00:00Z");
    }
    let manifest = json!({ "data_files": [{ "filename": "memories-000.zip", "export_url": "https://example.com/a" }] });
    assert!(
        read("manifest.json", manifest.to_string()).unread[0]
            .message
            .contains("download the link")
    );
}

#[test]
fn a_folder_with_nothing_to_read_and_a_file_of_too_many_parts_say_so() {
    let home = Home::new();
    home.write("pictures/a.png", "x");
    assert!(
        home.choose(&home.at("pictures")).unread[0]
            .message
            .contains("holds no")
    );
    let crowded = read("a.json", format!("[{}0]", "0,".repeat(3_000_001)));
    assert!(crowded.unread[0].message.contains("split it"));
}

#[test]
fn moved_and_second_folders_are_found() {
    let mut home = Home::new();
    home.write(
        ".codex/memories_v2/memory_summary.md",
        "v2\n\n## User Profile\nRuns a shop.",
    );
    assert_eq!(ticked(&home.find("codex")), ["Runs a shop."]);
    home.set("XDG_CONFIG_HOME", "xdg");
    home.write(
        "xdg/basic-memory/config.json",
        r#"{"projects":{"a":"~/kb"}}"#,
    );
    home.write("kb/a.md", "Likes tea.");
    assert_eq!(ticked(&home.find("basic-memory")), ["Likes tea."]);
    home.write(
        ".claude-mem/settings.json",
        r#"{"CLAUDE_MEM_DATA_DIR":"~/moved"}"#,
    );
    let database = rusqlite::Connection::open(home.write("moved/claude-mem.db", "")).unwrap();
    database
        .execute_batch(
            "CREATE TABLE observations (text); INSERT INTO observations VALUES ('Drain first')",
        )
        .unwrap();
    assert_eq!(ticked(&home.find("claude-mem")), ["Drain first"]);
}
