//! Listing projects, and saying whose a workspace is. No memory moves: only the records change.

use std::fs;
use std::path::{Path, PathBuf};

use serde::Serialize;

use super::route::Message;
use crate::error::{Error, ErrorKind, Result};
use crate::index::Index;
use crate::paths;
use crate::projects::{Catalog, Checkout, Kin};
use crate::store::Store;
use crate::text::one_line;

const MAX_NAME: usize = 200;
/// The operation of a commit that changes only projects' records.
const PROJECT: &str = "project";

#[derive(Debug, Clone, Serialize, ts_rs::TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ProjectRow")]
pub struct Project {
    /// Its folder under `projects/`, by which it is addressed.
    pub workspace: String,
    pub name: String,
    /// The name, made unlike any other project's.
    pub label: String,
    /// Its own workspace, and those that were merged into it.
    pub workspaces: Vec<String>,
    /// False while no repository or folder owns it, so that it matches by name.
    pub owned: bool,
    pub private: bool,
    pub remotes: Vec<String>,
    /// Where it is on this computer.
    pub folders: Vec<PathBuf>,
    /// How many are active.
    pub memories: u32,
    pub archived: u32,
    /// Why its record cannot be read. Its memories then reach no chat.
    pub problem: Option<String>,
}

impl Store {
    /// Sorted by name.
    pub fn projects(&self) -> Result<Vec<Project>> {
        let count = |index: &Index| {
            Ok((
                index.count_by_workspace(false)?,
                index.count_by_workspace(true)?,
            ))
        };
        let (counts, archived) = self.with_index(count)?;
        let catalog = Catalog::load(&self.folder)?;
        let mut projects = Vec::new();
        for workspace in catalog.workspaces()? {
            if catalog.main(&workspace) != workspace {
                continue;
            }
            let workspaces = catalog.parts(&workspace);
            let folders = catalog.present_roots(&workspace);
            projects.push(Project {
                name: catalog.name(&workspace).into(),
                label: catalog.label(&workspace),
                owned: catalog.is_owned(&workspace),
                private: catalog.is_private(&workspace),
                remotes: catalog.remotes(&workspace),
                memories: workspaces.iter().filter_map(|part| counts.get(part)).sum(),
                archived: workspaces
                    .iter()
                    .filter_map(|part| archived.get(part))
                    .sum(),
                problem: catalog.problem(&workspace).map(Error::to_string),
                folders,
                workspaces,
                workspace,
            });
        }
        projects.sort_by_cached_key(|project| project.label.to_lowercase());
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
            for nested in catalog.nested_in(&main).iter().filter(|_| private) {
                catalog.edit(nested)?.private = true;
            }
            catalog.edit(&main).map(|record| record.private = private)
        })
    }

    /// Notes on this computer that a chat is held in `folder`, or else in the caller's own. It takes
    /// no lock and makes no commit; if two chats start at once, the next chat makes up for it.
    pub fn note_chat(&self, folder: Option<&Path>) -> Result<()> {
        let folder = folder.or(self.caller.folder.as_deref());
        let checkout = folder.and_then(|folder| self.caller.checkout_at(folder));
        let Some(checkout) = checkout.filter(|checkout| checkout.root != self.root()) else {
            return Ok(());
        };
        let mut catalog = Catalog::load(&self.folder)?;
        catalog.visit(&checkout);
        catalog.finish().map(drop)
    }

    /// Has the records learn what became of their checkouts, so that other clones know it too.
    pub fn learn_projects(&self) -> Result<()> {
        let mut catalog = Catalog::load(&self.folder)?;
        catalog.learn_all()?;
        match catalog.has_changed_records() {
            true => self.change_projects("follow the checkouts", Catalog::learn_all),
            false => catalog.finish().map(drop),
        }
    }

    /// The checkouts that may belong to a project, though nothing proves it.
    pub fn kin(&self) -> Result<Vec<Kin>> {
        Ok(Catalog::load(&self.folder)?.kin())
    }

    /// Joins a checkout to the project that it may belong to, or notes that it is another.
    /// `Store::undo` takes the commit.
    pub fn settle_kin(
        &self,
        folder: &Path,
        workspace: &str,
        is_same: bool,
    ) -> Result<Option<String>> {
        let ((), commit) = self.change(|change| {
            change.files.is_about_projects = true;
            let catalog = &mut change.filing.catalog;
            known(catalog, workspace)?;
            let own = catalog.found_at(folder)?;
            match is_same {
                true => join(catalog, &own, workspace)?,
                false => _ = catalog.edit(&own)?.apart_from.insert(workspace.into()),
            }
            Ok(((), Message::new(PROJECT, format!("place {own}"))))
        })?;
        Ok(commit)
    }

    /// Removes the record of a project that has no memory left, in the archive either. A private one
    /// stays while it has saved chats, which only its record keeps from other projects.
    pub fn remove_project(&self, workspace: &str) -> Result<()> {
        let has_chats = !self.chats_of_project(workspace)?.is_empty();
        let (parts, _) = self.change(|change| {
            change.files.is_about_projects = true;
            let catalog = &mut change.filing.catalog;
            let guards_chats = catalog.is_private(workspace) && has_chats;
            if !catalog.exists(workspace) || guards_chats {
                return Ok((Vec::new(), Message::new(PROJECT, "")));
            }
            let parts = catalog.parts(catalog.main(workspace));
            let is_its = |path: &str| {
                paths::workspace(path).is_some_and(|one| parts.iter().any(|part| part == one))
            };
            if change
                .index
                .contents()?
                .iter()
                .any(|(_, path)| is_its(path))
            {
                return Err(Error::new(
                    ErrorKind::Conflict,
                    "The project has memories, so it stays.",
                )
                .hint("Delete or move them first."));
            }
            catalog.remove(&parts[0]);
            Ok((parts, Message::new(PROJECT, "remove a project")))
        })?;
        // An empty folder would be listed as a project. One that holds someone's files stays.
        for folder in parts
            .iter()
            .map(|part| self.root().join("projects").join(part))
        {
            _ = fs::remove_dir(folder.join("tasks"));
            _ = fs::remove_dir(folder);
        }
        Ok(())
    }

    /// The workspace of this name, which matches any folder of that name until it is assigned.
    pub fn project_named(&self, name: &str) -> Result<String> {
        let (workspace, _) = self.change(|change| {
            change.files.is_about_projects = true;
            Ok((
                change.filing.by_name(name)?,
                Message::new(PROJECT, format!("begin {name}")),
            ))
        })?;
        Ok(workspace)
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
            Ok((value, Message::new(PROJECT, what)))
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

/// If either project is private, the joined one is.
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
