//! All the memories, sent to the page once and then only as they change.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Result};
use memhtml_store::{Card, HookOptions, Scope, Shelf, Store, Use};
use serde::Serialize;
use ts_rs::TS;

use super::open;

const CLOSEST: usize = 20;

#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MemoryListing")]
pub struct Listing {
    /// To be passed to the next call.
    serial: u32,
    /// `changed` is all that there is.
    is_whole: bool,
    changed: Vec<Card>,
    removed: Vec<String>,
    projects: Vec<MemoryProject>,
    /// The paths of the preferences that a new chat has no room for.
    crowded_out: Vec<String>,
    /// By path, for the memories that have been used.
    uses: HashMap<String, Use>,
}

#[derive(Debug, Serialize, TS)]
pub struct MemoryProject {
    workspace: String,
    name: String,
    /// That one, and those that were merged into it.
    workspaces: Vec<String>,
    folder: Option<PathBuf>,
    /// Otherwise it matches any folder of its name.
    owned: bool,
}

#[derive(Default)]
pub struct Lister {
    root: PathBuf,
    serial: u32,
    shelf: Shelf,
}

impl Lister {
    /// What has changed since the listing with the serial `known`, or else everything.
    pub fn list(&mut self, env: &Environment, root: &Path, known: u32) -> Result<Listing> {
        let is_whole = known == 0 || known != self.serial || root != self.root;
        // Should this call fail, no page has its serial, and the next starts afresh.
        self.serial += 1;
        if is_whole {
            (self.root, self.shelf) = (root.into(), Shelf::default());
        }
        if !Store::exists(root) {
            return Ok(Listing {
                is_whole: true,
                ..Listing::default()
            });
        }
        let store = open(env, root)?;
        let changes = store.shelf_changes(&mut self.shelf)?;
        let projects = store.projects()?.into_iter().map(|project| MemoryProject {
            workspace: project.workspace,
            name: project.label,
            owned: project.owned,
            workspaces: project.workspaces,
            folder: project.folders.into_iter().next(),
        });
        Ok(Listing {
            serial: self.serial,
            is_whole,
            changed: changes.changed,
            removed: changes.removed,
            projects: projects.collect(),
            uses: store.uses()?,
            crowded_out: store.crowded_out(&HookOptions::default())?,
        })
    }
}

/// The paths that a tool's search would find, for a query whose letters no memory holds.
pub fn closest(env: &Environment, root: &Path, query: &str) -> Result<Vec<String>> {
    let found = open(env, root)?.search(query, &Scope::default(), CLOSEST)?;
    Ok(found.hits.into_iter().map(|hit| hit.path).collect())
}

/// The paths of the memories that `text` may be meant to replace.
pub fn resembling(
    env: &Environment,
    root: &Path,
    text: &str,
    workspace: Option<&str>,
) -> Result<Vec<String>> {
    if !Store::exists(root) {
        return Ok(Vec::new());
    }
    open(env, root)?.resembling(text, workspace)
}
