//! The same memories on several computers: setting it up, running it, and saying how it stands.

mod arrangement;
mod changes;
mod cloud;
mod move_out;
mod offer;
mod running;
mod secrets;
mod status;

pub(crate) use changes::note_restore;
pub use changes::{SyncChange, SyncDone, change, code, has_no_code, now, review};
pub use cloud::{Cloud, cloud_around};
pub use move_out::{MoveOut, MovedOut, move_out, plan_move_out};
pub use offer::{NOT_ENCRYPTED, READABLE_REMOTE, SyncOffer, offer};
pub use running::{Allowed, stopped_note};
pub(crate) use running::{is_automatic, unattended};
pub use status::{SyncComputer, SyncStatus, status};
