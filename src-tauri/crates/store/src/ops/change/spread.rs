//! The person's answers on how far a memory may reach, and the metas that hold other answers.

use super::moves::Applies;
use super::route::{Change, Reworked, Whereabouts};
use crate::error::{Error, ErrorKind, Result};
use crate::folder::Loaded;
use crate::format::{Draft, HeadEdit, MemoryType, OVERRIDES, Spread};
use crate::paths;
use crate::store::Store;

impl Store {
    /// Gives each memory this `memory-` meta, or with `None` takes it away. Nothing else changes.
    pub fn set_note(&self, paths: &[String], name: &str, value: Option<&str>) -> Result<Reworked> {
        self.change_each("note", paths, |change, old| {
            change.in_place(old, |head| match value {
                Some(value) => _ = head.set_note(name, value),
                None => _ = head.unset(name),
            })
        })
    }

    /// Leaves each memory where it applies now, with nothing more to ask about that.
    pub fn confirm_spread(&self, paths: &[String]) -> Result<Reworked> {
        self.change_each("note", paths, |change, old| {
            let spread = match Spread::of(&old.memory) {
                Some(spread) if spread.is_held() => Spread::Here,
                _ => change.filing.chosen(&old.memory),
            };
            change.in_place(old, |head| spread.note(head))
        })
    }
}

impl Change<'_> {
    fn in_place(&mut self, old: &Loaded, edit: impl FnOnce(&mut HeadEdit)) -> Result<Whereabouts> {
        let mut head = HeadEdit::new(&old.source);
        edit(&mut head);
        if head.text() != old.source {
            self.files.replace(old, &mut head)?;
        }
        Ok(Whereabouts {
            from: old.path.clone(),
            path: old.path.clone(),
            deduped: false,
        })
    }

    /// Notes that the person has said where `old` applies, if that is not where it applies now.
    pub(super) fn note_choice(
        &self,
        old: &Loaded,
        head: &mut HeadEdit,
        applies: &Applies,
    ) -> Result<()> {
        let (was, spread) = (old.memory.metas.memory_type, Spread::of(&old.memory));
        let is_released = spread.is_some_and(Spread::is_held) && *applies == Applies::EveryChat;
        let stays = self.filing.is_beside(&old.path, applies.workspace())
            && applies.memory_type(was) == was;
        if stays && !is_released {
            return Ok(());
        }
        if !self.store.caller.reach.is_person() {
            return Err(only_the_person());
        }
        if spread.is_some() || self.filing.saved_in(&old.memory).is_some() {
            self.filing.chosen(&old.memory).note(head);
        }
        Ok(())
    }

    /// The person has added, for every chat, what the memory at `path` says already. If a tool saved
    /// that one, it need wait no longer.
    pub(super) fn release_if_chosen(&mut self, draft: &Draft, path: &str) -> Result<()> {
        let is_for_every_chat =
            draft.memory_type == MemoryType::UserPreference && draft.workspace.is_none();
        if !is_for_every_chat
            || !self.store.caller.reach.is_person()
            || paths::workspace(path).is_some()
        {
            return Ok(());
        }
        let old = self.load(path)?;
        if Spread::of(&old.memory).is_some_and(Spread::is_held) {
            self.in_place(&old, |head| Spread::Chosen.note(head))?;
        }
        Ok(())
    }

    /// A correction that was kept to one project now applies everywhere, so what it corrects goes.
    pub(super) fn retire_overridden(&mut self, new: &Loaded, path: &str) -> Result<()> {
        for target in overridden_by(new) {
            let old = self.store.folder.load_if_valid(target)?;
            if let Some(old) = old.filter(|old| !self.gone.contains(&old.path) && old.path != path)
            {
                self.archive(&old, HeadEdit::new(&old.source), Some(path))?;
            }
        }
        Ok(())
    }
}

/// The active memories whose place this one takes in its own chats.
pub(crate) fn overridden_by(file: &Loaded) -> impl Iterator<Item = &str> {
    let links = file
        .memory
        .links
        .iter()
        .filter(|_| file.memory.note(OVERRIDES).is_some());
    let targets = links
        .filter(|link| link.rel == "contradicts")
        .map(|link| &link.href[1..]);
    targets.filter(|path| paths::is_memory(path) && !paths::is_archived(path))
}

pub(super) fn only_the_person() -> Error {
    Error::new(
        ErrorKind::Conflict,
        "Only the user changes what other chats are given, so nothing was changed.",
    )
    .hint("Correct the memory instead, or ask the user to change it in memhtml's window.")
}
