//! Whether a newer statement repeats an older one, takes its place, or holds beside it.
//!
//! Two statements that look alike are mostly both true. What tells is where they differ: in what
//! they are about ("billing keeps logs for 30 days", "search keeps logs for 7 days"), or only in
//! what they say of it.

use super::statement::Statement;
use super::words::{Role, Word};

/// From the least to the most certain.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Relation {
    Unrelated,
    /// Worth showing to the tool that writes the newer one, which knows what was meant.
    Possible,
    /// Worth marking in a chat, and asking the person.
    Likely,
    Restated,
}

/// The positions of the words that one statement has and the other lacks.
struct Difference<'a> {
    of: &'a Statement,
    places: Vec<usize>,
}

impl<'a> Difference<'a> {
    fn new(of: &'a Statement, other: &Statement) -> Self {
        let places = (0..of.words.len()).filter(|at| !other.has(&of.words[*at]));
        let places = places.collect();
        Self { of, places }
    }

    fn words(&self) -> impl Iterator<Item = &'a Word> {
        self.places.iter().map(|at| &self.of.words[*at])
    }

    fn in_subject(&self) -> usize {
        let subject = self.of.subject().len();
        self.places.iter().filter(|at| **at < subject).count()
    }

    fn has(&self, role: Role) -> bool {
        self.words().any(|word| word.role == role)
    }

    fn has_verb(&self) -> bool {
        self.has(Role::Verb) || self.has(Role::OpenVerb)
    }

    fn is_only(&self, roles: &[Role]) -> bool {
        self.words().all(|word| roles.contains(&word.role))
    }

    /// Whether the differing words are adjacent, and in one part of the sentence.
    fn is_one_spot(&self) -> bool {
        let is_joined = |two: &[usize]| {
            two[0] + 1 == two[1] && self.of.is_qualifier[two[0]] == self.of.is_qualifier[two[1]]
        };
        self.places.windows(2).all(is_joined)
    }
}

/// `is_close` says that the two are near in meaning, by the language model.
pub fn compare(old: &Statement, new: &Statement, is_close: bool) -> Relation {
    let [gone, come] = [Difference::new(old, new), Difference::new(new, old)];
    let shared = old.words.iter().filter(|word| new.has(word));
    let (shared, topics) = (
        shared.clone().count(),
        shared.filter(|word| word.is_topic()).count(),
    );
    // A text with no subject of its own takes it from the title.
    let is_titled_apart =
        has_other_title(old, new) && (old.subject().is_empty() || old.title.iter().any(is_name));
    if gone.places.is_empty() && come.places.is_empty() {
        let is_in_order = [false, true]
            .iter()
            .all(|part| old.stems(*part).eq(new.stems(*part)));
        return match () {
            () if shared == 0
                || is_titled_apart
                || old.checksum == new.checksum && old.own_title() != new.own_title() =>
            {
                Relation::Unrelated
            }
            () if old.is_negated != new.is_negated || new.tells_change && !old.tells_change => {
                Relation::Likely
            }
            () if is_in_order => Relation::Restated,
            () => Relation::Possible,
        };
    }
    let is_about_another = gone.in_subject() > 0 && come.in_subject() > 0
        || is_titled_apart
        || is_of_a_sibling(&gone, &come);
    let is_announced =
        (new.tells_change || new.says_lately) && !(old.tells_change || old.says_lately);
    let is_likely = !is_about_another
        && match is_announced {
            true => follows_a_change(&gone, &come, topics, is_close),
            false => differs_in_value(&gone, &come, shared),
        };
    let share = 2.0 * shared as f64 / (old.words.len() + new.words.len()) as f64;
    let has_one_subject = !old.subject().is_empty() && gone.in_subject() == 0;
    let is_possible = match is_about_another {
        // Close in meaning with few shared words suggests one subject under two names.
        true => is_announced && topics > 0 || is_close && share < 0.4,
        false => is_close || share >= 0.4 || has_one_subject || is_announced && shared > 0,
    };
    match (is_likely, is_possible) {
        (true, _) => Relation::Likely,
        (_, true) => Relation::Possible,
        _ => Relation::Unrelated,
    }
}

/// `compare` for one question. Most pairs are told apart by their first word.
pub fn is_restated(old: &Statement, new: &Statement) -> bool {
    old.words.iter().all(|word| new.has(word)) && compare(old, new, false) == Relation::Restated
}

/// Whether two statements that are close in meaning say one thing in different words. They could
/// also be close by saying different things in the same words.
pub fn is_reworded(old: &Statement, new: &Statement) -> bool {
    let both = [Difference::new(old, new), Difference::new(new, old)];
    let differing = both[0].places.len() + both[1].places.len();
    2 * differing > old.words.len() + new.words.len()
        && !both
            .iter()
            .any(|one| one.has(Role::Amount) || one.has(Role::Name) || one.in_subject() > 0)
}

