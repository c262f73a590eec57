//! The window's view of the memories: listing, reading, changing and trying them.

mod changes;
pub mod drafts;
mod listing;
mod reading;
mod trial;
mod typed;

use std::path::Path;

use memhtml_base::Environment;
use memhtml_store::{Caller, Store};

pub use changes::{Changed, MemoryChange, begin_project, change};
pub use listing::{Lister, Listing, closest, duplicates, resembling};
pub use reading::{MemoryText, MemoryVersion, read, versions};
pub use trial::{Explained, explain};
pub use typed::{Applies, Typed};

use memhtml_base::Result;

use crate::memories;

/// The author of what is written in the window.
const USER: &str = "user";

fn open(env: &Environment, root: &Path) -> Result<Store> {
    Ok(memories::open(env, root)?.with_caller(Caller {
        tool: Some(USER.into()),
        ..Caller::default()
    }))
}
