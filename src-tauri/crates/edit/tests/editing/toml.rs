use memhtml_edit::ErrorKind;
use memhtml_edit::Syntax::Toml;
use serde_json::json;

use crate::*;

const FENCED: &str =
    "# MEMHTML:START\n[s.m]\nargs = [\"a\"]\n\n[s.m.env]\nR = \"C:\\\\m\"\n# MEMHTML:END";

fn install(text: &str) -> String {
    let mut document = parse(Toml, text);
    let entry = json!({"env": {"R": "C:\\m"}, "args": ["a"]});
    assert_eq!(document.set_fenced(&path("s.m"), &entry), Ok(()));
    document.into_text()
}

fn uninstall(text: &str) -> String {
    let mut document = parse(Toml, text);
    assert_eq!(document.remove_fenced(&path("s.m")), Ok(()));
    document.into_text()
}

#[test]
fn a_new_table_is_fenced_where_that_is_valid() {
    let in_string = "a = '''\n# MEMHTML:START\n[s.m]\n'''\n";
    for (before, after) in [
        ("", format!("{FENCED}\n")),
        ("\u{feff}a = 1", format!("\u{feff}a = 1\n\n{FENCED}")),
        (
            "s.o.a = 1\r\n",
            format!("s.o.a = 1\n\n{FENCED}\n").replace('\n', "\r\n"),
        ),
        (in_string, format!("{in_string}\n{FENCED}\n")),
        (
            "s = { o.a = 1 }\n",
            "s = { o.a = 1, m = { env = { R = \"C:\\\\m\" }, args = [\"a\"] } }\n".into(),
        ),
    ] {
        assert_eq!(install(before), after);
        assert_eq!(uninstall(&after), before);
    }
}

#[test]
fn what_others_put_between_the_markers_stays() {
    let theirs = "\n# theirs\n[p]\nt = 1\n";
    let text = install("a = 1\n").replace("# MEMHTML:END", &format!("{theirs}# MEMHTML:END"));
    assert_eq!(uninstall(&text), format!("a = 1\n{theirs}"));
    assert_eq!(uninstall("a = 1\n# MEMHTML:END\n"), "a = 1\n");
    assert_eq!(install("a = 1\n# MEMHTML:END\n"), install("a = 1\n"));
}

#[test]
fn a_table_is_found_in_any_spelling() {
    for (text, rest) in [
        (
            "[ s . \"m\" ]\na = 1 # c\n[o]\n[s.m.env]\nb = [\n  1,\n]\n[[s.m.t]]\n",
            "# c\n[o]\n",
        ),
        ("s.m.a = 1\ns.o = 2\ns.'m'.env.b = 3", "s.o = 2"),
        ("[s]\nm = { a = 1 }\n", "[s]\n"),
        ("s = { m.a = 1, o = 2, m.b = 3 }", "s = { o = 2 }"),
    ] {
        assert_eq!(parse(Toml, text).get(&path("s.m.a")), Ok(Some(json!(1))));
        assert_eq!(uninstall(text), rest);
        assert_eq!(uninstall(&install(text)), rest);
    }
}

#[test]
fn an_update_stays_in_place() {
    let text = "[s.m]\nargs = [\"old\"] # c\nx = 1\n\n[o]\n";
    assert_eq!(
        install(text),
        "[s.m]\nargs = [\"a\"] # c\n\n[s.m.env]\nR = \"C:\\\\m\"\n\n[o]\n"
    );
}

#[test]
fn arrays_of_tables_and_dates_are_read_and_extended() {
    let text = "[[h]]\nat = 2026-01-01\n[o]\n";
    assert_eq!(
        parse(Toml, text).get(&path("h")),
        Ok(Some(json!([{"at": "2026-01-01"}])))
    );
    assert_reversible(
        Toml,
        "h.1",
        &json!({"a": 1}),
        &[(text, "[[h]]\nat = 2026-01-01\n\n[[h]]\na = 1\n[o]\n")],
    );
}

#[test]
fn broken_text_is_refused_without_being_quoted() {
    for text in [
        "\na = \"SECRET\n",
        "\na = SECRET",
        "SECRET = 1\nSECRET = 2",
        "SECRET = 1\nSECRET.a = 1",
        "[SECRET]\n[SECRET]",
    ] {
        let error = refusal(Toml, text);
        assert_eq!(
            (error.kind, error.position.unwrap().line),
            (ErrorKind::Syntax, 2)
        );
        assert!(!format!("{error:?}").contains("SECRET"));
    }
    assert_eq!(
        parse(Toml, "")
            .set(&path("a"), &json!(null))
            .unwrap_err()
            .kind,
        ErrorKind::Unsupported
    );
}
