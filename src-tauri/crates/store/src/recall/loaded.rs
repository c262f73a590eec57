//! An imported memory is not given to the tool that it came from, while that tool loads it itself.

use std::cell::RefCell;
use std::collections::HashMap;
use std::fmt;
use std::fs::{self, File};
use std::io::Read;
use std::path::PathBuf;

use memhtml_base::text::without_mark;

use crate::error::Result;
use crate::index::{Index, IndexedMemory, Label};
use crate::projects::View;

const SEPARATOR: &str = " | ";
/// Far more than any tool loads of one file.
const MAX_BYTES: u64 = 1 << 20;

/// Paths start with `~` for the home folder.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct LoadedBy {
    pub tool: String,
    pub file: String,
    /// The project in which it does so, if not in all.
    pub within: Option<String>,
}

impl fmt::Display for LoadedBy {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let parts = [&self.tool, &self.file].into_iter().chain(&self.within);
        formatter.write_str(
            &parts
                .map(String::as_str)
                .collect::<Vec<_>>()
                .join(SEPARATOR),
        )
    }
}

pub(super) struct OwnNotes<'a> {
    index: &'a Index,
    view: &'a View<'a>,
    /// By each label of the calling tool, the text that it loads here, if any.
    loaded: RefCell<HashMap<String, String>>,
}

impl<'a> OwnNotes<'a> {
    pub fn new(index: &'a Index, view: &'a View<'a>) -> Self {
        Self {
            index,
            view,
            loaded: RefCell::default(),
        }
    }

    /// The most memories that `others` can pass over.
    pub fn count(&self) -> Result<usize> {
        let count = |prefix: String| self.index.count_labels_starting(Label::LoadedBy, &prefix);
        self.prefix().map_or(Ok(0), count)
    }

    /// Those that the calling tool does not load, and that no correction replaces here.
    pub fn others(
        &self,
        entries: impl IntoIterator<Item = IndexedMemory>,
    ) -> Result<Vec<IndexedMemory>> {
        let mut kept = Vec::new();
        for entry in entries {
            if !self.has(&entry)? {
                kept.push(entry);
            }
        }
        // Only a memory of no project can be overridden.
        if kept.iter().any(|entry| entry.workspace.is_none()) {
            let is_outside = !self.view.is_in_a_project();
            let overridden = self.index.overridden(&self.view.own, is_outside)?;
            kept.retain(|entry| !overridden.contains(&entry.id));
        }
        Ok(kept)
    }

    fn prefix(&self) -> Option<String> {
        Some(format!("{}{SEPARATOR}", self.view.caller().tool.as_ref()?))
    }

    fn has(&self, entry: &IndexedMemory) -> Result<bool> {
        let Some(prefix) = self.prefix() else {
            return Ok(false);
        };
        let labels = self.index.labels_of(entry.id, Label::LoadedBy)?;
        let mut loaded = self.loaded.borrow_mut();
        Ok(labels
            .iter()
            .filter_map(|label| label.strip_prefix(&prefix))
            .any(|places| {
                let text = loaded.entry(places.into());
                still_says(
                    text.or_insert_with(|| self.read(places).unwrap_or_default()),
                    &entry.gist,
                )
            }))
    }

    /// What we cannot read, the tool does not load either.
    fn read(&self, places: &str) -> Option<String> {
        let mut paths = places.split(SEPARATOR).map(|path| {
            match (path.strip_prefix('~'), &self.view.caller().home) {
                (Some(rest), Some(home)) => home.join(rest.trim_start_matches(['/', '\\'])),
                _ => PathBuf::from(path),
            }
        });
        let (file, within) = (paths.next()?, paths.next());
        if !within.is_none_or(|folder| self.view.is_at(&folder))
            || !self
                .view
                .caller()
                .loads_note
                .is_none_or(|loads| loads(&file))
            || !fs::metadata(&file).ok()?.is_file()
        {
            return None;
        }
        let mut bytes = Vec::new();
        File::open(file)
            .ok()?
            .take(MAX_BYTES)
            .read_to_end(&mut bytes)
            .ok()?;
        Some(String::from_utf8_lossy(&bytes).into())
    }
}

/// Tools rewrite their notes, and drop old ones for room. Markup and secrets make the two differ a little.
fn still_says(text: &str, claim: &str) -> bool {
    // A note with front matter is about one thing, and its tool has the present word on that.
    if without_mark(text)
        .trim_start_matches(['\n', '\r'])
        .starts_with("---")
    {
        return true;
    }
    let words: Vec<_> = claim
        .split(|c: char| !c.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();
    let missing = words.iter().filter(|word| !text.contains(**word)).count();
    !text.is_empty() && missing * 5 <= words.len()
}
