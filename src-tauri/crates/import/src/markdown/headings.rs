//! The headings over a passage, and which of them give it sense.

use jiff::Timestamp;

use crate::pattern::pattern;
use crate::{Kind, dates};

pattern!(
    /// A heading that would fit over any note.
    EMPTY = r"(?ix)^(?:
        (?:(?:my|the|user|user's|project|global|general|auto|saved|stored|key|important|other|reusable|personal|long[\ -]term|gemini\ added)\ )*
        (?:memory|memories|notes?|facts?|index|knowledge|observations|relations|preferences|profile|tips|instructions|context|overview|summary|misc|general|untitled|readme)
        (?:\ index)?
      | identity|career|projects|user|about\ (?:me|you|the\ user|your\ human)|claude|agents|gemini|pasted\ text
      | \S+\.md\b.*
    )$"
);
pattern!(
    /// A file's name that says only where the file came from.
    PLAIN_NAME = r"(?ix)^(?:(?:
        my|new|the|all|saved|local|global|user|text|document|file|notes?|memory|memories|summary|facts|rules|list|export(?:ed)?|import|backup|copy|reply|paste|untitled
      | chatgpt|claude|gemini|agents|\d+|\w
    )(?:[\W_]+|$))+$"
);
pattern!(NUMBERING = r"^\d+(?:\.\d+)*[.)]\s+");
/// A longer line is a statement of its own.
pub const MAX_BYTES: usize = 200;
/// Below every heading that Markdown has: a bold line, then a line that leads into a list.
pub const BOLD: usize = 7;
pub const LEAD_IN: usize = 8;

#[derive(Debug, Clone, Default)]
pub struct Trail(Vec<(usize, String)>);

impl Trail {
    pub(super) fn enter(&mut self, level: usize, text: &str) {
        self.leave(level);
        let text = text[..text.floor_char_boundary(MAX_BYTES)].replace('\n', " ");
        let text = NUMBERING.replace(&text, "");
        self.0.push((
            level,
            text.trim_end_matches([':', '：', '.', '!', '。', ' '])
                .into(),
        ));
    }

    pub(super) fn leave(&mut self, level: usize) {
        self.0.retain(|(known, _)| *known < level);
    }

    /// Puts `title` first, unless a heading has its words already.
    pub(super) fn entitle(&mut self, title: &str) {
        if !self.all().any(|heading| says(heading, title)) {
            self.0.insert(0, (0, title.into()));
        }
    }

    pub fn all(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.0.iter().map(|(_, text)| text.as_str())
    }

    /// The heading of this Markdown level.
    pub fn at(&self, level: usize) -> Option<&str> {
        let found = self.0.iter().find(|(known, _)| *known == level);
        found.map(|(_, text)| text.as_str())
    }

    pub fn telling(&self) -> Vec<String> {
        let mut telling: Vec<_> = self
            .all()
            .filter(|text| !is_empty(text))
            .map(String::from)
            .collect();
        telling.dedup();
        telling
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        // Under a person's or a feature's name, preferences are not the user's own.
        let is_own = self
            .all()
            .find(|text| !is_empty(text))
            .is_none_or(|first| Kind::named(first) == Some(Kind::Preference))
            || self.all().next().and_then(Kind::named) == Some(Kind::Preference);
        let mut kinds = self.all().rev().filter_map(Kind::named);
        kinds.find(|kind| is_own || *kind != Kind::Preference)
    }

    pub(super) fn date(&self) -> Option<Timestamp> {
        self.all().rev().find_map(dates::leading)
    }
}

pub fn is_empty(heading: &str) -> bool {
    let words = heading.trim_matches(|c: char| !c.is_alphanumeric());
    words.is_empty() || EMPTY.is_match(words) || dates::parse(words).is_some()
}

/// A file's name as words. A name with no letters, such as a date, says nothing.
pub fn from_name(name: &str) -> String {
    let name =
        dates::leading(name).map_or(name, |_| name[10..].trim_start_matches(['-', '_', ' ']));
    match &name[..name.floor_char_boundary(MAX_BYTES)] {
        name if !name.contains(char::is_alphabetic) || PLAIN_NAME.is_match(name) => String::new(),
        name if name.contains(' ') => name.into(),
        name => name.replace(['_', '-'], " "),
    }
}

/// Whether `text` has every word of `name`.
pub fn says(text: &str, name: &str) -> bool {
    let (text, name) = (text.to_lowercase(), name.to_lowercase());
    let words = |text| {
        str::split(text, |letter: char| !letter.is_alphanumeric()).filter(|word| !word.is_empty())
    };
    words(&name).all(|word| words(&text).any(|own| own == word))
}
