//! Which private projects a push to a git remote would give away.

use std::collections::BTreeSet;

use git2::{Oid, Repository};

use super::files::{entry_at, text};
use crate::error::Result;
use crate::projects::Catalog;
use crate::{git, paths};

const RECORDS: &str = ".memhtml/projects/";

/// Their workspaces. A record that the remote has may change, so that others learn that it is private.
pub fn private_projects(
    repository: &Repository,
    catalog: &Catalog,
    head: Oid,
    pushed: Option<Oid>,
) -> Result<BTreeSet<String>> {
    let tree = |id| repository.find_commit(id).map(|commit| commit.tree_id());
    let (there, here) = (pushed.map(tree).transpose()?, tree(head)?);
    let (mut touched, mut once_private) = (BTreeSet::new(), BTreeSet::new());
    let mut records = Vec::new();
    for (id, path) in git::additions(repository, head, pushed)? {
        let record = path.strip_prefix(RECORDS);
        match record.and_then(|name| name.strip_suffix(".json")) {
            Some(workspace) => {
                if entry_at(repository, there, &path)?.is_none() {
                    touched.insert(workspace.to_owned());
                }
                records.push((workspace.to_owned(), id));
            }
            None if path.ends_with('/') => {}
            None => touched.extend(paths::workspace(&path).map(String::from)),
        }
    }
    // A project that has since been deleted is still in the history.
    for workspace in &touched {
        let path = format!("{RECORDS}{workspace}.json");
        if entry_at(repository, Some(here), &path)?.is_none() {
            records
                .extend(entry_at(repository, there, &path)?.map(|old| (workspace.clone(), old.0)));
            for (_, id) in records.iter().filter(|(name, _)| name == workspace) {
                let record = text(repository, *id)?.unwrap_or_default();
                let record = serde_json::from_str::<serde_json::Value>(&record);
                if !record.is_ok_and(|record| record["private"] != true) {
                    once_private.insert(workspace.clone());
                }
            }
        }
    }
    touched.retain(|workspace| catalog.is_private(workspace) || once_private.contains(workspace));
    Ok(touched)
}
