//! Connects AI tools to a memhtml store, checks the connection, and removes it again.

mod artifact;
mod check;
mod digest;
mod disk;
pub mod durable;
mod environment;
pub mod hosts;
pub mod http_key;
mod http_probe;
pub mod paths;
mod problem;
mod request;
mod settings;
mod text;
pub mod versioned;

pub use artifact::{Artifact, Piece, Role};
pub use check::{Check, CheckStatus, Fix};
pub use disk::Disk;
pub use environment::{Environment, Os};
pub use problem::{Problem, ProblemKind};
pub use request::{Choices, Consent, Mode, Request, Scope, Target};
pub use settings::{Profile, Project, Settings};
