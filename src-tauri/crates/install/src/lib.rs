//! Connects AI tools to a memhtml store, checks the connection, and removes it again.

mod computer;
mod connection;
mod doctor;
mod host;
pub mod hosts;
mod pieces;
mod plan;
mod request;
mod transaction;

pub use computer::disk::Disk;
pub use computer::earlier_state::adopt_earlier_state;
pub use computer::privacy::{HistoryOffer, Privacy, Unsaved, UnsavedBecause};
pub use computer::problem::{Problem, ProblemKind};
pub use computer::program::find_program;
pub use computer::project::project_root;
pub use computer::settings::{MendedSettings, Profile, Project, Settings};
pub use computer::ways::{Way, Ways};
pub use connection::in_use::was_used_since_connecting;
pub use connection::receipt::EntryKind;
pub use connection::recorded::recorded_choices;
pub use connection::resolved::{current_target, receipt_path};
pub use connection::status::{
    HookEventStatus, HookState, State, Status, connected_targets, connections, every_connection,
    is_detected, status, statuses,
};
pub use doctor::{DOCTOR_CLIENT, Printed, StatusCommand, doctor, status_command};
pub use host::check::{Check, CheckStatus, Fix};
pub use host::command::typed_command;
pub use host::http_key;
pub use pieces::artifact::{Artifact, Piece, Role};
pub use plan::exclude::show_edited_files;
pub use plan::review::{FileChange, FileReview, Review, ToolReview};
pub use plan::{Action, EntryAction, EntryReport, Outcome, Plan, plan};
pub use request::{Choices, Consent, Mode, Request, Scope, Target};
pub use transaction::copies::{config_copies, remove_config_copies};
pub use transaction::startup_file;
pub use transaction::undo::plan_undo;
pub use transaction::{
    CreateStore, Recovery, apply, is_program_lent, lend_program, recover, refresh_program_copy,
    remove_program_copy, run,
};
