//! The memories that a chat has been given: one small file per chat, only ever appended to.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::Write;
use std::path::PathBuf;
use std::time::Duration;

use super::given::{self, Giving};
use super::text::{Given, Part};
use super::{HookOptions, Wording};
use crate::disk::{listing, read_if_present, remove_if_present};
use crate::error::At;
use crate::folder::Folder;
use crate::index::IndexedMemory;
use crate::text::sha256;
use crate::{Result, time};

/// The name carries the format version, so that another version's files are never read.
const FOLDER: &str = "shown-1";
const KEPT: Duration = Duration::from_secs(30 * time::DAY.unsigned_abs());

#[derive(Default)]
pub struct Shown {
    /// `None` for a chat that has no id, or does not keep what it is given.
    file: Option<PathBuf>,
    /// Content hashes, so that a memory which has changed is given again. Where only an excerpt was
    /// given, its digest follows.
    lines: String,
}

/// Memories that have been put into words, and count as given once the chat has them.
#[derive(Debug, Default)]
pub struct Delivery {
    file: Option<PathBuf>,
    lines: String,
    givings: Vec<Giving>,
}

impl Delivery {
    /// For a trial, which is no use of a memory.
    pub(crate) fn uncounted(self) -> Self {
        let givings = Vec::new();
        Self { givings, ..self }
    }

    pub(crate) fn record(self, folder: &Folder) -> Result<()> {
        let counted = given::record(folder, &self.givings);
        self.note_in_chat(folder).and(counted)
    }

    fn note_in_chat(self, folder: &Folder) -> Result<()> {
        let Some(path) = self.file else {
            return Ok(());
        };
        let open = || {
            File::options()
                .create(true)
                .append(true)
                .open(&path)
                .at(&path)
        };
        let mut file = open().or_else(|_| folder.private_folder(FOLDER).and_then(|_| open()))?;
        file.write_all(self.lines.as_bytes()).at(&path)
    }
}

impl Shown {
    /// A record that cannot be read only means that a memory is given again.
    pub fn of_chat(folder: &Folder, options: &HookOptions) -> Self {
        let session = options
            .session_id
            .filter(|id| options.host_keeps_history && !id.is_empty());
        session.map_or_else(Self::default, |id| {
            let file = file(folder, id);
            Self {
                lines: fs::read_to_string(&file).unwrap_or_default(),
                file: Some(file),
            }
        })
    }

    /// Whether the chat has all that this wording would give it.
    pub(super) fn has(&self, entry: &IndexedMemory, wording: &Wording) -> bool {
        let was_given = |part| self.lines.contains(&line(Given { entry, part }));
        match wording.parts().next() {
            Some(Part::Excerpt("")) | None => self.lines.contains(&entry.hash),
            Some(part) => was_given(Part::Whole("")) || was_given(part),
        }
    }

    pub(super) fn delivery(self, given: &[Given], givings: Vec<Giving>) -> Delivery {
        Delivery {
            file: self.file,
            lines: given.iter().copied().map(line).collect(),
            givings,
        }
    }

    pub fn forget(folder: &Folder, session_id: &str) -> Result<()> {
        remove_if_present(&file(folder, session_id))
    }

    /// Forgets all that a chat was given if any of `hashes` is among it.
    pub fn forget_hashes(folder: &Folder, hashes: &BTreeSet<String>) -> Result<()> {
        for chat in listing(&folder.private(FOLDER))? {
            let given = read_if_present(&chat)?.unwrap_or_default();
            if String::from_utf8_lossy(&given)
                .lines()
                .any(|line| hashes.contains(line.split(' ').next().unwrap_or(line)))
            {
                remove_if_present(&chat)?;
            }
        }
        Ok(())
    }

    pub fn prune(folder: &Folder) {
        for chat in fs::read_dir(folder.private(FOLDER))
            .into_iter()
            .flatten()
            .flatten()
        {
            let age = chat
                .metadata()
                .and_then(|file| file.modified())
                .ok()
                .and_then(|at| at.elapsed().ok());
            if age.is_some_and(|age| age > KEPT) {
                _ = fs::remove_file(chat.path());
            }
        }
    }
}

fn line(Given { entry, part }: Given) -> String {
    match part {
        Part::Whole(_) => format!("{}\n", entry.hash),
        Part::Excerpt(more) => format!("{} {}\n", entry.hash, &sha256(more)[..12]),
    }
}

fn file(folder: &Folder, session_id: &str) -> PathBuf {
    folder.private(FOLDER).join(&sha256(session_id)[..32])
}
