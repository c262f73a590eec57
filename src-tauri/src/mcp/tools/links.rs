//! Linking memories, and following links.

use memhtml_app::memories::MEMORY_RELS;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::call::{Outcome, Run, count};
use crate::mcp::bounds::{self, Bounded};
use crate::mcp::resources;
use crate::mcp::schema::one_of;
use crate::mcp::view::View;

one_of!(Relation, MEMORY_RELS);

#[derive(Deserialize, JsonSchema)]
pub struct Link {
    src_path: String,
    rel: Relation,
    dst_path: String,
    /// Ignored.
    #[serde(rename = "strength")]
    _strength: Option<f64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Linked {
    ok: bool,
    rel: String,
    src_path: String,
    dst_path: String,
}

impl Run for Link {
    type Result = Linked;

    fn run(self, view: &View) -> Outcome<Linked> {
        let done = view
            .store
            .link(&self.src_path, &self.rel.0, &self.dst_path)?;
        Ok(Bounded::whole(Linked {
            ok: true,
            rel: done.rel,
            src_path: done.src_path,
            dst_path: done.dst_path,
        }))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Neighbors {
    /// A memory's path, as search gives it.
    path: String,
    /// 1 or 2.
    depth: Option<i64>,
    #[serde(default)]
    rels: Vec<Relation>,
    /// At most 200.
    limit: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Neighborhood {
    nodes: Vec<Node>,
    edges: usize,
    node_limit: usize,
    dropped_node_count: usize,
    scan_saturated: bool,
}

#[derive(Serialize, JsonSchema)]
struct Node {
    path: String,
    title: String,
    age: String,
    hop: usize,
    rel: String,
    derived: bool,
}

impl Run for Neighbors {
    type Result = Neighborhood;

    fn run(self, view: &View) -> Outcome<Neighborhood> {
        let rels: Vec<_> = self.rels.into_iter().map(|rel| rel.0).collect();
        let found =
            view.store
                .neighbors(&self.path, count(self.depth), count(self.limit), &rels)?;
        let nodes = found.nodes.into_iter().map(|node| Node {
            path: node.path,
            title: node.title,
            age: node.age,
            hop: node.hop,
            rel: node.rel,
            derived: node.derived,
        });
        let mut nodes: Vec<_> = nodes.collect();
        let left_out = bounds::keep_first(&mut nodes);
        let result = Neighborhood {
            nodes,
            edges: found.edges,
            node_limit: found.limit,
            dropped_node_count: found.nodes_dropped + left_out,
            scan_saturated: found.scan_saturated,
        };
        Ok(Bounded::without(
            result,
            left_out,
            "Ask for fewer rels, or depth 1.",
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Resolve {
    /// A memory's path, as search gives it.
    path: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Resolved {
    requested: String,
    path: String,
    hops: usize,
    steps: Vec<Step>,
    stop_reason: &'static str,
    title: Option<String>,
    indexed_commit: Option<String>,
    pinned_uri: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct Step {
    from: String,
    to: String,
    via: &'static str,
}

impl Run for Resolve {
    type Result = Resolved;

    fn run(self, view: &View) -> Outcome<Resolved> {
        let found = view.store.resolve(&self.path)?;
        let commit = found.indexed_commit.as_deref();
        let pinned_uri = commit
            .filter(|commit| view.store.read_at(commit, &found.path).is_ok())
            .map(|commit| resources::pinned(commit, &found.path));
        let steps = found.steps.into_iter().map(|step| Step {
            from: step.from,
            to: step.to,
            via: step.via,
        });
        Ok(Bounded::whole(Resolved {
            requested: found.requested,
            path: found.path,
            hops: found.hops,
            steps: steps.collect(),
            stop_reason: found.stop_reason,
            title: found.title,
            indexed_commit: found.indexed_commit,
            pinned_uri,
        }))
    }
}
