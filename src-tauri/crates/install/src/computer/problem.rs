//! An error as a plan lists it and the window shows it: with its file, its place there, and the
//! ways past it. It converts to and from `Error` without loss.

use std::io;
use std::path::{Path, PathBuf};

use memhtml_base::{Error, ErrorKind};
use memhtml_edit::{Diff, EditError, Position};
use serde::Serialize;
use ts_rs::TS;

use crate::computer::ways::{Way, Ways};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ProblemKind {
    /// Someone edited our part.
    Modified,
    /// Something that we did not write is in our place.
    Unclaimed,
    /// A link leads elsewhere.
    Symlink,
    /// The file has a second name that a rename would cut off.
    HardLink,
    /// A link leads out of the project.
    LeavesProject,
    /// The file does not parse, or holds the wrong type.
    Broken,
    /// The file cannot be written; `paste` holds our part.
    ReadOnly,
    /// The tool lacks this scope or option.
    Unsupported,
    /// Our record of the connection is damaged.
    BadReceipt,
    /// Written by a later release.
    NewerFormat,
    /// A file changed after the plan was made. Plan again.
    Changed,
    /// The app runs from a place that will not last.
    MoveApp,
    Io,
}

#[derive(Debug, Clone, Serialize, TS, thiserror::Error)]
#[serde(rename_all = "camelCase")]
#[error("{message}")]
pub struct Problem {
    pub kind: ProblemKind,
    /// Names the file, and never quotes its values.
    pub message: String,
    /// What a person can do, without naming a flag or a button.
    pub hint: String,
    pub path: Option<PathBuf>,
    pub position: Option<Position>,
    /// Our part, to be added by hand.
    pub paste: Option<Box<str>>,
    /// From our version to the one on disk, masked.
    pub diff: Option<Box<Diff>>,
    #[ts(as = "Vec<Way>")]
    pub ways: Ways,
}

impl Problem {
    pub fn new(kind: ProblemKind, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            kind,
            message: message.into(),
            hint: hint.into(),
            path: None,
            position: None,
            paste: None,
            diff: None,
            ways: Ways::default(),
        }
    }

    pub(crate) fn offering(mut self, ways: &[Way]) -> Self {
        ways.iter().for_each(|&way| self.ways.add(way));
        self
    }

    /// A problem with one file; `what` continues a sentence that starts with its path.
    pub fn with_file(kind: ProblemKind, path: &Path, what: &str, hint: impl Into<String>) -> Self {
        Self {
            path: Some(path.into()),
            ..Self::new(kind, format!("{} {what}", path.display()), hint)
        }
    }

    pub fn io(verb: &str, path: &Path, error: &io::Error) -> Self {
        Error::io(verb, path, error).into()
    }

    pub fn broken(path: &Path, error: EditError) -> Self {
        let place = error
            .position
            .map_or_else(String::new, |Position { line, column }| {
                format!(", line {line}, column {column}")
            });
        let message = format!("{}{place}: {}", path.display(), error.message);
        Self {
            path: Some(path.into()),
            position: error.position,
            ..Self::new(ProblemKind::Broken, message, error.hint)
        }
    }

    pub(crate) fn changed(path: &Path) -> Self {
        let what = "changed after the review, so nothing was written.";
        Self::with_file(
            ProblemKind::Changed,
            path,
            what,
            "Review the changes again.",
        )
    }
}

impl From<Error> for Problem {
    fn from(error: Error) -> Self {
        let hint = error.plain_hints().collect::<Vec<_>>().join(" ");
        let kind = match error.kind() {
            ErrorKind::Damaged => ProblemKind::Broken,
            ErrorKind::NewerFormat => ProblemKind::NewerFormat,
            _ => ProblemKind::Io,
        };
        let known = error.details().cloned().unwrap_or_else(|| Self {
            path: error.file().map(Into::into),
            ..Self::new(kind, "", "")
        });
        Self {
            message: error.message,
            hint,
            ..known
        }
    }
}

impl From<Problem> for Error {
    #[track_caller]
    fn from(problem: Problem) -> Self {
        let kind = match problem.kind {
            ProblemKind::Modified | ProblemKind::Unclaimed => ErrorKind::IntegrationModified,
            ProblemKind::Unsupported => ErrorKind::InvalidFlag,
            ProblemKind::Broken | ProblemKind::BadReceipt => ErrorKind::Damaged,
            ProblemKind::NewerFormat => ErrorKind::NewerFormat,
            _ => ErrorKind::Storage,
        };
        let mut error = Self::new(kind, &problem.message).hint(&problem.hint);
        if problem.ways.contains(Way::MendSettings) {
            error = error.terminal_hint("memhtml settings --mend");
        }
        error.with_details(problem)
    }
}
