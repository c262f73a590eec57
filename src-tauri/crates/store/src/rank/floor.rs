//! The relevance floor of automatic recall: is this match more than a coincidence?
//!
//! Scores cannot say, since they grow with the store. What can is the share of a passage's weight
//! that a memory covers, set against how many memories would hold those same terms by chance.

use super::lexicon::Class;
use super::query::{Passage, Query, Term};
use super::score::{Candidate, Match, sort};

/// Beside a memory that clears the floor, another needs this share of its score.
const COMPANION_SHARE: f64 = 0.45;

/// The candidates worth injecting, best first.
pub fn relevant(query: &Query, mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    let own_words = query.passages.iter().filter(|passage| !passage.pasted);
    let mut terms: Vec<usize> = own_words
        .flat_map(|passage| passage.terms.iter().copied())
        .collect();
    terms.sort_unstable();
    terms.dedup();
    let whole = Passage {
        terms,
        pasted: false,
    };
    let clears = |candidate: &Candidate| {
        let in_part = |passage| clears(query, passage, candidate, query.passages.len());
        clears(query, &whole, candidate, 1)
            || (query.passages.len() > 1 && query.passages.iter().any(in_part))
    };
    let Some(best) = candidates
        .iter()
        .find(|candidate| clears(candidate))
        .map(|best| best.score)
    else {
        return Vec::new();
    };
    // In a long prompt, stray words add up to a score that means nothing.
    let is_short = whole.terms.len() <= 16;
    candidates.retain(|candidate| {
        let has_evidence = candidate
            .matches
            .keys()
            .any(|at| query.terms[*at].evidence > 0.0);
        let is_companion = is_short && has_evidence && candidate.score >= COMPANION_SHARE * best;
        is_companion || (candidate.score >= 0.2 * best && clears(candidate))
    });
    sort(&mut candidates);
    candidates
}

/// `tries` is how many passages get this chance, each of which raises the odds of a fluke.
fn clears(query: &Query, passage: &Passage, candidate: &Candidate, tries: usize) -> bool {
    let matched = passage
        .terms
        .iter()
        .filter_map(|at| Some((&query.terms[*at], candidate.matches.get(at)?)));
    let matched: Vec<(&Term, &Match)> = matched.collect();
    let evidence: f64 = matched.iter().map(|(term, _)| term.evidence).sum();
    if evidence == 0.0 {
        return false;
    }
    let total: f64 = passage.terms.iter().map(|at| query.terms[*at].weight).sum();
    let share = matched.iter().map(|(term, _)| term.weight).sum::<f64>() / total;
    let telling = || matched.iter().filter(|(term, _)| term.evidence > 0.0);
    let has_rare = telling().any(|(term, _)| term.class == Class::Rare);

    // The log of how many memories would match as well if words fell at random.
    let odds: f64 = telling()
        .map(|(term, _)| term.evidence.min(1.0) * (f64::from(term.holders) / query.memories).ln())
        .sum();
    let choices = passage
        .terms
        .iter()
        .filter(|at| query.terms[**at].evidence > 0.0)
        .count();
    let flukes =
        query.memories.ln() + odds + ln_choose(choices, telling().count()) + (tries as f64).ln();

    if !passage.pasted && telling().any(|(term, found)| is_subject(query, term, found)) {
        let asks_more = evidence >= 1.4;
        if share >= if asks_more { 0.15 } else { 0.3 } {
            return true;
        }
    }
    if evidence < 1.4 {
        let in_heading = telling().any(|(_, found)| found.in_heading);
        let needed = match (has_rare, in_heading) {
            (true, true) => 0.4,
            (true, false) => 0.5,
            (false, true) => 0.7,
            (false, false) => return false,
        };
        return (tries == 1 || has_rare) && !passage.pasted && share >= needed && flukes < 3.5;
    }
    let base = match (evidence >= 2.8, has_rare) {
        (true, true) => 0.2,
        (true, false) | (false, true) => 0.3,
        (false, false) => 0.45,
    };
    let for_chance = 0.07 * (flukes - 1.0).max(0.0);
    let for_paste = if passage.pasted { 0.15 } else { 0.0 };
    share >= (base + for_chance + for_paste).min(0.95)
}

/// Someone or something that the store is about, and that the prompt names.
fn is_subject(query: &Query, term: &Term, found: &Match) -> bool {
    let recurs = f64::from(term.holders) >= (0.01 * query.memories).max(4.0);
    match term.class {
        Class::Rare => (term.is_name && found.leads) || (recurs && (term.is_name || found.leads)),
        _ => false,
    }
}

fn ln_choose(of: usize, take: usize) -> f64 {
    (0..take)
        .map(|taken| ((of - taken) as f64 / (taken + 1) as f64).ln())
        .sum()
}
