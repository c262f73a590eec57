//! What is given of a memory: all of a short one, and of a long one the sentences that matter.

use std::collections::{HashMap, HashSet};

use super::Wording;
use super::text::MAX_CLAIM;
use crate::credentials::Credentials;
use crate::error::Result;
use crate::folder::Folder;
use crate::format::{Memory, repeats, sentences};
use crate::index::{Index, IndexedMemory};
use crate::terms::{lexicon, terms_of};
use crate::text::{cut, one_line};
use crate::vectors;

/// Of a longer prompt, these ends are the question.
const END_BYTES: usize = 1500;
const MAX_SENTENCE: usize = 320;
const SENTENCES: usize = 2;
/// A memory of up to this many characters is given whole.
pub const SHORT: usize = 600;
/// How a sentence begins that limits or takes back the ones before it.
const CAUTIONS: [&str; 12] = [
    "never",
    "do not",
    "don't",
    "warning",
    "caution",
    "careful",
    "but ",
    "however",
    "except",
    "only ",
    "that was ",
    "update:",
];

/// Of a long text, those of its two ends.
pub fn question_terms(text: &str) -> Vec<String> {
    let (head, rest) = text.split_at(text.floor_char_boundary(END_BYTES));
    let tail = &rest[rest.ceil_char_boundary(rest.len().saturating_sub(END_BYTES))..];
    terms_of(&[head, tail].concat())
}

/// The telling terms of a prompt or a query.
pub struct Wanted(HashSet<String>);

impl Wanted {
    pub fn new(text: &str) -> Self {
        let terms = question_terms(text).into_iter();
        Self(terms.filter(|term| !lexicon::is_everyday(term)).collect())
    }

    /// The sentences that add to the claim, in their own order: those of the passage that is
    /// `closest` in meaning, and those that hold wanted terms which nothing else given does.
    pub fn sentences_in(&self, text: &str, claim: &str, closest: Option<&str>) -> Option<String> {
        let (all, claim) = (pieces(text), cut(&one_line(claim), MAX_CLAIM));
        let held: Vec<_> = all.iter().map(|one| self.held_by(one)).collect();
        let mut holders: HashMap<&str, f64> = HashMap::new();
        for term in held.iter().flatten() {
            *holders.entry(term).or_default() += 1.0;
        }
        let mut given = self.held_by(&claim);
        let mut chosen = closest.map_or_else(Vec::new, |passage| within(&all, passage));
        chosen.retain(|at| !repeats(&all[*at], &claim));
        given.extend(chosen.iter().flat_map(|at| &held[*at]));
        let most = SENTENCES.max(chosen.len() + 1);
        while chosen.len() < most {
            let score = |at: usize| {
                let weight = |term: &&str| 1.0 / holders.get(term).unwrap_or(&1.0);
                let new: f64 = held[at].difference(&given).map(weight).sum();
                new + 0.1 * held[at].len() as f64
            };
            let adding = (0..all.len()).filter(|at| !held[*at].is_subset(&given));
            let Some(best) = adding.rev().max_by(|a, b| score(*a).total_cmp(&score(*b))) else {
                break;
            };
            given.extend(&held[best]);
            chosen.push(best);
        }
        let is_caution = |at: &usize| {
            let start = all[*at].trim_start_matches(['-', '*', ' ']).to_lowercase();
            CAUTIONS.iter().any(|word| start.starts_with(word)) && !repeats(&all[*at], &claim)
        };
        chosen.extend((0..all.len()).filter(is_caution).take(SENTENCES));
        chosen.sort_unstable();
        chosen.dedup();
        let runs = chosen.chunk_by(|one, next| one + 1 == *next);
        let runs = runs.map(|run| all[run[0]..][..run.len()].join(" "));
        (!chosen.is_empty()).then(|| runs.collect::<Vec<_>>().join(" … "))
    }

    fn held_by(&self, text: &str) -> HashSet<&str> {
        let terms = terms_of(text).into_iter();
        terms
            .filter_map(|term| self.0.get(&term).map(String::as_str))
            .collect()
    }
}

/// All of a memory of up to `longest` characters. Of a longer one, the sentences that bear on
/// a prompt, and those of the passage with the number that is closest to it in meaning.
pub(super) fn wording(
    index: &Index,
    folder: &Folder,
    entry: &IndexedMemory,
    longest: usize,
    prompt: Option<(&str, Option<usize>)>,
) -> Result<Wording> {
    let whole = index.whole_text(entry)?;
    let whole = whole.filter(|text| text.chars().count() <= longest);
    let mut excerpt = None;
    if whole.is_none()
        && let Some((prompt, closest)) = prompt
        && let Some((memory, text)) = masked_text(index, folder, entry)?
    {
        let passage = closest.and_then(|at| passage_of(&memory, at));
        excerpt = Wanted::new(prompt).sentences_in(&text, &entry.gist, passage.as_deref());
    }
    Ok(Wording {
        whole,
        excerpt,
        is_older: false,
    })
}

