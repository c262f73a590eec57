//! Ranked search.

use memhtml_app::memories::Scope;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::call::{Kind, Outcome, Run, count, types};
use crate::mcp::bounds::{self, Bounded};
use crate::mcp::view::{Breadth, OtherProjects, View};

/// Later hits mostly share only a word with the query.
const COUNTED_HITS: usize = 3;

#[derive(Deserialize, JsonSchema)]
pub struct Search {
    /// A question or keywords. Words are matched, not meaning.
    query: String,
    /// 10 if left out.
    limit: Option<i64>,
    /// Tasks are left out unless named here.
    #[serde(default)]
    memory_types: Vec<Kind>,
    /// Only the project of this name.
    workspace: Option<String>,
    #[serde(flatten)]
    breadth: Breadth,
    /// Any of these.
    #[serde(default)]
    tags: Vec<String>,
    /// As hits list them, such as service:billing.
    entity: Option<String>,
    /// Each is name=value, from a memory's <dt> and <dd>.
    #[serde(default)]
    facets: Vec<String>,
    #[serde(default)]
    include_archived: bool,
    /// What held at this time, such as 2026-01-31.
    as_of: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Hits {
    hits: Vec<Hit>,
    /// Matched by words alone, not by meaning.
    degraded: bool,
    vector_coverage: f64,
    arms: Vec<&'static str>,
    entity_scope: Option<String>,
    scope_empty: bool,
    archived_matches: usize,
    archived: Vec<ArchivedMatch>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_projects: Option<OtherProjects>,
}

#[derive(Serialize, JsonSchema)]
struct Hit {
    path: String,
    title: String,
    gist: String,
    memory_type: &'static str,
    score: f64,
    confidence: f64,
    updated_at: String,
    age: String,
    snippet: String,
    entities: Vec<String>,
    superseded_by: Option<String>,
}

#[derive(Serialize, JsonSchema)]
struct ArchivedMatch {
    path: String,
    superseded_by: Option<String>,
}

impl Run for Search {
    type Result = Hits;

    fn run(self, view: &View) -> Outcome<Hits> {
        let scope = Scope {
            types: types(self.memory_types)?,
            tags: self.tags,
            entity: self.entity,
            facets: self.facets,
            include_archived: self.include_archived,
            as_of: self.as_of,
            workspace: self.workspace,
        };
        let limit = count(self.limit).unwrap_or(10);
        let store = view.store_within(&self.breadth);
        let found = store.search(&self.query, &scope, limit)?;
        // The hits are what was asked for, whether or not their use can be counted.
        let best = found.hits.iter().take(COUNTED_HITS);
        _ = store.count_as_given(&self.query, best.map(|hit| hit.path.as_str()));
        let hits = found.hits.into_iter().map(|hit| Hit {
            path: hit.path,
            title: hit.title,
            gist: hit.gist,
            memory_type: hit.memory_type.as_str(),
            score: hit.score,
            confidence: hit.confidence,
            updated_at: hit.updated_at,
            age: hit.age,
            snippet: hit.snippet,
            entities: hit.entities,
            superseded_by: hit.superseded_by,
        });
        let archived = found.archived.into_iter().map(|old| ArchivedMatch {
            path: old.path,
            superseded_by: old.superseded_by,
        });
        let mut result = Hits {
            hits: hits.collect(),
            degraded: found.matching.degraded,
            vector_coverage: found.matching.vector_coverage,
            arms: found.arms,
            entity_scope: found.entity_scope,
            scope_empty: found.scope_empty,
            archived_matches: found.archived_matches,
            archived: archived.collect(),
            other_projects: OtherProjects::of(store.left_out_of_search(&self.query, &scope)?),
        };
        // One of the two lists is always empty.
        let left_out =
            bounds::keep_first(&mut result.hits) + bounds::keep_first(&mut result.archived);
        let advice =
            "Narrow the search by words, workspace, tags or entity, or page through memory_list.";
        Ok(Bounded::without(result, left_out, advice))
    }
}
