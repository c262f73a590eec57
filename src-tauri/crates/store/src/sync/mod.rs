//! One memory on several computers: one merge, and two ways to carry commits.
//!
//! What arrives is unpacked, checked and merged in a repository of its own, the quarantine. The
//! store gets only the result.

mod bundle;
mod check;
mod computers;
mod exchange;
mod files;
mod graft;
mod key;
mod merge;
mod private;
mod quarantine;
mod record;
mod remote;
mod shared;
mod unusable;

pub use check::{check_limits, note_withheld, split_withheld};
pub use computers::Computer;
pub use exchange::{Exchange, Membership};
pub use files::differences;
pub use key::{Key, Keys};
pub use merge::{Merger, has_merge_by_git, moved_workspaces};
pub use private::private_projects;
pub use quarantine::{Arrival, QUARANTINE, Quarantine, holds};
pub use record::{Pending, SyncRecord};
pub use remote::Remote;
pub use shared::{SYNC_FOLDER, Shared};
pub use unusable::without_unusable;
