//! The same memories on several computers: setting it up, running it, and saying how it stands.

mod arrangement;
mod cloud;
mod move_out;
mod running;
mod status;

pub use arrangement::Route;
pub use cloud::{Cloud, cloud_around};
pub use move_out::{MoveOut, move_out, plan_move_out};
pub use running::{Leave, now, start, stop};
pub(crate) use running::{is_automatic, unattended};
pub use status::{READABLE, SyncComputer, SyncOffer, SyncStatus, offer, status};
