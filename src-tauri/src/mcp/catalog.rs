//! The tools and their arguments. Some hosts show a model nothing but these descriptions, so they
//! also teach when to use each.

use memhtml_store::{MEMORY_RELS, MemoryType, Signal, Store};
use serde_json::Value;

use super::calls::{self, Arguments};
use super::shape::Shape::{Flag, Integer, List, Number, Object, OneOf, Text};
use super::shape::{Member, Members, Shape, optional, required};
use super::{Refusal, results};

pub struct Tool {
    pub name: &'static str,
    pub about: &'static str,
    pub effect: Effect,
    pub input: Members,
    pub output: Members,
    pub run: fn(&Store, Arguments) -> Result<Value, Refusal>,
}

#[derive(PartialEq)]
pub enum Effect {
    /// Changes no memory. A read is still counted, for ranking.
    Reads,
    Adds,
    /// Repeating the call adds nothing more.
    AddsOnce,
    /// Can take a memory out of search.
    Archives,
}

/// Every type but `arc`, which is listed last.
const TYPE: Shape = OneOf(MemoryType::NAMES.split_at(MemoryType::NAMES.len() - 1).0);
const TEXTS: Shape = List(&Text);
const PATH: Member = required("path", Text).about("A memory's path, as search gives it.");
const QUERY: Member =
    required("query", Text).about("A question or keywords. Words are matched, not meaning.");
const TITLE: Member = required("title", Text).about("A few words that someone would search for.");
const BODY: Member = optional("body", Text)
    .about("Prose. The first sentence is the claim that recall shows, so make it stand alone; then the evidence. Give this or article_html.");
const ARTICLE: Member = optional("article_html", Text)
    .about("HTML with the claim in one <mark> inside the first <p>. No script, style or class.");
const WORKSPACE: Member =
    optional("workspace", Text).about("The project: the name of its repository's folder.");
const ENTITY: Member =
    optional("entity", Text).about("As hits list them, such as service:billing.");
const FACETS: Member =
    optional("facets", TEXTS).about("Each is name=value, from a memory's <dt> and <dd>.");
const SESSION: Member = optional("session_id", Text);
const PROMPT: Member = optional("prompt_id", Text);
const TURN: Member = optional("turn_uuid", Text);
const LIMIT: Member = optional("limit", Integer);

