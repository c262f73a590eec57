//! Following links between memories, and following a path to where its memory is now.

use std::collections::HashSet;

use serde::Serialize;

use crate::index::{Index, IndexedMemory};
use crate::{Error, MEMORY_RELS, Result, Store, paths};

const MAX_DEPTH: usize = 2;
const MAX_NODES: usize = 200;
const MAX_HOPS: usize = 16;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Neighbors {
    pub center: String,
    pub depth: usize,
    pub limit: usize,
    pub nodes: Vec<Neighbor>,
    pub edges: usize,
    pub nodes_dropped: usize,
    /// Never set here: every link within reach is read.
    pub scan_saturated: bool,
}

#[derive(Debug, Clone, Serialize)]
pub struct Neighbor {
    pub path: String,
    pub title: String,
    pub age: String,
    pub hop: usize,
    pub rel: String,
    /// Never set here: only the Node tool infers links.
    pub derived: bool,
}

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Resolved {
    pub requested: String,
    pub path: String,
    pub hops: usize,
    pub steps: Vec<Step>,
    /// `live`, `archived`, `unindexed`, `cycle` or `hop_limit`.
    pub stop_reason: &'static str,
    pub title: Option<String>,
    pub indexed_commit: Option<String>,
    /// Where they are now, if several memories have had the path.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Step {
    pub from: String,
    pub to: String,
    /// `move`, `archive_move` or `supersedes`.
    pub via: &'static str,
}

impl Store {
    /// Follows links in both directions. With no `rels`, every link between memories counts.
    pub fn neighbors(
        &self,
        path: &str,
        depth: Option<usize>,
        limit: Option<usize>,
        rels: &[String],
    ) -> Result<Neighbors> {
        let center = self.folder.memory_path(path)?;
        if let Some(rel) = rels.iter().find(|rel| !MEMORY_RELS.contains(&rel.as_str())) {
            return Err(Error::invalid(format!(
                "{rel:?} is not one of {}.",
                MEMORY_RELS.join(", ")
            )));
        }
        let view = self.view()?;
        view.check_read(&center)?;
        let depth = depth.unwrap_or(1).clamp(1, MAX_DEPTH);
        let limit = limit.unwrap_or(MAX_NODES).clamp(1, MAX_NODES);
        let counts = |rel: &String| {
            MEMORY_RELS.contains(&rel.as_str()) && (rels.is_empty() || rels.contains(rel))
        };
        self.with_index(|index| {
            let mut frontier: Vec<IndexedMemory> = locate(index, &center)?.into_iter().collect();
            let mut seen: HashSet<_> = frontier.iter().map(|entry| entry.id).collect();
            let mut edges = HashSet::new();
            let mut nodes = Vec::new();
            for hop in 1..=depth {
                for entry in std::mem::take(&mut frontier) {
                    for (rel, other, is_outgoing) in
                        links(index, &entry)?.into_iter().filter(|(rel, other, _)| {
                            counts(rel)
                                && (view.shows(&other.path) || other.workspace == entry.workspace)
                        })
                    {
                        let ends = if is_outgoing {
                            (entry.id, other.id)
                        } else {
                            (other.id, entry.id)
                        };
                        edges.insert((ends, rel.clone()));
                        if seen.insert(other.id) {
                            let (path, title) = (other.path.clone(), other.title.clone());
                            nodes.push(Neighbor {
                                path,
                                title,
                                age: other.age(self.now(), false),
                                hop,
                                rel,
                                derived: false,
                            });
                            frontier.push(other);
                        }
                    }
                }
            }
            nodes.sort_by(|a, b| (a.hop, &a.path).cmp(&(b.hop, &b.path)));
            let nodes_dropped = nodes.len().saturating_sub(limit);
            nodes.truncate(limit);
            Ok(Neighbors {
                center: center.clone(),
                depth,
                limit,
                nodes,
                edges: edges.len(),
                nodes_dropped,
                scan_saturated: false,
            })
        })
    }

    pub fn resolve(&self, path: &str) -> Result<Resolved> {
        let (requested, view) = (self.folder.memory_path(path)?, self.view()?);
        self.with_index(|index| {
            let (mut steps, mut candidates): (Vec<Step>, _) = Default::default();
            let mut path = requested.clone();
            let (stop_reason, title) = loop {
                let mut found = index.known_as(&path)?;
                found.retain(|entry| view.check_read(&entry.path).is_ok());
                let entry = match <[_; 1]>::try_from(found) {
                    Ok([only]) => only,
                    Err(all) => {
                        candidates = all.into_iter().map(|entry| entry.path).collect();
                        break ("unindexed", None);
                    }
                };
                let (to, via) = match (
                    entry.path == path,
                    entry.id.is_archived(),
                    entry.superseded_by,
                ) {
                    (false, true, _) => (entry.path, "archive_move"),
                    (false, ..) => (entry.path, "move"),
                    (_, false, _) => break ("live", Some(entry.title)),
                    (_, _, None) => break ("archived", Some(entry.title)),
                    (_, _, Some(successor)) => (successor, "supersedes"),
                };
                if to == path || steps.iter().any(|step| step.from == to) {
                    break ("cycle", Some(entry.title));
                } else if steps.len() == MAX_HOPS {
                    break ("hop_limit", Some(entry.title));
                }
                steps.push(Step {
                    from: std::mem::replace(&mut path, to.clone()),
                    to,
                    via,
                });
            };
            let indexed_commit = index.head()?.filter(|commit| !commit.is_empty());
            Ok(Resolved {
                requested: requested.clone(),
                path,
                hops: steps.len(),
                steps,
                stop_reason,
                title,
                indexed_commit,
                candidates,
            })
        })
    }
}

/// The one memory that is, or was, at `path`.
fn locate(index: &Index, path: &str) -> Result<Option<IndexedMemory>> {
    let mut found = index.known_as(path)?;
    Ok(found.pop().filter(|_| found.is_empty()))
}

/// Each link's rel, its other end, and whether it starts at `entry`. Archiving rewrites no links,
/// so they are followed into the archive here.
fn links(index: &Index, entry: &IndexedMemory) -> Result<Vec<(String, IndexedMemory, bool)>> {
    let mut found = Vec::new();
    for (rel, target) in index.links_from(entry.id)? {
        found.extend(locate(index, &target)?.map(|other| (rel, other, true)));
    }
    for name in [
        Some(entry.path.as_str()),
        paths::before_archiving(&entry.path),
    ]
    .into_iter()
    .flatten()
    {
        if locate(index, name)?.is_some_and(|named| named.id == entry.id) {
            for (rel, source) in index.links_to(name)? {
                found.extend(index.entry_at(&source)?.map(|other| (rel, other, false)));
            }
        }
    }
    Ok(found)
}
