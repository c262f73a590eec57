//! Memories that may be meant to reach more chats than they do, or fewer.

use std::collections::HashMap;

use crate::error::Result;
use crate::format::{SAVED_IN, SAVED_IN_WORKSPACE, SPREAD, Spread, saved_in_workspace};
use crate::index::Noted;
use crate::ops::change::spread::overridden_by;
use crate::projects::Catalog;
use crate::store::Store;

/// A preference that a tool saved, which opens chats only there.
#[derive(Debug, Clone)]
pub struct Proposal {
    pub path: String,
    /// The label of its project, if it has one.
    pub project: Option<String>,
    /// The memory for every chat that it corrects.
    pub corrects: Option<String>,
}

/// A memory of no project that was saved in one.
#[derive(Debug, Clone)]
pub struct Stray {
    pub path: String,
    /// The name that the project had then.
    pub saved_in: String,
    /// The main workspace of each project that it may be. Earlier releases noted only the name.
    pub projects: Vec<String>,
}

impl Store {
    /// The active memories that have this `memory-` meta, the newest first.
    pub fn noted(&self, name: &str) -> Result<Vec<Noted>> {
        let (view, mut all) = (self.view()?, self.with_index(|index| index.noted(name))?);
        all.retain(|noted| view.shows(&noted.path));
        Ok(all)
    }

    /// A private project proposes nothing.
    pub fn proposals(&self) -> Result<Vec<Proposal>> {
        let (catalog, mut all) = (Catalog::load(&self.folder)?, Vec::new());
        for Noted {
            path,
            workspace,
            value,
        } in self.noted(SPREAD)?
        {
            let is_private = workspace
                .as_ref()
                .is_some_and(|one| catalog.is_private(one));
            if value != Spread::Proposed.as_str() || is_private {
                continue;
            }
            let Some(file) = self.folder.load_if_valid(&path)? else {
                continue;
            };
            let mut corrected = overridden_by(&file).filter(|old| self.root().join(old).is_file());
            all.push(Proposal {
                project: workspace.map(|workspace| catalog.label(&workspace)),
                corrects: corrected.next().map(String::from),
                path,
            });
        }
        Ok(all)
    }

    /// Those that nobody chose to spread, and all that came from a project which is private now.
    pub fn strays(&self) -> Result<Vec<Stray>> {
        let catalog = Catalog::load(&self.folder)?;
        let by_path = |name| -> Result<HashMap<_, _>> {
            Ok(self
                .noted(name)?
                .into_iter()
                .map(|one| (one.path, one.value))
                .collect())
        };
        let (spreads, workspaces) = (by_path(SPREAD)?, by_path(SAVED_IN_WORKSPACE)?);
        let (mut all, mut known) = (Vec::new(), HashMap::new());
        for Noted {
            path,
            workspace,
            value,
        } in self.noted(SAVED_IN)?
        {
            if workspace.is_some() {
                continue;
            }
            let exact = workspaces
                .get(&path)
                .and_then(|noted| saved_in_workspace(noted));
            let projects: &Vec<_> = known
                .entry((exact, value.clone()))
                .or_insert_with(|| catalog.saved_in(exact, &value));
            let is_private = projects.iter().any(|main| catalog.is_private(main));
            let is_open = match spreads.get(&path) {
                Some(spread) => is_private && spread != Spread::DespitePrivate.as_str(),
                None => true,
            };
            if is_open {
                all.push(Stray {
                    path,
                    projects: projects.clone(),
                    saved_in: value,
                });
            }
        }
        Ok(all)
    }

    /// A sentence that tells a tool which chats the memory at `path` reaches.
    pub fn describe_reach(&self, path: &str) -> Result<String> {
        use crate::MemoryType::{Task, UserPreference};
        let (view, memory) = (self.view()?, self.folder.load(path)?.memory);
        let is_held = Spread::of(&memory).is_some_and(Spread::is_held);
        let unless = match Spread::of(&memory) {
            Some(Spread::Proposed) => {
                " The user can apply it to every chat, under To check in memhtml."
            }
            _ => "",
        };
        Ok(
            match (crate::paths::workspace(path), memory.metas.memory_type) {
                (Some(workspace), _) => {
                    format!("Only in the project {}.{unless}", view.label(workspace))
                }
                (None, UserPreference | Task) if is_held => {
                    format!("It opens only chats outside any project.{unless}")
                }
                (None, UserPreference | Task) => "In every chat.".into(),
                (None, _) => "In every project, when a prompt is about it.".into(),
            },
        )
    }
}
