//! The public handle on one store. It holds the sequences, here and in `ops`; the parts hold the data.

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;

use crate::chats::Chats;
use crate::error::{Error, ErrorKind, Result};
use crate::folder::Folder;
use crate::git::Writer;
use crate::index::{self, Index, IndexReport, LookAt};
use crate::meaning::Meaning;
use crate::projects::{Caller, View};
use crate::purge::OtherRecords;

#[derive(Debug, Clone)]
pub struct Store {
    pub(crate) folder: Folder,
    pub(crate) caller: Caller,
    pub(crate) keeps_secrets: bool,
    pub(crate) keeps_guesses: bool,
    pub(crate) other_records: Option<Arc<dyn OtherRecords>>,
    clock: fn() -> Timestamp,
    pub(crate) new_id: fn() -> Result<String>,
}

impl Store {
    /// Never creates anything.
    pub fn open(root: &Path) -> Result<Self> {
        if !Self::exists(root) {
            let message = format!("There is no memory store at {}.", root.display());
            return Err(Error::new(ErrorKind::NoStore, message)
                .terminal_hint("Create one with `memhtml init`, or name another with --repo."));
        }
        Ok(Self::at(root))
    }

    pub fn exists(root: &Path) -> bool {
        Folder::holds_a_store(root)
    }

    pub fn root(&self) -> &Path {
        &self.folder.root
    }

    /// The same store, told the time by `clock`.
    pub fn with_clock(self, clock: fn() -> Timestamp) -> Self {
        Self { clock, ..self }
    }

    /// The same store, which gets new memories' ids and its purges' salts from `new_id`.
    pub fn with_ids(self, new_id: fn() -> Result<String>) -> Self {
        Self { new_id, ..self }
    }

    /// The same store, for a caller whose project decides what it sees and where its memories go.
    pub fn with_caller(self, caller: Caller) -> Self {
        Self { caller, ..self }
    }

    /// The same store, which with `allowed` saves credentials as they are given.
    pub fn allowing_secrets(self, allowed: bool) -> Self {
        Self {
            keeps_secrets: allowed,
            ..self
        }
    }

    /// The same store, which also matches by meaning whenever `meaning` has a model ready.
    pub fn with_meaning(mut self, meaning: Arc<dyn Meaning>) -> Self {
        self.folder.meaning = Some(meaning);
        self
    }

    /// The same store, whose purges clean these too.
    pub fn with_other_records(mut self, records: Arc<dyn OtherRecords>) -> Self {
        self.other_records = Some(records);
        self
    }

    pub fn caller(&self) -> &Caller {
        &self.caller
    }

    pub(crate) fn view(&self) -> Result<View<'_>> {
        self.view_from(None)
    }

    pub(crate) fn view_from(&self, folder: Option<&Path>) -> Result<View<'_>> {
        View::new(&self.folder, &self.caller, folder)
    }

    pub(crate) fn at(root: &Path) -> Self {
        Self {
            folder: Folder {
                root: root.into(),
                meaning: None,
            },
            caller: Caller::default(),
            keeps_secrets: false,
            keeps_guesses: false,
            other_records: None,
            clock: Timestamp::now,
            new_id: crate::identity::random,
        }
    }

    pub(crate) fn now(&self) -> Timestamp {
        (self.clock)()
    }

    pub(crate) fn chats(&self) -> Chats<'_> {
        Chats::new(&self.folder, self.now())
    }

    /// Waits its turn among other writers.
    pub(crate) fn writer(&self) -> Result<Writer<'_>> {
        self.past_any_purge(self.writer_as_found()?)
    }

    /// A purge that was killed may still be unfinished.
    pub(crate) fn writer_as_found(&self) -> Result<Writer<'_>> {
        Writer::lock(&self.folder, index::distrust)
    }

    /// `None` if another writer is at work.
    pub(crate) fn writer_if_free(&self) -> Result<Option<Writer<'_>>> {
        Writer::lock_within(&self.folder, index::distrust, Duration::ZERO)?
            .map(|writer| self.past_any_purge(writer))
            .transpose()
    }

    /// Undoes what a killed writer left.
    pub(crate) fn tidy(&self) -> Result<()> {
        if Writer::has_journal(&self.folder) {
            self.writer_if_free()?;
        }
        Ok(())
    }

    /// Runs `read` on one state of an index that is level with `HEAD`.
    pub(crate) fn with_index<T>(&self, read: impl FnMut(&Index) -> Result<T>) -> Result<T> {
        // Reading still works where tidying cannot, and the next write reports the cause.
        _ = self.tidy();
        let report = &mut IndexReport::default();
        let (value, _) = index::consult(&self.folder, LookAt::FilesIfFew, None, report, read)?;
        value.ok_or_else(|| {
            Error::new(ErrorKind::Busy, "The search index is busy.").hint("Try again.")
        })
    }
}
