//! What a person asks for: replacing the files from before a new code, and removing a computer.
//! Only these touch another computer's files, and only once our own bundles hold what they held.

use std::fs;

use super::Exchange;
use crate::disk;
use crate::error::Result;
use crate::sync::shared::{CARD, RETIRED, Role};

impl Exchange<'_> {
    /// Tells the computers that still have a former key to stop using it.
    pub fn retire_former_keys(&self) -> Result<()> {
        let former = self.member.keys.former.iter();
        for key in former.filter(|_| self.member.replaces_older_files) {
            if !self.shared.has_retired(key) {
                let name = format!("retired-{}.age", key.label());
                self.shared.put(self.member.id, &name, key.seal(RETIRED))?;
            }
        }
        Ok(())
    }

    pub fn clear_what_was_asked(&mut self) -> Result<()> {
        if let Some(key) = self.key().filter(|_| self.member.replaces_older_files) {
            let label = self.label.clone();
            self.delete_taken(&|one| one.is_older_than(&label))?;
            let others = self.shared.ids().into_iter();
            for id in others.filter(|id| *id != self.member.id) {
                // It stays in the list, as one that needs the code.
                let card = self.shared.card(id, self.member.keys);
                if let Some(mut card) = card.filter(|card| card.needs_code) {
                    card.trouble = None;
                    // This also takes the place of a plain bundle that was left half written.
                    self.shared.put_card(&card, key)?;
                }
                self.clear_older_labels(id)?;
            }
        }
        self.member.removes.map_or(Ok(()), |id| self.remove(id))
    }

    /// A computer's plain name, and its copies of former keys.
    pub(super) fn clear_older_labels(&self, id: &str) -> Result<()> {
        let former = self.member.keys.former.iter();
        let roles: Vec<_> = former.map(|key| Role::Key(key.label())).collect();
        for role in roles.iter().chain([&Role::PlainName]) {
            if let Some(file) = self.shared.find(id, role) {
                disk::remove_if_present(&file.path)?;
            }
        }
        Ok(())
    }

    fn remove(&mut self, id: &str) -> Result<()> {
        self.delete_taken(&|one| one.computer == id)?;
        let folder = self.shared.root.join(id);
        let has_unread = self.bundles.iter().any(|one| one.computer == id);
        self.bundles.retain(|one| one.computer != id);
        let files = self.shared.files.iter().filter(|file| file.computer == id);
        for file in files.filter(|_| !has_unread) {
            disk::remove_if_present(&file.path)?;
        }
        disk::remove_if_present(&folder.join(CARD))?;
        if fs::remove_dir(&folder).is_ok() || !folder.exists() {
            return Ok(());
        }
        // What could not be read stays, under a name that no computer looks at.
        let names = (1..).map(|number: u32| format!("removed-{id}-{number}"));
        let mut places = names.map(|name| self.shared.root.join(name));
        let free = places.find(|place| !place.exists()).unwrap_or_default();
        disk::rename(&folder, &free)
    }
}
