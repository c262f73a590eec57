//! The second signal: how close in meaning each memory is to the question.

use std::collections::{BTreeMap, BTreeSet};

use super::query::Query;
use crate::error::Result;
use crate::folder::Folder;
use crate::index::{Id, Index, IndexedMemory};
use crate::meaning::{Meaning, Sense};
use crate::vectors::{self, Found, Near, Table};

/// The model reads a text of this size whole. Of a longer one it reads the two ends, each alone.
const WHOLE_BYTES: usize = 450;
const END_BYTES: usize = 240;

#[derive(Debug, Clone, Copy)]
pub struct Closeness {
    /// The cosine that ranks the memory: of its text alone, or of its text and cues together.
    pub cosine: f64,
    /// The cosine of its closest passage.
    pub text: f64,
    pub cues: Option<Cues>,
    /// The index of its closest passage.
    pub passage: usize,
    /// How much the question sounds like small talk or general knowledge.
    pub commonplace: f64,
    pub is_multilingual: bool,
}

#[derive(Debug, Clone, Copy)]
pub struct Cues {
    /// The cosine of the blend of the memory's opening with its cues.
    pub blend: f64,
    /// The cosine of its closest passage or cue.
    pub closest: f64,
}

impl Closeness {
    fn of(sense: &Sense, found: &Found, is_multilingual: bool) -> Self {
        let text = found.near.cosine.into();
        let cues = found.blend.map(|blend| Cues {
            blend: blend.into(),
            closest: found.closest.into(),
        });
        Self {
            cosine: cues.map_or(text, |it| (it.blend + it.closest) / 2.0),
            text,
            cues,
            passage: found.near.passage,
            commonplace: sense.commonplace.into(),
            is_multilingual,
        }
    }
}

#[derive(Default)]
pub struct Neighbours {
    near: BTreeMap<Id, (Near, Closeness)>,
    /// The share of memories that have a vector.
    pub coverage: f64,
    /// The model read the question.
    pub took_part: bool,
}

impl Neighbours {
    /// Finds the `count` closest memories that `admits` accepts, and scores those in `also` too. It
    /// never waits for missing vectors.
    pub fn find(
        folder: &Folder,
        index: &Index,
        questions: &[String],
        count: usize,
        admits: &dyn Fn(Id) -> bool,
        also: &BTreeSet<Id>,
    ) -> Result<Self> {
        let Some(meaning) = folder.meaning() else {
            return Ok(Self::default());
        };
        let table = Table::open(folder);
        let mut needs_work = !table
            .as_ref()
            .map_or(Ok(false), |it| it.is_current(index))?;
        let mut found = Self::default();
        if let Some(table) = table {
            found.coverage = table.coverage(index)?;
            if table.memories > 0 && !questions.is_empty() {
                // Words still answer. Filling mends the vectors, or reports why the model fails.
                needs_work |= found
                    .add(meaning, &table, questions, count, admits, also)
                    .is_err();
            }
        }
        if needs_work {
            vectors::ask_for_filling(folder);
        }
        Ok(found)
    }

    fn add(
        &mut self,
        meaning: &dyn Meaning,
        table: &Table,
        questions: &[String],
        count: usize,
        admits: &dyn Fn(Id) -> bool,
        also: &BTreeSet<Id>,
    ) -> Result<()> {
        let embed = meaning.load().map_err(vectors::model_failed)?;
        let is_multilingual = meaning.is_multilingual();
        for question in questions {
            let Some(sense) = embed(question).map_err(vectors::model_failed)? else {
                continue;
            };
            for found in table.nearest_with_cues(&sense.vector, count, admits, also)? {
                let closeness = Closeness::of(&sense, &found, is_multilingual);
                let before = self.near.get(&found.near.id);
                if before.is_none_or(|it| it.1.cosine < closeness.cosine) {
                    self.near.insert(found.near.id, (found.near, closeness));
                }
            }
            self.took_part = true;
        }
        Ok(())
    }

    pub fn ids(&self) -> impl Iterator<Item = Id> {
        self.near.keys().copied()
    }

    pub fn of(&self, entry: &IndexedMemory) -> Option<Closeness> {
        let (near, closeness) = self.near.get(&entry.id)?;
        near.is_of(entry).then_some(*closeness)
    }
}

pub fn is_read_whole(text: &str) -> bool {
    text.trim().len() <= WHOLE_BYTES
}

/// The parts of a prompt that the model reads. People ask before or after a paste.
pub fn questions(folder: &Folder, query: &Query, text: &str) -> Vec<String> {
    let text = text.trim();
    let is_read = || (folder.meaning.as_ref()).is_some_and(|it| it.is_multilingual());
    let parts = if query.is_foreign && !is_read() {
        Vec::new()
    } else if is_read_whole(text) {
        vec![text]
    } else {
        let head = &text[..text.floor_char_boundary(END_BYTES)];
        let tail = &text[text.ceil_char_boundary(text.len() - END_BYTES)..];
        head.lines()
            .next()
            .into_iter()
            .chain(tail.lines().next_back())
            .collect()
    };
    parts
        .into_iter()
        .map(|part| without_subjects(query, part))
        .collect()
}

/// Hides names that many memories mention, since any short mention would come closest. Matching by
/// words still counts them.
fn without_subjects(query: &Query, text: &str) -> String {
    let replace = |spaced: &str| {
        let name = spaced
            .split(|c: char| !c.is_alphanumeric())
            .next()
            .unwrap_or_default();
        let rest = &spaced[name.len()..];
        match rest.strip_prefix("'s").or(rest.strip_prefix("’s")) {
            _ if !query.is_subject(name) => spaced.to_owned(),
            Some(rest) => format!("their{rest}"),
            None => format!("they{rest}"),
        }
    };
    text.split_inclusive(' ').map(replace).collect()
}
