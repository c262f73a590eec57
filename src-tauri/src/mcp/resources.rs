//! Memories as MCP resources.

use memhtml_store::{Provenance, Store};
use percent_encoding::{AsciiSet, CONTROLS, percent_decode_str, utf8_percent_encode};

use super::Refusal;

pub const NOT_FOUND: &str = "ERR_PATH_NOT_FOUND";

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

pub fn read(store: &Store, uri: &str) -> Result<String, Refusal> {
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
            return Err(Refusal::new(
                NOT_FOUND,
                "Sleep reports are served only by the Node tool (npm memhtml).",
            ));
        }
        _ => {
            return Err(Refusal::new(
                NOT_FOUND,
                &format!("There is no resource {uri}."),
            ));
        }
    };
    Ok(format!(
        "# {}\n\n{}\n\n{}",
        detail.title, detail.gist, detail.body
    ))
}
