//! Finds candidates with a bounded amount of work, then scores them exactly.
//!
//! FTS5's own `bm25()` visits every memory that holds any term, which a common word makes most of
//! the store. Here the rarest terms nominate candidates until the work allowed is spent, and each
//! candidate's stored terms then give its full score.

use super::closeness::Closeness;
use super::query::Query;

use crate::index::{Id, Index, IndexedMemory};
use crate::terms::lexicon::{self, Class};
use crate::terms::tables::{HashMap, HashSet};
use crate::terms::{CUES_FIELD, FIELD_END};

use crate::error::Result;

const LEAST_COSINE: f64 = 0.15;
const K1: f64 = 0.9;
const B: f64 = 0.4;
/// Terms that place a fact in time, for a question that asks when.
const TIME_TERMS: &[&str] = &[
    "yesterday",
    "today",
    "tonight",
    "tomorrow",
    "ago",
    "last",
    "next",
    "recent",
    "week",
    "weekend",
    "month",
    "year",
    "monday",
    "tuesday",
    "wednesday",
    "thursday",
    "friday",
    "saturday",
    "sunday",
    "januari",
    "februari",
    "march",
    "april",
    "june",
    "juli",
    "august",
    "septemb",
    "octob",
    "novemb",
    "decemb",
];

#[derive(Clone, Copy)]
pub struct Effort {
    terms: usize,
    postings: u32,
    candidates: usize,
}

impl Effort {
    pub const PROMPT: Self = Self {
        terms: 24,
        postings: 4000,
        candidates: 40,
    };

    pub fn search(limit: usize) -> Self {
        Self {
            terms: 64,
            postings: u32::MAX,
            candidates: 200 + 2 * limit,
        }
    }
}

pub struct Candidate {
    pub entry: IndexedMemory,
    pub score: f64,
    /// `None` if it, or the question, has no vector.
    pub(super) closeness: Option<Closeness>,
    /// It opens with a name that the question holds.
    pub(super) is_of_name: bool,
    /// The question asks when, and it gives a time.
    pub(super) tells_when: bool,
    /// By the term's position in the query.
    pub(super) matches: HashMap<usize, Match>,
}

impl Candidate {
    /// Close enough in meaning to be shown, by a search with no word shared.
    pub(super) fn is_close(&self) -> bool {
        self.closeness.is_some_and(|it| it.cosine >= LEAST_COSINE)
    }
}

#[derive(Default, Clone, Copy)]
pub(super) struct Match {
    count: f64,
    /// The first term of the title or the text: what the memory is about.
    pub leads: bool,
    /// In the title, a tag or an entity.
    pub in_heading: bool,
    /// It has the same neighbour here as in the prompt, telling or not: "cold start".
    pub in_phrase: bool,
}

/// The likeliest of the memories that `admits` lets in and that hold any term.
pub fn nominate(
    index: &Index,
    query: &Query,
    effort: Effort,
    admits: &dyn Fn(Id) -> bool,
) -> Result<Vec<Id>> {
    // What a short sentence of the user's own asks for goes before the rare words of a paste.
    let mut urgency = vec![0.0_f64; query.terms.len()];
    for passage in &query.passages {
        let focus =
            if passage.pasted { 0.5 } else { 1.0 } / (passage.terms.len().max(12) as f64).sqrt();
        for &at in &passage.terms {
            urgency[at] = urgency[at].max(focus * query.terms[at].weight);
        }
    }
    let mut known: Vec<usize> = (0..query.terms.len())
        .filter(|at| query.terms[*at].holders > 0)
        .collect();
    known.sort_by(|a, b| urgency[*b].total_cmp(&urgency[*a]));
    known.truncate(effort.terms);

    let mut postings: Vec<(Id, f64)> = Vec::new();
    let mut left = effort.postings;
    let mut too_common = Vec::new();
    for at in known {
        let term = &query.terms[at];
        let Some(rest) = left.checked_sub(term.holders) else {
            too_common.extend((term.evidence > 0.0).then_some(at));
            continue;
        };
        left = rest;
        let mut holders = Vec::new();
        for spelling in std::iter::once(&term.text).chain(&term.stems) {
            index.postings(&[spelling], None, &mut |id| holders.push(id))?;
        }
        holders.sort_unstable();
        holders.dedup();
        postings.extend(holders.into_iter().map(|id| (id, urgency[at])));
    }
    // Common terms may still be telling together, and FTS5 intersects lists without reading all of them.
    too_common.truncate(4);
    for count in (1..=too_common.len()).rev() {
        let together: Vec<_> = too_common[..count]
            .iter()
            .map(|at| &query.terms[*at])
            .map(|term| term.stems.first().unwrap_or(&term.text).as_str())
            .collect();
        let weight: f64 = too_common[..count].iter().map(|at| urgency[*at]).sum();
        let before = postings.len();
        index.postings(&together, Some(200), &mut |id| postings.push((id, weight)))?;
        if postings.len() > before {
            break;
        }
    }

    postings.retain(|(id, _)| admits(*id));
    postings.sort_by_key(|(id, _)| *id);
    let mut totals: Vec<(Id, f64)> = postings
        .chunk_by(|a, b| a.0 == b.0)
        .map(|run| {
            (
                run[0].0,
                run.iter().map(|(_, weight)| weight).sum::<f64>()
                    * saturate(query, 1.0, run[0].0.length()),
            )
        })
        .collect();
    if totals.len() > effort.candidates {
        totals.select_nth_unstable_by(effort.candidates, |a, b| {
            b.1.total_cmp(&a.1).then(b.0.cmp(&a.0))
        });
        totals.truncate(effort.candidates);
    }
    Ok(totals.into_iter().map(|(id, _)| id).collect())
}

