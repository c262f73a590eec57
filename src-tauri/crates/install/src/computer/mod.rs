//! The computer that we run on: its disk, its programs and shells, and our settings.

pub(crate) mod child;
pub(crate) mod disk;
pub(crate) mod earlier_state;
pub(crate) mod lists;
pub(crate) mod privacy;
pub(crate) mod problem;
pub(crate) mod program;
pub(crate) mod project;
pub(crate) mod registry;
pub(crate) mod settings;
pub(crate) mod shells;
pub(crate) mod user_path;
pub(crate) mod ways;
