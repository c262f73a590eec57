use memhtml_edit::ErrorKind;
use memhtml_edit::block::Markers::{Markdown, Shell};
use memhtml_edit::block::{raw_body, read, remove, upsert};

const BLOCK: &str = "<!-- MEMHTML:START -->\nours\n<!-- MEMHTML:END -->";

#[test]
fn a_block_is_added_after_a_blank_line_and_goes_again() {
    let quoted = format!("````\n```\n{BLOCK}\n````\n");
    let in_list = format!("1. ~~~\n   {}\n", BLOCK.replace('\n', "\n   "));
    for (before, after) in [
        ("", format!("{BLOCK}\n")),
        ("é", format!("é\n\n{BLOCK}")),
        (
            "a\r\n\r\n",
            format!("a\n\n\n{BLOCK}\n").replace('\n', "\r\n"),
        ),
        (&quoted, format!("{quoted}\n{BLOCK}\n")),
        (&in_list, format!("{in_list}\n{BLOCK}\n")),
        (
            "a\n```\nnever closed\n",
            format!("a\n\n{BLOCK}\n```\nnever closed\n"),
        ),
    ] {
        assert_eq!(read(before, Markdown), Ok(None));
        assert_eq!(upsert(before, Markdown, "ours").unwrap(), after);
        assert_eq!(remove(&after, Markdown).unwrap(), before);
    }
}

#[test]
fn a_block_is_replaced_in_place() {
    let text = "a\r\n# MEMHTML:START\r\nx\r\ny\r\n# MEMHTML:END\r\nb";
    assert_eq!(read(text, Shell), Ok(Some("x\ny".into())));
    assert_eq!(raw_body(text, Shell).as_deref(), Some("x\r\ny\r"));
    assert_eq!(raw_body(&format!("{text}\n{text}"), Shell), None);
    assert_eq!(
        upsert(text, Shell, "z").unwrap(),
        text.replace("x\r\ny", "z")
    );
}

#[test]
fn text_appended_to_the_end_marker_stays() {
    assert_eq!(
        remove(&format!("a\n\n{BLOCK}more\n"), Markdown).unwrap(),
        "a\n\nmore\n"
    );
}

#[test]
fn damaged_markers_are_refused() {
    let [start, end] = Markdown.lines();
    for (text, line) in [
        (format!("a\n{start}\n"), 2),
        (format!("{end}\n{start}"), 1),
        (format!("{BLOCK}\n{BLOCK}"), 4),
    ] {
        let error = remove(&text, Markdown).unwrap_err();
        assert_eq!(
            (error.kind, error.position.unwrap().line),
            (ErrorKind::Markers, line)
        );
    }
    assert_eq!(
        upsert("", Markdown, end).unwrap_err().kind,
        ErrorKind::Unsupported
    );
}
