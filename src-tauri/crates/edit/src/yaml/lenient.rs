//! PyYAML takes any indent between brackets and quotes, where YAML 1.2 does not. Indent means
//! nothing there, so the parser reads a copy that has more of it wherever it objects.

use std::borrow::Cow;
use std::ops::Range;

use super::scalar::after_quoted;
use crate::{EditError, lines};

const EXTRA_INDENT: usize = 64;
/// How much text may be parsed again before the parser's objection stands.
const RETRY_BYTES: usize = 8 << 20;

pub struct Lenient<'a> {
    text: Cow<'a, str>,
    /// The numbers of the lines that each retry indented.
    indented: Vec<Range<u32>>,
}

impl<'a> Lenient<'a> {
    pub fn new(text: &'a str) -> Self {
        Lenient {
            text: text[lines::body_start(text)..].into(),
            indented: Vec::new(),
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Mends the copy, or returns the error with its position in the original.
    pub fn forgive(&mut self, mut error: EditError) -> Result<(), EditError> {
        let Some(position) = &mut error.position else {
            return Err(error);
        };
        let (number, column) = (position.line, position.column);
        let was_indented = self.indented.iter().any(|lines| lines.contains(&number));
        if was_indented {
            position.column = column.saturating_sub(EXTRA_INDENT as u32).max(1);
        }
        let may_retry = error.message.contains("invalid indentation")
            && self.indented.len() * self.text.len() < RETRY_BYTES;
        let line = lines::with_offsets(&self.text).nth(number.saturating_sub(1) as usize);
        let Some((start, line)) = line.filter(|_| may_retry) else {
            return Err(error);
        };
        let indent = " ".repeat(EXTRA_INDENT);
        if !was_indented && (column == 1 || !error.message.contains("quoted")) {
            self.text.to_mut().insert_str(start, &indent);
            self.indented.push(number..number + 1);
            return Ok(());
        }
        // For a quoted scalar the position is its start, and any of its later lines may be meant.
        let quote = line
            .char_indices()
            .nth(column as usize - 1)
            .filter(|(_, quote)| matches!(quote, '"' | '\''));
        let Some((at, _)) = quote else {
            return Err(error);
        };
        let span = start + at..after_quoted(&self.text, start + at);
        let written = &self.text[span.clone()];
        let later = number + 1..number + 1 + written.matches('\n').count() as u32;
        if self.indented.contains(&later) {
            return Err(error);
        }
        let new = written.replace('\n', &format!("\n{indent}"));
        self.text.to_mut().replace_range(span, &new);
        self.indented.push(later);
        Ok(())
    }
}
