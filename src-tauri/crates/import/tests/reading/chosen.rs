use std::io::Write;

use memhtml_import::{MAX_FACT_BYTES, MAX_FACTS, MAX_FILE_BYTES, read_pasted};

use crate::{Home, date, fixture};

const EXPECTED: &[(&str, &[&str])] = &[
    (
        "notes.md",
        &[
            "Fact| Garden: The shed key hangs behind\nthe rain butt.",
            "Fact| Garden › Roses: Prune in March.\n  - Not in a frost.",
            "Fact| Garden › Roses › Feed: Potash in June.",
            "Fact| Garden › Roses: Buy twine",
            "HowTo| Garden › Roses › To restart the pump:\n1. Close the valve.\n2. Hold the button.",
            "Fact| Garden › Roses: The timer is set with:\n\n```sh\ntimer --at 06:00\n```",
            "Fact| Garden › Roses: Bed: North; Crop: Leeks",
        ],
    ),
    (
        "claude-reply.txt",
        &[
            "Preference| Answer briefly.",
            "Fact| Lives in Oslo.",
            "Fact| Likes tea.",
        ],
    ),
    (
        "chatgpt-reply.txt",
        &["Fact| User likes tea.", "Fact| User has a dog."],
    ),
    (
        "claude-export.json",
        &[
            "Fact| Work context: Runs a shop.",
            "Fact| Top of mind: Moving house in May.",
            "Fact in Claude project 0199aaaa| Purpose: A cookbook.",
        ],
    ),
    (
        "mem0.json",
        &["Fact| Likes tea", "Fact| Cycles to the café"],
    ),
    ("openmemory.json", &["Fact| Likes tea"]),
    (
        "claude-mem.json",
        &[
            "Fact in shop| Deploys: Drain first",
            "Fact in shop| Deploys: Restart last",
            "Pitfall in shop| The cron ran twice at the clock change.",
        ],
    ),
    (
        "engram.json",
        &[
            "Fact in shop| Drain first\nWhy: jobs are lost",
            "Preference| Likes tea",
        ],
    ),
];

#[test]
fn each_format_is_told_by_its_content() {
    let home = Home::new();
    for (name, facts) in EXPECTED {
        let found = home.choose(&home.write(name, fixture(name)));
        assert_eq!(home.told(&found), *facts, "{name}");
        let pasted = read_pasted(&home.env, fixture(name).as_bytes());
        assert_eq!(home.told(&pasted), *facts, "{name}, pasted");
    }
}

#[test]
fn dates_are_kept_in_whole_seconds() {
    let home = Home::new();
    for (name, first) in [
        ("claude-reply.txt", "2026-03-01T00:00:00Z"),
        ("chatgpt-reply.txt", "2026-03-01T00:00:00Z"),
        ("mem0.json", "2026-05-01T17:00:00Z"),
        ("claude-mem.json", "2026-04-02T10:00:00Z"),
        ("engram.json", "2026-02-03T04:05:06Z"),
    ] {
        let found = read_pasted(&home.env, fixture(name).as_bytes());
        assert_eq!(
            date(
                found
                    .facts
                    .iter()
                    .find(|fact| fact.doubt.is_none())
                    .unwrap()
            ),
            first,
            "{name}"
        );
    }
}

#[test]
fn a_date_in_another_order_is_read_only_if_that_is_certain() {
    let home = Home::new();
    let read = |day: &str| {
        let export =
            format!("```json\n[{{\"memory\":\"Likes tea\",\"created_at\":\"{day}\"}}]\n```");
        read_pasted(&home.env, export.as_bytes())
    };
    for day in [
        "2026/02/04 00:00:00",
        "04.02.2026",
        "4 Feb 2026 00:00",
        "February 4, 2026",
    ] {
        assert_eq!(date(&read(day).facts[0]), "2026-02-04T00:00:00Z", "{day}");
    }
    let unsure = read("02/04/2026");
    assert_eq!(unsure.facts[0].date, None);
    assert!(unsure.unread[0].message.contains("date"));
}

#[test]
fn a_file_saved_again_gives_the_same_facts() {
    let home = Home::new();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");
    for entry in std::fs::read_dir(folder).unwrap() {
        let name = entry.unwrap().file_name().into_string().unwrap();
        let read = |bytes: &[u8]| home.told(&home.choose(&home.write(&name, bytes)));
        let text = fixture(&name);
        let clean = read(text.as_bytes());
        assert!(!clean.is_empty(), "{name}");
        let marked = format!("\u{feff}{text}");
        let variants: [Vec<u8>; 8] = [
            marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.replace('\n', "\r\n").into(),
            text.replace('\n', "\r").into(),
            text.replace('\n', "  \n").into(),
            format!("\n\n{text}\n\n").into(),
            text.replace(' ', "\u{a0}").into(),
            text.trim_end().into(),
        ];
        for (at, bytes) in variants.iter().enumerate() {
            assert_eq!(read(bytes), clean, "{name}, variant {at}");
        }
    }
}

