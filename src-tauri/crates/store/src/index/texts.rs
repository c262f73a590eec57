//! The whole text of each short memory, so that a hook reads no file to give it.

use rusqlite::OptionalExtension;

use super::{Index, IndexedMemory};
use crate::credentials::Credentials;
use crate::error::Result;
use crate::format::Memory;

const MAX_CHARACTERS: usize = 1000;

/// What the table `texts` holds for a memory.
pub(super) enum Kept {
    /// Nothing, since its claim is all of it.
    ClaimIsAll,
    /// With any credential masked. `None` if it is long.
    Text(Option<String>),
}

impl Kept {
    pub fn of(memory: &Memory, credentials: Option<Credentials>) -> Self {
        let article = &memory.article;
        // Markup takes no more than this off a text.
        if article.text.len() > 8 * MAX_CHARACTERS {
            return Self::Text(None);
        }
        let is_plain = credentials.is_none() && article.gist.len() <= MAX_CHARACTERS;
        if is_plain && article.text == article.gist {
            return Self::ClaimIsAll;
        }
        let mut text = article.whole_text();
        if let Some(mut credentials) = credentials {
            credentials.learn(&text);
            credentials.clean(&mut text);
        }
        Self::Text((text.chars().count() <= MAX_CHARACTERS).then_some(text))
    }
}

impl Index {
    /// `None` if it is long.
    pub fn whole_text(&self, entry: &IndexedMemory) -> Result<Option<String>> {
        let mut lookup = self
            .db
            .prepare_cached("SELECT text FROM texts WHERE id = ?")?;
        let kept = lookup
            .query_row([entry.id.0], |row| row.get(0))
            .optional()?;
        Ok(kept.unwrap_or_else(|| Some(entry.gist.clone())))
    }
}
