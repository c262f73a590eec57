//! Memories that another may replace or repeat, by their words and, with the model, by their meaning.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::Serialize;

use crate::error::Result;
use crate::format::{Draft, KEPT_APART, MAY_REPLACE, Memory, MemoryType, Text, title_for};
use crate::index::{Id, Index, IndexedMemory, Wall};
use crate::ops::change::Ready;
use crate::projects::Catalog;
use crate::rivals::{self, Relation, Statement, compare, is_reworded};
use crate::store::Store;
use crate::text::cut;
use crate::vectors::{self, Table};

/// Two facts on one matter mostly reach this cosine, whatever each says of it.
const SAME_MATTER: f32 = 0.55;
const NEAREST: usize = 8;
const NAMED: usize = 3;
const MAX_CLAIM: usize = 200;
/// In the whole store, a memory's rarest words lead to so many older holders each, and it is
/// compared with so many of those.
const RAREST: usize = 5;
const HOLDERS: usize = 24;
const COMPARED: usize = 8;

/// An older memory that a new one may replace.
#[derive(Debug, Clone, Serialize)]
pub struct Rival {
    pub path: String,
    pub claim: String,
    pub age: String,
    #[serde(skip)]
    pub(crate) relation: Relation,
    #[serde(skip)]
    pub(crate) memory_id: String,
}

/// Two active memories that someone should compare.
#[derive(Debug, Clone)]
pub struct RivalPair {
    pub older: String,
    pub newer: String,
    /// They seem to say the same. Otherwise the newer seems to replace the older.
    pub is_repeat: bool,
}

impl Store {
    /// The active memories that `text` may be meant to replace, the likeliest first. With a
    /// `workspace`, those of other projects are left out.
    pub fn resembling(&self, text: &str, workspace: Option<&str>) -> Result<Vec<String>> {
        let draft = Draft::new(
            &title_for(text),
            MemoryType::Semantic,
            Text::Prose(text.into()),
        );
        // What is being typed may be no memory yet.
        let Ok(Ready { memory, .. }) = Ready::new(self, draft) else {
            return Ok(Vec::new());
        };
        let (catalog, wall) = (Catalog::load(&self.folder)?, self.view()?.asked("", None)?);
        let close = self.close_in_meaning([&memory])?.concat();
        let admits = |old: &IndexedMemory| meet(&catalog, old.workspace.as_deref(), workspace);
        let found =
            self.with_index(|index| self.rivals_of(index, &memory, &close, &wall, &admits))?;
        Ok(found.into_iter().map(|rival| rival.path).collect())
    }