/// All that fits on a line, for a memory that is meant whole but is too long for that.
pub(super) fn opening(
    index: &Index,
    folder: &Folder,
    entry: &IndexedMemory,
) -> Result<Option<String>> {
    Ok(masked_text(index, folder, entry)?.map(|(_, text)| text))
}

/// As the model read it, credentials and all. It only says which sentences to give.
pub fn passage_of(memory: &Memory, number: usize) -> Option<String> {
    vectors::passages(memory).into_iter().nth(number)
}

/// The places of the pieces that make up `passage`. The two are cut and laid out a little
/// differently, so this is the run of pieces that has the most terms inside it and fewest outside.
fn within(pieces: &[String], passage: &str) -> Vec<usize> {
    let inside: HashSet<_> = terms_of(passage).into_iter().collect();
    let longest = passage.len() + MAX_SENTENCE / 2;
    let terms: Vec<_> = pieces.iter().map(|piece| terms_of(piece)).collect();
    let (mut best, mut most) = (0..0, 0);
    for start in 0..pieces.len() {
        let (mut found, mut outside, mut bytes) = (HashSet::new(), 0, 0);
        for (end, piece) in pieces.iter().enumerate().skip(start) {
            let before = found.len();
            found.extend(terms[end].iter().filter(|term| inside.contains(*term)));
            outside += terms[end].iter().filter(|it| !inside.contains(*it)).count();
            bytes += piece.len();
            if end > start && bytes > longest || found.len() == before && end == start {
                break;
            }
            let gain = (2 * found.len()).saturating_sub(outside);
            if gain > most || gain == most && end + 1 - start < best.len() {
                (best, most) = (start..end + 1, gain);
            }
        }
    }
    best.collect()
}

/// Masked before it is cut up, which could hide a credential from the scanner. `None` if the file
/// cannot be read, or has changed since it was checked for one: its claim is given all the same.
fn masked_text(
    index: &Index,
    folder: &Folder,
    entry: &IndexedMemory,
) -> Result<Option<(Memory, String)>> {
    let file = folder.load(&entry.path).ok();
    let Some(file) = file.filter(|file| file.memory.article.hash() == entry.hash) else {
        return Ok(None);
    };
    let mut text = file.memory.article.whole_text();
    if index.holds_credential(entry.id)? {
        let mut found = Credentials::in_memory(&file.path, &file.memory);
        found.learn(&text);
        found.clean(&mut text);
    }
    Ok(Some((file.memory, text)))
}

/// Sentences, none too long to give. A heading or a lead-in goes with what follows it.
fn pieces(text: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    let mut leads_on = false;
    for sentence in sentences(text) {
        if sentence.starts_with("```") {
            continue;
        }
        let mut is_new = !leads_on;
        for word in sentence.split_inclusive([' ', '，', '、']) {
            match pieces.last_mut() {
                Some(last) if !is_new && last.len() + word.len() <= MAX_SENTENCE => *last += word,
                _ => pieces.push(word.into()),
            }
            is_new = false;
        }
        leads_on = sentence.starts_with('#') || sentence.ends_with(':');
        if let Some(last) = pieces.last_mut().filter(|_| leads_on) {
            last.push(' ');
        }
    }
    pieces
}

#[cfg(test)]
mod tests {
    use super::*;

    const NOTE: &str = "Packing for Lisbon. Take the blue bag.\n- Take the blue charger\n\
                        - Marta cannot eat walnuts\n- The tram pass is in the drawer";

    fn given(prompt: &str, closest: &str) -> Option<String> {
        Wanted::new(prompt).sentences_in(NOTE, "Packing for Lisbon.", Some(closest))
    }

    #[test]
    fn the_closest_passage_is_given_however_it_was_laid_out() {
        let walnuts = "Marta cannot eat walnuts\n";
        assert_eq!(
            given("cake?", walnuts).unwrap(),
            "- Marta cannot eat walnuts"
        );
        assert_eq!(
            given("x", "Take the blue charger\n").unwrap(),
            "- Take the blue charger"
        );
        assert_eq!(
            given("which bag?", walnuts).unwrap(),
            "Take the blue bag. … - Marta cannot eat walnuts"
        );
    }

    #[test]
    fn an_opening_is_given_without_its_claim_or_a_cut_sentence() {
        let opening = "Trip: Packing for Lisbon. Take the blue bag.\nTake the blue charger\nMar";
        assert_eq!(
            given("holiday", opening).unwrap(),
            "Take the blue bag. - Take the blue charger"
        );
        assert_eq!(given("holiday", "Packing for Lisbon."), None);
    }
}
