//! The workspace for a project that another program has named in its own way.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use super::caller::Caller;
use super::catalog::Catalog;
use super::checkout::Checkout;
use super::filing::Filing;
use super::names;
use super::remote::{self, Origin};
use crate::error::Result;

/// In the order of how sure each is, which is the order in which they get their names.
#[derive(Debug, Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Destination {
    Everywhere,
    Workspace(String),
    /// It may be gone.
    Folder(PathBuf),
    Remote(String),
    Named(String),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Located {
    pub workspace: String,
    pub name: String,
    pub private: bool,
}

/// Begins the projects that are new, in the catalog. What is in no project is left out.
pub fn locate<'a>(
    filing: &mut Filing,
    caller: &Caller,
    all: impl Iterator<Item = &'a Destination>,
) -> Result<HashMap<Destination, Located>> {
    let mut all = Vec::from_iter(all.collect::<BTreeSet<_>>());
    all.sort_by_cached_key(|one| matches!(one, Destination::Named(_)) || is_gone(one));
    let (mut workspaces, mut names_of_gone) = (Vec::new(), HashSet::new());
    for destination in all {
        let workspace = match destination {
            Destination::Everywhere => continue,
            Destination::Workspace(workspace) if filing.catalog.exists(workspace) => {
                workspace.clone()
            }
            Destination::Folder(folder) => match caller.checkout_at(folder) {
                None => continue,
                Some(checkout) if checkout.root.is_dir() => filing.catalog.found(&checkout)?,
                Some(checkout) => of_gone(filing, &checkout, &mut names_of_gone)?,
            },
            Destination::Remote(address) => of_remote(&mut filing.catalog, address)?,
            Destination::Workspace(name) | Destination::Named(name) => {
                match owned_namesakes(&filing.catalog, name) {
                    0 | 1 => filing.by_name(name)?,
                    _ => filing.by_name(&format!("{name} (imported)"))?,
                }
            }
        };
        workspaces.push((destination.clone(), workspace));
    }
    // A project's label depends on those that were begun after it.
    let catalog = &filing.catalog;
    let located = workspaces.into_iter().map(|(destination, workspace)| {
        let main = catalog.main(&workspace);
        let found = Located {
            workspace: main.into(),
            name: catalog.label(main),
            private: catalog.is_private(main),
        };
        (destination, found)
    });
    Ok(located.collect())
}

fn is_gone(destination: &Destination) -> bool {
    matches!(destination, Destination::Folder(folder) if !folder.is_dir())
}

fn owned_namesakes(catalog: &Catalog, name: &str) -> usize {
    let called = catalog.called(name);
    let owned = called.iter().filter(|one| catalog.is_owned(one));
    owned
        .map(|one| catalog.main(one))
        .collect::<HashSet<_>>()
        .len()
}

/// It matches by name, unless another project has that name: then it waits to be assigned.
fn of_gone(
    filing: &mut Filing,
    checkout: &Checkout,
    taken: &mut HashSet<String>,
) -> Result<String> {
    if let Some(workspace) = filing.catalog.seen_around(&checkout.root) {
        return Ok(workspace);
    }
    let name = &checkout.name;
    if owned_namesakes(&filing.catalog, name) == 0 && taken.insert(names::plain(name)) {
        return filing.by_name(name);
    }
    let parent = checkout
        .root
        .parent()
        .and_then(Path::file_name)
        .unwrap_or_default();
    filing.by_name(&format!("{name} (was in {})", parent.display()))
}

fn of_remote(catalog: &mut Catalog, address: &str) -> Result<String> {
    let url = match address.contains(':') {
        true => address.into(),
        false => format!("https://{address}"),
    };
    let key = match remote::parse(&url) {
        Some(Origin::Network(key)) => key,
        _ => address.to_lowercase(),
    };
    let mut all = catalog.workspaces()?.into_iter();
    if let Some(owner) = all.find(|one| catalog.remotes(one).contains(&key)) {
        return Ok(owner);
    }
    let name = key.rsplit('/').next().unwrap_or(&key);
    let (mut workspace, mut seed) = (names::workspace_for(name), key.clone());
    while catalog.exists(&workspace) {
        workspace = names::distinct(name, &seed);
        seed.push('+');
    }
    catalog
        .create(&workspace, name)?
        .remotes
        .insert(key.clone());
    Ok(workspace)
}
