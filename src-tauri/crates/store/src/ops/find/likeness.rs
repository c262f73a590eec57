//! Memories that say nearly the same thing, by their words and, with the model, by their meaning.

use std::collections::{BTreeSet, HashMap, HashSet};

use crate::error::Result;
use crate::format::{Draft, MemoryType, Text, title_for};
use crate::index::{Index, IndexedMemory};
use crate::ops::change::Ready;
use crate::ops::change::link::KEPT_APART;
use crate::projects::Catalog;
use crate::store::Store;
use crate::terms::{FIELD_END, lexicon, terms_of};

/// Enough to ask whether a new memory replaces an old one.
const RESEMBLES: f64 = 0.55;
/// Enough to bring two stored memories up for review.
const REPEATS: f64 = 0.75;
const OFFERED: usize = 3;
const MAX_GROUP: usize = 8;
/// A memory is compared with so many holders of each of so many of its rarest words.
const NEIGHBOURS: usize = 24;
const RAREST: usize = 4;

/// The words of a text, apart from its numbers: an outdated fact often differs in those alone.
struct Wording<'a> {
    words: BTreeSet<&'a str>,
    /// The rare words that a number follows, as in "Postgres 14".
    numbered: BTreeSet<&'a str>,
}

impl<'a> Wording<'a> {
    fn new(terms: &[&'a str]) -> Self {
        let is_number = |term: &str| term.starts_with(|c: char| c.is_ascii_digit());
        let is_rare = |term| lexicon::class(term) == lexicon::Class::Rare;
        let pairs = terms
            .windows(2)
            .filter(|two| is_number(two[1]) && is_rare(two[0]));
        let words = terms.iter().copied().filter(|term| !is_number(term));
        Self {
            words: words.collect(),
            numbered: pairs.map(|two| two[0]).collect(),
        }
    }

    fn of(entry: &'a IndexedMemory) -> Self {
        let text = entry.terms.split(FIELD_END).nth(1).unwrap_or_default();
        Self::new(&text.split_ascii_whitespace().collect::<Vec<_>>())
    }

    /// From 0 to 1.
    fn likeness(&self, other: &Self) -> f64 {
        let shared = self.words.intersection(&other.words).count();
        let share = 2.0 * shared as f64 / (self.words.len() + other.words.len()).max(1) as f64;
        match self.numbered.is_disjoint(&other.numbered) {
            true => share,
            false => share.max(RESEMBLES + share / 10.0),
        }
    }
}

impl Store {
    /// The active memories that `text` may be meant to replace, the closest first. With a
    /// `workspace`, those of other projects are left out.
    pub fn resembling(&self, text: &str, workspace: Option<&str>) -> Result<Vec<String>> {
        let (catalog, terms) = (Catalog::load(&self.folder)?, terms_of(text));
        let new = Wording::new(&terms.iter().map(String::as_str).collect::<Vec<_>>());
        let (close, mut found) = (self.close_in_meaning(text)?, Vec::new());
        for entry in self.with_index(|index| self.facts(index))? {
            let by_meaning = close.get(&entry.path).copied().unwrap_or(0.0);
            let likeness = new.likeness(&Wording::of(&entry)).max(by_meaning);
            if likeness >= RESEMBLES && meet(&catalog, entry.workspace.as_deref(), workspace) {
                found.push((likeness, entry.path));
            }
        }
        found.sort_by(|a, b| b.0.total_cmp(&a.0));
        let closest = found.into_iter().take(OFFERED);
        Ok(closest.map(|(_, path)| path).collect())
    }

    /// Groups of paths, each with its newest memory first. Two projects may each say the same.
    pub fn likely_duplicates(&self) -> Result<Vec<Vec<String>>> {
        let catalog = Catalog::load(&self.folder)?;
        let (facts, kept) =
            self.with_index(|index| Ok((self.facts(index)?, index.linked_by(KEPT_APART)?)))?;
        let kept: HashSet<_> = kept.iter().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        let wordings: Vec<_> = facts.iter().map(Wording::of).collect();
        let mut holders: HashMap<&str, Vec<usize>> = HashMap::new();
        for (at, wording) in wordings.iter().enumerate() {
            for word in &wording.words {
                holders.entry(word).or_default().push(at);
            }
        }
        let reworded = self.reworded(&facts)?;
        let (mut groups, mut grouped) = (Vec::new(), vec![false; facts.len()]);
        for (at, wording) in wordings.iter().enumerate() {
            if grouped[at] {
                continue;
            }
            let lists = wording.words.iter().filter_map(|word| holders.get(word));
            let mut lists: Vec<_> = lists.filter(|list| list.len() > 1).collect();
            lists.sort_by_key(|list| list.len());
            let older = lists.into_iter().take(RAREST).flat_map(|list| {
                let after = list.partition_point(|other| *other <= at);
                list[after..].iter().take(NEIGHBOURS).copied()
            });
            let mut group = vec![at];
            let by_meaning = reworded.range((at, 0)..(at + 1, 0)).map(|pair| pair.1);
            for other in older.chain(by_meaning).collect::<BTreeSet<_>>() {
                let goes_with = |member: &usize| {
                    let (a, b) = (&facts[*member], &facts[other]);
                    meet(&catalog, a.workspace.as_deref(), b.workspace.as_deref())
                        && !kept.contains(&(&a.path, &b.path))
                };
                if !grouped[other]
                    && group.len() < MAX_GROUP
                    && (reworded.contains(&(at, other))
                        || wording.likeness(&wordings[other]) >= REPEATS)
                    && group.iter().all(goes_with)
                {
                    grouped[other] = true;
                    group.push(other);
                }
            }
            if group.len() > 1 {
                groups.push(group.iter().map(|at| facts[*at].path.clone()).collect());
            }
        }
        Ok(groups)
    }

    /// The cosines of the few memories that say nearly what `text` does, by their paths.
    fn close_in_meaning(&self, text: &str) -> Result<HashMap<String, f64>> {
        let draft = Draft::new(
            &title_for(text),
            MemoryType::Semantic,
            Text::Prose(text.into()),
        );
        let (near, _) = self.near_duplicates(&[Ready::new(self, draft)])?;
        let near = near.into_iter().flatten();
        Ok(near
            .filter_map(|one| Some((one.path?, one.similarity)))
            .collect())
    }

    /// Pairs of places in `facts`, the lower first.
    fn reworded(&self, facts: &[IndexedMemory]) -> Result<BTreeSet<(usize, usize)>> {
        let places: HashMap<_, _> = facts.iter().map(|fact| &fact.path).zip(0_usize..).collect();
        let pairs = self.similar_pairs()?.into_iter().flatten();
        let placed = pairs.filter_map(|pair| {
            let (one, other) = (places.get(&pair.paths[0])?, places.get(&pair.paths[1])?);
            Some((*one.min(other), *one.max(other)))
        });
        Ok(placed.collect())
    }

    /// The newest first.
    fn facts(&self, index: &Index) -> Result<Vec<IndexedMemory>> {
        let (view, mut all) = (self.view()?, index.recent(0, usize::MAX)?);
        all.retain(|entry| entry.id.is_active_fact() && view.shows(&entry.path));
        Ok(all)
    }
}

/// Whether some chat is given the memories of both workspaces.
fn meet(catalog: &Catalog, a: Option<&str>, b: Option<&str>) -> bool {
    (a.zip(b)).is_none_or(|(a, b)| catalog.main(a) == catalog.main(b))
}
