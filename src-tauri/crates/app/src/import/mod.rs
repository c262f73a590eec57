//! Importing what other tools remember. The plan is a value: it is shown, ticked and edited, and
//! then that same value is applied as one commit.

mod apply;
pub mod following;
mod merge;
mod plan;
mod shown;

use std::path::PathBuf;

pub use apply::{Applied, FactEdit, ImportChoice};
pub use memhtml_import::{MAX_FILE_BYTES, SOURCES, Source};
pub use plan::Plan;
pub use shown::{FactKind, ImportPlan, PlannedFact};

use memhtml_base::{Error, ErrorKind};
use memhtml_import::Fence;

pub enum Wanted {
    /// Every source that has a usual place.
    Found,
    /// These, even one that is otherwise offered unticked.
    Sources(Vec<&'static Source>),
    /// These, read with nobody watching.
    Followed(Vec<&'static Source>, Fence),
    /// Files and folders, and whose they are if the user has said so.
    Files(Vec<PathBuf>, Option<&'static Source>),
    Pasted(Vec<u8>),
}

fn cancelled() -> Error {
    Error::new(
        ErrorKind::Cancelled,
        "The import was cancelled, and nothing was added.",
    )
}
