//! Cues: short requests in which a memory will matter. They find it, and no chat is given them.

use super::Memory;
use crate::error::{Error, Result};
use crate::text::{cut, one_line};

/// The meta, which is given once for each.
pub const CUE: &str = "memory-cue";
const MAX_CUES: usize = 20;
const MAX_CHARACTERS: usize = 200;

impl Memory {
    /// A file that was edited by hand may hold more, or longer ones, than are used.
    pub fn cues(&self) -> Vec<String> {
        let cues = self.notes(CUE).map(|cue| cut(cue, MAX_CHARACTERS));
        distinct(cues).take(MAX_CUES).collect()
    }
}

/// The cues as a file holds them.
pub fn checked_cues(typed: &[String]) -> Result<Vec<String>> {
    let cues = Vec::from_iter(distinct(typed.iter().cloned()).take(MAX_CUES + 1));
    let is_long = |cue: &String| cue.chars().count() > MAX_CHARACTERS;
    if cues.len() > MAX_CUES || cues.iter().any(is_long) {
        let limit = format!("{MAX_CUES} cues, of {MAX_CHARACTERS} characters each");
        return Err(
            Error::invalid(format!("A memory can have at most {limit}."))
                .hint("Three to five short ones are best."),
        );
    }
    Ok(cues)
}

fn distinct(cues: impl Iterator<Item = String>) -> impl Iterator<Item = String> {
    let mut seen = std::collections::HashSet::new();
    cues.map(|cue| one_line(&cue))
        .filter(move |cue| !cue.is_empty() && seen.insert(cue.to_lowercase()))
}