const WRITE: Members = &[
    TITLE,
    required("memory_type", TYPE).about(
        "semantic: a fact. procedural: how to. episodic: an event. user_preference: given at every chat start. error_pattern: a fault and its fix. verdict, precedent: a decision. task: work to do.",
    ),
    BODY,
    ARTICLE,
    optional("path", Text).about("Usually left out."),
    optional("strict_path", Flag).about("Refuse an unusable path instead of choosing another."),
    WORKSPACE,
    optional("tags", TEXTS),
    optional("entities", TEXTS).about("What it is about, each as type:name, such as person:ada."),
    optional("importance", Integer).about("1 to 10; 5 if left out."),
    optional("confidence", Number).about("0 to 1; 1 if left out."),
    SESSION,
    PROMPT,
    TURN,
];

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "memory_write",
        about: "Save one lasting fact to the user's long-term memory: a decision, preference, fix or procedure, with its evidence. Use it when asked to remember something. Search first, and if a memory on the point exists use memory_correct instead. Never save credentials or what only matters in this chat.",
        effect: Effect::Adds,
        input: WRITE,
        output: results::WRITTEN,
        run: calls::write,
    },
    Tool {
        name: "memory_write_batch",
        about: "Save several memories in one commit, one fact each. One invalid op stops them all, unless continue_on_error is set.",
        effect: Effect::Archives,
        input: &[
            required("ops", List(&Object(WRITE))),
            optional("continue_on_error", Flag),
            optional("detect_conflicts", Flag)
                .about("Report claims that give another value for the same thing."),
            optional("detect_near_duplicates", Flag)
                .about("Needs embeddings, which only the Node tool has."),
            optional("consolidate", OneOf(&["last-wins"]))
                .about("Of conflicting claims keep the last, and archive the stored one."),
            SESSION,
            PROMPT,
            TURN,
        ],
        output: results::BATCH,
        run: calls::write_batch,
    },
    Tool {
        name: "memory_read",
        about: "Read one memory in full. Do this before citing or acting on a search hit or an injected line. Memories age: check that what one names still exists. If the path is gone, call memory_resolve.",
        effect: Effect::Reads,
        input: &[PATH, SESSION],
        output: results::DETAIL,
        run: calls::read,
    },
    Tool {
        name: "memory_search",
        about: "Search the user's long-term memory. Do this before relying on your own recollection of past decisions, incidents, preferences or people. A hit is only a lead: read it with memory_read. If nothing fits, try other words, or narrow by a hit's entity.",
        effect: Effect::Reads,
        input: &[
            QUERY,
            LIMIT.about("10 if left out."),
            optional("memory_types", List(&TYPE)).about("Tasks are left out unless named here."),
            WORKSPACE,
            optional("tags", TEXTS).about("Any of these."),
            ENTITY,
            FACETS,
            optional("include_archived", Flag),
            optional("as_of", Text).about("What held at this time, such as 2026-01-31."),
        ],
        output: results::HITS,
        run: calls::search,
    },
    Tool {
        name: "memory_recall",
        about: "Get a briefing on a topic from the user's long-term memory, within a size that you set. Use it when starting work on something that may have a history. What did not fit is listed under lateral.",
        effect: Effect::Reads,
        input: &[
            QUERY,
            optional("budget_chars", Integer).about("16000 if left out; 3000 is usually enough."),
            WORKSPACE,
        ],
        output: results::PACK,
        run: calls::recall,
    },
    Tool {
        name: "memory_correct",
        about: "Replace a memory that is wrong or out of date, instead of writing a rival. The old one moves to the archive; the new one keeps its workspace, tags and entities.",
        effect: Effect::Archives,
        input: &[
            required("target_path", Text),
            TITLE,
            required("reason", Text).about("What showed the old one to be wrong."),
            BODY,
            ARTICLE,
            SESSION,
        ],
        output: results::CORRECTED,
        run: calls::correct,
    },
    Tool {
        name: "memory_link",
        about: "Record how one memory bears on another, so that memory_neighbors finds it. Read it as: src_path rel dst_path.",
        effect: Effect::AddsOnce,
        input: &[
            required("src_path", Text),
            required("rel", OneOf(MEMORY_RELS)),
            required("dst_path", Text),
            optional("strength", Number).about("Ignored."),
        ],
        output: results::LINKED,
        run: calls::link,
    },
    Tool {
        name: "memory_neighbors",
        about: "List the memories linked to or from one: its causes, its contradictions, what replaced it.",
        effect: Effect::Reads,
        input: &[
            PATH,
            optional("depth", Integer).about("1 or 2."),
            optional("rels", List(&OneOf(MEMORY_RELS))),
            LIMIT.about("At most 200."),
        ],
        output: results::NEIGHBORS,
        run: calls::neighbors,
    },
    Tool {
        name: "memory_resolve",
        about: "Follow an old path through archiving and corrections to the memory that holds today. Use it when a path is not found.",
        effect: Effect::Reads,
        input: &[PATH],
        output: results::RESOLVED,
        run: calls::resolve,
    },
    Tool {
        name: "memory_archive",
        about: "Take a memory that no longer applies, or a finished task, out of search and recall. It is kept in the archive. If there is a newer truth, use memory_correct.",
        effect: Effect::Archives,
        input: &[PATH, required("reason", Text)],
        output: results::ARCHIVED,
        run: calls::archive,
    },
    Tool {
        name: "memory_reinforce",
        about: "After using memories, say whether they helped (positive) or misled (negative). Ranking learns from this.",
        effect: Effect::Adds,
        input: &[
            required("paths", TEXTS),
            required("signal", OneOf(Signal::NAMES)),
        ],
        output: results::REINFORCED,
        run: calls::reinforce,
    },
    Tool {
        name: "memory_list",
        about: "Browse memories by path, a page at a time, such as all of a project's or all open tasks. To answer a question, use memory_search.",
        effect: Effect::Reads,
        input: &[
            optional("memory_type", TYPE),
            WORKSPACE,
            optional("tag", Text),
            ENTITY,
            FACETS,
            optional(
                "para",
                OneOf(&["projects", "areas", "resources", "archive"]),
            )
            .about("The top folder."),
            LIMIT.about("50 if left out; at most 500."),
            optional("cursor", Text).about("The last page's next_cursor."),
        ],
        output: results::LISTING,
        run: calls::list,
    },
    Tool {
        name: "trace_search",
        about: "Search the history of past chats, for something that was discussed but never saved as a memory. It is a record of what was said, which may have been wrong.",
        effect: Effect::Reads,
        input: &[
            QUERY,
            optional("cwd", Text).about("Only chats in this folder."),
            optional("since", Text).about("A time, such as 2026-01-31."),
            LIMIT.about("20 if left out."),
        ],
        output: results::SESSIONS,
        run: calls::trace_search,
    },
    Tool {
        name: "trace_links",
        about: "List which chats wrote, read or corrected a memory, or which memories a chat touched. Give session_id, path or both.",
        effect: Effect::Reads,
        input: &[SESSION, optional("path", Text)],
        output: results::SESSION_LINKS,
        run: calls::trace_links,
    },
    Tool {
        name: "memory_status",
        about: "Count the memories and check the store's health. Search here is by words, with no embeddings, so embedder_up is always false.",
        effect: Effect::Reads,
        input: &[],
        output: results::STATUS,
        run: calls::status,
    },
];
