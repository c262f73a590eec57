//! Credentials that are known by what they stand under: a list's heading, or a table's column.

use crate::finding::{Finding, Kind};
use crate::names::{self, Class};
use crate::values::{self, Value, ends_word, is_among};
use crate::{languages, logins};

const MAX_LABEL: usize = 60;
const SEPARATORS: [char; 4] = ['|', '\t', ',', ';'];

struct Heading {
    kind: Kind,
    /// How many `#` it has. Without any, it ends with its list.
    level: usize,
}

pub fn find(text: &str, found: &mut Vec<Finding>) {
    let (mut heading, mut columns) = (None::<Heading>, None);
    let (mut end, mut is_after_gap) = (0, false);
    for line in text.split_inclusive('\n') {
        let start = end;
        end += line.len();
        let said = line.trim();
        if said.is_empty() {
            (columns, is_after_gap) = (None, true);
            continue;
        }
        match &columns {
            Some((separator, kinds)) if line.contains(*separator) => {
                found.extend(cells(text, start, line, *separator, Vec::as_slice(kinds)));
                continue;
            }
            _ => columns = header(line),
        }
        let level = said.bytes().take_while(|byte| *byte == b'#').count();
        let is_item =
            line.starts_with(|first: char| first.is_ascii_digit() || "-*+• \t".contains(first));
        heading.take_if(|over| match over.level {
            0 => level > 0 || is_after_gap && !is_item && !said.contains(':'),
            own => (1..=own).contains(&level),
        });
        is_after_gap = false;
        if let Some(kind) = label(said) {
            heading = Some(Heading { kind, level });
        } else if let Some(kind) = heading
            .as_ref()
            .map(|over| over.kind)
            .or_else(|| leading_label(said))
        {
            entries(text, start, line, kind, found);
        }
    }
}

/// What a short text such as "Wifi passwords" or "API key" says that it stands over.
fn label(text: &str) -> Option<Kind> {
    if text.len() > MAX_LABEL {
        return None;
    }
    let text = text
        .split(" (")
        .next()?
        .trim_matches(|letter: char| !letter.is_alphanumeric());
    if text.split(' ').count() > 4 || text.contains([':', '=', '|', ',', '\t']) {
        return None;
    }
    let last = text.rsplit(' ').next()?;
    if is_among(last, &["logins", "credentials", "creds"]) {
        return Some(Kind::Password);
    }
    let singular = text
        .strip_suffix(['s', 'S'])
        .filter(|_| !is_among(last, &["pass"]))
        .unwrap_or(text);
    let word = names::next_word(singular, text.len() - last.len());
    let name = word
        .filter(|word| word.end == singular.len())
        .and_then(|word| names::read(singular, &word));
    match name {
        Some(name) if matches!(name.class, Class::Password | Class::Secret) => Some(name.kind()),
        _ => languages::label(text),
    }
}

/// As an imported fact has its headings: "Passwords › Home: router: …".
fn leading_label(line: &str) -> Option<Kind> {
    let (headings, rest) = line[..line.floor_char_boundary(4 * MAX_LABEL)].split_once(": ")?;
    let is_entry = rest.contains([':', '–', '—']) || rest.contains(" - ") || !rest.contains(' ');
    // After one name, a value is an assignment's, which has rules of its own.
    let lists = headings
        .split(" › ")
        .filter(|one| one.ends_with(['s', 'S']) || !one.is_ascii());
    lists.filter(|_| is_entry).find_map(label)
}

fn fits(value: &Value, kind: Kind) -> bool {
    value.is_present()
        && match kind {
            Kind::Password => values::is_like_password(value.sample),
            _ => values::is_made_by_machine(value.sample, 12),
        }
}

/// The values of a line: what follows a sign and ends its clause, or cannot be a word.
fn entries(text: &str, start: usize, line: &str, kind: Kind, found: &mut Vec<Finding>) {
    let (mut at, mut is_after_sign) = (start, true);
    for piece in line.split_inclusive([' ', '\t', '：']) {
        let word = piece.trim_end();
        let value = Value::at(text, at, ends_word);
        let after = value
            .after()
            .trim_start_matches(['`', '"', '\'', '*', '.', ' ']);
        let ends_clause = after.is_empty() || after.starts_with(['\r', '\n', '(', ',', ';']);
        let is_label = word.trim_end_matches('*').ends_with([':', '：']);
        if let Some(password) =
            logins::pair(text, at, true).filter(|_| kind == Kind::Password && is_after_sign)
        {
            found.push(password);
        } else if !is_label
            && fits(&value, kind)
            && (is_after_sign && ends_clause
                || values::is_unmistakable(value.sample)
                    && (is_after_sign || ends_clause)
                    && !after.starts_with('/'))
        {
            found.push(value.found(kind));
        }
        is_after_sign = is_label || !word.contains(char::is_alphabetic);
        at += piece.len();
    }
}

/// The separator of a table's first row, and what each column holds, if any holds credentials.
fn header(line: &str) -> Option<(char, Vec<Option<Kind>>)> {
    let separator = SEPARATORS.into_iter().find(|sign| line.contains(*sign))?;
    let is_name = |cell: &str| {
        cell.len() <= MAX_LABEL && (separator == '|' || cell.split_whitespace().count() <= 2)
    };
    if !line.split(separator).all(is_name) {
        return None;
    }
    let kinds: Vec<_> = line.split(separator).map(label).collect();
    kinds
        .iter()
        .any(Option::is_some)
        .then_some((separator, kinds))
}

fn cells(
    text: &str,
    mut at: usize,
    line: &str,
    separator: char,
    kinds: &[Option<Kind>],
) -> Vec<Finding> {
    let mut found = Vec::new();
    for (cell, kind) in line.split(separator).zip(kinds) {
        let start = at + cell.len() - cell.trim_start().len();
        let value = Value::at(&text[..at + cell.len()], start, ends_word);
        let is_alone = !cell.trim().contains(' ');
        found.extend(
            kind.filter(|kind| is_alone && fits(&value, *kind))
                .map(|kind| value.found(kind)),
        );
        at += cell.len() + separator.len_utf8();
    }
    found
}
