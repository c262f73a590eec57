//! What one caller may see: its own project, what belongs to none, and what it names.

use std::collections::BTreeSet;
use std::path::Path;

use super::caller::{Caller, Reach};
use super::catalog::Catalog;
use super::checkout::Checkout;
use super::standing::Standing;
use super::{names, record};
use crate::error::{Error, ErrorKind, Result};
use crate::folder::Folder;
use crate::index::Wall;
use crate::paths;

pub struct View<'a> {
    caller: &'a Caller,
    catalog: Catalog,
    checkout: Option<Checkout>,
    standing: Standing,
    /// The workspaces of the caller's project, and those that match its folder by name.
    pub own: Vec<String>,
}

impl<'a> View<'a> {
    /// From `folder`, or else from the caller's own.
    pub fn new(store: &Folder, caller: &'a Caller, folder: Option<&Path>) -> Result<Self> {
        let catalog = Catalog::load(store)?;
        let checkout = folder
            .or(caller.folder.as_deref())
            .and_then(|folder| caller.checkout_at(folder));
        let standing = checkout.as_ref().map(|checkout| catalog.standing(checkout));
        let standing = standing.unwrap_or_default();
        let mut own: BTreeSet<_> = standing
            .given
            .iter()
            .flat_map(|main| catalog.parts(main))
            .collect();
        let mut folder_names = checkout.as_ref().map_or_else(Vec::new, names::of_checkout);
        folder_names.dedup();
        own.extend(
            folder_names
                .iter()
                .flat_map(|name| catalog.by_name_alone(name)),
        );
        Ok(Self {
            caller,
            catalog,
            checkout,
            standing,
            own: own.into_iter().collect(),
        })
    }

    /// The workspace of the project that owns the folder.
    pub fn project(&self) -> Option<&str> {
        self.standing.home.as_deref()
    }

    pub fn project_name(&self) -> &str {
        let of_folder = self
            .checkout
            .as_ref()
            .map(|checkout| checkout.name.as_str());
        self.project()
            .map(|main| self.catalog.name(main))
            .or(of_folder)
            .unwrap_or_default()
    }

    pub fn label(&self, workspace: &str) -> String {
        self.catalog.label(workspace)
    }

    pub fn caller(&self) -> &Caller {
        self.caller
    }

    /// Whether the caller is in the same clone as `folder`, or both are in none.
    pub fn is_at(&self, folder: &Path) -> bool {
        match (&self.checkout, self.caller.checkout_at(folder)) {
            (Some(ours), Some(theirs)) => ours.is_same_clone(&theirs),
            (ours, theirs) => ours.is_none() && theirs.is_none(),
        }
    }

    pub fn is_in_a_project(&self) -> bool {
        self.checkout.is_some()
    }

    /// For automatic recall. Outside any project, a project comes in when `text` names it alone.
    pub fn unasked(&self, text: &str) -> Result<Wall> {
        let mut open = self.own.clone();
        if !self.is_in_a_project() && !text.is_empty() {
            open.extend(self.named_in(text)?);
        }
        Ok(Wall::around(open).with_unfiled())
    }

    fn named_in(&self, text: &str) -> Result<Vec<String>> {
        let (catalog, workspaces) = (&self.catalog, self.catalog.workspaces()?);
        if workspaces.is_empty() {
            return Ok(Vec::new());
        }
        // A name deep in a paste is not the user's naming of it.
        let (head, tail) = text.split_at(text.floor_char_boundary(1500));
        let tail = &tail[tail.ceil_char_boundary(tail.len().saturating_sub(1500))..];
        let text = names::plain(&[head, tail].concat());
        let named: Vec<_> = workspaces
            .iter()
            .filter(|workspace| names::is_meant_in(&text, catalog.name(workspace)))
            .collect();
        let is_shared = |one: &str| {
            let name = names::plain(catalog.name(one));
            let namesakes = named
                .iter()
                .filter(|other| names::plain(catalog.name(other)) == name);
            let owned = namesakes.filter(|other| catalog.is_owned(other));
            owned
                .map(|other| catalog.main(other))
                .collect::<BTreeSet<_>>()
                .len()
                > 1
        };
        let open = named
            .iter()
            .filter(|one| !catalog.is_private(one) && !is_shared(one));
        Ok(open
            .flat_map(|one| catalog.parts(catalog.main(one)))
            .collect())
    }

    /// For a search for `text` or a list, perhaps of one `workspace`.
    pub fn asked(&self, text: &str, workspace: Option<&str>) -> Result<Wall> {
        let reach = self.caller.reach;
        Ok(match workspace {
            Some(name) if reach == Reach::Project && self.goes_by(name) => {
                Wall::around(self.own.clone())
            }
            Some(name) => {
                let mut called = self.catalog.called(name);
                if name.contains('/') {
                    called.extend(self.catalog.known_as(name));
                }
                let parts = called.iter().flat_map(|one| self.catalog.parts(one));
                Wall::around(parts.filter(|part| !self.is_closed(part)).collect())
            }
            None if reach == Reach::Project => self.unasked(text)?,
            None if reach.is_person() => Wall::NONE,
            None => Wall::without(self.closed()?),
        })
    }

