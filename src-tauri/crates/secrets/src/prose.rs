//! A credential after a flag, or as people say it: "the password for staging is …".

use crate::finding::{Doubt, Finding};
use crate::names::{self, Class, Name};
use crate::values::{self, Value, ends_word, is_among};

const LINKS: &[&str] = &[
    "is", "was", "to", "be", "ist", "est", "es", "=", "-", "–", "—", "->", "→", "|",
];
const FILLERS: &[&str] = &[
    "now",
    "still",
    "just",
    "currently",
    "always",
    "set",
    "reset",
    "changed",
    "rotated",
    "has",
    "been",
    "will",
    "should",
    "value",
];
/// These open a few words on what the credential is for.
const PREPOSITIONS: &[&str] = &[
    "for", "of", "on", "to", "at", "in", "from", "we", "i", "that",
];
/// So do these, as in "the password the client gave us".
const CLAUSE_STARTS: &[&str] = &[
    "the", "my", "our", "your", "you", "he", "she", "they", "which", "used", "given", "needed",
    "sent", "shown", "with", "by",
];
const DETERMINERS: &[&str] = &["the", "a", "an", "our", "my", "its", "this", "their"];
/// After these, a sentence of its own may begin.
const REPORTS: &[&str] = &[
    "says", "said", "say", "told", "wrote", "and", "but", "so", "is", "was",
];
/// Without one of these, "the password to" leads to a person or a door.
const CHANGES: [&str; 5] = ["set", "chang", "updat", "rotat", "switch"];
/// How far back a sentence is read, in bytes.
const REACH: usize = 80;
const MAX_WORDS: usize = 20;

pub fn after(text: &str, name: &Name, doubt: Doubt) -> Option<Finding> {
    if name.class == Class::Header || doubt == Doubt::Keep && names::is_harmless(name) {
        return None;
    }
    if name.word.starts_with("--") {
        return after_flag(text, name, doubt);
    }
    let rest = text[name.span.end..].trim_start_matches(['`', '*']);
    let mut rest = rest.strip_prefix("'s").unwrap_or(rest);
    let is_subject = doubt == Doubt::Hide || !is_object(text, name);
    let mut in_aside = rest.starts_with(',');
    rest = &rest[usize::from(in_aside)..];
    let (mut is_linked, mut is_next) = (false, !in_aside);
    for index in 0..MAX_WORDS {
        let at = text.len() - rest.strip_prefix(' ')?.trim_start_matches(' ').len();
        let value = Value::at(text, at, ends_word);
        // As in "password for staging …", with no link.
        is_next |= doubt == Doubt::Hide && in_aside && index == 2;
        let is_meant =
            is_subject || !is_linked || values::is_unmistakable(value.sample) && !value.is_quoted();
        if is_next
            && is_meant
            && value.is_present()
            && is_credential(name, &value, is_linked, doubt)
        {
            return Some(value.found(name.kind()));
        }
        let word = value.sample;
        rest = value.after().trim_start_matches(['`', '"', '\'', ')', '*']);
        rest = rest.strip_prefix(',').filter(|_| in_aside).unwrap_or(rest);
        let has_colon = rest.starts_with(':');
        rest = &rest[usize::from(has_colon)..];
        let starts_clause = index == 0
            && (is_among(word, CLAUSE_STARTS)
                || word.starts_with(char::is_uppercase)
                    && name.word.starts_with(char::is_lowercase));
        let opens_aside = !is_linked
            && !in_aside
            && (is_among(word, PREPOSITIONS) || word.starts_with('(') || starts_clause);
        if has_colon && (in_aside || opens_aside) || is_among(word, LINKS) {
            // "to" does both: "the password to the vault is …".
            in_aside = word == "to" && (in_aside || opens_aside);
            let is_change = || {
                let before = recent(text, at).to_ascii_lowercase();
                CHANGES.iter().any(|verb| before.contains(verb))
            };
            is_linked = word != "to" || doubt == Doubt::Hide || is_change();
            is_next = is_linked;
        } else if opens_aside || in_aside {
            (is_linked, in_aside, is_next) = (false, true, false);
        } else if !is_among(word, FILLERS) {
            return None;
        }
    }
    None
}

