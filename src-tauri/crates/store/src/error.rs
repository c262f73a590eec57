//! One error type: a code that programs match on, the cause, and what to try.

use std::fmt::Display;
use std::path::Path;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    pub(crate) kind: Kind,
    message: String,
    hints: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kind {
    Storage,
    /// A database that cannot be read any more.
    Damaged,
    /// A database that reads, but lacks a table or a row, or holds a value of the wrong type.
    Inconsistent,
    /// A database that another process held for too long.
    Busy,
    Git,
    NotFound,
    Invalid,
    Conflict,
    Unfinished,
}

impl Error {
    pub fn code(&self) -> &'static str {
        match self.kind {
            Kind::Storage | Kind::Damaged | Kind::Inconsistent | Kind::Busy => "ERR_STORAGE",
            Kind::Git => "ERR_GIT",
            Kind::NotFound => "ERR_PATH_NOT_FOUND",
            Kind::Invalid => "ERR_INVALID_MEMORY",
            Kind::Conflict => "ERR_WRITE_CONFLICT",
            Kind::Unfinished => "ERR_DIRTY_TREE",
        }
    }

    pub fn hints(&self) -> &[String] {
        &self.hints
    }

    pub(crate) fn new(kind: Kind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            hints: Vec::new(),
        }
    }

    pub(crate) fn invalid(message: impl Into<String>) -> Self {
        Self::new(Kind::Invalid, message)
    }

    pub(crate) fn not_found(path: &str) -> Self {
        Self::new(Kind::NotFound, format!("There is no memory at {path}."))
            .hint("Resolve the path: the memory may have been corrected or archived.")
    }

    pub(crate) fn newer_format(file: &Path, found: impl Display, known: impl Display) -> Self {
        let file = file.display();
        let message = format!("{file} has format version {found}; this memhtml knows {known}.");
        Self::new(Kind::Storage, message).hint("Update memhtml.")
    }

    /// Reason enough to throw a cache away, though not what cannot be made again.
    pub(crate) fn spoils_a_cache(&self) -> bool {
        matches!(self.kind, Kind::Damaged | Kind::Inconsistent)
    }

    pub(crate) fn hint(mut self, hint: impl Into<String>) -> Self {
        self.hints.push(hint.into());
        self
    }
}

impl From<git2::Error> for Error {
    fn from(error: git2::Error) -> Self {
        let message = format!("The store's git repository failed: {}.", error.message());
        Self::new(Kind::Git, message)
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode as Code;
        let kind = match error.sqlite_error_code() {
            Some(Code::DatabaseBusy | Code::DatabaseLocked) => Kind::Busy,
            Some(Code::DatabaseCorrupt | Code::NotADatabase) => Kind::Damaged,
            Some(Code::Unknown | Code::ConstraintViolation) | None => Kind::Inconsistent,
            Some(_) => Kind::Storage,
        };
        Self::new(kind, format!("A database in the store failed: {error}."))
    }
}

/// Names the file in an I/O error.
pub(crate) trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for std::io::Result<T> {
    fn at(self, path: &Path) -> Result<T> {
        self.map_err(|error| Error::new(Kind::Storage, format!("{}: {error}.", path.display())))
    }
}
