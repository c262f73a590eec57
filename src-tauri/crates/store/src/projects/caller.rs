//! Who is calling the store, and from where.

use std::path::{Path, PathBuf};

use super::checkout::Checkout;

#[derive(Debug, Clone, Default)]
pub struct Caller {
    /// Recorded as the author of what it saves.
    pub tool: Option<String>,
    /// The chat's folder, or the working folder.
    pub folder: Option<PathBuf>,
    /// The chat may be in a project that `folder` does not name, so a tool must say where it saves.
    pub is_folder_unknown: bool,
    /// Folders without git that the user has made projects.
    pub plain_projects: Vec<PathBuf>,
    /// The user's home folder, which is no project.
    pub home: Option<PathBuf>,
    pub reach: Reach,
    /// Whether the tool is set to load this file of its own notes. It is, if this is left out.
    pub loads_note: Option<fn(&Path) -> bool>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Reach {
    /// A person or a script: it sees the whole store, and a workspace is the one that it names.
    #[default]
    Store,
    /// An agent that sees all but other private projects. A new workspace that it names joins its project.
    Agent,
    /// An agent that is kept to its project and to the memories that belong to none.
    Project,
    /// Such an agent, when it asks for every project. Private ones stay closed.
    AllProjects,
}

impl Reach {
    pub fn is_person(self) -> bool {
        self == Self::Store
    }

    pub(crate) fn is_confined(self) -> bool {
        matches!(self, Self::Project | Self::AllProjects)
    }
}

impl Caller {
    pub fn checkout_at(&self, folder: &Path) -> Option<Checkout> {
        Checkout::find(folder, self.home.as_deref(), &self.plain_projects)
    }

    pub(crate) fn checkout(&self) -> Option<Checkout> {
        self.checkout_at(self.folder.as_deref()?)
    }
}