/// BM25's factor for a term that occurs `count` times in a memory of `length` terms.
fn saturate(query: &Query, count: f64, length: f64) -> f64 {
    count * (K1 + 1.0) / (count + K1 * (1.0 - B + B * length / query.average_length))
}

pub fn score(query: &Query, entry: IndexedMemory) -> Candidate {
    let mut matches: HashMap<usize, Match> = HashMap::default();
    let mut phrases = HashSet::default();
    let mut length = 0.0;
    let mut is_dated = false;
    for (field, text) in entry.terms.split(FIELD_END).enumerate() {
        let mut previous = None;
        for (place, term) in text.split_ascii_whitespace().enumerate() {
            length += 1.0;
            is_dated |= query.asks_when && field == 1 && TIME_TERMS.contains(&term);
            let at = query.positions.get(term).copied();
            if let Some(at) = at {
                let found = matches.entry(at).or_default();
                let is_text = field % 2 == 1;
                // A title mostly repeats the claim, so it adds less than another mention would.
                found.count += if is_text { 1.0 } else { 0.6 };
                found.in_heading |= !is_text;
                found.leads |= place == 0 && field != 2 && field != CUES_FIELD;
            }
            phrases.extend(
                previous
                    .zip(at)
                    .filter(|pair| query.neighbours.contains(pair)),
            );
            previous = at;
        }
    }
    for (first, second) in &phrases {
        for at in [first, second] {
            matches.entry(*at).or_default().in_phrase = true;
        }
    }
    let gain = |at: &usize| {
        let (term, found) = (&query.terms[*at], matches.get(at)?);
        let is_subject = term.is_name && found.leads;
        Some(
            term.weight
                * (saturate(query, found.count.max(1.0), length)
                    + if is_subject { 0.5 } else { 0.0 }),
        )
    };
    // Sums go in a fixed order, so that equal memories get equal scores.
    let mut matched: Vec<_> = matches.keys().copied().collect();
    matched.sort_unstable();
    let mut phrases: Vec<_> = phrases.into_iter().collect();
    phrases.sort_unstable();
    let words: f64 = matched.iter().filter_map(gain).sum();
    let closeness: f64 = phrases
        .iter()
        .map(|(a, b)| query.terms[*a].weight.min(query.terms[*b].weight))
        .sum();
    let score = (words + 0.3 * closeness) * if is_dated { 1.2 } else { 1.0 };
    Candidate {
        entry,
        score,
        closeness: None,
        is_of_name: matches
            .iter()
            .any(|(at, found)| found.leads && query.terms[*at].is_name),
        tells_when: is_dated,
        matches,
    }
}

pub(super) fn sort(candidates: &mut [Candidate]) {
    candidates.sort_by(|a, b| {
        b.score
            .total_cmp(&a.score)
            .then_with(|| a.entry.path.cmp(&b.entry.path))
    });
}

/// Whether a memory that holds all of `terms` is about them: one is rare, or they head the memory.
pub fn is_about(entry: &IndexedMemory, terms: &[String]) -> bool {
    let headings = entry
        .terms
        .split(FIELD_END)
        .step_by(2)
        .flat_map(str::split_ascii_whitespace);
    let headings: Vec<_> = headings.collect();
    terms.iter().any(|term| lexicon::class(term) == Class::Rare)
        || terms.iter().all(|term| headings.contains(&term.as_str()))
}
