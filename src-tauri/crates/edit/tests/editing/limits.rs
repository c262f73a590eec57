//! Test threads have 2 MB of stack, which is what the deep documents here must fit in.

use memhtml_edit::Syntax::{Json, Json5, Toml, Yaml};
use memhtml_edit::{ErrorKind, MAX_BYTES, MAX_DEPTH, decode};
use serde_json::json;

use crate::*;

#[test]
fn other_encodings_are_refused_by_name() {
    let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| {
        text.encode_utf16().flat_map(order).collect::<Vec<_>>()
    };
    for (bytes, name) in [
        (utf16("\u{feff}{}", u16::to_le_bytes), "UTF-16LE"),
        (utf16("\u{feff}# 日本 notes", u16::to_be_bytes), "UTF-16BE"),
        (utf16("{}", u16::to_le_bytes), "NUL"),
        (utf16("# 日本 notes", u16::to_be_bytes), "NUL"),
        (b"\xff\xfe\0\0{\0\0\0".to_vec(), "not UTF-8"),
        (b"\0\0\0{\0\0\0}".to_vec(), "NUL"),
        (b"{\"a\": 1}\0\0\0\0".to_vec(), "NUL"),
        (b"Zo\xeb".to_vec(), "Latin-1"),
    ] {
        let error = decode(&bytes).unwrap_err();
        assert!(
            error.kind == ErrorKind::Encoding && error.message.contains(name),
            "{error}"
        );
    }
    assert_eq!(
        line_and_column(&decode(b"a\n\xc3\xa9\xeb").unwrap_err()),
        Some((2, 2))
    );
    assert_eq!(decode("\u{feff}é".as_bytes()), Ok("\u{feff}é"));
    assert_eq!(
        decode(&vec![0; MAX_BYTES + 1]).unwrap_err().kind,
        ErrorKind::TooLarge
    );
}

#[test]
fn deep_documents_are_edited_up_to_the_limit_and_refused_past_it() {
    let lists = |depth: usize| "[".repeat(depth) + &"]".repeat(depth);
    let maps = |depth: usize| "{\"a\": ".repeat(depth) + "1" + &"}".repeat(depth);
    for (syntax, text) in [
        (Json, maps(MAX_DEPTH)),
        (Yaml, format!("a: {}", maps(MAX_DEPTH - 1))),
        (
            Toml,
            format!("a = {}1{}", "{a = ".repeat(79), "}".repeat(79)),
        ),
    ] {
        assert!(
            parse(syntax, &after_set(syntax, &text, "m", json!(1)))
                .get(&path("a"))
                .unwrap()
                .is_some()
        );
    }
    for (syntax, text) in [
        (Json, maps(MAX_DEPTH + 1)),
        (Json5, maps(100_000)),
        (Yaml, format!("a: {}", lists(100_000))),
        (Yaml, format!("a:\n{}", "- ".repeat(100_000))),
        (Toml, format!("a = {}", lists(100))),
        (Toml, format!("a = {}", lists(100_000))),
        (Toml, format!("{}a = 1", "a.".repeat(100_000))),
    ] {
        assert_eq!(
            refusal(syntax, &text).kind,
            ErrorKind::TooDeep,
            "{syntax:?}"
        );
    }
}

#[test]
fn aliases_cannot_multiply_without_bound() {
    let level = |n: usize| format!("a{}: &a{} [*a{n}, *a{n}, *a{n}]\n", n + 1, n + 1);
    let text = format!("a0: &a0 x\n{}", (0..50).map(level).collect::<String>());
    assert_eq!(refusal(Yaml, &text).kind, ErrorKind::TooLarge);
    assert_eq!(refusal(Yaml, "a: &a [*a]").kind, ErrorKind::Unsupported);
}
