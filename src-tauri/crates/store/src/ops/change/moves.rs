//! Moving memories to where they are to apply.

use super::additions::Unique;
use super::route::{Change, Reworked, Whereabouts};
use super::spread::{only_the_person, overridden_by};
use crate::error::{Error, ErrorKind, Result};
use crate::folder::Loaded;
use crate::format::{HeadEdit, Memory, MemoryType, OVERRIDES, without_set_apart};
use crate::paths;
use crate::projects::opens_chats;
use crate::store::Store;

/// Which chats a memory is for.
#[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, serde::Deserialize, ts_rs::TS)]
#[serde(rename_all = "kebab-case")]
pub enum Applies {
    /// A preference of no project.
    EveryChat,
    /// Any other memory of no project.
    WhenRelevant,
    /// In the project with this workspace.
    Project(String),
}

impl Applies {
    /// The type that a memory of this type must have to apply so.
    pub fn memory_type(&self, now: MemoryType) -> MemoryType {
        match (self, now) {
            (_, MemoryType::Task) | (Self::Project(_), _) => now,
            (Self::EveryChat, _) => MemoryType::UserPreference,
            (Self::WhenRelevant, MemoryType::UserPreference) => MemoryType::Semantic,
            (Self::WhenRelevant, _) => now,
        }
    }

    pub fn workspace(&self) -> Option<&str> {
        match self {
            Self::Project(workspace) => Some(workspace),
            _ => None,
        }
    }
}

impl Change<'_> {
    /// Gives `head` its type, and returns the path at which it applies as asked.
    pub(crate) fn arrange(
        &self,
        old: &Loaded,
        head: &mut HeadEdit,
        asked: Option<MemoryType>,
        applies: Option<&Applies>,
    ) -> Result<String> {
        let was = old.memory.metas.memory_type;
        let asked = asked.unwrap_or(was);
        let memory_type = applies.map_or(asked, |applies| applies.memory_type(asked));
        if (memory_type == MemoryType::Task) != old.memory.is_task() {
            return Err(Error::invalid(
                "A task stays a task, and a memory a memory.",
            ));
        }
        if memory_type != was {
            head.set("type", memory_type.as_str());
        }
        let opens_every_chat = paths::workspace(&old.path).is_none() && opens_chats(memory_type);
        if opens_every_chat && !self.store.caller.reach.is_person() {
            return Err(only_the_person());
        }
        if let Some(applies) = applies {
            self.note_choice(old, head, applies)?;
        }
        let filing = &self.filing;
        let folder = match applies.map(Applies::workspace) {
            Some(workspace) if filing.is_beside(&old.path, workspace) => {
                return Ok(old.path.clone());
            }
            None => return Ok(old.path.clone()),
            Some(None) => "areas/inbox".into(),
            Some(Some(known)) if filing.catalog.exists(known) => format!("projects/{known}"),
            Some(Some(unknown)) => {
                let message = format!("There is no project {unknown}.");
                return Err(Error::new(ErrorKind::NotFound, message));
            }
        };
        let tasks = if old.memory.is_task() { "/tasks" } else { "" };
        Ok(format!(
            "{folder}{tasks}/{}.html",
            paths::split(&old.path).1
        ))
    }

    /// Saves `head` as the next version of `old`, and moves it if `wanted` is another path. If a
    /// memory that reaches the same chats says the same, nothing is changed.
    pub fn put(&mut self, old: &Loaded, mut head: HeadEdit, wanted: &str) -> Result<Whereabouts> {
        let to = |path, deduped| Whereabouts {
            from: old.path.clone(),
            path,
            deduped,
        };
        let html = Memory::parse_file(&old.path, head.text())?.article.html;
        if without_set_apart(&html) != html {
            head.article(without_set_apart(&html));
        }
        let memory = Memory::parse_file(&old.path, head.text())?;
        self.leaving = Some(old.path.clone());
        let workspace = paths::workspace(wanted);
        let (source, hash) = match self.unique(head.text(), &memory, workspace)? {
            Unique::HeldBy { path, .. } => return Ok(to(path, true)),
            Unique::New { source, hash } => (source, hash),
        };
        let mut head = HeadEdit::new(&source);
        if source != old.source {
            head.set("content-hash", &hash);
        }
        let mut path = old.path.clone();
        if wanted != old.path {
            path = self.files.relocate(old, &mut head, wanted)?;
            let linkers = self.index.links_to(&old.path)?.into_iter();
            self.linkers.extend(linkers.map(|(_, path)| path));
            let earlier = memory.links.iter().filter(|link| link.rel == "supersedes");
            self.linkers
                .extend(earlier.map(|link| link.href[1..].to_owned()));
        } else if head.text() != old.source {
            self.files.replace(old, &mut head)?;
        }
        self.gone.insert(old.path.clone());
        if !memory.is_task() {
            self.by_hash
                .insert(hash, (path.clone(), memory.own_title()));
        }
        Ok(to(path, false))
    }
}

impl Store {
    /// A memory that would repeat one in its new place is archived instead.
    pub fn move_memories(&self, paths: &[String], to: &Applies) -> Result<Reworked> {
        self.change_each("move", paths, |change, old| {
            if paths::is_archived(&old.path) {
                let message = format!("{} is in the archive, so nothing was moved.", old.path);
                return Err(Error::invalid(message).hint("Restore it first."));
            }
            let mut head = HeadEdit::new(&old.source);
            let wanted = change.arrange(old, &mut head, None, Some(to))?;
            if to.workspace().is_none() {
                overridden_by(old).for_each(|path| _ = head.unlink("contradicts", path));
                head.unset(OVERRIDES);
            }
            let mut put = change.put(old, head, &wanted)?;
            if put.deduped {
                put = change.archive(old, HeadEdit::new(&old.source), Some(&put.path))?;
            }
            if to.workspace().is_none() {
                change.retire_overridden(old, &put.path)?;
            }
            Ok(put)
        })
    }
}
