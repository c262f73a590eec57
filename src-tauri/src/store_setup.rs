//! Where the installer and the store meet. Neither crate knows the other.

use std::path::Path;

use memhtml_install::{Problem, ProblemKind};
use memhtml_store::Store;

pub fn create_store(root: &Path) -> Result<(), Problem> {
    Store::init(root).map(drop).map_err(as_problem)
}

pub fn as_problem(error: memhtml_store::Error) -> Problem {
    Problem::new(ProblemKind::Io, error.to_string(), error.hints().join(" "))
}
