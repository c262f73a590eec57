//! Listing projects, and saying whose a workspace is. No memory moves: only the records change.

use std::path::{Path, PathBuf};

use serde::Serialize;

use super::route::Message;
use crate::error::{Error, ErrorKind, Result};
use crate::index::Index;
use crate::projects::{Catalog, Checkout};
use crate::store::Store;
use crate::text::one_line;

const MAX_NAME: usize = 200;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Project {
    /// Its folder under `projects/`, by which it is addressed.
    pub workspace: String,
    pub name: String,
    /// That one, and those that were merged into it.
    pub workspaces: Vec<String>,
    /// False while no repository or folder owns it, so that it matches by name.
    pub owned: bool,
    pub private: bool,
    pub remotes: Vec<String>,
    /// Where it is on this computer.
    pub folders: Vec<PathBuf>,
    /// Active ones.
    pub memories: u32,
    /// Why its record cannot be read. Its memories then reach no chat.
    pub problem: Option<String>,
}

impl Store {
    /// By name.
    pub fn projects(&self) -> Result<Vec<Project>> {
        let counts = self.with_index(Index::active_by_workspace)?;
        let catalog = Catalog::load(&self.folder)?;
        let mut projects = Vec::new();
        for workspace in catalog.workspaces()? {
            if catalog.main(&workspace) != workspace {
                continue;
            }
            let workspaces = catalog.parts(&workspace);
            let mut folders = catalog.roots(&workspace);
            folders.retain(|folder| folder.is_dir());
            folders.dedup();
            projects.push(Project {
                name: catalog.name(&workspace).into(),
                owned: catalog.is_owned(&workspace),
                private: catalog.is_private(&workspace),
                remotes: catalog.remotes(&workspace),
                memories: workspaces.iter().filter_map(|part| counts.get(part)).sum(),
                problem: catalog.problem(&workspace).map(Error::to_string),
                folders,
                workspaces,
                workspace,
            });
        }
        projects.sort_by_cached_key(|project| project.name.to_lowercase());
        Ok(projects)
    }

    /// The workspace of the project that owns `folder`, if one does.
    pub fn project_at(&self, folder: &Path) -> Result<Option<String>> {
        Ok(self.view_from(Some(folder))?.project().map(String::from))
    }

    /// `project_at`, beginning the project if need be.
    pub fn begin_project(&self, folder: &Path) -> Result<String> {
        let checkout = self.checkout_at(folder)?;
        self.change_projects(&format!("begin {}", checkout.name), |catalog| {
            catalog.found(&checkout)
        })
    }

    /// Gives a workspace to the project at `folder`. With `None`, a merged one is its own project
    /// again, and any other is left to match by name.
    pub fn assign_project(&self, workspace: &str, folder: Option<&Path>) -> Result<()> {
        let checkout = folder.map(|folder| self.checkout_at(folder)).transpose()?;
        self.change_projects(&format!("assign {workspace}"), |catalog| {
            known(catalog, workspace)?;
            let Some(checkout) = &checkout else {
                return match catalog.main(workspace) == workspace {
                    true => catalog.untie(workspace),
                    false => catalog.separate(workspace),
                };
            };
            let main = catalog.main(workspace).to_owned();
            match catalog.owners(checkout).into_iter().next() {
                Some(owner) => join(catalog, &main, &owner),
                None => catalog.tie(&main, checkout),
            }
        })
    }

    pub fn rename_project(&self, workspace: &str, name: &str) -> Result<()> {
        let name = one_line(name);
        if name.is_empty() || name.chars().count() > MAX_NAME {
            return Err(Error::invalid(format!(
                "A project's name has 1 to {MAX_NAME} characters."
            )));
        }
        self.change_projects(&format!("rename {workspace}"), |catalog| {
            known(catalog, workspace)?;
            catalog
                .edit(workspace)
                .map(|record| record.name.clone_from(&name))
        })
    }

    /// Makes `workspace` part of the project that `into` belongs to. Assigning it `None` undoes that.
    pub fn merge_projects(&self, workspace: &str, into: &str) -> Result<()> {
        self.change_projects(&format!("merge {workspace} into {into}"), |catalog| {
            known(catalog, workspace).and(known(catalog, into))?;
            let [from, into] = [workspace, into].map(|one| catalog.main(one).to_owned());
            join(catalog, &from, &into)
        })
    }

    /// A private project takes all that is saved in it, and shows it to no chat elsewhere.
    pub fn set_project_private(&self, workspace: &str, private: bool) -> Result<()> {
        self.change_projects(&format!("privacy of {workspace}"), |catalog| {
            known(catalog, workspace)?;
            let main = catalog.main(workspace).to_owned();
            if private && !catalog.is_owned(&main) {
                return Err(
                    Error::invalid(format!("{} has no folder yet.", catalog.name(&main)))
                        .hint("Assign it to its folder first."),
                );
            }
            catalog.edit(&main).map(|record| record.private = private)
        })
    }

    fn checkout_at(&self, folder: &Path) -> Result<Checkout> {
        let mut caller = self.caller.clone();
        caller.plain_projects.extend(dunce::canonicalize(folder));
        let checkout = caller.checkout_at(folder).filter(|_| folder.is_dir());
        checkout.ok_or_else(|| {
            Error::invalid(format!(
                "{} is not the folder of one project.",
                folder.display()
            ))
            .hint("Choose the project's own folder.")
        })
    }

    fn change_projects<T>(
        &self,
        what: &str,
        mut edit: impl FnMut(&mut Catalog) -> Result<T>,
    ) -> Result<T> {
        let (value, _) = self.change(|change| {
            change.files.is_about_projects = true;
            let value = edit(&mut change.filing.catalog)?;
            Ok((value, Message::new("project", what)))
        })?;
        Ok(value)
    }
}

fn known(catalog: &Catalog, workspace: &str) -> Result<()> {
    let absent = || {
        Error::new(
            ErrorKind::NotFound,
            format!("There is no workspace {workspace}."),
        )
    };
    catalog.exists(workspace).then_some(()).ok_or_else(absent)
}

/// What either project kept to itself stays so.
fn join(catalog: &mut Catalog, from: &str, into: &str) -> Result<()> {
    if from == into {
        return Ok(());
    }
    let was_private = catalog.problem(from).is_none() && catalog.is_private(from);
    for part in catalog.parts(from) {
        let record = catalog.edit(&part)?;
        (record.part_of, record.also_by_name) = (Some(into.into()), false);
    }
    catalog
        .edit(into)
        .map(|record| record.private |= was_private)
}
