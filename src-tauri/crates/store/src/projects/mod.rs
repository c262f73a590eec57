//! Which project a folder is, which workspaces are that project's, and who may see them.
//!
//! A memory's workspace is its folder under `projects/`. A committed record ties a workspace to a
//! repository or a folder. A workspace with no ties matches by name.

mod caller;
mod catalog;
mod checkout;
mod destination;
mod filing;
mod kin;
mod learning;
mod names;
mod record;
mod remote;
mod seen_here;
mod standing;
mod view;

pub use caller::{Caller, Reach};
pub use catalog::Catalog;
pub use checkout::Checkout;
pub use destination::{Destination, Located, locate};
pub use filing::{Filing, opens_chats, set_apart};
pub use kin::{Kin, Kinship};
pub use names::workspace_for;
pub use record::{MergedRecord, is_record, merge_project_records};
pub use seen_here::follow_moves;
pub use view::View;
