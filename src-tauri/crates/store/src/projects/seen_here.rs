//! The checkouts that chats on this computer were held in. It lets a project outlive `git init` and
//! a change of remote, and tells the window where it is.

use std::path::PathBuf;

use memhtml_base::{durable, lock};
use serde::{Deserialize, Serialize};

use super::checkout::Checkout;
use crate::disk;
use crate::error::{At, Result};
use crate::folder::Folder;

/// The name carries the format version, so that another version's file is never read.
const FILE: &str = "checkouts-1.json";
const LOCK: &str = "checkouts.lock";

/// Each prompt reads the file. Past this many, checkouts of no project or that are gone make room.
const MAX_SEEN: usize = 500;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Seen {
    pub mark: String,
    /// A repository's top folder.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub top: Option<String>,
    pub root: PathBuf,
    /// `None` while it belongs to no project.
    pub workspace: Option<String>,
    /// What it was cloned from when its project's record last learned from it.
    pub origins: Vec<String>,
    /// Finding it takes a walk through the history. Empty if that was too long.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub first_commit: Option<String>,
    /// Its folder is named otherwise than what it was cloned from.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_renamed: bool,
    /// It lies within its project, whose record learns nothing from it.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub is_nested: bool,
}

impl Seen {
    pub fn of(checkout: &Checkout, workspace: Option<&str>) -> Option<Self> {
        Some(Self {
            mark: checkout.own_mark()?,
            top: checkout.top_mark(),
            root: checkout.root.clone(),
            workspace: workspace.map(String::from),
            origins: checkout.origins(),
            is_renamed: checkout.cloned_as().is_some(),
            is_nested: false,
            first_commit: None,
        })
    }

    pub fn marks(&self) -> Vec<String> {
        [&self.mark].into_iter().chain(&self.top).cloned().collect()
    }

    /// Whether this is the checkout with these marks, with or without the same `.git`.
    pub fn has_any(&self, marks: &[String]) -> bool {
        marks.contains(&self.mark) || self.top.as_ref().is_some_and(|top| marks.contains(top))
    }

    /// The checkout as it is today, if it is still at that place.
    pub fn now(&self) -> Option<Checkout> {
        let checkout = Checkout::at(&self.root);
        let marks = checkout.own_marks();
        self.has_any(&marks).then_some(checkout)
    }
}

pub fn make_room(all: &mut Vec<Seen>) {
    if all.len() >= MAX_SEEN {
        let unowned = all.iter().position(|seen| seen.workspace.is_none());
        let spare = unowned.or_else(|| all.iter().position(|seen| !seen.root.exists()));
        all.remove(spare.unwrap_or_default());
    }
}

pub fn load(folder: &Folder) -> Result<Vec<Seen>> {
    let bytes = disk::read_if_present(&folder.private(FILE))?;
    // One that a power cut spoiled is made again by the next write.
    Ok(bytes
        .and_then(|bytes| serde_json::from_slice(&bytes).ok())
        .unwrap_or_default())
}

pub fn save(folder: &Folder, seen: &[Seen]) -> Result<()> {
    let (file, private) = (folder.private(FILE), folder.private_folder("")?);
    let bytes = serde_json::to_vec(seen)
        .map_err(std::io::Error::other)
        .at(&file)?;
    // A chat's start saves it too, without the store's write lock.
    let _turn = lock::wait(&private.join(LOCK))?;
    durable::write_private(&file, &bytes)
}

/// Keeps each checkout with its project when a sync gives the workspace a new name. The caller holds the write lock.
pub fn follow_moves(folder: &Folder, moves: &[(String, String)]) -> Result<()> {
    if moves.is_empty() {
        return Ok(());
    }
    let mut all = load(folder)?;
    for seen in &mut all {
        if let Some((_, to)) = moves
            .iter()
            .find(|(from, _)| Some(from) == seen.workspace.as_ref())
        {
            seen.workspace = Some(to.clone());
        }
    }
    save(folder, &all)
}
