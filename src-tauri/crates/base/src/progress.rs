//! How long work says how far it is, and learns that it should stop.

use serde::Serialize;
use ts_rs::TS;

/// Told how far the work is. Once it answers `false`, the work stops with nothing changed and
/// returns `ErrorKind::Cancelled`.
pub type Watch<'a> = &'a dyn Fn(Progress) -> bool;

#[derive(Debug, Clone, Copy, Serialize, TS)]
pub struct Progress {
    pub stage: Stage,
    pub done: usize,
    /// Zero while it is not known.
    pub total: usize,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum Stage {
    /// Counted in bytes.
    Downloading,
    Reading,
    Comparing,
    Preparing,
    /// The commit, which cannot be stopped.
    Saving,
}
