//! The one error: its kind, its cause in a sentence, and what to try.

use std::any::Any;
use std::fmt::Display;
use std::io;
use std::panic::Location;
use std::path::Path;
use std::sync::Arc;

mod kind;

pub use kind::ErrorKind;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    pub message: String,
    hints: Vec<Hint>,
    file: Option<Box<Path>>,
    details: Option<Arc<dyn Any + Send + Sync>>,
    origin: &'static Location<'static>,
}

/// What to try next.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Hint {
    Anyone(String),
    /// It names a command or a flag, so the window leaves it out.
    Terminal(String),
}

impl Error {
    #[track_caller]
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            hints: Vec::new(),
            file: None,
            details: None,
            origin: Location::caller(),
        }
    }

    #[track_caller]
    pub fn invalid(message: impl Into<String>) -> Self {
        Self::new(ErrorKind::Invalid, message)
    }

    /// There is no memory at `path`.
    #[track_caller]
    pub fn not_found(path: &str) -> Self {
        let message = format!("There is no memory at {path}.");
        Self::new(ErrorKind::NotFound, message)
            .hint("Resolve the path: the memory may have been corrected or archived.")
    }

    /// `what` continues a sentence that starts with the file's path.
    #[track_caller]
    pub fn in_file(kind: ErrorKind, file: &Path, what: &str) -> Self {
        Self {
            file: Some(file.into()),
            ..Self::new(kind, format!("{} {what}", file.display()))
        }
    }

    #[track_caller]
    pub fn newer_format(file: &Path, found: impl Display, known: impl Display) -> Self {
        let what = format!(
            "has format version {found}, from a newer version of memhtml. This one knows {known}."
        );
        Self::in_file(ErrorKind::NewerFormat, file, &what)
            .hint("Update memhtml. The file was left as it is.")
    }

    /// "Could not `verb` `file`", with the system's reason.
    #[track_caller]
    pub fn io(verb: &str, file: &Path, error: &io::Error) -> Self {
        use io::ErrorKind::{PermissionDenied, QuotaExceeded, ReadOnlyFilesystem, StorageFull};
        let (kind, hint) = match error.kind() {
            StorageFull | QuotaExceeded => {
                (ErrorKind::DiskFull, "Free some disk space, then try again.")
            }
            PermissionDenied | ReadOnlyFilesystem => (
                ErrorKind::Storage,
                "Check the permissions of the file and its folder, then try again.",
            ),
            _ => (
                ErrorKind::Storage,
                "Check the file and its folder, then try again.",
            ),
        };
        let message = format!("Could not {verb} {}: {}.", file.display(), cause(error));
        Self {
            file: Some(file.into()),
            ..Self::new(kind, message).hint(hint)
        }
    }

    pub fn hint(mut self, hint: impl Into<Hint>) -> Self {
        self.hints.push(hint.into());
        self
    }

    pub fn terminal_hint(self, text: impl Into<String>) -> Self {
        self.hint(Hint::Terminal(text.into()))
    }

    /// Carries a value that a caller further up can ask for by its type.
    pub fn with_details(mut self, details: impl Any + Send + Sync) -> Self {
        self.details = Some(Arc::new(details));
        self
    }

    /// Both causes and their hints, under the first one's kind.
    pub fn and(mut self, other: Self) -> Self {
        self.message = format!("{} {}", self.message, other.message);
        self.hints.extend(other.hints);
        self.hints.dedup();
        self
    }

    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    pub fn hints(&self) -> &[Hint] {
        &self.hints
    }

    /// The hints that need no terminal.
    pub fn plain_hints(&self) -> impl Iterator<Item = &str> {
        let is_plain = |hint: &&Hint| matches!(hint, Hint::Anyone(_));
        self.hints.iter().filter(is_plain).map(Hint::text)
    }

    pub fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub fn details<T: Any>(&self) -> Option<&T> {
        self.details.as_deref()?.downcast_ref()
    }

    /// The line of our source that made it. The log keeps this in place of the message.
    pub fn origin(&self) -> &'static Location<'static> {
        self.origin
    }

    /// Reason enough to throw a cache away, though not what cannot be made again.
    pub fn spoils_a_cache(&self) -> bool {
        matches!(self.kind, ErrorKind::Damaged | ErrorKind::Inconsistent)
    }
}

impl Hint {
    pub fn text(&self) -> &str {
        let (Self::Anyone(text) | Self::Terminal(text)) = self;
        text
    }
}

impl<T: Into<String>> From<T> for Hint {
    fn from(text: T) -> Self {
        Self::Anyone(text.into())
    }
}

impl From<&Hint> for Hint {
    fn from(hint: &Hint) -> Self {
        hint.clone()
    }
}

impl From<git2::Error> for Error {
    #[track_caller]
    fn from(error: git2::Error) -> Self {
        let message = format!("The store's git repository failed: {}.", error.message());
        use git2::ErrorClass::{Index, Object, Odb, Reference, Repository, Tree, Zlib};
        let failure = Self::new(ErrorKind::Git, message);
        match error.class() {
            Index | Object | Odb | Reference | Repository | Tree | Zlib => failure.terminal_hint(
                "If it is damaged, `memhtml mend` repairs it and keeps every memory.",
            ),
            _ => failure,
        }
    }
}

impl From<rusqlite::Error> for Error {
    #[track_caller]
    fn from(error: rusqlite::Error) -> Self {
        use rusqlite::ErrorCode as Code;
        let kind = match error.sqlite_error_code() {
            Some(Code::DatabaseBusy | Code::DatabaseLocked) => ErrorKind::Busy,
            Some(Code::DatabaseCorrupt | Code::NotADatabase) => ErrorKind::Damaged,
            Some(Code::Unknown | Code::ConstraintViolation) | None => ErrorKind::Inconsistent,
            Some(Code::DiskFull) => ErrorKind::DiskFull,
            Some(_) => ErrorKind::Storage,
        };
        Self::new(kind, format!("A database in the store failed: {error}."))
    }
}

/// Names the file in an I/O error.
pub trait At<T> {
    fn at(self, path: &Path) -> Result<T>;
}

impl<T> At<T> for io::Result<T> {
    #[track_caller]
    fn at(self, path: &Path) -> Result<T> {
        // A closure would hide the caller's line.
        match self {
            Ok(value) => Ok(value),
            Err(error) => Err(Error::io("use", path, &error)),
        }
    }
}

/// The system's own words, without the number that Rust adds.
pub fn cause(error: &io::Error) -> String {
    let text = error.to_string();
    let words = text.split(" (os error").next().unwrap_or_default();
    words.trim_end_matches('.').into()
}
