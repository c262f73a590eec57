//! What imports have taken, and what they were told to leave: a committed file for each import.
//!
//! It outlives the memories, so that one which was edited, archived or purged is not imported again,
//! on any computer. For the same reason it holds only digests.

use std::collections::{BTreeSet, HashSet};
use std::fs;
use std::io::ErrorKind::NotFound;

use memhtml_base::versioned;
use serde::{Deserialize, Serialize};

use crate::error::{At, Error, Result};
use crate::folder::Folder;
use crate::git::FileChange;
use crate::text::sha256;

pub const FOLDER: &str = ".memhtml/imports";
const FORMAT: u64 = 1;

/// One import's file.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Entry {
    #[serde(skip_deserializing)]
    format: u64,
    #[serde(default)]
    taken: BTreeSet<String>,
    #[serde(default)]
    declined: BTreeSet<String>,
}

#[derive(Default)]
pub struct Ledger {
    taken: HashSet<String>,
    declined: HashSet<String>,
}

impl Ledger {
    /// A file that cannot be read is an error, since without it what was forgotten would return.
    pub fn load(folder: &Folder) -> Result<Self> {
        let (mut ledger, folder) = (Self::default(), folder.root.join(FOLDER));
        let files = match fs::read_dir(&folder) {
            Err(error) if error.kind() == NotFound => return Ok(ledger),
            files => files.at(&folder)?,
        };
        for file in files {
            let file = file.at(&folder)?.path();
            let is_hidden = file
                .file_name()
                .is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
            if is_hidden || file.extension().is_none_or(|ending| ending != "json") {
                continue;
            }
            let Some(entry) = versioned::load::<Entry>(&file, FORMAT)
                .map_err(|error| error.hint("Its facts are offered again once it is deleted."))?
            else {
                continue;
            };
            ledger.taken.extend(entry.taken);
            ledger.declined.extend(entry.declined);
        }
        Ok(ledger)
    }

    pub fn has_taken(&self, marks: &[String]) -> bool {
        digests(marks).any(|digest| self.taken.contains(&digest))
    }

    pub fn has_declined(&self, marks: &[String]) -> bool {
        digests(marks).any(|digest| self.declined.contains(&digest))
    }
}

impl Entry {
    pub fn new() -> Self {
        Self {
            format: FORMAT,
            taken: BTreeSet::new(),
            declined: BTreeSet::new(),
        }
    }

    pub fn take(&mut self, marks: &[String]) {
        self.taken.extend(digests(marks));
    }

    pub fn decline(&mut self, marks: &[String]) {
        self.declined.extend(digests(marks));
    }

    /// Named by its content, so that two computers never give one name to different files.
    /// `None` if it says nothing that the store does not hold.
    pub fn file(&self, folder: &Folder) -> Result<Option<FileChange>> {
        let text =
            serde_json::to_string(self).map_err(|error| Error::invalid(error.to_string()))?;
        let path = format!("{FOLDER}/{}.json", &sha256(&text)[..16]);
        let is_empty = self.taken.is_empty() && self.declined.is_empty();
        let is_needed = !is_empty && !folder.root.join(&path).exists();
        Ok(is_needed.then(|| FileChange::create(&path, text)))
    }
}

pub fn digests(marks: &[String]) -> impl Iterator<Item = String> {
    marks.iter().map(|mark| sha256(mark)[..16].into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn version_1_is_read_and_a_newer_one_is_refused() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = Folder {
            root: scratch.path().into(),
            meaning: None,
        };
        let file = scratch.path().join(FOLDER).join("a.json");
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(
            &file,
            r#"{"format":1,"taken":["ca978112ca1bbdca"],"declined":[]}"#,
        )
        .unwrap();
        let ledger = Ledger::load(&folder).unwrap();
        assert!(ledger.has_taken(&["a".into()]) && !ledger.has_taken(&["b".into()]));
        fs::write(&file, r#"{"format":2}"#).unwrap();
        assert_eq!(
            Ledger::load(&folder).err().map(|error| error.kind()),
            Some(crate::ErrorKind::NewerFormat)
        );
    }
}