/// Whether the sentence is about something else, as in "the error for a wrong password is …".
fn is_object(text: &str, name: &Name) -> bool {
    let clause = recent(text, name.span.start)
        .rsplit(['.', ',', ':', ';', '\n', '('])
        .next();
    let words: Vec<_> = clause.unwrap_or_default().split_whitespace().collect();
    let start = words.iter().rposition(|word| is_among(word, REPORTS));
    let words = &words[start.map_or(0, |at| at + 1)..];
    let joins = |word: &&str| {
        is_among(word, PREPOSITIONS)
            || is_among(
                word,
                &[
                    "about", "which", "under", "above", "below", "behind", "beside", "with",
                    "after", "before",
                ],
            )
    };
    match words {
        [first, noun, rest @ ..] => {
            is_among(first, DETERMINERS) && !is_among(noun, &["value"]) && rest.iter().any(joins)
        }
        _ => false,
    }
}

fn recent(text: &str, end: usize) -> &str {
    &text[text.ceil_char_boundary(end.saturating_sub(REACH))..end]
}

/// As in "… is the staging password" and "use … as the password".
pub fn before(text: &str, name: &Name) -> Option<Finding> {
    if !matches!(name.class, Class::Password | Class::Secret) {
        return None;
    }
    let lead = recent(text, name.span.start);
    let links = [" is the ", " as the ", " is my ", " is our ", " as "];
    let link = links.iter().filter_map(|link| lead.rfind(link)).max()?;
    let start = lead[..link].rfind([' ', '\n']).map_or(0, |space| space + 1);
    let value = Value::at(text, name.span.start - lead.len() + start, ends_word);
    let is_near =
        lead[link..].split_whitespace().count() <= 5 && !lead[link..].contains(['.', ',', '\n']);
    // "KeePass2 is the password manager."
    let next = Value::at(text, text.ceil_char_boundary(name.span.end + 1), ends_word).sample;
    let is_noun = !text[name.span.end..].starts_with(' ') || is_among(next, PREPOSITIONS);
    let fits = match name.class {
        Class::Password => values::is_like_password(value.sample),
        _ => values::is_made_by_machine(value.sample, 16),
    };
    (is_near && is_noun && fits && value.is_present()).then(|| value.found(name.kind()))
}

fn after_flag(text: &str, name: &Name, doubt: Doubt) -> Option<Finding> {
    // In a list of arguments, the value is the next string.
    let rest = &text[name.span.end..];
    let rest = ["\",", "',", " ", "\t"]
        .iter()
        .find_map(|gap| rest.strip_prefix(gap))?;
    let value = Value::at(text, text.len() - rest.trim_start().len(), ends_word);
    let is_given = value.is_present() && !value.sample.starts_with('-');
    let is_secret = doubt == Doubt::Hide && name.is_telling
        || is_credential(name, &value, true, doubt)
        || name.class == Class::Secret && values::is_like_key(value.sample, 8);
    (is_given && is_secret).then(|| value.found(name.kind()))
}

/// With no link such as "is" before it, a value must look the part all the more.
fn is_credential(name: &Name, value: &Value, is_linked: bool, doubt: Doubt) -> bool {
    let sample = value.sample;
    let is_number = |least| {
        is_linked && sample.len() >= least && sample.bytes().all(|byte| byte.is_ascii_digit())
    };
    let is_quoted =
        is_linked && value.is_literal() && sample.len() >= 4 && !values::is_stand_in(sample);
    let is_code = is_linked
        && value.is_quoted()
        && sample.len() >= 6
        && sample.bytes().all(|byte| byte.is_ascii_alphabetic())
        && !values::is_stand_in(sample);
    let is_odd = sample.len() >= 4
        && sample.contains(|next: char| next.is_ascii_digit() || "!@#$%^&*_+=".contains(next));
    let is_short_number =
        sample.len() < 6 && sample.starts_with(|first: char| first.is_ascii_digit());
    let is_said =
        matches!(name.class, Class::Password | Class::Secret) || is_among(name.word, &["token"]);
    if doubt == Doubt::Hide && is_said && is_odd && !is_short_number {
        return true;
    }
    match name.class {
        Class::Password => values::is_like_password(sample) || is_number(6) || is_quoted || is_code,
        Class::Digits => (is_linked || name.word == "PIN") && values::is_pin(sample),
        Class::MaybePassword => {
            is_linked && values::is_like_password(sample) && !values::is_hex(sample)
        }
        Class::Secret if is_linked => name.fits_key(sample, 10),
        // After a plain word, hexadecimal is more likely a commit.
        Class::Secret => {
            name.fits_key(sample, 16) && (name.word.contains('_') || !values::is_hex(sample))
        }
        Class::MaybeSecret | Class::Header => {
            is_linked && name.fits_key(sample, 20) && !values::is_hex(sample)
        }
    }
}
