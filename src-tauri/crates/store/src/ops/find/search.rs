//! Explicit search and recall. Unlike automatic recall they have no floor: one matching term will do.

use std::collections::{HashMap, HashSet};

use serde::Serialize;

use crate::format::Memory;
use crate::format::repeats;
use crate::index::{Condition, Index, IndexedMemory, Wall};
use crate::rank::{self, Matching, Purpose};
use crate::recall::{SHORT, Wanted, passage_of};
use crate::rivals;
use crate::text::{cut, given};
use crate::{MemoryType, Result, Scope, Store};

const MAX_HITS: usize = 500;
const SPARE: usize = 10;
const PACK_HITS: usize = 30;
const ARC_BUDGET: usize = 9000;
/// So that one busy entity does not fill a pack.
const BODIES_PER_ENTITY: usize = 2;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Hits {
    pub hits: Vec<Hit>,
    pub entity_scope: Option<String>,
    /// A filter was given and nothing matched. Only then are the next two filled in.
    pub scope_empty: bool,
    pub archived_matches: usize,
    pub archived: Vec<ArchivedMatch>,
    #[serde(flatten)]
    pub matching: Matching,
    /// The signals that took part.
    pub arms: Vec<&'static str>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Hit {
    pub path: String,
    pub title: String,
    pub gist: String,
    pub memory_type: MemoryType,
    /// As a share of the best hit's.
    pub score: f64,
    pub confidence: f64,
    pub updated_at: String,
    /// In words. It also says whether the memory has expired, or seems outdated by a newer one.
    pub age: String,
    pub snippet: String,
    pub entities: Vec<String>,
    pub superseded_by: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct ArchivedMatch {
    pub path: String,
    pub superseded_by: Option<String>,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Pack {
    pub arcs: PackSection,
    pub memories: PackSection,
    pub spent_chars: usize,
    pub truncated: bool,
    #[serde(flatten)]
    pub matching: Matching,
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PackSection {
    pub disclosed: Vec<PackEntry>,
    /// What did not fit, without a body.
    pub index_lines: Vec<PackEntry>,
    pub spent_chars: usize,
    pub truncated: bool,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct PackEntry {
    pub path: String,
    pub title: String,
    pub gist: String,
    pub memory_type: MemoryType,
    pub age: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub body: Option<String>,
}

struct Found {
    entry: IndexedMemory,
    score: f64,
    age: String,
    memory: Memory,
    /// The number of its passage that is closest in meaning.
    closest: Option<usize>,
}

impl Store {
    pub fn search(&self, query: &str, scope: &Scope, limit: usize) -> Result<Hits> {
        let limit = limit.clamp(1, MAX_HITS);
        self.follow_with_vectors()?;
        let wall = self.view()?.asked(query, given(&scope.workspace))?;
        self.with_index(|index| {
            let (found, matching) = self.find(index, query, scope, &wall, limit)?;
            let scope_empty = found.is_empty() && scope.narrows();
            let mut archived = Vec::new();
            if scope_empty {
                let mut filter = Scope {
                    include_archived: true,
                    ..scope.clone()
                }
                .filter(&wall)?;
                filter.require(Condition::Archived);
                archived = filter.entries(index, i32::MAX as usize)?;
            }
            let best = found.first().map_or(1.0, |best| best.score);
            let brief = |entry: IndexedMemory| ArchivedMatch {
                path: entry.path,
                superseded_by: entry.superseded_by,
            };
            Ok(Hits {
                hits: found
                    .into_iter()
                    .map(|found| found.into_hit(best))
                    .collect(),
                entity_scope: given(&scope.entity).map(String::from),
                scope_empty,
                matching,
                arms: matching.arms(),
                archived_matches: archived.len(),
                archived: archived.into_iter().take(limit).map(brief).collect(),
            })
        })
    }

    /// The best matches, with as many of their bodies as `budget` characters hold.
    pub fn recall(&self, query: &str, scope: &Scope, budget: usize) -> Result<Pack> {
        self.follow_with_vectors()?;
        let wall = self.view()?.asked(query, given(&scope.workspace))?;
        let (found, matching) =
            self.with_index(|index| self.find(index, query, scope, &wall, PACK_HITS))?;
        let (arcs, memories) = found
            .into_iter()
            .partition(|found| found.entry.memory_type == MemoryType::Arc);
        let wanted = Wanted::new(query);
        let (arcs, memories) = (
            PackSection::fill(arcs, &wanted, ARC_BUDGET.min(budget)),
            PackSection::fill(memories, &wanted, budget),
        );
        Ok(Pack {
            matching,
            spent_chars: arcs.spent_chars + memories.spent_chars,
            truncated: arcs.truncated || memories.truncated,
            arcs,
            memories,
        })
    }

    /// How many matches, up to 500, a caller that is kept to its project would gain by asking for all.
    pub fn left_out_of_search(&self, query: &str, scope: &Scope) -> Result<usize> {
        let (view, workspace) = (self.view()?, given(&scope.workspace));
        let Some(beyond) = view.beyond(&view.asked(query, workspace)?, workspace)? else {
            return Ok(0);
        };
        let purpose = Purpose::Search {
            scope,
            limit: MAX_HITS,
        };
        let found = self.with_index(|index| {
            rank::retrieve(index, &self.folder, self.now(), query, &purpose, &beyond)
        })?;
        Ok(found.memories.len().min(MAX_HITS))
    }

    fn find(
        &self,
        index: &Index,
        text: &str,
        scope: &Scope,
        wall: &Wall,
        limit: usize,
    ) -> Result<(Vec<Found>, Matching)> {
        let purpose = Purpose::Search { scope, limit };
        let retrieved = rank::retrieve(index, &self.folder, self.now(), text, &purpose, wall)?;
        let (now, is_current) = (self.now(), given(&scope.as_of).is_none());
        let (mut entries, scores): (Vec<_>, Vec<_>) = retrieved.memories.into_iter().unzip();
        // A few more, for files that cannot be read.
        entries.truncate(limit + SPARE);
        let mut older = HashSet::new();
        if is_current {
            entries.sort_by_key(|entry| entry.id.is_active_fact() && !entry.holds_at(now));
            let is_welcome = |new: &IndexedMemory| {
                !scope.narrows() && new.holds_at(now) && wall.admits(new.workspace.as_deref())
            };
            older = rivals::put_newer_first(index, &mut entries, &is_welcome)?;
        }
        // The entries may have been reordered, so scores go by position and keep falling.
        let last = scores.last().copied().unwrap_or_default();
        let scored = entries
            .into_iter()
            .zip(scores.into_iter().chain(std::iter::repeat(last)));
        // One file that cannot be read fails no search. The next update lists it with the reason.
        let read = |(entry, score): (IndexedMemory, f64)| {
            Some(Found {
                memory: self.folder.load(&entry.path).ok()?.memory,
                closest: retrieved.passages.get(&entry.id).copied(),
                age: entry.age(now, older.contains(&entry.id)),
                entry,
                score,
            })
        };
        Ok((
            scored.filter_map(read).take(limit).collect(),
            retrieved.matching,
        ))
    }
}

impl Found {
    fn into_hit(self, best: f64) -> Hit {
        let Self {
            entry,
            score,
            age,
            memory,
            ..
        } = self;
        Hit {
            // The lines of a command must stay lines.
            snippet: match memory.article.html.contains("<pre") {
                true => cut(&memory.article.laid_out(), 700),
                false => cut(&memory.article.text, 700),
            },
            age,
            entities: memory.typed_entities(),
            path: entry.path,
            title: memory.title,
            gist: memory.article.gist,
            memory_type: entry.memory_type,
            score: (1e4 * score / best).round() / 1e4,
            confidence: entry.confidence,
            updated_at: entry.updated_at,
            superseded_by: entry.superseded_by,
        }
    }
}

impl PackSection {
    fn fill(found: Vec<Found>, wanted: &Wanted, budget: usize) -> Self {
        let mut section = Self::default();
        let mut bodies: HashMap<String, usize> = HashMap::new();
        for Found {
            entry,
            age,
            memory,
            closest,
            ..
        } in found
        {
            let names = memory.typed_entities();
            let text = memory.article.whole_text();
            let closest = closest.and_then(|number| passage_of(&memory, number));
            let matched = wanted.sentences_in(&text, &memory.article.gist, closest.as_deref());
            let article = memory.article;
            let facets = article
                .facets
                .iter()
                .map(|(name, value)| format!("{name}: {value}"));
            let lines = [article.gist]
                .into_iter()
                .chain(article.summaries)
                .chain(facets)
                .chain(article.citations);
            let mut body = lines.collect::<Vec<_>>().join("\n");
            if let Some(matched) = matched.filter(|matched| !repeats(matched, &body)) {
                body.extend(["\n", &matched]);
            }
            if text.chars().count() <= SHORT {
                body = text;
            } else {
                body.push_str(" …");
            }
            let cost = body.encode_utf16().count();
            let mut line = PackEntry {
                path: entry.path,
                title: entry.title,
                gist: entry.gist,
                memory_type: entry.memory_type,
                age,
                body: None,
            };
            let is_crowded = names
                .iter()
                .any(|name| bodies.get(name) >= Some(&BODIES_PER_ENTITY));
            if is_crowded || section.spent_chars + cost > budget {
                section.truncated = true;
                section.index_lines.push(line);
                continue;
            }
            for name in names {
                *bodies.entry(name).or_default() += 1;
            }
            section.spent_chars += cost;
            line.body = Some(body);
            section.disclosed.push(line);
        }
        section
    }
}
