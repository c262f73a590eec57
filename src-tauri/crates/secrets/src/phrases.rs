//! A password made of plain words: "the password is sunflower", or a wallet's twelve words.
//!
//! Nothing in such a value looks secret, so it is known by not being talk about a password. The
//! lists that tell this are English, so other languages are left alone.

use crate::finding::{Finding, Kind};
use crate::names::{Class, Name};
use crate::values::{self, Value};

const REACH: usize = 300;
const SEED_WORDS: usize = 12;
/// No list of seed words has these.
const GRAMMAR: &str = "a an the is are was be in on at of to by as or and not no it its my our";
/// In any place, these make a sentence.
const TALK: &str = "your his her their this that these those for from with without via per like \
    under over inside only also never always still very too more less than every each same any some \
    what whatever whichever where when who you we they must should can will has have see ask use \
    get run check look one two three four five six eight ten twelve twenty min max least characters \
    chars letters digits words plus long case here there elsewhere somewhere nowhere everywhere \
    again today yet soon later first last next often sometimes anyway anymore known hidden shown taken \
    given written chosen stolen broken forgotten kept sent held read set reset lost gone built made \
    left put plain plaintext cleartext text varchar input column field part";
/// As the whole value, these describe a password.
const QUALITIES: &str = "weak strong short simple easy hard tricky safe unsafe secure insecure fine \
    good great okay poor correct right valid stale fresh private public random unique static \
    default standard common complex global local ready enough slow flaky buggy awful obsolete incomplete adequate separate sensible opaque dummy fake clear";
const ENDINGS: &[&str] = &[
    "ed", "ing", "ly", "able", "ible", "ive", "less", "ous", "ful", "ary", "ory", "ent", "ant",
    "al", "ic",
];
/// After these, "the password is …" tells nothing: "ask what the password is first".
const CONDITIONS: &str = "what where whether if when why how unless because once until";

fn is_listed(word: &str, list: &str) -> bool {
    list.split(' ').any(|one| one.eq_ignore_ascii_case(word))
}

/// The words from `value` to the end of their clause. `clause` is what stands before the name.
pub fn at(name: &Name, value: &Value, clause: &str) -> Option<Finding> {
    let is_said = name.word.bytes().all(|byte| byte.is_ascii_alphabetic())
        && !name.word[1..].contains(char::is_uppercase)
        && !name.word.ends_with("wort");
    if name.class != Class::Password || !is_said || value.is_quoted() {
        return None;
    }
    let rest = value.onward(REACH);
    let end = rest.find(|next: char| !next.is_alphanumeric() && next != ' ');
    let (phrase, after) = rest.split_at(end.unwrap_or(rest.len()));
    let mut marks = after.chars();
    let ends_clause = match marks.next() {
        Some('.' | ',' | ';' | '!') => marks.next().is_none_or(char::is_whitespace),
        Some('(') => phrase.ends_with(' '),
        next => next.is_none_or(|next| "\r\n".contains(next)),
    };
    let words: Vec<_> = phrase.split_whitespace().collect();
    let has = |list| words.iter().any(|word| is_listed(word, list));
    let ends_in = |word: &str, endings: &[&str]| endings.iter().any(|end| word.ends_with(end));
    let describes = |word: &&str| {
        ends_in(word, ENDINGS) || is_listed(word, QUALITIES) || values::is_stand_in(word)
    };
    let is_password = match words[..] {
        [] => false,
        _ if words.len() >= SEED_WORDS => true,
        _ if has(TALK) || clause.split(' ').any(|word| is_listed(word, CONDITIONS)) => false,
        [word] => word.len() >= 5 && !describes(&word) && word.chars().all(char::is_alphabetic),
        [_, _] => !words.iter().any(describes),
        [first, ..] => !ends_in(first, &ENDINGS[..3]),
    };
    let is_lower = words
        .iter()
        .skip(1)
        .all(|word| !word.contains(char::is_uppercase));
    (ends_clause && is_password && is_lower && !has(GRAMMAR)).then(|| Finding {
        span: value.start()..value.start() + phrase.trim_end().len(),
        kind: Kind::Password,
    })
}
