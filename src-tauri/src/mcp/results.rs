//! The shape of each tool's result, as the Node tool has it.

use serde::Serialize;
use serde_json::{Value, json};

use super::shape::Shape::{Flag, Integer, List, Map, Number, Object, Text};
use super::shape::{Member, Members, Shape, optional, required};

/// Adds the members by which the Node tool says that it has no embeddings. We never have any.
pub fn without_embeddings(result: impl Serialize, members: &[&str]) -> Value {
    let fixed = json!({
        "degraded": true,
        "vectorCoverage": 0,
        "vectorCoverageFloor": 0.95,
        "arms": ["fts", "recency", "salience"],
        "embedderUp": false,
        "derivedEdges": 0,
        "chunks": 0,
        "embeddings": 0,
        "embeddingsWritten": 0,
    });
    let mut result = serde_json::to_value(result).unwrap_or_default();
    for name in members {
        result[name] = fixed[name].clone();
    }
    result
}

const TEXTS: Shape = List(&Text);
const PATH: Member = required("path", Text);
const TITLE: Member = required("title", Text);
const GIST: Member = required("gist", Text);
const TYPE: Member = required("memory_type", Text);
const DEGRADED: Member = required("degraded", Flag).about("Always true: there are no embeddings.");
const COVERAGE: Member = required("vector_coverage", Number);
const SUPERSEDED_BY: Member = optional("superseded_by", Text);

pub const WRITTEN: Members = &[
    PATH,
    required("created", Flag),
    required("deduped", Flag),
    optional("existing_path", Text),
];

const CONFLICT: Members = &[
    optional("path", Text),
    optional("batch_index", Integer),
    required("claim", Text),
];
const OP: Members = &[
    required("index", Integer),
    required("ok", Flag),
    optional("path", Text),
    required("deduped", Flag),
    optional("existing_path", Text),
    optional("code", Text),
    optional("error", Text),
    required("skipped", Flag),
    optional("conflict", Object(CONFLICT)),
    optional("near_duplicates", List(&Object(CONFLICT))),
    optional("consolidated_into", Integer),
    optional("superseded_path", Text),
];
const SUMMARY: Members = &[
    required("total", Integer),
    required("written", Integer),
    required("deduped", Integer),
    required("failed", Integer),
    required("skipped", Integer),
    required("consolidated", Integer),
];
pub const BATCH: Members = &[
    required("results", List(&Object(OP))),
    required("summary", Object(SUMMARY)),
    optional("commit_sha", Text),
    required("near_duplicates_degraded", Flag),
];

const LINK: Members = &[required("rel", Text), required("href", Text)];
pub const DETAIL: Members = &[
    PATH,
    TITLE,
    required("body", Text),
    GIST,
    TYPE,
    required("meta", Map(&Text)),
    required("links", List(&Object(LINK))),
    required("archived", Flag),
    required("warnings", TEXTS),
];

const HIT: Members = &[
    PATH,
    TITLE,
    GIST,
    TYPE,
    required("score", Number),
    required("confidence", Number),
    required("updated_at", Text),
    required("snippet", Text),
    required("entities", TEXTS),
    SUPERSEDED_BY,
];
pub const HITS: Members = &[
    required("hits", List(&Object(HIT))),
    DEGRADED,
    COVERAGE,
    required("arms", TEXTS),
    optional("entity_scope", Text),
    required("scope_empty", Flag),
    required("archived_matches", Integer),
    required("archived", List(&Object(&[PATH, SUPERSEDED_BY]))),
];

const ENTRIES: Shape = List(&Object(&[PATH, TITLE, GIST, required("body", Text)]));
const SECTIONS: Members = &[
    required("arcs", ENTRIES),
    required("memories", ENTRIES),
    required("lateral", List(&Object(&[PATH, TITLE, GIST]))),
];
pub const PACK: Members = &[
    required("sections", Object(SECTIONS)),
    required("spent_chars", Integer),
    required("truncated", Flag),
    DEGRADED,
    COVERAGE,
];

pub const CORRECTED: Members = &[
    PATH,
    required("superseded", TEXTS),
    required("archived", TEXTS),
];

pub const LINKED: Members = &[
    required("ok", Flag),
    required("rel", Text),
    required("src_path", Text),
    required("dst_path", Text),
];

const NODE: Members = &[
    PATH,
    TITLE,
    required("hop", Integer),
    required("rel", Text),
    required("derived", Flag),
];
pub const NEIGHBORS: Members = &[
    required("nodes", List(&Object(NODE))),
    required("edges", Integer),
    required("node_limit", Integer),
    required("dropped_node_count", Integer),
    required("scan_saturated", Flag),
];

const STEP: Members = &[
    required("from", Text),
    required("to", Text),
    required("via", Text),
];
pub const RESOLVED: Members = &[
    required("requested", Text),
    PATH,
    required("hops", Integer),
    required("steps", List(&Object(STEP))),
    required("stop_reason", Text),
    optional("title", Text),
    optional("indexed_commit", Text),
    optional("pinned_uri", Text),
];

pub const ARCHIVED: Members = &[PATH, required("archive_path", Text)];

pub const REINFORCED: Members = &[required("bumped", TEXTS), required("cooled_down", TEXTS)];

const FILE: Members = &[
    PATH,
    TITLE,
    TYPE,
    GIST,
    optional("workspace", Text),
    required("para", Text),
    required("confidence", Number),
    required("importance", Integer),
    required("archived", Flag),
    required("updated_at", Text),
];
pub const LISTING: Members = &[
    required("files", List(&Object(FILE))),
    optional("next_cursor", Text),
];

const SESSION: Members = &[
    required("session_id", Text),
    required("slug", Text),
    optional("cwd", Text),
    optional("started_at", Text),
    required("prompt_count", Integer),
    required("first_prompt", Text),
    optional("ai_title", Text),
    optional("matched_prompt", Text),
    optional("matched_answer", Text),
];
pub const SESSIONS: Members = &[required("sessions", List(&Object(SESSION)))];

const SESSION_LINK: Members = &[
    PATH,
    required("session_id", Text),
    optional("prompt_id", Text),
    optional("turn_uuid", Text),
    required("link_kind", Text),
    required("at", Text),
];
pub const SESSION_LINKS: Members = &[required("links", List(&Object(SESSION_LINK)))];

const SLEEP: Members = &[
    required("run_id", Text),
    required("status", Text),
    required("started_at", Text),
];
pub const STATUS: Members = &[
    optional("head_sha", Text),
    required("dirty", Flag),
    required("counts_by_type", Map(&Integer)),
    required("archived_count", Integer),
    required("edges", Integer),
    required("index_fresh", Flag),
    required("embedder_up", Flag),
    COVERAGE,
    required("vector_coverage_floor", Number),
    optional("last_sleep", Object(SLEEP)),
];
