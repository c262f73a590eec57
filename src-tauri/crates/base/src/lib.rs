//! What every part of memhtml stands on: the environment, the one error, safe reads and writes,
//! locks, the list of our own files, the diagnostic log, progress, and which release this is.

pub mod busy;
pub mod digest;
pub mod disk;
pub mod durable;
mod environment;
pub mod error;
pub mod lock;
pub mod log;
mod own_files;
pub mod paths;
mod progress;
pub mod release;
pub mod text;
pub mod versioned;

pub use environment::{Environment, Os, program_file};
pub use error::{At, Error, ErrorKind, Hint, Result};
pub use own_files::{LeftoverKind, OwnFile};
pub use progress::{Progress, Stage, Watch};
