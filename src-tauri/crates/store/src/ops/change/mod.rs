//! Everything that changes a memory or a project's record. It all goes through `route`.

mod additions;
pub mod archive;
pub mod correct;
mod cues;
pub mod disagreements;
pub mod edit;
pub mod follow;
mod hand_edits;
pub mod import;
pub mod link;
pub mod missing;
pub mod moves;
mod outdating;
mod pending;
pub mod projects;
mod repair;
pub mod route;
pub mod spread;
mod undo;
pub mod write;

pub(crate) use additions::Ready;
