//! Beginning a project, and keeping its record level with its checkouts as they change.

use super::catalog::Catalog;
use super::checkout::Checkout;
use super::names;
use super::seen_here::{self, Seen};
use super::standing::shares;
use crate::error::Result;

impl Catalog {
    /// The project that takes what is saved in `checkout`, begun if there is none. It never takes
    /// over a workspace that is there already, which may be another project's of the same name.
    pub fn found(&mut self, checkout: &Checkout) -> Result<String> {
        let standing = self.standing(checkout);
        let main = match standing.home {
            Some(main) => main,
            None => self.begin(checkout)?,
        };
        if standing.is_private && !self.is_private(&main) {
            self.edit(&main)?.private = true;
        }
        match self.part_tied_to(checkout, &main) {
            // The part learns it, so that it takes its own checkouts along if it is separated.
            Some(part) => self.learn(&part, checkout)?,
            None if checkout.is_repository()
                && checkout
                    .enclosing()
                    .any(|outer| self.owners(&outer).contains(&main)) =>
            {
                self.see(Seen::of(checkout, Some(&main)).map(|seen| Seen {
                    is_nested: true,
                    ..seen
                }));
            }
            None => {}
        }
        Ok(main)
    }

    fn part_tied_to(&self, checkout: &Checkout, main: &str) -> Option<String> {
        let mut parts = self.tied_to(checkout).into_iter();
        parts.find(|part| self.main(part) == main).map(String::from)
    }

    /// A project of its own for `checkout`, whatever holds it.
    pub(super) fn begin(&mut self, checkout: &Checkout) -> Result<String> {
        let mut workspace = names::workspace_for(&checkout.name);
        let mut seed = checkout
            .keys()
            .pop()
            .unwrap_or_else(|| checkout.root.display().to_string());
        while self.exists(&workspace) {
            workspace = names::distinct(&checkout.name, &seed);
            seed.push('+');
        }
        let origins = checkout.origins();
        let shares_its_remote = self.records.values().any(|record| record.has_any(&origins));
        let record = self.create(&workspace, &checkout.name)?;
        record.shares_its_remote = shares_its_remote;
        record.cloned_as = checkout.cloned_as().map(String::from);
        self.tie(&workspace, checkout)?;
        Ok(workspace)
    }

    pub fn tie(&mut self, main: &str, checkout: &Checkout) -> Result<()> {
        let record = self.edit(main)?;
        record.folders.extend(checkout.marks());
        record
            .former_remotes
            .retain(|key| !checkout.remotes().contains(key));
        record.first_commit = record
            .first_commit
            .take()
            .or_else(|| checkout.first_commit());
        let marks = checkout.own_marks();
        self.seen.retain(|seen| !seen.has_any(&marks));
        self.learn(main, checkout)
    }

    /// Notes on this computer that a chat was held in `checkout`. No record changes.
    pub fn visit(&mut self, checkout: &Checkout) {
        let part = self.tied_to(checkout).first().map(|part| part.to_string());
        // While a record cannot be read, what was seen of its checkouts is all that is left of it.
        let seen = Seen::of(checkout, part.as_deref())
            .filter(|_| part.is_some() || self.unreadable.is_empty());
        let Some(mut seen) = seen else {
            return;
        };
        // What it came from stays as the record knows it, so that `learn` sees a change.
        if let Some(earlier) = part.and_then(|part| self.last_seen(&part, &seen)) {
            seen.origins.clone_from(&earlier.origins);
            (seen.is_renamed, seen.is_nested) = (earlier.is_renamed, earlier.is_nested);
        }
        self.see(Some(seen));
    }

    /// Has the records learn from every checkout on this computer.
    pub fn learn_all(&mut self) -> Result<()> {
        let mut present = Vec::new();
        for seen in &mut self.seen {
            let Some(checkout) = seen.now() else { continue };
            if seen.first_commit.is_none() && checkout.has_commits() {
                seen.first_commit = Some(checkout.first_commit().unwrap_or_default());
                self.has_seen_more = true;
            }
            present.push((
                checkout,
                seen.first_commit.clone().filter(|first| !first.is_empty()),
            ));
        }
        for (checkout, first_commit) in present {
            let part = self.tied_to(&checkout).first().map(|part| part.to_string());
            let Some(part) = part.filter(|part| self.problem(part).is_none()) else {
                continue;
            };
            self.learn(&part, &checkout)?;
            let lacks_it = self
                .records
                .get(&part)
                .is_some_and(|record| record.first_commit.is_none());
            if lacks_it && first_commit.is_some() && !checkout.is_submodule() {
                self.edit(&part)?.first_commit = first_commit;
            }
        }
        Ok(())
    }

    fn last_seen(&self, workspace: &str, now: &Seen) -> Option<&Seen> {
        let marks = now.marks();
        let is_it =
            |seen: &&Seen| seen.workspace.as_deref() == Some(workspace) && seen.has_any(&marks);
        self.seen.iter().rfind(is_it)
    }

    /// Notes where the project is on this computer, a remote that it has gained, and one that it has left.
    fn learn(&mut self, workspace: &str, checkout: &Checkout) -> Result<()> {
        let Some(mut now) = Seen::of(checkout, Some(workspace)) else {
            return Ok(());
        };
        let earlier = self.last_seen(workspace, &now).cloned().unwrap_or_default();
        if earlier.is_nested {
            now.is_nested = true;
            self.see(Some(now));
            return Ok(());
        }
        let has_changed = !earlier.mark.is_empty() && earlier.origins != now.origins;
        let mut record = self.records.get(workspace).cloned().unwrap_or_default();
        // A clone that was never told of the new remote must not bring the old one back.
        for key in checkout.remotes() {
            if has_changed || !record.former_remotes.contains(key) {
                record.former_remotes.remove(key);
                record.remotes.insert(key.clone());
            }
        }
        let mut left = earlier.origins;
        left.retain(|key| !now.origins.contains(key));
        let others = self.seen.iter().filter(|other| {
            other.workspace == now.workspace && !other.is_nested && other.mark != now.mark
        });
        let mut others = others.filter(|_| !left.is_empty()).filter_map(Seen::now);
        if !left.is_empty() && !others.any(|other| shares(&other.keys(), &left)) {
            // With no remote to take its place, a clone elsewhere is still known by the old one.
            if now.origins.is_empty() {
                now.origins = left;
            } else {
                record.former_remotes.extend(
                    left.iter()
                        .filter(|key| record.remotes.contains(*key))
                        .cloned(),
                );
                record.remotes.retain(|key| !left.contains(key));
                record.folders.retain(|mark| !left.contains(&mark.file));
                (record.cloned_as, record.shares_its_remote) = (None, false);
            }
        }
        if self.records.get(workspace) != Some(&record) {
            *self.edit(workspace)? = record;
        }
        self.see(Some(now));
        Ok(())
    }

    /// Each place that a checkout has had keeps an entry, by which its old chats are known.
    fn see(&mut self, now: Option<Seen>) {
        let Some(now) = now else { return };
        let before = self.seen.clone();
        let marks = now.marks();
        let mut has_place = false;
        for seen in self.seen.iter_mut().filter(|seen| seen.has_any(&marks)) {
            has_place |= seen.root == now.root;
            *seen = Seen {
                root: std::mem::take(&mut seen.root),
                first_commit: seen.first_commit.take().filter(|_| seen.mark == now.mark),
                ..now.clone()
            };
        }
        if !has_place {
            seen_here::make_room(&mut self.seen);
            self.seen.push(now);
        }
        self.has_seen_more |= self.seen != before;
    }
}