/// Whether the subjects are different things of one kind, as "the search service" and "the orders
/// service" are.
fn is_of_a_sibling(gone: &Difference, come: &Difference) -> bool {
    let (subject, new) = (gone.of.subject(), come.of);
    let is_told_apart_from = |kind: &Word| {
        come.places.iter().any(|&at| {
            new.words
                .get(at + 1)
                .is_some_and(|next| next.stem == kind.stem)
                && new.words[at].is_topic()
                && new.is_qualifier[at] == new.is_qualifier[at + 1]
        })
    };
    let mut kinds = gone.places.iter().filter_map(|at| subject.get(at + 1));
    kinds.any(is_told_apart_from)
}

fn is_name(word: &Word) -> bool {
    word.role == Role::Name
}

/// Each title adds something that the other memory has nowhere.
fn has_other_title(one: &Statement, other: &Statement) -> bool {
    let adds = |one: &Statement, other: &Statement| {
        let is_in_title = |word: &Word| other.title.iter().any(|it| it.stem == word.stem);
        one.title
            .iter()
            .any(|word| !other.has(word) && !is_in_title(word))
    };
    adds(one, other) && adds(other, one)
}

/// Given that the newer statement announces a change, whether that is about the older's subject.
fn follows_a_change(gone: &Difference, come: &Difference, topics: usize, is_close: bool) -> bool {
    let (old, new) = (gone.of, come.of);
    // "Postgres backups" is not what "moved the service to Postgres" is about.
    let is_spoken_of = |word: &Word| {
        new.words
            .iter()
            .any(|it| it.stem == word.stem && !is_name(it))
    };
    let keeps_subject = 2 * gone.in_subject() <= old.subject().len()
        && (old.subject().last().is_none_or(|head| new.has(head))
            || old.subject().iter().any(is_spoken_of));
    let is_anothers = come.in_subject() > 0 && come.in_subject() == new.subject().len();
    let value = &old.words[old.subject().len()..];
    let names_old_value = value.iter().any(|word| is_name(word) && new.has(word));
    let is_same_kind = [Role::Amount, Role::Name]
        .into_iter()
        .any(|role| gone.has(role) && come.has(role));
    let has_same_verb = old
        .words
        .iter()
        .any(|word| word.role == Role::Verb && new.has(word));
    match new.tells_change {
        _ if is_anothers => false,
        true => names_old_value || keeps_subject && (topics > 0 || is_close && is_same_kind),
        false => {
            keeps_subject
                && !new.is_open
                && (has_same_verb
                    || topics > 0 && (is_same_kind || !come.has_verb() && !gone.has_verb()))
        }
    }
}

/// Whether both statements say the same of one subject, except for a value.
fn differs_in_value(gone: &Difference, come: &Difference, shared: usize) -> bool {
    let (old, new, both) = (gone.of, come.of, [gone, come]);
    let is_parallel = shared > 0
        && both
            .iter()
            .all(|one| !one.of.is_open && one.in_subject() == 0)
        && old.is_negated == new.is_negated
        && both.iter().all(|one| !one.places.is_empty());
    if !is_parallel {
        return false;
    }
    let is_amount =
        |one: &&Difference| one.has(Role::Amount) && one.is_only(&[Role::Amount, Role::Verb]);
    if both.iter().all(is_amount) {
        return !(gone.has_verb() && come.has_verb());
    }
    if old.subject.is_none()
        || old.is_negated
        || both.iter().any(|one| one.has_verb() || !one.is_one_spot())
    {
        return false;
    }
    // "The project uses ESLint" and "The project uses Prettier" leave open what each is used for.
    let verb = old
        .words
        .get(old.subject().len())
        .filter(|word| word.role == Role::Verb);
    let is_vague = verb.is_some_and(|verb| {
        ["use", "have", "need", "prefer", "want", "includ"].contains(&&*verb.stem)
    }) && shared <= old.subject().len() + 1;
    let ends_with_it = |one: &&Difference| one.places.last() == Some(&(one.of.words.len() - 1));
    let is_name = |one: &&Difference| one.has(Role::Name);
    let is_whole_value =
        |one: &&Difference| one.places[0] == one.of.subject().len() && !one.of.subject().is_empty();
    let is_value = both.iter().all(is_name)
        || both.iter().all(is_whole_value) && both.iter().all(|one| one.places.len() <= 2);
    let is_followed_by_purpose = !both.iter().all(ends_with_it) && shared >= 3;
    !is_vague
        && (is_value || is_followed_by_purpose && both.iter().all(|one| !one.has(Role::Amount)))
}
