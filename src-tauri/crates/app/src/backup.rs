//! Backing up to one file, restoring, and exporting as Markdown. None of them replaces anything.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Result, paths};
use memhtml_store::{Copied, Store};
use serde::Serialize;
use ts_rs::TS;

use crate::{memories, moving, sync};

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Saved {
    pub path: PathBuf,
    /// Active ones.
    pub memories: u64,
    /// Files of the memory folder that it does not hold.
    pub left_out: Vec<String>,
    /// After a restore in place of a memory folder that synced: that this one does not.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub sync: Option<String>,
}

/// `to` is a new file, or a folder in which one is named by the day.
pub fn back_up(env: &Environment, root: &Path, to: &Path) -> Result<Saved> {
    let mut file = paths::real(to);
    if file.is_dir() {
        file = unused(&file, &dated(env, "backup"), ".zip");
    }
    Ok(saved(memories::open(env, root)?.back_up(&file)?, file))
}

/// `to` is a new or empty folder, or another in which one is named by the day.
pub fn export(env: &Environment, root: &Path, to: &Path) -> Result<Saved> {
    let mut folder = paths::real(to);
    if moving::must_stay(&folder) {
        folder = unused(&folder, &dated(env, "export"), "");
    }
    Ok(saved(
        memories::open(env, root)?.export_markdown(&folder)?,
        folder,
    ))
}

/// Restores into `to`. Without one, into `root` if nothing is there, else into a new folder in the home.
pub fn restore(env: &Environment, root: &Path, file: &Path, to: Option<&Path>) -> Result<Saved> {
    let to = match to {
        Some(to) => paths::real(to),
        None if !root.exists() && memories::open(env, root).is_err() => paths::real(root),
        None => unused(&paths::real(&env.home), "memhtml-restored", ""),
    };
    let restored = Store::restore_backup(file, &to)?;
    let place = sync::note_restore(env, root, &to)?;
    Ok(Saved {
        sync: place.as_deref().map(sync::stopped_note),
        ..saved(restored, to)
    })
}

fn saved(copied: Copied, path: PathBuf) -> Saved {
    let left_out = copied
        .left_out
        .iter()
        .map(|file| file.display().to_string());
    Saved {
        path,
        memories: copied.memories,
        left_out: left_out.collect(),
        sync: None,
    }
}

fn dated(env: &Environment, what: &str) -> String {
    format!("memhtml-{what}-{}", (env.clock)().strftime("%Y-%m-%d"))
}

fn unused(folder: &Path, stem: &str, ending: &str) -> PathBuf {
    let numbered = (2..).map(|number: u64| format!("{stem}-{number}{ending}"));
    let names = std::iter::once(format!("{stem}{ending}")).chain(numbered);
    let mut paths = names.map(|name| folder.join(name));
    paths
        .find(|path| path.symlink_metadata().is_err())
        .unwrap_or_default()
}
