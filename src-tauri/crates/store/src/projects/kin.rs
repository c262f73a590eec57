//! Checkouts that may belong to a project, though nothing proves it. They stay apart until the
//! person joins them.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use super::catalog::Catalog;
use super::checkout::Checkout;
use super::names;
use crate::error::Result;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Kin {
    pub folder: PathBuf,
    /// The main workspace of the project that it may belong to.
    pub workspace: String,
    pub kinship: Kinship,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Kinship {
    /// A fork, a renamed repository or a template's clone.
    History,
    /// The project has this name, and no folder on this computer.
    Name,
    /// It has memories of its own, and lies within the project's folder.
    Within,
}

impl Catalog {
    /// Each pair of projects is named once.
    pub fn kin(&self) -> Vec<Kin> {
        let present = self.seen.iter().filter(|seen| !seen.is_nested);
        let present = present.filter_map(|seen| Some((seen, seen.now()?)));
        let present: Vec<_> = present
            .map(|(seen, one)| (self.standing(&one).home, one, seen))
            .collect();
        let mains = self
            .records
            .keys()
            .filter(|one| self.main(one) == *one && self.is_owned(one));
        let mains: Vec<_> = mains.collect();
        let (mut all, mut asked) = (Vec::new(), HashSet::new());
        // The later of two checkouts is the one that is asked about.
        for (home, checkout, seen) in present.iter().rev() {
            let outer = checkout.enclosing().map(|outer| self.owners(&outer));
            let outer = outer.filter(|_| home.is_some() && !checkout.is_repository());
            let outer = outer
                .into_iter()
                .find(|owners| !owners.is_empty())
                .unwrap_or_default();
            for &main in &mains {
                if home
                    .as_ref()
                    .is_some_and(|home| home == main || self.are_kept_apart(home, main))
                {
                    continue;
                }
                let is_here = || present.iter().any(|(home, ..)| home.as_ref() == Some(main));
                let kinship = if self.shares_history(main, checkout, seen.first_commit.as_deref()) {
                    Kinship::History
                } else if outer.contains(main) {
                    Kinship::Within
                } else if self.may_be_a_copy(main, checkout) && !is_here() {
                    Kinship::Name
                } else {
                    continue;
                };
                let mut pair = [home.clone().or(checkout.own_mark()), Some(main.clone())];
                pair.sort();
                if asked.insert(pair) {
                    all.push(Kin {
                        folder: checkout.root.clone(),
                        workspace: main.clone(),
                        kinship,
                    });
                }
            }
        }
        all
    }

    fn shares_history(&self, main: &str, checkout: &Checkout, first_commit: Option<&str>) -> bool {
        let parts = self.parts(main);
        parts
            .iter()
            .filter_map(|part| self.records.get(part))
            .any(|record| {
                let is_known =
                    |key| record.remotes.contains(key) || record.former_remotes.contains(key);
                checkout.remotes().iter().any(is_known)
                    || (first_commit.is_some() && record.first_commit.as_deref() == first_commit)
            })
    }

    /// Two different remotes and no shared history are two repositories, whatever their names.
    fn may_be_a_copy(&self, main: &str, checkout: &Checkout) -> bool {
        let name = names::plain(&checkout.name);
        let is_named = names::plain(self.name(main)) == name || names::plain(main) == name;
        is_named && (checkout.remotes().is_empty() || self.remotes(main).is_empty())
    }

    /// The project of the checkout at this very folder, begun if it has none.
    pub fn found_at(&mut self, folder: &Path) -> Result<String> {
        let checkout = Checkout::at(folder);
        match self.owners(&checkout).into_iter().next() {
            Some(main) => Ok(main),
            None => self.begin(&checkout),
        }
    }

    /// The other projects whose every checkout on this computer lies within one of this project's.
    pub fn nested_in(&self, main: &str) -> Vec<String> {
        let outer = self.present_roots(main);
        let is_within = |other: &&String| {
            let roots = self.present_roots(other);
            !roots.is_empty()
                && roots
                    .iter()
                    .all(|root| outer.iter().any(|top| root.starts_with(top)))
        };
        let others = self
            .records
            .keys()
            .filter(|other| *other != main && self.main(other) == *other);
        others.filter(is_within).cloned().collect()
    }
}
