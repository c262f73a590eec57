//! What the floor knows of one match, as a few named numbers.

use serde::Serialize;

use super::query::{Passage, Query, Term};
use super::words::{Candidate, Match};
use crate::terms::lexicon::Class;

/// How many memories' worth of trust goes to the word lists rather than to the store's own counts.
const PRIOR_MEMORIES: f64 = 200.0;
/// A smaller store is no less careful than one of this size.
const FEW_MEMORIES: f64 = 40.0;
/// The share of memories that would hold a rare word, and an everyday one.
const USUAL_RATES: [f64; 2] = [0.0006, 0.005];

macro_rules! features {
    ($($(#[$about:meta])* $name:ident,)*) => {
        /// Both a match's features and, in `weights`, what each is worth.
        #[derive(Debug, Clone, Copy, Serialize)]
        pub struct Evidence {
            $($(#[$about])* pub $name: f64,)*
        }

        impl Evidence {
            pub(super) const NONE: Self = Self { $($name: 0.0,)* };

            pub(super) fn weighed_by(&self, weights: &Self) -> f64 {
                [$(self.$name * weights.$name,)*].iter().sum()
            }
        }
    };
}

features! {
    /// Always one.
    bias,
    /// Of the passage's weight, the part that the memory holds.
    share,
    /// Minus the log of how many memories of this store would hold those words by chance.
    surprise,
    /// A shared word is not an everyday one.
    rare,
    /// A shared word opens the title or the text.
    leads,
    /// A shared word is in the title, a tag or an entity.
    heading,
    /// A shared word is written as a name.
    name,
    /// A shared word is a name that recurs in the store.
    subject,
    /// Two shared words stand together in both the prompt and the memory.
    phrase,
    /// The prompt says "my", "our" or "we".
    ours,
    /// The prompt says "my", "our", "we", "I" or "me".
    personal,
    /// The log of its number of words, up to eight. A few words come less close to anything.
    length,
    /// The cosine of the prompt and the memory's closest passage.
    closeness,
    /// The log of the number of memories.
    size,
    /// How much the prompt sounds like small talk or general knowledge.
    commonplace,
    /// The cosine of the prompt and the blend of the memory's opening with its cues.
    blend,
    /// The cosine of the prompt and the closest passage or cue.
    closest,
}

impl Evidence {
    /// `tries` is how many passages get this chance, each of which raises the odds of a fluke.
    pub(super) fn of(
        query: &Query,
        passage: &Passage,
        candidate: &Candidate,
        tries: usize,
    ) -> Self {
        let terms = || {
            passage
                .terms
                .iter()
                .map(|at| (&query.terms[*at], candidate.matches.get(at)))
        };
        let matched = || terms().filter_map(|(term, found)| Some((term, found?)));
        let telling: Vec<_> = matched().filter(|(term, _)| term.evidence > 0.0).collect();
        let any = |test: &dyn Fn(&Term, &Match) -> bool| {
            f64::from(telling.iter().any(|it| test(it.0, it.1)))
        };
        let total: f64 = terms().map(|(term, _)| term.weight).sum();
        let choices = terms().filter(|(term, _)| term.evidence > 0.0).count();
        let flukes =
            ln_flukes(query, &telling) + ln_choose(choices, telling.len()) + (tries as f64).ln();
        let recurs = |term: &Term| f64::from(term.holders) >= (0.02 * query.memories).max(4.0);
        let meaning = candidate.closeness;
        let cues = meaning.and_then(|it| it.cues);
        Self {
            bias: 1.0,
            share: matched().map(|(term, _)| term.weight).sum::<f64>()
                / total.max(f64::MIN_POSITIVE),
            surprise: if telling.is_empty() { 0.0 } else { -flukes },
            rare: any(&|term, _| term.class == Class::Rare),
            leads: any(&|_, found| found.leads),
            heading: any(&|_, found| found.in_heading),
            name: any(&|term, _| term.is_name),
            subject: any(&|term, _| term.is_name && recurs(term)),
            phrase: any(&|_, found| found.in_phrase),
            ours: query.says_ours.into(),
            personal: query.is_personal.into(),
            length: (query.first_words.max(1) as f64).ln(),
            closeness: meaning.map_or(0.0, |it| it.text),
            size: (query.memories.max(FEW_MEMORIES) + 10.0).ln(),
            commonplace: meaning.map_or(0.0, |it| it.commonplace),
            blend: cues.map_or(0.0, |it| it.blend),
            closest: cues.map_or(0.0, |it| it.closest),
        }
    }
}

/// The log of how many memories would hold these terms if words fell at random.
fn ln_flukes(query: &Query, matched: &[(&Term, &Match)]) -> f64 {
    let ln_chance = |(term, _): &(&Term, &Match)| {
        // The memory being judged is left out, and a small store leans on how common the word is anywhere.
        let usual = USUAL_RATES[usize::from(term.class != Class::Rare)];
        let others = f64::from(term.holders.saturating_sub(1));
        let rate = (others + PRIOR_MEMORIES * usual) / (query.memories + PRIOR_MEMORIES);
        term.evidence.min(1.0) * rate.ln()
    };
    (query.memories + 20.0).ln() + matched.iter().map(ln_chance).sum::<f64>()
}

fn ln_choose(of: usize, take: usize) -> f64 {
    (0..take)
        .map(|taken| ((of - taken) as f64 / (taken + 1) as f64).ln())
        .sum()
}
