//! Finding credentials in text, and replacing them.
//!
//! This runs inside the prompt hook, where compiling one regular expression would cost more than
//! the whole scan. So the rules are tables and plain code, with nothing to set up, and each looks
//! at a bounded stretch of text before it decides. Rule sets such as gitleaks' are hundreds of
//! regular expressions, written for source code and not for sentences.

mod assignments;
mod codes;
mod commands;
mod finding;
mod languages;
mod lists;
mod logins;
mod names;
mod nearby;
mod phrases;
mod private_keys;
mod prose;
mod tokens;
mod urls;
mod values;
mod wording;

use std::borrow::Cow;

pub use finding::{Doubt, Finding, Kind, REDACTED};
pub use private_keys::bodies as private_key_bodies;

/// The credentials in `text`, in order and apart from each other.
pub fn find(text: &str, doubt: Doubt) -> Vec<Finding> {
    let mut found = Vec::new();
    private_keys::find(text, doubt, &mut found);
    tokens::find(text, doubt, &mut found);
    urls::find(text, doubt, &mut found);
    after_words(text, doubt, &mut found);
    languages::find(text, &mut found);
    lists::find(text, &mut found);
    found.sort_by_key(|finding| finding.span.start);
    found.dedup_by(|later, earlier| {
        let overlaps = later.span.start < earlier.span.end;
        if overlaps {
            earlier.span.end = earlier.span.end.max(later.span.end);
            if earlier.kind.is_guess() && !later.kind.is_guess() {
                earlier.kind = later.kind;
            }
        }
        overlaps
    });
    found
}

/// Only the tokens that are known by their shape.
pub fn find_issued(text: &str, doubt: Doubt) -> Vec<Finding> {
    let mut found = Vec::new();
    tokens::find(text, doubt, &mut found);
    found
}

/// `text` with [`REDACTED`] in place of each credential.
pub fn redact(text: &str, doubt: Doubt) -> Cow<'_, str> {
    replace(text, &find(text, doubt))
}

/// `text` with [`REDACTED`] in place of what [`find`] found in it.
pub fn replace<'a>(text: &'a str, found: &[Finding]) -> Cow<'a, str> {
    if found.is_empty() {
        return text.into();
    }
    let (mut clean, mut copied) = (String::with_capacity(text.len()), 0);
    for finding in found {
        clean += &text[copied..finding.span.start];
        clean += REDACTED;
        copied = finding.span.end;
    }
    (clean + &text[copied..]).into()
}

/// Values that are known by a word before them.
fn after_words(text: &str, doubt: Doubt, found: &mut Vec<Finding>) {
    let mut at = 0;
    while let Some(word) = names::next_word(text, at) {
        found.extend(logins::after(text, &word));
        let finding = commands::after(text, &word, doubt).or_else(|| {
            let name = names::read(text, &word)?;
            found.extend(prose::before(text, &name));
            let next = assignments::after(text, &name, doubt);
            let next = next.or_else(|| prose::after(text, &name, doubt));
            // This one may be far off, so the words before it are still read.
            found.extend(next.is_none().then(|| nearby::after(text, &name)).flatten());
            next
        });
        at = finding
            .as_ref()
            .map_or(word.end, |finding| finding.span.end.max(word.end));
        found.extend(finding);
    }
}
