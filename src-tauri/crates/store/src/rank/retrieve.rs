//! The one path from a question to memories: nominate, merge, admit, reorder.

use std::collections::{BTreeSet, HashMap, HashSet};

use jiff::Timestamp;
use serde::{Serialize, Serializer};

use super::closeness::{self, Neighbours};
use super::floor::{self, Case, Floor};
use super::follow_up::Topic;
use super::query::Query;
use super::reorder;
use super::words::{self, Candidate, Effort};
use crate::error::Result;
use crate::folder::Folder;
use crate::index::{Condition, Filter, Id, Index, IndexedMemory, Scope, Wall};
use crate::terms::lexicon::Class;
use crate::text::given;
use crate::usage::Usage;

/// How many memories meaning nominates.
const NEAREST: usize = 20;
/// What a memory gains, on the scale of a cosine, for holding all of a question's words.
const WORDS: f64 = 0.55;
/// What it gains for being about the person named, or for giving a time when asked for one.
const FITTING: f64 = 0.1;
/// A very short text is close to much and says little, so length counts, up to a point.
const SUBSTANCE: f64 = 0.08;
const AMPLE_TERMS: f64 = 40.0;
/// Turns differences of cosine into ratios of score, like those that words give.
const SPREAD: f64 = 5.0;

pub enum Purpose<'a> {
    /// Someone asked, so one matching term will do.
    Search { scope: &'a Scope, limit: usize },
    /// Nobody asked, so a match must clear the floor. The chat's own workspaces go first.
    Prompt {
        workspaces: &'a [String],
        /// The topic of the prompt that this one follows up. It is empty if this is no follow-up.
        after: &'a Topic,
    },
}

pub struct Retrieved {
    /// With their scores, best first, and no fact twice.
    pub memories: Vec<(IndexedMemory, f64)>,
    /// For those that have vectors, which of `vectors::passages` is closest to the question.
    pub passages: HashMap<Id, usize>,
    pub matching: Matching,
    /// For a follow-up of this prompt.
    pub topic: Topic,
}

/// A memory before the floor.
#[derive(Debug, Clone, Serialize)]
pub struct Weighed {
    pub path: String,
    pub score: f64,
    pub cases: Vec<Case>,
}

/// How a result was found.
#[derive(Debug, Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Matching {
    /// By words alone, for all memories or for more than a few.
    pub degraded: bool,
    /// The share of memories that have a vector.
    #[serde(serialize_with = "plain_number")]
    pub vector_coverage: f64,
}

impl Matching {
    pub const BY_WORDS: Self = Self {
        degraded: true,
        vector_coverage: 0.0,
    };

    /// Below this share of memories with vectors, a result counts as degraded.
    pub(crate) const COVERAGE_FLOOR: f64 = 0.95;

    pub(crate) fn by_meaning(vector_coverage: f64) -> Self {
        Self {
            degraded: vector_coverage < Self::COVERAGE_FLOOR,
            vector_coverage,
        }
    }

    /// The signals that took part, by the Node tool's names.
    pub fn arms(&self) -> Vec<&'static str> {
        let meaning = (!self.degraded).then_some("vector");
        ["fts"]
            .into_iter()
            .chain(meaning)
            .chain(["recency", "salience"])
            .collect()
    }
}

/// `0`, not `0.0`.
pub fn plain_number<S: Serializer>(share: &f64, serializer: S) -> Result<S::Ok, S::Error> {
    match share.fract() == 0.0 {
        true => serializer.serialize_u8(*share as u8),
        false => serializer.serialize_f64(*share),
    }
}

pub fn retrieve(
    index: &Index,
    folder: &Folder,
    now: Timestamp,
    text: &str,
    purpose: &Purpose,
    wall: &Wall,
) -> Result<Retrieved> {
    let query = Query::new(index, text)?;
    if let Purpose::Search { scope, limit } = purpose
        && query.terms.is_empty()
    {
        return literal_matches(index, text, search_filter(scope, wall)?, *limit)
            .map(Retrieved::distinct);
    }
    let (mut candidates, matching) = candidates(index, folder, &query, text, purpose, wall)?;
    let mut topic = Topic::default();
    match purpose {
        Purpose::Prompt { after, .. } => {
            candidates.retain(|candidate| candidate.entry.holds_at(now));
            let floor = Floor::new(&query, closeness::is_read_whole(text));
            let judge = |mut candidate: Candidate| {
                let lift = after.lift(candidate.entry.id);
                let standing = floor.standing(&candidate, lift)?;
                candidate.score *= 1.0 + lift;
                Some((candidate, standing))
            };
            let judged = Vec::from_iter(candidates.into_iter().filter_map(judge));
            topic = Topic::of(
                judged
                    .iter()
                    .map(|(it, standing)| (it.entry.id, standing.margin)),
            );
            candidates = floor::admitted(judged);
        }
        Purpose::Search { .. } => candidates.retain(|it| it.is_close() || !it.matches.is_empty()),
    }
    if candidates.len() > 1 {
        let workspaces = match purpose {
            Purpose::Prompt { workspaces, .. } => *workspaces,
            Purpose::Search { .. } => &[],
        };
        reorder::reorder(&mut candidates, &Usage::open(folder), now, workspaces);
    }
    let passages = candidates
        .iter()
        .filter_map(|it| Some((it.entry.id, it.closeness?.passage)))
        .collect();
    let ranked = candidates
        .into_iter()
        .map(|candidate| (candidate.entry, candidate.score));
    Ok(Retrieved {
        passages,
        matching,
        topic,
        ..Retrieved::distinct(ranked.collect())
    })
}

