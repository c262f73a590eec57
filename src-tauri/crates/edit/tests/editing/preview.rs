use memhtml_edit::Syntax::{Json, Toml, Yaml};
use memhtml_edit::{LineChange, diff, mask};
use serde_json::json;

use crate::*;

#[test]
fn secrets_are_hidden_whether_or_not_the_text_parses() {
    for (syntax, text) in [
        (Json, r#"{"env": {"A": "x}", "B": "s3cr3t"}, "shown": 1}"#),
        (
            Json,
            r#"{"apiKey": "a\"s3cr3t", "maxTokens": 1, "shown": 1}"#,
        ),
        (
            Json,
            "{\"args\": [\"--api-key\",\n\"s3cr3t\", \"--token=s3cr3t\", \"A_B=s3cr3t\", \"shown\"]}",
        ),
        (Json, r#"{"url": "https://me:s3cr3t@shown/x?k=s3cr3t"}"#),
        (
            Json,
            r#"{"c": "curl -u me:s3cr3t -H \"X-Key: s3cr3t\" shown"}"#,
        ),
        (
            Json,
            "{\n// \"headers\": {\n//   \"X\": \"s3cr3t\"\n// }\n\"shown\": 1}",
        ),
        (
            Toml,
            "[s.env]\nA = '''\ns3cr3t\n'''\nMEMHTML_ROOT = 'C:\\shown'\n",
        ),
        (Toml, "# [s.env]\n# A = \"s3cr3t\"\n[t]\na = \"shown\"\n"),
        (
            Yaml,
            "env:\n  A: b s3cr3t\npassword: |\n  s3cr3t\nb: shown\n",
        ),
        (Yaml, "args:\n- --token\n- s3cr3t\n- shown\n"),
        (Yaml, "# Bearer s3cr3t, ghp_s3cr3t0123456789 shown"),
        (
            Yaml,
            "# -----BEGIN RSA PRIVATE KEY-----\n# s3cr3t\n# -----END RSA PRIVATE KEY-----\n# shown",
        ),
    ] {
        parse(syntax, text);
        for masked in [mask(text, Some(syntax)), mask(text, None)] {
            assert!(
                !masked.contains("s3cr3t") && masked.contains("shown"),
                "{masked}"
            );
            assert_eq!(masked.lines().count(), text.lines().count());
        }
    }
    assert_eq!(
        mask("a: &a s3cr3t\ntoken: *a\n", Some(Yaml)).lines().next(),
        Some("a: ••••••")
    );
}

#[test]
fn our_own_entry_is_shown_whole() {
    let program = "/nix/store/0c8w5jz1x9k2m4n6p8r0s2v4w6y8z0a2-memhtml/bin/memhtml";
    let entry = json!({"command": program, "args": ["serve", "mcp"], "env": {"MEMHTML_ROOT": "C:\\Users\\a b"}});
    for syntax in [Json, Toml, Yaml] {
        let mut document = parse(syntax, "");
        document
            .set_fenced(&path("mcp_servers.memhtml"), &entry)
            .unwrap();
        assert_eq!(mask(document.text(), Some(syntax)), document.text());
    }
}

#[test]
fn a_hidden_change_still_shows_with_its_place() {
    let numbered: String = (0..500).map(|n| format!("a{n} = 1\n")).collect();
    let text = |token: &str| format!("{numbered}token = \"{token}\"\n[t]\n{numbered}");
    let diff = diff(&text("old"), &text("new"), Some(Toml));
    let [hunk] = &diff.hunks[..] else {
        panic!("{diff:?}")
    };
    assert_eq!(
        (
            hunk.lines_before,
            hunk.lines.len(),
            diff.lines_after_last_hunk
        ),
        (497, 8, 498)
    );
    let changed: Vec<_> = hunk.lines[3..5]
        .iter()
        .map(|line| (line.change, line.old_number, line.new_number, &*line.text))
        .collect();
    let hidden = "token = \"••••••\"";
    assert_eq!(
        changed,
        [
            (LineChange::Removed, Some(501), None, hidden),
            (LineChange::Added, None, Some(501), hidden)
        ]
    );
}

#[test]
fn a_long_line_is_cut_to_the_change_and_masked() {
    let filler = "é ".repeat(50_000);
    let before =
        json!({"a": filler, "s": {"env": {"A": "s3cr3t".repeat(9000)}}, "b": filler}).to_string();
    let diff = diff(
        &before,
        &after_set(Json, &before, "s.m", json!(1)),
        Some(Json),
    );
    let added = &diff.hunks[0].lines[1].text;
    assert!(
        added.starts_with("…••••••\"},\"m\":1},") && added.ends_with('…') && added.len() < 300,
        "{added}"
    );
}
