//! Connects AI tools to a memhtml store, checks the connection, and removes it again.

mod artifact;
mod check;
mod digest;
mod disk;
mod doctor;
mod draft;
pub mod durable;
mod environment;
mod hook_list;
pub mod hosts;
pub mod http_key;
mod http_probe;
pub mod paths;
mod piece;
mod place;
mod plan;
mod problem;
mod program;
mod project;
mod receipt;
mod request;
mod settings;
pub mod shell;
mod slot;
mod status;
mod text;
mod transaction;
pub mod versioned;

pub use artifact::{Artifact, Piece, Role};
pub use check::{Check, CheckStatus, Fix};
pub use disk::Disk;
pub use doctor::{StatusCommand, doctor, status_command};
pub use environment::{Environment, Os};
pub use place::{current_target, receipt_path};
pub use plan::review::{FileChange, FileReview, Review, ToolReview};
pub use plan::undo::plan_undo;
pub use plan::{Action, EntryAction, EntryReport, Outcome, Plan, plan};
pub use problem::{Problem, ProblemKind};
pub use program::find_program;
pub use project::project_root;
pub use receipt::EntryKind;
pub use request::{Choices, Consent, Mode, Request, Scope, Target};
pub use settings::{Profile, Project, Settings};
pub use status::{
    HookEventStatus, HookState, State, Status, connected_targets, connections, is_detected, status,
    statuses,
};
pub use transaction::{
    CreateStore, Recovery, apply, recover, refresh_program_copy, remove_program_copy, run,
};

pub const VERSION: &str = env!("CARGO_PKG_VERSION");

pub fn is_store(path: &std::path::Path) -> bool {
    path.join(".git").exists() && path.join(".memhtml").is_dir()
}