/// What the floor would judge for a prompt, best first.
pub fn weigh(index: &Index, folder: &Folder, text: &str, wall: &Wall) -> Result<Vec<Weighed>> {
    let query = Query::new(index, text)?;
    let purpose = Purpose::Prompt {
        workspaces: &[],
        after: &Topic::default(),
    };
    let (candidates, _) = candidates(index, folder, &query, text, &purpose, wall)?;
    let floor = Floor::new(&query, closeness::is_read_whole(text));
    let weighed = candidates.into_iter().map(|candidate| Weighed {
        cases: floor.cases(&candidate, false),
        score: candidate.score,
        path: candidate.entry.path,
    });
    Ok(weighed.collect())
}

/// Words and meaning each nominate memories, and all are then scored on both. The best come first.
fn candidates(
    index: &Index,
    folder: &Folder,
    query: &Query,
    text: &str,
    purpose: &Purpose,
    wall: &Wall,
) -> Result<(Vec<Candidate>, Matching)> {
    let allowed = purpose.allowed(index, wall)?;
    let may_pass = wall.sieve();
    let admits = |id: Id| {
        may_pass(id)
            && allowed
                .as_ref()
                .map_or(id.is_active_fact(), |ids| ids.contains(&id))
    };
    let mut ids = BTreeSet::from_iter(by_words(index, query, purpose, &admits)?);
    if let Purpose::Prompt { after, .. } = purpose {
        ids.extend(after.ids().filter(|id| admits(*id)));
    }
    let (questions, count) = match purpose {
        Purpose::Search { limit, .. } => {
            (closeness::questions(folder, query, text), NEAREST + limit)
        }
        // "Go ahead" is not worth starting the model for.
        Purpose::Prompt { .. } if query.terms.iter().all(|term| term.class == Class::Light) => {
            (Vec::new(), 0)
        }
        Purpose::Prompt { .. } => (closeness::questions(folder, query, text), NEAREST),
    };
    let neighbours = Neighbours::find(folder, index, &questions, count, &admits, &ids)?;
    ids.extend(neighbours.ids());

    let mut candidates = Vec::new();
    for id in ids {
        let entry = index.entry_if_any(id)?;
        if let Some(entry) = entry.filter(|entry| wall.admits(entry.workspace.as_deref())) {
            let closeness = neighbours.of(&entry);
            candidates.push(Candidate {
                closeness,
                ..words::score(query, entry)
            });
        }
    }
    let mut matching = Matching::by_meaning(neighbours.coverage);
    matching.degraded |= !neighbours.took_part;
    if neighbours.took_part {
        join_scores(query, &mut candidates);
    }
    words::sort(&mut candidates);
    Ok((candidates, matching))
}

fn join_scores(query: &Query, candidates: &mut [Candidate]) {
    let weight: f64 = query.terms.iter().map(|term| term.weight).sum();
    for candidate in candidates {
        let by_words = WORDS * candidate.score / weight.max(f64::MIN_POSITIVE);
        // One that has no vector yet is taken to be as close as its words suggest.
        let cosine = candidate
            .closeness
            .map_or(by_words.min(WORDS), |it| it.cosine);
        let substance = SUBSTANCE * candidate.entry.id.length().min(AMPLE_TERMS).ln_1p();
        let fitting = f64::from(candidate.is_of_name) + f64::from(candidate.tells_when);
        candidate.score = (SPREAD * (cosine + by_words + FITTING * fitting + substance)).exp();
    }
}

fn by_words(
    index: &Index,
    query: &Query,
    purpose: &Purpose,
    admits: &dyn Fn(Id) -> bool,
) -> Result<Vec<Id>> {
    let is_telling = || {
        query
            .terms
            .iter()
            .any(|term| term.holders > 0 && term.evidence > 0.0)
    };
    match purpose {
        Purpose::Search { limit, .. } => {
            words::nominate(index, query, Effort::search(*limit), admits)
        }
        Purpose::Prompt { .. } if is_telling() => {
            words::nominate(index, query, Effort::PROMPT, admits)
        }
        Purpose::Prompt { .. } => Ok(Vec::new()),
    }
}

/// A query of only stop words or signs, such as "The Who", is looked for as it stands.
fn literal_matches(
    index: &Index,
    text: &str,
    mut filter: Filter,
    limit: usize,
) -> Result<Vec<(IndexedMemory, f64)>> {
    let words = text.trim().trim_matches(['"', '*']);
    if !words.is_empty() {
        filter.require(Condition::Says(words));
    }
    Ok(filter
        .entries(index, limit)?
        .into_iter()
        .map(|entry| (entry, 1.0))
        .collect())
}

fn search_filter(scope: &Scope, wall: &Wall) -> Result<Filter> {
    let mut filter = scope.filter(wall)?;
    if scope.types.is_empty() {
        filter.require(Condition::NotTask);
    }
    Ok(filter)
}

impl Purpose<'_> {
    /// `None` for every active fact, which an id tells by itself.
    fn allowed(&self, index: &Index, wall: &Wall) -> Result<Option<HashSet<Id>>> {
        match self {
            Self::Search { scope, .. }
                if scope.narrows() || scope.include_archived || given(&scope.as_of).is_some() =>
            {
                search_filter(scope, wall)?.ids(index).map(Some)
            }
            _ => Ok(None),
        }
    }
}

impl Retrieved {
    fn distinct(mut memories: Vec<(IndexedMemory, f64)>) -> Self {
        let mut seen = HashSet::new();
        memories.retain(|(entry, _)| !entry.id.is_active_fact() || seen.insert(entry.hash.clone()));
        Self {
            memories,
            passages: HashMap::new(),
            matching: Matching::BY_WORDS,
            topic: Topic::default(),
        }
    }
}
