//! The relevance floor of automatic recall: is this match more than a coincidence?
//!
//! A logistic model over `Evidence` answers, with weights for each way of matching, and for memories
//! with cues and without. `tests/eval/fit.mjs` fits them. A match's margin is its weighed sum.

use serde::Serialize;

use super::evidence::Evidence;
use super::query::{Passage, Query};
use super::weights;
use super::words::Candidate;

/// Texts with nothing in common reach these cosines, without cues and with, so no weight may lift a
/// memory that shares no word and is below them.
const CHANCE_COSINES: [f64; 2] = [0.215, 0.3];
/// In a follow-up, a memory that nearly matched the previous prompt needs only this share of
/// `CHANCE_COSINES`.
const FOLLOW_UP_SHARE: f64 = 0.6;
/// However clear the best match is, a memory that shares a telling word needs no more than this.
const ENOUGH_WITH_A_WORD: f64 = 0.5;

/// What a match rests on. Each has its own weights.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Signal {
    Words,
    English,
    Multilingual,
}

pub struct Rules {
    pub uncued: Rule,
    pub cued: Rule,
}

pub struct Rule {
    /// What each feature is worth.
    pub evidence: Evidence,
    /// Beside the best match, a memory needs this margin plus `rivalry` times the best one's.
    pub company: f64,
    pub rivalry: f64,
}

/// One way in which a memory may clear the floor.
#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Case {
    pub signal: Signal,
    pub is_cued: bool,
    pub shares_a_word: bool,
    pub evidence: Evidence,
}

/// How a memory stands, by its best case.
#[derive(Clone, Copy)]
pub struct Standing {
    /// Above the floor, or if negative below it.
    pub margin: f64,
    rule: &'static Rule,
    shares_a_word: bool,
}

impl Case {
    fn standing(&self) -> Standing {
        let Rules { uncued, cued } = match self.signal {
            Signal::Words => &weights::WORDS,
            Signal::English => &weights::ENGLISH,
            Signal::Multilingual => &weights::MULTILINGUAL,
        };
        let rule = if self.is_cued { cued } else { uncued };
        let margin = self.evidence.weighed_by(&rule.evidence);
        Standing {
            margin,
            rule,
            shares_a_word: self.shares_a_word,
        }
    }
}

/// Returns the memories worth giving, which is none unless the best clears the floor. The clearer
/// the best match is, the more each of the others needs.
pub fn admitted(judged: Vec<(Candidate, Standing)>) -> Vec<Candidate> {
    let margins = judged.iter().map(|(_, standing)| standing.margin);
    let best = margins.fold(0.0, f64::max);
    let earns_place = |it: &Standing| {
        let mut needed = best.min(it.rule.company + it.rule.rivalry * best);
        if it.shares_a_word {
            needed = needed.min(ENOUGH_WITH_A_WORD);
        }
        best > 0.0 && it.margin >= needed
    };
    let kept = judged.into_iter().filter(|(_, it)| earns_place(it));
    kept.map(|(candidate, _)| candidate).collect()
}

pub struct Floor<'a> {
    query: &'a Query,
    /// All that the person wrote, without any paste.
    whole: Passage,
    is_read_whole: bool,
}

impl<'a> Floor<'a> {
    /// `is_read_whole`: the model, if it ran, saw every word.
    pub fn new(query: &'a Query, is_read_whole: bool) -> Self {
        let own_words = query.passages.iter().filter(|passage| !passage.pasted);
        let mut terms: Vec<usize> = own_words.flat_map(|it| it.terms.iter().copied()).collect();
        terms.sort_unstable();
        terms.dedup();
        let whole = Passage {
            terms,
            pasted: false,
        };
        Self {
            query,
            whole,
            is_read_whole,
        }
    }

    /// `None` for a memory that has no case at all. `lift` is what the prompt before adds.
    pub fn standing(&self, candidate: &Candidate, lift: f64) -> Option<Standing> {
        let cases = self.cases(candidate, lift > 0.0).into_iter();
        let standings = cases.map(|it| it.standing());
        let mut best = standings.max_by(|a, b| a.margin.total_cmp(&b.margin))?;
        best.margin += lift;
        Some(best)
    }

    /// The prompt as a whole, and each of its sentences that shares a telling word with the memory.
    pub fn cases(&self, candidate: &Candidate, is_on_topic: bool) -> Vec<Case> {
        let Query {
            passages, terms, ..
        } = self.query;
        let is_telling =
            |at: &usize| terms[*at].evidence > 0.0 && candidate.matches.contains_key(at);
        let shares_a_word = self.whole.terms.iter().any(is_telling);
        let case = |passage, tries, signal, is_cued| Case {
            signal,
            is_cued,
            shares_a_word: shares_a_word || signal == Signal::Words,
            evidence: Evidence::of(self.query, passage, candidate, tries),
        };
        let has_meaning = candidate.closeness.is_some();
        let by_meaning = candidate.closeness.and_then(|it| {
            let signal = match it.is_multilingual {
                true => Signal::Multilingual,
                false => Signal::English,
            };
            let chance = CHANCE_COSINES[usize::from(it.cues.is_some())];
            let least = chance * if is_on_topic { FOLLOW_UP_SHARE } else { 1.0 };
            let is_match = shares_a_word || it.cosine >= least;
            is_match.then(|| case(&self.whole, 1, signal, it.cues.is_some()))
        });
        let mut cases = Vec::from_iter(by_meaning);
        if !has_meaning || !self.is_read_whole {
            let parts = passages.iter().filter(|_| passages.len() > 1);
            let parts = parts.map(|passage| (passage, passages.len()));
            for (passage, tries) in [(&self.whole, 1)].into_iter().chain(parts) {
                // Among a paste's many words, any one will be somewhere in the store.
                let needed = if passage.pasted { 2 } else { 1 };
                if passage.terms.iter().filter(|at| is_telling(at)).count() >= needed {
                    let is_cued = !candidate.entry.cues.is_empty();
                    cases.push(case(passage, tries, Signal::Words, is_cued));
                }
            }
        }
        cases
    }
}
