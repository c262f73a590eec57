//! Giving each merged memory a path of its own, and leaving no two active ones that say the same.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

use git2::{Oid, Repository, Tree};

use super::changes::Outcome;
use super::page::{Origin, Page, Renames};
use crate::error::Result;
use crate::format::{ARCHIVED_FROM, HeadEdit};
use crate::projects::set_apart;
use crate::purge::Tombstones;
use crate::sync::files::Edits;
use crate::text::sha256;
use crate::{identity, paths};

/// Further than one computer corrects a memory between two syncs, and the end of a chain that goes round.
const MAX_CORRECTIONS: usize = 100;

pub struct MergedFiles<'r> {
    base: Option<Tree<'r>>,
    edits: Edits,
    pages: BTreeMap<String, Page>,
    disagreements: Vec<[Origin; 2]>,
}

impl<'r> MergedFiles<'r> {
    /// Where two memories claim one path, neither keeps it: on each computer, a chat may know
    /// that path as another of them.
    pub fn fill(
        repository: &'r Repository,
        base: Option<Oid>,
        outcome: Outcome,
        purged: &Tombstones,
    ) -> Result<Self> {
        let mut merged = Self {
            base: base.map(|id| repository.find_tree(id)).transpose()?,
            edits: outcome.edits,
            pages: BTreeMap::new(),
            disagreements: outcome.disagreements,
        };
        let mut pages = outcome.pages;
        pages.sort_by_cached_key(|page| (page.memory.metas.created_at.clone(), page.blob()));
        let displaced = pages.into_iter().filter_map(|page| merged.offer(page));
        let mut displaced = Vec::from_iter(displaced);
        let mut contested =
            merged.known_as_others(&displaced, &outcome.old_paths, &outcome.new_ids);
        let new = merged
            .pages
            .values()
            .filter(|page| !outcome.old_paths.contains(&page.path));
        let after_a_purge = new.filter(|page| purged.had_another_at(&page.path, &page.traits.hash));
        contested.extend(after_a_purge.map(|page| page.path.clone()));
        contested.extend(displaced.iter().map(|page| page.path.clone()));
        displaced.extend(
            contested
                .iter()
                .filter_map(|path| merged.pages.remove(path)),
        );
        displaced
            .into_iter()
            .for_each(|page| merged.put_beside(page));
        Ok(merged)
    }

    /// The paths that one side gave to a new memory, while the other side's memory has left them.
    fn known_as_others(
        &self,
        displaced: &[Page],
        old_paths: &HashSet<String>,
        new_ids: &HashSet<String>,
    ) -> BTreeSet<String> {
        let mut found = BTreeSet::new();
        for page in self.pages.values().chain(displaced) {
            // On that side it was at this very path, and not in the archive.
            let is_on_a_side_with = |other: &Page| {
                let mut sides = page.origins.iter().map(|(side, _)| side);
                sides.any(|side| other.origins.contains(&(*side, other.path.clone())))
            };
            // An old memory may leave its path on one side and stay there on the other. It may also
            // pass through a path on one side, of which the other knows nothing.
            let is_new = new_ids.contains(&page.traits.id);
            let is_strangers = |path: &&str| {
                self.pages.get(*path).is_some_and(|there| {
                    there.traits.hash != page.traits.hash && !(is_new && is_on_a_side_with(there))
                })
            };
            let earlier = identity::earlier_paths(&page.path, &page.memory);
            let taken = earlier.filter(|path| is_new || !old_paths.contains(*path));
            found.extend(taken.filter(is_strangers).map(String::from));
        }
        found
    }

    pub fn renames(&self) -> Renames {
        let mut all = Renames::new();
        for (path, page) in &self.pages {
            let former = page.origins.iter().filter(|origin| origin.1 != *path);
            all.extend(former.map(|origin| (origin.clone(), path.clone())));
        }
        all
    }

    pub fn into_edits(mut self, repository: &Repository, now: &str) -> Result<Edits> {
        self.settle_duplicates(now);
        self.link_disagreements();
        for (path, page) in self.pages {
            let blob = repository.blob(page.source.as_bytes())?;
            self.edits.insert(path, Some((blob, page.file.1)));
        }
        Ok(self.edits)
    }

    /// Puts it at its path, or joins it with its equal there. Hands it back if the path is another's.
    fn offer(&mut self, page: Page) -> Option<Page> {
        let is_in_base = || {
            self.base
                .as_ref()
                .is_some_and(|base| base.get_path(page.path.as_ref()).is_ok())
        };
        if self
            .edits
            .get(&page.path)
            .map_or_else(is_in_base, Option::is_some)
        {
            return Some(page);
        }
        let is_same_task =
            |there: &Page| there.memory.metas.created_at == page.memory.metas.created_at;
        match self.pages.get_mut(&page.path) {
            None => _ = self.pages.insert(page.path.clone(), page),
            Some(there)
                if there.traits.hash == page.traits.hash
                    && (is_same_task(there)
                        || !(there.memory.is_task() || page.memory.is_task())) =>
            {
                there.absorb(page, None);
            }
            Some(_) => return Some(page),
        }
        None
    }

