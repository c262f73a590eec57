//! Reading one memory, listing many, and counting them all.

use std::collections::BTreeMap;

use memhtml_app::memories::{Detail, ListQuery, Scope};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::call::{Chat, Kind, Outcome, Run, count, types};
use crate::mcp::arguments::unlisted;
use crate::mcp::bounds::{self, Bounded};
use crate::mcp::schema::one_of;
use crate::mcp::view::{Breadth, OtherProjects, View};

#[derive(Deserialize, JsonSchema)]
pub struct Read {
    /// A memory's path, as search gives it.
    path: String,
    #[serde(flatten)]
    chat: Chat,
    /// Only for the rest of a very long memory: the last part's next_offset.
    offset: Option<i64>,
}

#[derive(Serialize, JsonSchema)]
pub struct Memory {
    path: String,
    title: String,
    body: String,
    gist: String,
    memory_type: &'static str,
    #[schemars(with = "BTreeMap<String, String>")]
    meta: Value,
    links: Vec<Link>,
    archived: bool,
    age: String,
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    next_offset: Option<usize>,
}

#[derive(Serialize, JsonSchema)]
struct Link {
    rel: String,
    href: String,
}

impl Run for Read {
    type Result = Memory;

    fn run(self, view: &View) -> Outcome<Memory> {
        let offset = count(self.offset).unwrap_or(0);
        // However many parts it takes, it counts as one read.
        let detail = match offset {
            0 => view.store.read(&self.path, &self.chat.into())?,
            _ => view.store.peek(&self.path)?,
        };
        let meta = meta(&detail);
        let (body, next_offset) = bounds::page(&detail.body, offset);
        let links = detail.links.into_iter();
        let memory = Memory {
            path: detail.path,
            title: detail.title,
            body: body.into(),
            gist: detail.gist,
            memory_type: detail.metas.memory_type.as_str(),
            meta,
            links: links
                .map(|link| Link {
                    rel: link.rel,
                    href: link.href,
                })
                .collect(),
            archived: detail.archived,
            age: detail.age,
            warnings: detail.warnings,
            next_offset,
        };
        let note =
            |next| format!("Truncated: for the rest of body, call again with offset {next}.");
        Ok(Bounded::new(memory, next_offset.map(note)))
    }
}

/// The metas, entities and tags in one map of strings, as the Node tool has them.
fn meta(detail: &Detail) -> Value {
    let metas = json!(detail.metas);
    let metas = metas
        .as_object()
        .into_iter()
        .flatten()
        .map(|(name, value)| {
            let text = value
                .as_str()
                .map_or_else(|| value.to_string(), String::from);
            (name.clone(), text)
        });
    let entities = detail.entities.iter().map(|name| format!("entity:{name}"));
    let tags = detail.tags.iter().map(|name| format!("tag:{name}"));
    metas
        .chain(entities.chain(tags).map(|name| (name, "true".into())))
        .collect()
}

one_of!(Folder, ["projects", "areas", "resources", "archive"]);

#[derive(Deserialize, JsonSchema)]
pub struct List {
    memory_type: Option<Kind>,
    /// Only the project of this name.
    workspace: Option<String>,
    #[serde(flatten)]
    breadth: Breadth,
    tag: Option<String>,
    /// As hits list them, such as service:billing.
    entity: Option<String>,
    /// Each is name=value, from a memory's <dt> and <dd>.
    #[serde(default)]
    facets: Vec<String>,
    /// The top folder.
    para: Option<Folder>,
    /// 50 if left out; at most 500.
    limit: Option<i64>,
    /// The last page's next_cursor.
    cursor: Option<String>,
    #[serde(default, deserialize_with = "unlisted")]
    #[schemars(skip)]
    include_archived: Option<bool>,
    #[serde(default, deserialize_with = "unlisted")]
    #[schemars(skip)]
    as_of: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Listing {
    files: Vec<File>,
    next_cursor: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    other_projects: Option<OtherProjects>,
}

#[derive(Serialize, JsonSchema)]
struct File {
    path: String,
    title: String,
    memory_type: &'static str,
    gist: String,
    workspace: Option<String>,
    para: String,
    confidence: f64,
    importance: u8,
    archived: bool,
    updated_at: String,
    age: String,
}

impl Run for List {
    type Result = Listing;

    fn run(self, view: &View) -> Outcome<Listing> {
        let query = ListQuery {
            scope: Scope {
                types: types(self.memory_type)?,
                tags: self.tag.into_iter().collect(),
                entity: self.entity,
                facets: self.facets,
                include_archived: self.include_archived == Some(true),
                as_of: self.as_of,
                workspace: self.workspace,
            },
            para: self.para.map(|folder| folder.0),
            limit: count(self.limit),
            cursor: self.cursor,
        };
        let store = view.store_within(&self.breadth);
        let page = store.list(&query)?;
        let other_projects = OtherProjects::of(store.left_out_of_list(&query)?);
        let files = page.files.into_iter().map(|file| File {
            path: file.path,
            title: file.title,
            memory_type: file.memory_type.as_str(),
            gist: file.gist,
            workspace: file.workspace,
            para: file.para,
            confidence: file.confidence,
            importance: file.importance,
            archived: file.archived,
            updated_at: file.updated_at,
            age: file.age,
        });
        let mut files: Vec<_> = files.collect();
        let left_out = bounds::keep_first(&mut files);
        let next_cursor = match left_out {
            0 => page.next_cursor,
            _ => files.last().map(|file| file.path.clone()),
        };
        let advice = "Go on from next_cursor.";
        Ok(Bounded::without(
            Listing {
                files,
                next_cursor,
                other_projects,
            },
            left_out,
            advice,
        ))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Status {}

#[derive(Serialize, JsonSchema)]
pub struct Health {
    head_sha: Option<String>,
    dirty: bool,
    counts_by_type: BTreeMap<String, u32>,
    archived_count: u64,
    edges: u64,
    index_fresh: bool,
    embedder_up: bool,
    vector_coverage: f64,
    vector_coverage_floor: f64,
    last_sleep: Option<Sleep>,
}

// Only the Node tool has a sleep to report.
#[derive(Serialize, JsonSchema)]
struct Sleep {
    run_id: String,
    status: String,
    started_at: String,
}

impl Run for Status {
    type Result = Health;

    fn run(self, view: &View) -> Outcome<Health> {
        let status = view.store.status()?;
        Ok(Bounded::whole(Health {
            head_sha: status.head_sha,
            dirty: status.dirty,
            counts_by_type: status.counts_by_type,
            archived_count: status.archived_count,
            edges: status.edges,
            index_fresh: status.index_fresh,
            embedder_up: status.vectors.embedder_up,
            vector_coverage: status.vectors.vector_coverage,
            vector_coverage_floor: status.vectors.vector_coverage_floor,
            last_sleep: None,
        }))
    }
}
