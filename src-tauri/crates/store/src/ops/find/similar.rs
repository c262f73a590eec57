//! What vectors are for besides recall: filling them, and memories that say nearly the same.

use std::collections::BTreeSet;

use serde::Serialize;

use crate::index::{Id, Index, Wall};
use crate::meaning::{Vector, cosine};
use crate::ops::change::Ready;
use crate::rank::Matching;
use crate::terms::languages::is_foreign;
use crate::vectors::{self, Pace, Table};
use crate::{Result, Store};

/// Rewordings of one fact mostly reach this cosine, and different facts on one topic seldom do.
const NEARLY_THE_SAME: f32 = 0.7;
const MOST_REPORTED: usize = 3;
/// Within a batch, a draft is compared with so many before it.
const DRAFTS_BACK: usize = 500;

/// A stored memory, or an earlier draft of the same batch.
#[derive(Debug, Clone, Serialize)]
pub struct NearDuplicate {
    pub path: Option<String>,
    pub batch_index: Option<usize>,
    pub similarity: f64,
    pub claim: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct SimilarPair {
    /// The older first.
    pub paths: [String; 2],
    pub similarity: f64,
}

impl Store {
    pub fn has_model(&self) -> bool {
        self.folder.meaning().is_some()
    }

    /// Makes every missing vector, and says how many it made. Without a model it does nothing.
    pub fn fill_vectors(&self) -> Result<usize> {
        self.with_index(|_| Ok(()))?;
        vectors::fill(&self.folder, Pace::Urgent)
    }

    /// The same on one thread, and not at all if another process is at it.
    pub fn fill_vectors_quietly(&self) -> Result<usize> {
        self.with_index(|_| Ok(()))?;
        vectors::fill(&self.folder, Pace::Background)
    }

    /// The share of memories that have their vectors. It has the rest made in the background.
    pub fn vector_coverage(&self) -> Result<f64> {
        let table = self
            .folder
            .meaning()
            .and_then(|_| Table::open(&self.folder));
        let share = table.map_or(Ok(0.0), |table| {
            self.with_index(|index| table.coverage(index))
        })?;
        if share < 1.0 {
            vectors::ask_for_filling(&self.folder);
        }
        Ok(share)
    }

    /// Whether a tenth or more of the latest memories are not in English. It waits for nothing.
    pub fn is_partly_foreign(&self) -> bool {
        // This only decides what is offered, so an index that cannot be read now means no.
        let latest = crate::index::peek(&self.folder, |index| index.recent(0, 100));
        let latest = latest.ok().flatten().unwrap_or_default();
        let foreign = latest.iter().filter(|it| is_foreign(&it.gist)).count();
        foreign > 0 && 10 * foreign >= latest.len()
    }

    /// Active facts of one project that say nearly the same, the closest first. `None` without a model.
    pub fn similar_pairs(&self) -> Result<Option<Vec<SimilarPair>>> {
        self.follow_with_vectors()?;
        let Some(table) = self
            .folder
            .meaning()
            .and_then(|_| Table::open(&self.folder))
        else {
            return Ok(None);
        };
        let wall = self.view()?.asked("", None)?;
        let may_pass = wall.sieve();
        let admits = |id: Id| id.is_active_fact() && may_pass(id);
        let found = vectors::pairs(&table, NEARLY_THE_SAME, &admits)?;
        self.with_index(|index| {
            let mut pairs = Vec::new();
            for [one, other] in &found {
                let Some((a, b)) = one.entry(index)?.zip(other.entry(index)?) else {
                    continue;
                };
                if a.workspace == b.workspace && wall.admits(a.workspace.as_deref()) {
                    let [a, b] = if a.updated_at <= b.updated_at {
                        [a, b]
                    } else {
                        [b, a]
                    };
                    pairs.push(SimilarPair {
                        paths: [a.path, b.path],
                        similarity: rounded(one.cosine),
                    });
                }
            }
            Ok(Some(pairs))
        })
    }

    /// Brings the index up to date, and the vectors too if that is quick.
    pub(crate) fn follow_with_vectors(&self) -> Result<()> {
        if self.folder.meaning().is_some() {
            self.with_index(|_| Ok(()))?;
            vectors::follow(&self.folder);
        }
        Ok(())
    }

    /// For each draft of a batch, and whether any could not be looked for in full.
    pub(crate) fn near_duplicates(
        &self,
        ops: &[Result<Ready>],
    ) -> Result<(Vec<Vec<NearDuplicate>>, bool)> {
        self.follow_with_vectors()?;
        // The batch is written all the same, and says that it was not checked.
        let embed = self
            .folder
            .meaning()
            .and_then(|meaning| meaning.load().ok());
        let (Some(embed), Some(table)) = (embed, Table::open(&self.folder)) else {
            return Ok((Vec::new(), true));
        };
        let wall = self.view()?.asked("", None)?;
        let mut degraded =
            self.with_index(|index| Ok(Matching::by_meaning(table.coverage(index)?).degraded))?;
        let mut drafts: Vec<(usize, &Ready, Vector)> = Vec::new();
        let mut found = vec![Vec::new(); ops.len()];
        for (at, op) in ops.iter().enumerate() {
            let Some(ready) = op.as_ref().ok().filter(|ready| !ready.memory.is_task()) else {
                continue;
            };
            let opening = vectors::passages(&ready.memory).into_iter().next();
            let Some(vector) = opening.and_then(|text| Some(embed(&text).ok()??.vector)) else {
                degraded = true;
                continue;
            };
            let mut near = self.with_index(|index| stored_near(index, &table, &vector, &wall))?;
            for (earlier, other, theirs) in drafts.iter().rev().take(DRAFTS_BACK) {
                let similarity = cosine(&vector, theirs);
                near.extend((similarity >= NEARLY_THE_SAME).then(|| NearDuplicate {
                    path: None,
                    batch_index: Some(*earlier),
                    similarity: rounded(similarity),
                    claim: other.memory.article.gist.clone(),
                }));
            }
            near.sort_by(|a, b| b.similarity.total_cmp(&a.similarity));
            near.truncate(MOST_REPORTED);
            found[at] = near;
            drafts.push((at, ready, vector));
        }
        Ok((found, degraded))
    }
}

fn stored_near(
    index: &Index,
    table: &Table,
    vector: &Vector,
    wall: &Wall,
) -> Result<Vec<NearDuplicate>> {
    let may_pass = wall.sieve();
    let admits = |id: Id| id.is_active_fact() && may_pass(id);
    let near = table.nearest(vector, MOST_REPORTED, &admits, &BTreeSet::new())?;
    let mut found = Vec::new();
    for near in near
        .iter()
        .take_while(|near| near.cosine >= NEARLY_THE_SAME)
    {
        let entry = near
            .entry(index)?
            .filter(|entry| wall.admits(entry.workspace.as_deref()));
        found.extend(entry.map(|entry| NearDuplicate {
            path: Some(entry.path),
            batch_index: None,
            similarity: rounded(near.cosine),
            claim: entry.gist,
        }));
    }
    Ok(found)
}

fn rounded(cosine: f32) -> f64 {
    (f64::from(cosine).min(1.0) * 1e4).round() / 1e4
}
