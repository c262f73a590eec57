//! Memories as MCP resources.

use memhtml_app::memories::Provenance;
use memhtml_base::{Error, ErrorKind};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::bounds;
use super::view::View;

/// Each is a URI template, a name and a description.
pub const TEMPLATES: &[(&str, &str, &str)] = &[
    ("memhtml://file/{path}", "memory", "A memory as it is now."),
    (
        "memhtml://at/{commit}/{path}",
        "memory-at-commit",
        "A memory as it was in one commit, for a citation that cannot change.",
    ),
];

pub fn pinned(commit: &str, path: &str) -> String {
    const RESERVED: &AsciiSet = &CONTROLS.add(b' ').add(b'%').add(b'#').add(b'?');
    format!(
        "memhtml://at/{commit}/{}",
        utf8_percent_encode(path, RESERVED)
    )
}

/// A long memory comes in parts, and each ends with the URI of the next.
pub fn read(view: &View, uri: &str) -> Result<String, Error> {
    let store = &view.store;
    let (uri, offset) = uri
        .rsplit_once("?offset=")
        .and_then(|(uri, offset)| Some((uri, offset.parse().ok()?)))
        .unwrap_or((uri, 0));
    let decoded = percent_decode_str(uri).decode_utf8_lossy();
    let detail = match decoded
        .strip_prefix("memhtml://")
        .and_then(|rest| rest.split_once('/'))
    {
        Some(("file", path)) => store.read(path, &Provenance::default())?,
        Some(("at", rest)) => {
            let (commit, path) = rest.split_once('/').unwrap_or((rest, ""));
            store.read_at(commit, path)?
        }
        Some(("sleep", _)) => {
            return Err(Error::new(
                ErrorKind::NotFound,
                "Sleep reports are served only by the Node tool (npm memhtml).",
            ));
        }
        _ => {
            return Err(Error::new(
                ErrorKind::NotFound,
                format!("There is no resource {uri}."),
            ));
        }
    };
    let text = format!("# {}\n\n{}\n\n{}", detail.title, detail.gist, detail.body);
    Ok(match bounds::page(&text, offset) {
        (part, Some(next)) => format!("{part}\n\n[Truncated. The rest is at {uri}?offset={next}]"),
        (part, None) => part.into(),
    })
}
