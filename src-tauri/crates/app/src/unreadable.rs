//! Files in the memory folder that are never recalled, for the person to look at or set aside.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Result};
use memhtml_store::{Skipped, Store};
use serde::Serialize;
use ts_rs::TS;

use crate::memories;

#[derive(Debug, Serialize, TS)]
pub struct UnreadableFile {
    /// Within the memory folder.
    pub path: String,
    pub file: PathBuf,
    pub reason: String,
}

pub fn list(env: &Environment, root: &Path) -> Result<Vec<UnreadableFile>> {
    if !Store::exists(root) {
        return Ok(Vec::new());
    }
    let files = memories::open(env, root)?.unreadable_files()?.into_iter();
    let shown = |Skipped { path, reason }| UnreadableFile {
        file: root.join(&path),
        path,
        reason,
    };
    Ok(files.map(shown).collect())
}

/// Gives the folder that they are now in.
pub fn set_aside(env: &Environment, root: &Path, paths: &[String]) -> Result<PathBuf> {
    memories::open(env, root)?.set_aside(paths)
}
