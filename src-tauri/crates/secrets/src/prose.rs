//! A credential after a flag, or as people say it: "the password for staging is …".

use crate::finding::{Doubt, Finding};
use crate::names::{self, Class, Name};
use crate::values::{self, Value, ends_word, is_among};
use crate::{codes, phrases};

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
    "there",
    "here",
    "also",
    "again",
    "actually",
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
const PRONOUNS: [&str; 3] = ["it is ", "it's ", "it’s "];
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
    if let Some(found) = in_next_clause(text, rest, name) {
        return Some(found);
    }
    let mut rest = rest.strip_prefix("'s").unwrap_or(rest);
    let is_subject = doubt == Doubt::Hide || !is_object(text, name);
    let mut in_aside = rest.starts_with(',');
    rest = &rest[usize::from(in_aside)..];
    let (mut is_linked, mut is_next) = (false, !in_aside);
    // Not so in "the password E2E-test is flaky", nor in another language.
    let mut may_be_words = true;
    for index in 0..MAX_WORDS {
        let at = text.len() - rest.strip_prefix(' ')?.trim_start_matches(' ').len();
        let value = Value::at(text, at, ends_word);
        // As in "password for staging …", with no link.
        is_next |= doubt == Doubt::Hide && in_aside && index == 2;
        let is_beyond_doubt = || {
            values::is_unmistakable(value.sample)
                && !value.is_quoted()
                && !values::is_hex(value.sample)
        };
        if is_next && value.is_present() && (is_subject || !is_linked || is_beyond_doubt()) {
            let is_stated = is_linked && may_be_words && !is_object(text, name);
            let found = Finding::longest([
                is_credential(name, &value, is_linked, doubt).then(|| value.found(name.kind())),
                codes::at(name, &value, is_linked),
                phrases::at(name, &value, clause_before(text, name)).filter(|_| is_stated),
            ]);
            if found.is_some() {
                return found;
            }
        }
        let word = value.sample;
        rest = value.after().strip_prefix("'s").unwrap_or(value.after());
        rest = rest.trim_start_matches(['`', '"', '\'', ')', '*']);
        rest = rest.strip_prefix(',').filter(|_| in_aside).unwrap_or(rest);
        let has_colon = rest.starts_with(':');
        rest = &rest[usize::from(has_colon)..];
        let starts_clause = index == 0
            && (is_among(word, CLAUSE_STARTS)
                || word.starts_with(char::is_uppercase)
                    && name.word.starts_with(char::is_lowercase));
        may_be_words &= !(starts_clause && !is_among(word, CLAUSE_STARTS)
            || is_among(word, &["ist", "est", "es"]));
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

/// "…my password, it's now X", "a password, X, which…" and "…password expired. The new one is X".
/// `rest` follows the name.
fn in_next_clause(text: &str, rest: &str, name: &Name) -> Option<Finding> {
    let password_at = |skipped: usize| {
        let from = rest[skipped..]
            .strip_prefix("now ")
            .unwrap_or(&rest[skipped..]);
        let value = Value::at(text, text.len() - from.len(), ends_word);
        (value.is_present() && values::is_like_password(value.sample)).then_some(value)
    };
    if name.class != Class::Password {
        return None;
    }
    let near = rest[..rest.floor_char_boundary(REACH)].to_ascii_lowercase();
    let clause = near
        .strip_prefix([',', ';', '.'])
        .and_then(|it| it.strip_prefix(' '));
    let pronoun = PRONOUNS
        .iter()
        .find(|it| clause.is_some_and(|clause| clause.starts_with(**it)));
    let value = match (pronoun, near.split_once("new one is ")) {
        (Some(pronoun), _) => password_at(2 + pronoun.len()),
        (None, Some((_, after))) => password_at(near.len() - after.len()),
        (None, None) if near.starts_with(", ") => password_at(2).filter(|value| {
            value.after().starts_with(", which") || values::is_unmistakable(value.sample)
        }),
        (None, None) => None,
    };
    value.map(|value| value.found(name.kind()))
}

fn clause_before<'a>(text: &'a str, name: &Name) -> &'a str {
    let mut clauses = recent(text, name.span.start).rsplit(['.', ',', ':', ';', '\n', '(']);
    clauses.next().unwrap_or_default()
}

/// Whether the sentence is about something else, as in "the error for a wrong password is …".
fn is_object(text: &str, name: &Name) -> bool {
    let words: Vec<_> = clause_before(text, name).split_whitespace().collect();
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
    let links = [
        " is the ",
        " as the ",
        " is my ",
        " is our ",
        " as ",
        " into the ",
    ];
    let link = links.iter().filter_map(|link| lead.rfind(link)).max()?;
    let start = lead[..link].rfind([' ', '\n']).map_or(0, |space| space + 1);
    let value = Value::at(text, name.span.start - lead.len() + start, ends_word);
    let is_near =
        lead[link..].split_whitespace().count() <= 5 && !lead[link..].contains(['.', ',', '\n']);
    // "KeePass2 is the password manager."
    let next = Value::at(text, text.ceil_char_boundary(name.span.end + 1), ends_word).sample;
    let is_noun = !text[name.span.end..].starts_with(' ')
        || is_among(next, PREPOSITIONS)
        || is_among(next, &["field", "box", "prompt"]) && lead[link..].starts_with(" into");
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
        // `codes` has looked for one already.
        Class::Digits => name.word == "PIN" && values::is_pin(sample),
        Class::MaybePassword => {
            // The verb takes flags and attributes: "pass -march=x86-64".
            let follows_a_label = || {
                !name.word.to_ascii_lowercase().ends_with("pass")
                    || sample.starts_with(char::is_alphanumeric)
                        && !sample.contains('=')
                        && values::is_unmistakable(sample)
            };
            values::is_like_password(sample)
                && !values::is_hex(sample)
                && (is_linked || follows_a_label())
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
