//! The window's view of the memories: listing, reading, changing and trying them.

mod changes;
pub mod drafts;
mod listing;
mod reading;
mod trial;
mod typed;

pub use changes::{Changed, MemoryChange, begin_project, change};
pub use listing::{Lister, Listing, closest, resembling};
pub use reading::{MemoryText, read, versions};
pub use trial::{Explained, explain};
pub use typed::Typed;

use crate::projects::as_user as open;
