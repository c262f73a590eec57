//! The kinds of error, and the code under which an envelope gives each to other programs.

use serde::{Serialize, Serializer};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    UnknownCommand,
    MissingArgument,
    InvalidFlag,
    UnexpectedArgument,
    UnknownHost,
    UnknownHookEvent,
    RepoRequired,
    /// Our part of a tool's file was edited, or something else is in its place.
    IntegrationModified,
    /// A file or folder that cannot be read or written.
    Storage,
    NoStore,
    DiskFull,
    /// A file that a newer memhtml wrote.
    NewerFormat,
    /// A file or a database that cannot be read any more.
    Damaged,
    /// A database that reads, but lacks a table or a row, or holds a value of the wrong type.
    Inconsistent,
    /// A file or a database that another program held for too long.
    Busy,
    Git,
    NotFound,
    Invalid,
    Conflict,
    /// A git merge or rebase is under way.
    Unfinished,
    ModelUnavailable,
    /// The user stopped the work.
    Cancelled,
    Unknown,
}

impl ErrorKind {
    /// Every code of the envelope. Only the Node tool gives `INDEX_STALE` and `DUPLICATE_CONTENT`.
    pub const CODES: &[&str] = &[
        "ERR_UNKNOWN_COMMAND",
        "ERR_MISSING_ARGUMENT",
        "ERR_INVALID_FLAG",
        "ERR_UNEXPECTED_ARGUMENT",
        "ERR_UNKNOWN_HOST",
        "ERR_UNKNOWN_HOOK_EVENT",
        "ERR_REPO_REQUIRED",
        "ERR_INTEGRATION_MODIFIED",
        "ERR_STORAGE",
        "ERR_GIT",
        "ERR_PATH_NOT_FOUND",
        "ERR_INVALID_MEMORY",
        "ERR_WRITE_CONFLICT",
        "ERR_INDEX_STALE",
        "ERR_DUPLICATE_CONTENT",
        "ERR_DIRTY_TREE",
        "ERR_MODEL_UNAVAILABLE",
        "ERR_UNKNOWN",
    ];

    /// For an envelope only. Several kinds share a code, so our own code matches on the kind.
    pub fn code(self) -> &'static str {
        match self {
            Self::UnknownCommand => "ERR_UNKNOWN_COMMAND",
            Self::MissingArgument => "ERR_MISSING_ARGUMENT",
            Self::InvalidFlag => "ERR_INVALID_FLAG",
            Self::UnexpectedArgument => "ERR_UNEXPECTED_ARGUMENT",
            Self::UnknownHost => "ERR_UNKNOWN_HOST",
            Self::UnknownHookEvent => "ERR_UNKNOWN_HOOK_EVENT",
            Self::RepoRequired => "ERR_REPO_REQUIRED",
            Self::IntegrationModified => "ERR_INTEGRATION_MODIFIED",
            Self::Storage
            | Self::NoStore
            | Self::DiskFull
            | Self::NewerFormat
            | Self::Damaged
            | Self::Inconsistent
            | Self::Busy => "ERR_STORAGE",
            Self::Git => "ERR_GIT",
            Self::NotFound => "ERR_PATH_NOT_FOUND",
            Self::Invalid => "ERR_INVALID_MEMORY",
            Self::Conflict => "ERR_WRITE_CONFLICT",
            Self::Unfinished => "ERR_DIRTY_TREE",
            Self::ModelUnavailable => "ERR_MODEL_UNAVAILABLE",
            Self::Cancelled | Self::Unknown => "ERR_UNKNOWN",
        }
    }

    /// The caller asked wrongly, as opposed to something having failed.
    pub fn is_usage(self) -> bool {
        matches!(
            self,
            Self::UnknownCommand
                | Self::MissingArgument
                | Self::InvalidFlag
                | Self::UnexpectedArgument
                | Self::UnknownHost
                | Self::UnknownHookEvent
                | Self::RepoRequired
        )
    }
}

impl Serialize for ErrorKind {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.code())
    }
}
