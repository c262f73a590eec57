//! One memory, as it is and as it was.

use std::path::Path;

use memhtml_base::{Environment, Result};
use memhtml_store::Version;
use serde::Serialize;
use ts_rs::TS;

use super::open;

#[derive(Debug, Serialize, TS)]
pub struct MemoryText {
    path: String,
    /// `None` if the title is only the start of the text.
    title: Option<String>,
    text: String,
    cues: Vec<String>,
    revision: String,
    /// The kinds of markup that become plain text once their words are changed.
    fragile: Vec<&'static str>,
}

/// A memory that was archived or replaced is followed to where it is now.
pub fn read(env: &Environment, root: &Path, path: &str) -> Result<MemoryText> {
    let store = open(env, root)?;
    let opened = match store.open_text(path) {
        Err(gone) if gone.kind() == memhtml_base::ErrorKind::NotFound => {
            let now = store.resolve(path).map_err(|_| gone)?;
            store.open_text(&now.path)?
        }
        opened => opened?,
    };
    Ok(MemoryText {
        cues: store.cues_of(&opened.path)?,
        path: opened.path,
        title: opened.title,
        text: opened.text,
        revision: opened.revision,
        fragile: opened.fragile,
    })
}

/// The newest first.
pub fn versions(env: &Environment, root: &Path, path: &str) -> Result<Vec<Version>> {
    open(env, root)?.versions(path)
}