    /// What asking for every project would add to `wall`. `None` if the caller has seen it all.
    pub fn beyond(&self, wall: &Wall, workspace: Option<&str>) -> Result<Option<Wall>> {
        if self.caller.reach != Reach::Project || workspace.is_some() {
            return Ok(None);
        }
        let mut others = self.catalog.workspaces()?;
        others.retain(|other| !wall.admits(Some(other)) && !self.is_closed(other));
        Ok((!others.is_empty()).then(|| Wall::around(others.into_iter().collect())))
    }

    fn goes_by(&self, name: &str) -> bool {
        let own_names = self.checkout.iter().map(|checkout| checkout.name.as_str());
        let mut own_names = own_names.chain(self.project().map(|main| self.catalog.name(main)));
        let is_new = || self.is_in_a_project() && self.catalog.known_as(name).is_empty();
        own_names.any(|own| names::plain(own) == names::plain(name)) || is_new()
    }

    fn closed(&self) -> Result<Vec<String>> {
        let all = self.catalog.workspaces()?.into_iter();
        Ok(all.filter(|workspace| self.is_closed(workspace)).collect())
    }

    /// Another project's, which keeps its memories to itself.
    fn is_closed(&self, workspace: &str) -> bool {
        !self.caller.reach.is_person()
            && self.catalog.is_private(workspace)
            && !self.owns(workspace)
    }

    fn owns(&self, workspace: &str) -> bool {
        self.own.iter().any(|own| own == workspace)
    }

    /// Whether a list that the caller did not narrow may show this memory.
    pub fn shows(&self, path: &str) -> bool {
        paths::workspace(path).is_none_or(|workspace| match self.caller.reach {
            Reach::Project => self.owns(workspace),
            _ => !self.is_closed(workspace),
        })
    }

    /// Whether the path lies in another project that is private, so that not even its name may be shown.
    pub fn hides(&self, path: &str) -> bool {
        let workspace = paths::workspace(path).or_else(|| record::workspace_of(path));
        workspace.is_some_and(|workspace| self.is_closed(workspace))
    }

    /// A path names its project, so only a private one is refused.
    pub fn check_read(&self, path: &str) -> Result<()> {
        match self.hides(path) {
            true => Err(Error::not_found(path)),
            false => Ok(()),
        }
    }

    /// A chat in one project changes no other's memory.
    pub fn check_change(&self, path: &str) -> Result<()> {
        self.check_read(path)?;
        let is_foreign = paths::workspace(path).is_some_and(|workspace| !self.owns(workspace));
        if is_foreign && self.caller.reach.is_confined() && self.is_in_a_project() {
            let message = format!("{path} belongs to another project, so it was not changed.");
            return Err(Error::new(ErrorKind::Conflict, message).hint(
                "Ask the user to change it in memhtml's window, or in a chat in that project.",
            ));
        }
        Ok(())
    }

    /// Whether a chat that was held in `folder` belongs to the project that has this workspace.
    pub fn is_chat_of(&self, folder: &Path, workspace: &str) -> bool {
        let standing =
            self.standing_of_chat(Some(folder), self.caller.checkout_at(folder).as_ref());
        standing.home.as_deref() == Some(self.catalog.main(workspace))
    }

    fn standing_of_chat(&self, folder: Option<&Path>, checkout: Option<&Checkout>) -> Standing {
        match (checkout, folder) {
            // A folder that was renamed or removed can still be known from when it was there.
            (_, Some(gone)) if !gone.exists() => {
                let home = self.catalog.seen_around(gone);
                Standing {
                    is_private: home
                        .as_ref()
                        .is_some_and(|main| self.catalog.is_private(main)),
                    home,
                    ..Standing::default()
                }
            }
            (Some(checkout), _) => self.catalog.standing(checkout),
            _ => Standing::default(),
        }
    }

    /// Whether the caller may see a chat that was held in `folder`.
    pub fn shows_chat(&self, folder: Option<&Path>) -> bool {
        if self.caller.reach.is_person() {
            return true;
        }
        let theirs = folder.and_then(|folder| self.caller.checkout_at(folder));
        let standing = self.standing_of_chat(folder, theirs.as_ref());
        let is_ours = match (&standing.home, &self.checkout, &theirs) {
            (Some(main), ..) => self.standing.given.contains(main),
            (None, Some(ours), Some(theirs)) => {
                let keys = ours.keys();
                let is_another_clone = || {
                    ours.cloned_as().is_none_or(|name| {
                        theirs
                            .cloned_as()
                            .is_none_or(|other| names::are_alike(name, other))
                    }) && !standing.is_private
                        && theirs.keys().iter().any(|key| keys.contains(key))
                };
                ours.is_same_clone(theirs) || is_another_clone()
            }
            (None, ours, theirs) => ours.is_none() && theirs.is_none(),
        };
        is_ours || (self.caller.reach != Reach::Project && !standing.is_private)
    }
}
