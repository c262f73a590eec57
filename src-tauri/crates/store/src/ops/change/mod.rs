//! Everything that changes a memory or a project's record.

pub mod additions;
pub mod arrange;
pub mod correct;
pub mod disagreements;
pub mod edit;
pub mod import;
pub mod pending;
pub mod projects;
pub mod rework;
pub mod write;
