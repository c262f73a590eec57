//! How each memory has been used on this computer, and saying that it was not relevant.

use std::collections::HashMap;

use serde::Serialize;
use ts_rs::TS;

use crate::error::{Error, ErrorKind, Result};
use crate::index::Index;
use crate::recall::given::{self, Giving, NotRelevant, Occasion};
use crate::recall::question_terms;
use crate::store::Store;
use crate::time;
use crate::usage::Usage;

#[derive(Debug, Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "MemoryUse")]
pub struct Use {
    /// Given to a chat, found by a tool's search, or read by a tool.
    pub times: u32,
    pub last_at: Option<String>,
    /// Someone said that it was not relevant to some prompt.
    pub is_held_back: bool,
}

impl Store {
    /// By path. A memory that was never used is left out.
    pub fn uses(&self) -> Result<HashMap<String, Use>> {
        let (sums, not_relevant) = (
            given::summed(given::all(&self.folder)?),
            NotRelevant::load(&self.folder)?,
        );
        let (reads, mut uses) = (Usage::open(&self.folder).all(), HashMap::new());
        for (path, id) in self.with_index(Index::memory_ids)? {
            let (given, read) = (sums.get(&id), reads.get(&path));
            let given_at = given.and_then(|one| jiff::Timestamp::from_second(one.at).ok());
            let used = Use {
                times: given.map_or(0, |one| one.times) + read.map_or(0, |one| one.0),
                last_at: given_at
                    .map(time::format)
                    .max(read.and_then(|one| one.1.clone())),
                is_held_back: not_relevant.names(&id),
            };
            uses.extend((used.times > 0 || used.is_held_back).then_some((path, used)));
        }
        Ok(uses)
    }

    /// How many memories were used in the last seven days, and how many were saved.
    pub fn this_week(&self) -> Result<[u64; 2]> {
        let since = time::format(self.now() - jiff::SignedDuration::from_secs(7 * time::DAY));
        let uses = self.uses()?.into_values();
        let used = uses.filter(|one| one.last_at.as_ref().is_some_and(|at| *at >= since));
        Ok([
            used.count() as u64,
            self.with_index(|index| index.count_saved_since(&since))?,
        ])
    }

    /// For what a tool's search has put before its model.
    pub fn count_as_given<'a>(
        &self,
        query: &str,
        paths: impl IntoIterator<Item = &'a str>,
    ) -> Result<()> {
        let (now, occasion) = (self.now(), Occasion::of_prompt(&question_terms(query)));
        let ids = self.ids_of(&Vec::from_iter(paths))?;
        given::record(
            &self.folder,
            &Vec::from_iter(ids.iter().map(|id| Giving::once(id, now, &occasion))),
        )
    }

    /// Keeps a memory from prompts like the one that it was given to `at` that time, or from a
    /// chat's start if that is where it was given.
    pub fn mark_not_relevant(&self, path: &str, at: &str) -> Result<()> {
        let at = time::parse(&time::argument("at", at)?).map_or(0, |at| at.as_second());
        let id = self.ids_of(&[&self.load_readable(path)?.path])?.concat();
        let all = given::all(&self.folder)?
            .into_iter()
            .filter(|one| one.id == id);
        let giving = all.min_by_key(|one| one.at.abs_diff(at)).ok_or_else(|| {
            let message =
                "It is no longer known why this memory was given, so nothing was changed.";
            Error::new(ErrorKind::NotFound, message).hint("Say so the next time that it is given.")
        })?;
        NotRelevant::add(&self.folder, &[giving])
    }

    /// Takes back every "not relevant" that was said of these.
    pub fn give_again(&self, paths: &[String]) -> Result<()> {
        let ids = self.ids_of(&Vec::from_iter(paths.iter().map(String::as_str)))?;
        NotRelevant::take_back(&self.folder, &ids)
    }

    /// A tool's negative signal is about the last prompt that each was given to.
    pub(super) fn mark_last_not_relevant(&self, paths: &[String]) -> Result<()> {
        let ids = self.ids_of(&Vec::from_iter(paths.iter().map(String::as_str)))?;
        let mut all = given::all(&self.folder)?;
        all.retain(|one| ids.contains(&one.id) && one.occasion != Occasion::ChatStart);
        NotRelevant::add(
            &self.folder,
            &Vec::from_iter(given::summed(all).into_values()),
        )
    }

    fn ids_of(&self, paths: &[&str]) -> Result<Vec<String>> {
        self.with_index(|index| {
            let all = paths
                .iter()
                .filter_map(|path| index.entry_at(path).transpose());
            all.map(|entry| Ok(entry?.memory_id)).collect()
        })
    }
}
