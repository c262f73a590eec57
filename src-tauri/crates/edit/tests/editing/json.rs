use memhtml_edit::Syntax::{Json, Json5};
use memhtml_edit::{ErrorKind, Quirk, same_meaning};
use serde_json::json;

use crate::*;

#[test]
fn new_text_follows_the_layout_and_goes_again() {
    assert_reversible(
        Json,
        "m",
        &json!([1]),
        &[
            ("{}", "{\n  \"m\": [\n    1\n  ]\n}"),
            ("{\n}", "{\n\n  \"m\": [\n    1\n  ]\n}"),
            (r#"{"a":1}"#, r#"{"a":1,"m":[1]}"#),
            (r#"{ "a": 1 }"#, r#"{ "a": 1, "m": [1] }"#),
            (
                "\u{feff}{\r\n\t\"a\": 1 // c\r\n}",
                "\u{feff}{\r\n\t\"a\": 1, // c\r\n\t\"m\": [\r\n\t\t1\r\n\t]\r\n}",
            ),
            (
                "{\n \"a\": 1,\n\n}\n",
                "{\n \"a\": 1,\n \"m\": [\n  1,\n ],\n\n}\n",
            ),
            ("{\n  // c\n}", "{\n  // c\n  \"m\": [\n    1\n  ]\n}"),
        ],
    );
    assert_reversible(
        Json5,
        "m",
        &json!({"a-b": 1}),
        &[("{null_a/**/: 'x',}", "{null_a/**/: 'x', m: {\"a-b\": 1},}")],
    );
}

#[test]
fn blank_files_and_null_sections_are_filled() {
    assert_eq!(after_set(Json, "", "a", json!(1)), "{\n  \"a\": 1\n}\n");
    assert_eq!(
        after_set(Json, "// c\n", "a", json!(1)),
        "// c\n{\n  \"a\": 1\n}\n"
    );
    assert_eq!(
        after_set(Json, r#"{"a":null}"#, "a.b.0", json!(1)),
        r#"{"a":{"b":[1]}}"#
    );
}

#[test]
fn the_last_repeat_is_edited_and_every_repeat_is_removed() {
    let text = r#"{"a":{},"b":1,"\u0061":{}}"#;
    assert_eq!(
        after_set(Json, text, "a.m", json!(1)),
        r#"{"a":{},"b":1,"\u0061":{"m":1}}"#
    );
    assert_eq!(after_remove(Json, text, "a"), r#"{"b":1}"#);
}

#[test]
fn an_update_touches_only_what_differs() {
    let text = r#"{"m": {"n": 1.0, /* c */ "args": ["a", "b"], "old": 1}}"#;
    assert_eq!(
        after_set(Json, text, "m", json!({"args": ["x"], "n": 1})),
        r#"{"m": {"n": 1.0, /* c */ "args": ["x"]}}"#
    );
    assert!(same_meaning(
        &json!({"a": 1, "b": 2}),
        &json!({"b": 2.0, "a": 1})
    ));
    assert!(!same_meaning(&json!(u64::MAX), &json!(u64::MAX - 1)));
}

#[test]
fn comments_outlive_the_member_they_are_in() {
    let text = "{\n  \"a\": 1,\n  // above\n  \"m\": [ // inside\n  ] // beside\n}";
    assert_eq!(
        after_remove(Json, text, "m"),
        "{\n  \"a\": 1\n  // above\n  // inside\n   // beside\n}"
    );
    assert!(!parse(Json, "{\"a\": {/**/}}").is_empty_at(&path("a")));
    assert!(parse(Json, "{\"a\": [ ]}/**/").is_empty_at(&path("a")));
}

#[test]
fn whatever_javascript_reads_survives() {
    let members = r#""a":"\ud83d \ude00\ud83d\ude00\\ud83d\/\u0000","b":[1e999,123456789012345678901234567890,-0]"#;
    assert_eq!(
        after_set(Json, &format!("{{{members}}}"), "m", json!(1)),
        format!("{{{members},\"m\":1}}")
    );
    let read = parse(Json, &format!("{{{members}}}")).get(&path("a"));
    assert_eq!(read, Ok(Some(json!("\u{fffd} \u{fffd}😀\\ud83d/\0"))));
    assert_eq!(
        parse(Json5, "{a: [-0x1F, +.5, 'b\\\nc']}").get(&path("a")),
        Ok(Some(json!([-31, 0.5, "bc"])))
    );
}

#[test]
fn broken_text_is_refused_at_its_place_without_being_quoted() {
    for (text, place) in [
        ("{\n  \"é\": 1\n  \"SECRET\": 2\n}", (3, 3)),
        ("\u{feff}{\"é\": SECRET}", (1, 7)),
        ("{\"a\": \"SECRET\n}\"", (1, 14)),
        ("{\"a\": \"C:\\SECRET\"}", (1, 10)),
        ("{SECRET: 1}", (1, 2)),
        ("{\"a\": 'SECRET'}", (1, 7)),
        ("{\"a\": 01}", (1, 8)),
        ("{\"a\": [1,,]}", (1, 10)),
        ("{\"a\":\u{a0}1}", (1, 6)),
        ("{\"a\": [", (1, 8)),
        ("{} {}", (1, 4)),
    ] {
        let error = refusal(Json, text);
        assert_eq!(
            (error.kind, line_and_column(&error)),
            (ErrorKind::Syntax, Some(place)),
            "{text}"
        );
        assert!(!format!("{error:?}").contains("SECRET"));
    }
}

#[test]
fn a_value_of_another_type_is_never_replaced_on_the_way() {
    assert_eq!(refusal(Json, "[]").kind, ErrorKind::WrongType);
    let mut document = parse(Json, r#"{"a": [], "b": {}}"#);
    let error = document.set(&path("a.m"), &json!(1)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`a` is a list, but must be a map (line 1, column 7)"
    );
    assert_eq!(
        document.push(&path("b"), &json!(1)).unwrap_err().kind,
        ErrorKind::WrongType
    );
}

#[test]
fn quirks_are_reported_once_each() {
    let quirks = parse(Json, "\u{feff}{\"a\": \"//\",\n\"b\": [1,], /**/ /**/\n}").quirks();
    let found: Vec<_> = quirks
        .iter()
        .map(|(quirk, at)| (*quirk, at.line, at.column))
        .collect();
    assert_eq!(
        found,
        [
            (Quirk::Bom, 1, 1),
            (Quirk::Comment, 2, 12),
            (Quirk::TrailingComma, 2, 8)
        ]
    );
}