    /// For each, the paths of the facts on the same matter. None without the model, or if it fails:
    /// a write goes on by words alone.
    pub(crate) fn close_in_meaning<'a>(
        &self,
        memories: impl IntoIterator<Item = &'a Memory>,
    ) -> Result<Vec<Vec<String>>> {
        let memories = Vec::from_iter(memories);
        if memories.is_empty() || self.folder.meaning().is_none() {
            return Ok(vec![Vec::new(); memories.len()]);
        }
        self.follow_with_vectors()?;
        let wall = self.view()?.asked("", None)?;
        let table = Table::open(&self.folder);
        let embed = table
            .as_ref()
            .and_then(|_| self.folder.meaning()?.load().ok());
        let may_pass = wall.sieve();
        let admits = |id: Id| id.is_active_fact() && may_pass(id);
        let close_to = |memory: &Memory| {
            let opening = vectors::passages(memory).into_iter().next();
            let vector = opening
                .zip(embed.as_ref())
                .and_then(|(text, embed)| Some(embed(&text).ok()??.vector));
            let Some((vector, table)) = vector.zip(table.as_ref()) else {
                return Ok(Vec::new());
            };
            let near = table.nearest(&vector, NEAREST, &admits, &BTreeSet::new())?;
            let near = near
                .iter()
                .filter(|near| near.cosine >= SAME_MATTER)
                .take(NEAREST);
            self.with_index(|index| {
                let entries = near
                    .clone()
                    .filter_map(|near| near.entry(index).transpose());
                entries.map(|entry| Ok(entry?.path)).collect()
            })
        };
        memories.into_iter().map(close_to).collect()
    }

    /// The likeliest first. `close` are the paths that `close_in_meaning` gave.
    pub(crate) fn rivals_of(
        &self,
        index: &Index,
        memory: &Memory,
        close: &[String],
        wall: &Wall,
        admits: &dyn Fn(&IndexedMemory) -> bool,
    ) -> Result<Vec<Rival>> {
        let (claim, now) = (&memory.article.gist, self.now());
        let mut candidates = Vec::new();
        for path in close {
            candidates.extend(index.entry_at(path)?);
        }
        for id in rivals::sharing_words(index, claim, &wall.sieve())? {
            candidates.push(index.entry(id)?);
        }
        let (says, mut seen, mut found) = (
            Statement::new(&memory.title, claim),
            HashSet::new(),
            Vec::new(),
        );
        for old in candidates.into_iter().filter(|old| seen.insert(old.id)) {
            if !wall.admits(old.workspace.as_deref()) || !old.holds_at(now) || !admits(&old) {
                continue;
            }
            let relation = match compare(&old.statement(), &says, close.contains(&old.path)) {
                Relation::Unrelated => continue,
                // One event does not outdate another.
                _ if old.memory_type == MemoryType::Episodic => Relation::Possible,
                relation => relation,
            };
            // Nobody asked for this memory, so no credential of its goes along.
            if !index.holds_credential(old.id)? {
                let (age, claim) = (old.age(now, false), cut(&old.gist, MAX_CLAIM));
                found.push(Rival {
                    path: old.path,
                    memory_id: old.memory_id,
                    claim,
                    age,
                    relation,
                });
            }
        }
        found.sort_by_key(|rival| {
            (
                rival.relation != Relation::Likely,
                rival.relation != Relation::Restated,
            )
        });
        found.truncate(NAMED);
        Ok(found)
    }

    /// The newest first. No memory is the older one of two pairs.
    pub fn rival_pairs(&self) -> Result<Vec<RivalPair>> {
        let (catalog, view) = (Catalog::load(&self.folder)?, self.view()?);
        let (mut facts, settled, noted) = self.with_index(|index| {
            let links = [
                index.linked_by(KEPT_APART)?,
                index.linked_by("contradicts")?,
            ]
            .concat();
            let facts = index.recent(0, usize::MAX)?;
            let noted = noted_pairs(index, &facts)?;
            Ok((facts, links, noted))
        })?;
        let now = self.now();
        facts.retain(|one| one.id.is_active_fact() && one.holds_at(now) && view.shows(&one.path));
        let places: HashMap<_, _> = facts.iter().map(|one| &one.path).zip(0_usize..).collect();
        let place = |[one, other]: &[String; 2]| Some((*places.get(one)?, *places.get(other)?));
        let close = self
            .similar_pairs()?
            .into_iter()
            .flatten()
            .filter_map(|pair| place(&pair.paths));
        let close: BTreeSet<_> = close
            .map(|(one, other)| (one.min(other), one.max(other)))
            .collect();
        let statements = Vec::from_iter(facts.iter().map(IndexedMemory::statement));

        let mut pairs = Vec::from_iter(noted.iter().filter_map(place).map(|pair| (pair, false)));
        for &(new, old) in &(&sharing_topics(&statements) | &close) {
            let is_event = facts[old].memory_type == MemoryType::Episodic;
            // Facts that came in together were written to stand together.
            let is_later = facts[new].updated_at > facts[old].updated_at;
            match compare(
                &statements[old],
                &statements[new],
                close.contains(&(new, old)),
            ) {
                Relation::Restated => pairs.push(((new, old), true)),
                Relation::Likely if is_later && !is_event => pairs.push(((new, old), false)),
                _ if close.contains(&(new, old))
                    && is_reworded(&statements[old], &statements[new]) =>
                {
                    pairs.push(((new, old), true))
                }
                _ => {}
            }
        }
        pairs.sort_unstable();
        let settled: HashSet<_> = settled.iter().flat_map(|(a, b)| [(a, b), (b, a)]).collect();
        let mut asked = HashSet::new();
        pairs.retain(|&((new, old), _)| {
            let (newer, older) = (&facts[new], &facts[old]);
            meet(
                &catalog,
                newer.workspace.as_deref(),
                older.workspace.as_deref(),
            ) && !settled.contains(&(&newer.path, &older.path))
                && asked.insert(old)
        });
        let named = pairs.into_iter().map(|((new, old), is_repeat)| RivalPair {
            older: facts[old].path.clone(),
            newer: facts[new].path.clone(),
            is_repeat,
        });
        Ok(named.collect())
    }
}

/// The paths of a newer and an older memory, for each rival that a write noted.
fn noted_pairs(index: &Index, facts: &[IndexedMemory]) -> Result<Vec<[String; 2]>> {
    let ids = HashSet::<_>::from_iter(index.noted(MAY_REPLACE)?.into_iter().map(|one| one.value));
    let mut pairs = Vec::new();
    for old in facts.iter().filter(|old| ids.contains(&old.memory_id)) {
        let newer = rivals::newer_than(index, old)?.into_iter();
        pairs.extend(newer.map(|new| [new.path, old.path.clone()]));
    }
    Ok(pairs)
}

/// Pairs of places in `statements`, the lower first, that share rare words.
fn sharing_topics(statements: &[Statement]) -> BTreeSet<(usize, usize)> {
    let topics = Vec::from_iter(
        statements
            .iter()
            .map(|one| BTreeSet::from_iter(one.topics())),
    );
    let mut holders: HashMap<&str, Vec<usize>> = HashMap::new();
    for (at, own) in topics.iter().enumerate() {
        own.iter()
            .for_each(|topic| holders.entry(topic).or_default().push(at));
    }
    let mut pairs = BTreeSet::new();
    for (at, own) in topics.iter().enumerate() {
        let mut lists = Vec::from_iter(
            own.iter()
                .map(|topic| &holders[topic])
                .filter(|list| list.len() > 1),
        );
        lists.sort_by_key(|list| list.len());
        let later = lists.iter().take(RAREST).flat_map(|list| {
            let after = list.partition_point(|other| *other <= at);
            list[after..].iter().take(HOLDERS).copied()
        });
        let mut later = Vec::from_iter(later);
        later.sort_unstable();
        let mut runs = Vec::from_iter(later.chunk_by(|a, b| a == b));
        runs.sort_by_key(|run| std::cmp::Reverse(run.len()));
        pairs.extend(runs.iter().take(COMPARED).map(|run| (at, run[0])));
    }
    pairs
}

/// Whether some chat is given the memories of both workspaces.
pub(crate) fn meet(catalog: &Catalog, a: Option<&str>, b: Option<&str>) -> bool {
    (a.zip(b)).is_none_or(|(a, b)| catalog.main(a) == catalog.main(b))
}
