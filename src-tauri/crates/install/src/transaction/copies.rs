//! The copies of the user's configs that backups, restoring and Undo rest on. They can hold other
//! servers' keys.

use std::path::PathBuf;

use memhtml_base::{Environment, LeftoverKind, OwnFile, disk};

use super::Transaction;
use crate::computer::problem::Problem;

/// The folders that hold any.
pub fn config_copies(env: &Environment) -> Vec<PathBuf> {
    let folders = OwnFile::left_over_as(LeftoverKind::ConfigCopies).map(|it| it.path(env));
    let holds_any = |folder: &PathBuf| folder.read_dir().is_ok_and(|mut all| all.next().is_some());
    folders.filter(holds_any).collect()
}

pub fn remove_config_copies(env: &Environment) -> Result<(), Problem> {
    let _turn = Transaction::open(env)?;
    for folder in config_copies(env) {
        disk::remove_tree(&folder)?;
    }
    Ok(())
}
