use memhtml_edit::ErrorKind;
use memhtml_edit::Syntax::Yaml;
use serde_json::json;

use crate::*;

#[test]
fn a_member_follows_the_layout_and_goes_again() {
    assert_reversible(
        Yaml,
        "s.m",
        &json!({"a": ["b"]}),
        &[
            ("s: {} # c\n", "s: {m: {a: [b]}} # c\n"),
            (
                "s: # c\nl:\n- 1\n",
                "s: # c\n  m:\n    a:\n    - b\nl:\n- 1\n",
            ),
            (
                "\u{feff}s:\r\n o: é\r\n  f",
                "\u{feff}s:\r\n o: é\r\n  f\r\n m:\r\n  a:\r\n   - b",
            ),
            ("s: 1\ns: {o: 1}\n", "s: 1\ns: {o: 1, m: {a: [b]}}\n"),
            ("s: {\n  o: 1,\n}\n", "s: {\n  o: 1,\n  m: {a: [b]},\n}\n"),
            (
                "d: &d {o: 1}\ns: *d\n",
                "d: &d {o: 1}\ns: {<<: [*d], m: {a: [b]}}\n",
            ),
            (
                "d: &d {o: 1}\ns:\n  <<: *d\n",
                "d: &d {o: 1}\ns:\n  <<: *d\n  m:\n    a:\n      - b\n",
            ),
        ],
    );
    assert_reversible(
        Yaml,
        "m",
        &json!(1),
        &[
            ("", "m: 1\n"),
            ("---\n# c\n...\n", "---\n# c\nm: 1\n...\n"),
            ("a: !!str 1\n...\n", "a: !!str 1\nm: 1\n...\n"),
            ("a: |+\n  t\n\n", "a: |+\n  t\n\nm: 1\n"),
            ("a: 1\nb: |\n  # t", "a: 1\nm: 1\nb: |\n  # t"),
            ("a:\n  # - old\n# end\n", "a:\n  # - old\nm: 1\n# end\n"),
        ],
    );
}

#[test]
fn an_element_follows_its_list() {
    assert_reversible(
        Yaml,
        "l.1",
        &json!("m"),
        &[
            ("l:\n- a # c\nb: 1\n", "l:\n- a # c\n- m\nb: 1\n"),
            ("l:\n    - a: 1\n", "l:\n    - a: 1\n    - m\n"),
            ("l: [\n'a\nb'\n]", "l: [\n'a\nb',\nm\n]"),
            ("l: ['a']", "l: ['a', m]"),
            ("l: [\n  a\n]\n", "l: [\n  a,\n  m\n]\n"),
        ],
    );
}

#[test]
fn null_sections_are_filled_and_emptied() {
    for null in ["~", "null", "!!null"] {
        assert_eq!(
            after_set(Yaml, &format!("s: {null} # c\n"), "s.m", json!(1)),
            "s: # c\n  m: 1\n"
        );
    }
    assert!(parse(Yaml, &after_remove(Yaml, "s:\n  m: 1\n# c\n", "s.m")).is_empty_at(&path("s")));
    assert!(!parse(Yaml, "s:\n  # c\n").is_empty_at(&path("s")));
}

#[test]
fn scalars_mean_what_yaml_1_1_says() {
    let read = parse(
        Yaml,
        "a: [yes, Off, 010, 0x1F, 1_000, 1e3, 1.5, '1', 1:30, ~]\nb: |\n  t",
    )
    .get(&[]);
    assert_eq!(
        read,
        Ok(Some(
            json!({"a": [true, false, 8, 31, 1000, "1e3", 1.5, "1", "1:30", null], "b": "t"})
        ))
    );
    for text in [
        "on",
        "n",
        "1:30",
        "2026-01-01",
        "",
        "~",
        "<<",
        "a: b",
        "a #b",
        "--x",
    ] {
        assert_eq!(
            after_set(Yaml, "", "a", json!(text)),
            format!("a: \"{text}\"\n")
        );
    }
}

#[test]
fn shared_values_change_only_at_our_path() {
    let merged = "d: &d\n  s: {o: 1}\n<<: *d\n";
    assert_eq!(
        after_set(Yaml, merged, "s.m", json!(2)),
        format!("{merged}s:\n  o: 1\n  m: 2\n")
    );
    assert_eq!(
        after_set(Yaml, "d: &d [a]\nl: *d\n", "l.1", json!("m")),
        "d: &d [a]\nl:\n  - a\n  - m\n"
    );
    let read = parse(
        Yaml,
        "a: &a {x: 1}\nb: &b {x: 2, y: 2}\ns: {y: 3, <<: [*a, *b]}",
    )
    .get(&path("s"));
    assert_eq!(read, Ok(Some(json!({"x": 1, "y": 3}))));
    for (text, cause) in [
        ("s: &s {o: 1}\nt: *s\n", "anchor"),
        ("d: &d {s: {o: 2026-01-01}}\n<<: *d\n", "merge key"),
    ] {
        let mut document = parse(Yaml, text);
        let error = document.set(&path("s.m"), &json!(1)).unwrap_err();
        assert!(
            error.kind == ErrorKind::Unsupported && error.message.contains(cause),
            "{error}"
        );
        assert_eq!(document.text(), text);
    }
}

#[test]
fn a_folded_value_is_replaced_whole() {
    assert_eq!(
        after_set(
            Yaml,
            "m:\n  c: a\n    b # c\n  d: 1\n",
            "m",
            json!({"c": "x", "d": 1})
        ),
        "m:\n  c: x # c\n  d: 1\n"
    );
}

#[test]
fn broken_text_is_refused_without_being_quoted() {
    for text in [
        "a: [SECRET\n",
        "a: 1\n---\nb: 2\n",
        "a: *SECRET",
        "a: @SECRET",
        "<<: SECRET",
        "[SECRET]: 1",
        "a: \x07",
    ] {
        let error = refusal(Yaml, text);
        assert!(
            error.kind == ErrorKind::Syntax && error.position.is_some(),
            "{text}"
        );
        assert!(!format!("{error:?}").contains("SECRET"));
    }
}