    /// Puts it under a name that ends in part of its id.
    fn put_beside(&mut self, mut page: Page) {
        let wanted = page.path.clone();
        let (folder, stem) = paths::split(&wanted);
        let stem = &stem[..stem.floor_char_boundary(68)];
        let stem = format!("{folder}/{stem}-{}", &sha256(&page.traits.id)[..8]);
        page.edit(|head, path, memory| {
            identity::keep(head, path, memory);
            let home = identity::home(&wanted, memory);
            match paths::is_archived(&wanted) {
                true => _ = head.set_note(ARCHIVED_FROM, &format!("/{home}")),
                false => identity::leave(head, memory, home, None),
            }
        });
        let mut number = 1;
        loop {
            page.path = match number {
                1 => format!("{stem}.html"),
                _ => format!("{stem}-{number}.html"),
            };
            match self.offer(page) {
                Some(refused) => (page, number) = (refused, number + 1),
                None => return,
            }
        }
    }

    /// Of equal memories the oldest in each project stays, as it does when one computer finds them.
    fn settle_duplicates(&mut self, now: &str) {
        let facts = self
            .pages
            .values()
            .filter(|page| !page.is_archived() && !page.memory.is_task());
        let mut order: Vec<_> = facts
            .map(|page| {
                (
                    page.memory.metas.created_at.clone(),
                    page.path.len(),
                    page.path.clone(),
                )
            })
            .collect();
        order.sort();
        let (mut keepers, mut hashes) = (HashMap::<_, String>::new(), HashSet::new());
        let mut texts = HashSet::new();
        for (.., path) in order {
            let Some(mut page) = self.pages.remove(&path) else {
                continue;
            };
            let workspace = paths::workspace(&path).map(String::from);
            let key = (workspace.clone(), page.bare_hash(), page.memory.own_title());
            if let Some(keeper) = keepers.get(&key) {
                self.archive(page, keeper, now);
                continue;
            }
            let is_titled_apart = !texts.insert((key.0.clone(), key.1.clone()));
            let title = is_titled_apart.then_some(page.memory.title.as_str());
            if hashes.contains(&page.traits.hash)
                && let Ok((apart, _)) = set_apart(&page.source, workspace.as_deref(), title)
            {
                let mut head = HeadEdit::new(&apart);
                identity::keep(&mut head, &page.traits.path, &page.memory);
                page.rewrite(head.into_text());
            }
            hashes.insert(page.traits.hash.clone());
            keepers.insert(key, path.clone());
            self.pages.insert(path, page);
        }
    }

    fn archive(&mut self, mut page: Page, keeper: &str, now: &str) {
        if let Some(keeper) = self.pages.get_mut(keeper) {
            keeper.absorb(page.clone(), None);
        }
        let mut head = HeadEdit::new(&page.source);
        head.set("status", "archived")
            .set("updated", now)
            .set("archived", now);
        head.set("superseded-by", &format!("/{keeper}"))
            .note(ARCHIVED_FROM, &format!("/{}", page.path));
        page.rewrite(head.into_text());
        page.path = format!("archive/{}/{}", &now[..4], page.path);
        if let Some(refused) = self.offer(page) {
            self.put_beside(refused);
        }
    }

    fn link_disagreements(&mut self) {
        let mut by_origin = HashMap::new();
        // An archived memory is known by the path that it had, unless an active one has that now.
        let (archived, active): (Vec<_>, Vec<_>) =
            self.pages.values().partition(|page| page.is_archived());
        for page in archived {
            by_origin.extend(
                page.origins
                    .iter()
                    .map(|(side, _)| ((*side, page.home()), page)),
            );
        }
        for page in active {
            by_origin.extend(
                page.origins
                    .iter()
                    .map(|(side, path)| ((*side, &**path), page)),
            );
        }
        let latest = |(side, path): &Origin| {
            let find = |path: &str| {
                by_origin
                    .get(&(*side, path))
                    .copied()
                    .or_else(|| self.pages.get(path))
            };
            let chain = std::iter::successors(find(path), |page| find(page.successor()?));
            let found = chain
                .take(MAX_CORRECTIONS)
                .find(|page| !page.is_archived())?;
            (!found.memory.is_task()).then(|| found.path.clone())
        };
        let pairs = self
            .disagreements
            .iter()
            .filter_map(|[one, other]| latest(one).zip(latest(other)));
        for (one, other) in Vec::from_iter(pairs.filter(|(one, other)| one != other)) {
            for (from, to) in [(&one, &other), (&other, &one)] {
                if let Some(page) = self.pages.get_mut(from) {
                    page.link("contradicts", to);
                }
            }
        }
    }
}
