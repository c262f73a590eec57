//! What went wrong and where. No message quotes the file, which may hold secrets.

use serde::Serialize;
use ts_rs::TS;

use crate::{MAX_BYTES, MAX_DEPTH, lines};

/// Why a text was refused.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
#[error("{message}{}", position.map(|at| format!(" (line {}, column {})", at.line, at.column)).unwrap_or_default())]
pub struct EditError {
    pub kind: ErrorKind,
    /// A lowercase clause that names neither the file nor the position.
    pub message: String,
    /// A whole sentence that says what to do.
    pub hint: String,
    pub position: Option<Position>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    Syntax,
    WrongType,
    Encoding,
    TooLarge,
    TooDeep,
    Markers,
    /// The text is valid, but cannot be edited safely.
    Unsupported,
}

/// Counts from 1. The column is in characters, and a byte order mark is not one.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
pub struct Position {
    pub line: u32,
    pub column: u32,
}

impl Position {
    pub(crate) fn of(text: &str, offset: usize) -> Position {
        let offset = text.floor_char_boundary(offset);
        let before = &text[..offset];
        let line_start = lines::start(text, offset).min(offset);
        Position {
            line: before.matches('\n').count() as u32 + 1,
            column: before[line_start..].chars().count() as u32 + 1,
        }
    }
}

impl EditError {
    pub(crate) fn new(
        kind: ErrorKind,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        EditError {
            kind,
            message: message.into(),
            hint: hint.into(),
            position: None,
        }
    }

    pub(crate) fn at(mut self, text: &str, offset: usize) -> Self {
        self.position = Some(Position::of(text, offset));
        self
    }

    pub(crate) fn syntax(language: &str, cause: &str) -> Self {
        Self::new(
            ErrorKind::Syntax,
            format!("not valid {language}: {cause}"),
            "Correct the file at that place in a text editor, then try again.",
        )
    }

    /// Names what copying from a web page or chat brings along, which looks right in an editor.
    pub(crate) fn with_likely_cause(mut self, text: &str) -> Self {
        let Some(at) = self.position.filter(|_| self.kind == ErrorKind::Syntax) else {
            return self;
        };
        let line = text
            .lines()
            .nth(at.line.saturating_sub(1) as usize)
            .unwrap_or_default();
        let mut nearby = line
            .chars()
            .skip(at.column.saturating_sub(3) as usize)
            .take(5);
        let look_alike = nearby.find_map(|character| match character {
            '\u{a0}' | '\u{202f}' | '\u{3000}' => {
                Some("a special space that looks like an ordinary one")
            }
            '\u{200b}'..='\u{200f}' | '\u{2060}' => Some("an invisible character"),
            '\u{2018}' | '\u{2019}' | '\u{201c}' | '\u{201d}' => Some("a curly quote"),
            _ => None,
        });
        let is_fence = line.trim_start().starts_with("```");
        if let Some(cause) = is_fence.then_some("a Markdown code fence").or(look_alike) {
            self.message = format!("{} (the line has {cause})", self.message);
        }
        self
    }

    pub(crate) fn unsupported(message: impl Into<String>) -> Self {
        Self::new(
            ErrorKind::Unsupported,
            message,
            "Write that part of the file out plainly and try again, or make the change by hand.",
        )
    }

    pub(crate) fn too_deep() -> Self {
        Self::new(
            ErrorKind::TooDeep,
            format!(
                "values are nested too deeply (the limit is {MAX_DEPTH} levels, and 80 in TOML)"
            ),
            "Check that this is the right file and that it is not damaged.",
        )
    }

    pub(crate) fn check_size(bytes: usize) -> Result<(), Self> {
        if bytes <= MAX_BYTES {
            return Ok(());
        }
        Err(Self::new(
            ErrorKind::TooLarge,
            format!(
                "the file is larger than the limit of {} MiB",
                MAX_BYTES >> 20
            ),
            "Remove what the file no longer needs, such as old history, then try again.",
        ))
    }
}
