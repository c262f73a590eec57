//! Facts that repeat or outdate one another. Nothing here archives one: it only tells.

mod compare;
mod statement;
mod words;

use std::collections::{BTreeSet, HashMap, HashSet};

pub use compare::{Relation, compare, is_restated, is_reworded};
pub use statement::Statement;

use crate::error::Result;
use crate::format::{KEPT_APART, MAY_REPLACE, Memory, SET_APART};
use crate::index::{Id, Index, IndexedMemory, Label};
use crate::terms::terms_of;

/// A new text is compared with up to `COMPARED` memories. They are found through its `RAREST`
/// rarest words, looking at up to `HOLDERS` memories for each word.
const COMPARED: usize = 40;
const RAREST: usize = 8;
const HOLDERS: u32 = 300;
/// How many of the memories in one answer are compared with each other.
const GIVEN_TOGETHER: usize = 40;

impl IndexedMemory {
    pub fn statement(&self) -> Statement {
        Statement::new(&self.title, &self.gist)
    }
}

impl Memory {
    pub(crate) fn own_title(&self) -> BTreeSet<String> {
        let text = &self.article.text;
        let own = text
            .rsplit_once("Saved for ")
            .filter(|_| self.article.html.contains(SET_APART));
        Statement::new(&self.title, own.map_or(text, |(own, _)| own)).own_title()
    }
}

/// The active facts that share the most with `claim`, and that `admits` lets in.
pub fn sharing_words(index: &Index, claim: &str, admits: &dyn Fn(Id) -> bool) -> Result<Vec<Id>> {
    let mut terms = Vec::new();
    for term in HashSet::<_>::from_iter(terms_of(claim)) {
        terms.push((index.holders(&term)?, term));
    }
    terms.retain(|(holders, _)| *holders > 0);
    terms.sort();
    let mut scores: HashMap<Id, f64> = HashMap::new();
    for (holders, term) in terms.iter().take(RAREST) {
        let weight = 1.0 / f64::from(*holders + 1).log2();
        index.postings(&[term], Some(HOLDERS), &mut |id| {
            if id.is_active_fact() && admits(id) {
                *scores.entry(id).or_default() += weight;
            }
        })?;
    }
    let mut ranked = Vec::from_iter(scores);
    ranked.sort_by(|a, b| b.1.total_cmp(&a.1).then(b.0.cmp(&a.0)));
    Ok(ranked.iter().take(COMPARED).map(|(id, _)| *id).collect())
}

/// Whether someone has compared the two, and kept both.
pub fn are_kept_apart(index: &Index, one: &IndexedMemory, other: &IndexedMemory) -> Result<bool> {
    let names = |from: &IndexedMemory, to: &IndexedMemory| -> Result<bool> {
        let links = index.links_from(from.id)?;
        Ok(links
            .iter()
            .any(|(rel, path)| rel == KEPT_APART && *path == to.path))
    };
    Ok(names(one, other)? || names(other, one)?)
}

/// The active memories that were seen to rival `old` when they were written, the newest first.
pub fn newer_than(index: &Index, old: &IndexedMemory) -> Result<Vec<IndexedMemory>> {
    let mut found = Vec::new();
    for new in index.labelled(Label::Note, &format!("{MAY_REPLACE}={}", old.memory_id))? {
        // An edit since then has brought the older one up to date.
        let is_newer = new.id.is_active_fact() && new.updated_at >= old.updated_at;
        if is_newer && !are_kept_apart(index, old, &new)? {
            found.push(new);
        }
    }
    Ok(found)
}

/// Moves each newer rival ahead of the memory that it may outdate, and returns the older ones' ids.
/// A rival that is missing from `entries` is added if `is_welcome` accepts it.
pub fn put_newer_first(
    index: &Index,
    entries: &mut Vec<IndexedMemory>,
    is_welcome: &dyn Fn(&IndexedMemory) -> bool,
) -> Result<HashSet<Id>> {
    let compared = match entries.len() {
        0 | 1 => &[],
        all => &entries[..all.min(GIVEN_TOGETHER)],
    };
    let compared = Vec::from_iter(compared.iter().map(|one| (one, one.statement())));
    let mut newer: HashMap<Id, IndexedMemory> = HashMap::new();
    for (at, old) in entries
        .iter()
        .enumerate()
        .filter(|one| one.1.id.is_active_fact())
    {
        let mut rivals = newer_than(index, old)?;
        rivals.retain(|new| is_welcome(new) || entries.iter().any(|one| one.id == new.id));
        for (new, says) in &compared {
            if new.id.is_active_fact()
                && new.updated_at > old.updated_at
                && compared
                    .get(at)
                    .is_some_and(|(_, said)| compare(said, says, false) == Relation::Likely)
                && !are_kept_apart(index, old, new)?
            {
                rivals.push((*new).clone());
            }
        }
        let newest = rivals
            .into_iter()
            .max_by(|a, b| (&a.updated_at, a.id).cmp(&(&b.updated_at, b.id)));
        newer.extend(newest.map(|new| (old.id, new)));
    }
    let mut placed = HashSet::new();
    for entry in std::mem::take(entries) {
        let chain = std::iter::successors(Some(&entry), |old| newer.get(&old.id));
        let chain = Vec::from_iter(chain.take_while(|one| placed.insert(one.id)));
        entries.extend(chain.into_iter().rev().cloned());
    }
    Ok(newer.into_keys().collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn relation([old, new]: [(&str, &str); 2]) -> Relation {
        let [old, new] = [old, new].map(|(title, text)| Statement::new(title, text));
        compare(&old, &new, false)
    }

    #[test]
    fn a_restatement_has_the_same_words_in_the_same_order_and_sense() {
        let fact = ("", "The exporter calls the ledger.");
        let is_restated = |other| relation([fact, other]) == Relation::Restated;
        assert!(is_restated((
            "Exporter",
            "Note that our exporter calls the ledger"
        )));
        assert!(!is_restated(("", "The ledger calls the exporter.")));
        assert!(!is_restated(("", "The exporter never calls the ledger.")));
        let allergies =
            ["Alma's allergy", "Bruno's allergy"].map(|title| (title, "Allergic to peanuts."));
        assert_eq!(relation(allergies), Relation::Unrelated);
    }
}