#[test]
fn a_pasted_list_needs_no_numbers_or_dates() {
    let home = Home::new();
    for text in [
        "Likes tea.\nNo emoji.",
        "• Likes tea.\n• No emoji.",
        "Sure! Here they are:\n```text\nLikes tea.\nNo emoji.\n```\nAnything else?",
    ] {
        let found = read_pasted(&home.env, text.as_bytes());
        assert_eq!(
            home.told(&found),
            ["Fact| Likes tea.", "Fact| No emoji."],
            "{text}"
        );
    }
}

#[test]
fn a_note_is_read_for_what_it_says() {
    let home = Home::new();
    for (text, fact) in [
        (
            "**Instructions**\n[2026-03-01] - Be brief\n[unknown] - Not specified",
            "Preference| Be brief",
        ),
        (
            "- relates to [[Tea]]\n- [Deploys](a.md): drain the queue before each one",
            "Fact| Deploys: drain the queue before each one",
        ),
        (
            "- **Name:**\n- **Pronouns:** _(optional)_\n- **Town:** Oslo",
            "Fact| Town: Oslo",
        ),
    ] {
        assert_eq!(home.told(&home.choose(&home.write("a.md", text))), [fact]);
    }
}

#[test]
fn a_folder_gives_its_notes_and_not_what_is_hidden() {
    let home = Home::new();
    home.write("shop/memory-bank/progress.md", "Half done.");
    home.write("shop/notes/Tea.MD", "Likes tea.");
    home.write("shop/.obsidian/help.md", "Hidden.");
    home.write("shop/photo.png", b"\x89PNG");
    let found = home.choose(&home.at("shop"));
    assert_eq!(
        home.told(&found),
        ["Fact in ~/shop| progress: Half done.", "Fact| Likes tea."]
    );
    assert!(found.facts[0].doubt.is_some() && found.facts[1].doubt.is_none());
}

#[test]
fn an_export_may_still_be_packed() {
    let home = Home::new();
    let export = fixture("openmemory.json");
    let mut archive = zip::ZipWriter::new(std::io::Cursor::new(Vec::new()));
    archive
        .start_file(
            "export/memories.json",
            zip::write::SimpleFileOptions::default(),
        )
        .unwrap();
    archive.write_all(export.as_bytes()).unwrap();
    let mut chunk = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    chunk.write_all(export.as_bytes()).unwrap();
    for (name, bytes) in [
        ("a.zip", archive.finish().unwrap().into_inner()),
        ("a.jsonl.gz", chunk.finish().unwrap()),
    ] {
        assert_eq!(
            home.told(&home.choose(&home.write(name, bytes))),
            ["Fact| Likes tea"]
        );
    }
}

#[test]
fn a_refusal_names_the_cause() {
    let home = Home::new();
    let cut = format!("{}{{\"type\":", fixture("memory-server.jsonl"));
    for (name, content, kept, cause) in [
        ("a.json", "{\n\"results\": [1,,]}".into(), 0, "line 2"),
        (
            "b.json",
            r#"{"settings":true}"#.into(),
            0,
            "none of the shapes",
        ),
        ("empty.json", String::new(), 0, "is empty"),
        ("c.jsonl", cut, 3, "line 3"),
        ("d.md", "U\0s\0e\0".into(), 0, "UTF-8"),
        (
            "e.md",
            format!("Short.\n\n{}", "x".repeat(MAX_FACT_BYTES + 1)),
            1,
            "64 KB",
        ),
        ("f.md", "x".repeat(MAX_FILE_BYTES + 1), 0, "32 MB"),
        (
            "g.json",
            format!("[{}\"a\"]", "\"a\",".repeat(MAX_FACTS)),
            0,
            "50000 facts",
        ),
    ] {
        let found = home.choose(&home.write(name, content));
        assert_eq!((found.facts.len(), found.unread.len()), (kept, 1), "{name}");
        assert!(
            found.unread[0].message.contains(cause),
            "{:?}",
            found.unread
        );
    }
    let nameless = home.write("h.jsonl", r#"{"name":"","observations":["Likes tea"]}"#);
    assert_eq!(home.told(&home.choose(&nameless)), ["Fact| Likes tea"]);
    assert!(
        home.choose(&home.at("gone.md")).unread[0]
            .message
            .contains("no such file")
    );
}

#[test]
fn no_depth_of_nesting_is_too_much() {
    let home = Home::new();
    for opening in ["> ", "- "] {
        let text = format!("{}Likes tea.", opening.repeat(20_000));
        assert_eq!(
            home.told(&home.choose(&home.write("a.md", text))),
            ["Fact| Likes tea."]
        );
    }
}
