//! The tools. Some hosts show a model nothing but these descriptions, so they also teach when to
//! use each. The doc comments on arguments and results are sent too.

mod batch;
mod call;
mod chats;
mod cues;
mod links;
mod reading;
mod recall;
mod search;
#[cfg(test)]
mod tests;
mod writing;

use call::Call;

pub struct Tool {
    pub name: &'static str,
    pub about: &'static str,
    pub effect: Effect,
    pub call: Call,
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

pub const TOOLS: &[Tool] = &[
    Tool {
        name: "memory_write",
        about: "Save one lasting fact to the user's long-term memory: a decision, preference, fix or procedure, with its evidence. Use it when asked to remember something. Search first, and if a memory on the point exists use memory_correct instead. Never save credentials or what only matters in this chat.",
        effect: Effect::Adds,
        call: Call::of::<writing::Write>(),
    },
    Tool {
        name: "memory_write_batch",
        about: "Save several memories in one commit, one fact each. One invalid op stops them all, unless continue_on_error is set.",
        effect: Effect::Archives,
        call: Call::of::<batch::WriteBatch>(),
    },
    Tool {
        name: "memory_read",
        about: "Read one memory in full; a very long one comes in parts. Do this before citing or acting on a search hit or an injected line. Memories age: check that what one names still exists. If the path is gone, call memory_resolve.",
        effect: Effect::Reads,
        call: Call::of::<reading::Read>(),
    },
    Tool {
        name: "memory_search",
        about: "Search the user's long-term memory. Do this before relying on your own recollection of past decisions, incidents, preferences or people. A hit is only a lead: read it with memory_read. If nothing fits, try other words, or narrow by a hit's entity.",
        effect: Effect::Reads,
        call: Call::of::<search::Search>(),
    },
    Tool {
        name: "memory_recall",
        about: "Get a briefing on a topic from the user's long-term memory, within a size that you set: the claim of each matching memory, without its evidence, which memory_read gives. Use it when starting work on something that may have a history. Further matches are named under lateral.",
        effect: Effect::Reads,
        call: Call::of::<recall::Recall>(),
    },
    Tool {
        name: "memory_correct",
        about: "Replace a memory that is wrong or out of date, instead of writing a rival. The old one moves to the archive; the new one keeps its workspace, tags and entities.",
        effect: Effect::Archives,
        call: Call::of::<writing::Correct>(),
    },
    Tool {
        name: "memory_link",
        about: "Record how one memory bears on another, so that memory_neighbors finds it. Read it as: src_path rel dst_path.",
        effect: Effect::AddsOnce,
        call: Call::of::<links::Link>(),
    },
    Tool {
        name: "memory_neighbors",
        about: "List the memories linked to or from one: its causes, its contradictions, what replaced it.",
        effect: Effect::Reads,
        call: Call::of::<links::Neighbors>(),
    },
    Tool {
        name: "memory_resolve",
        about: "Follow an old path through archiving and corrections to the memory that holds today. Use it when a path is not found.",
        effect: Effect::Reads,
        call: Call::of::<links::Resolve>(),
    },
    Tool {
        name: "memory_archive",
        about: "Take a memory that no longer applies, or a finished task, out of search and recall. It is kept in the archive. If there is a newer truth, use memory_correct.",
        effect: Effect::Archives,
        call: Call::of::<writing::Archive>(),
    },
    Tool {
        name: "memory_reinforce",
        about: "After using memories, say whether they helped (positive) or misled (negative). Ranking learns from this.",
        effect: Effect::Adds,
        call: Call::of::<writing::Reinforce>(),
    },
    Tool {
        name: "memory_list",
        about: "Browse memories by path, a page at a time, such as all of a project's or all open tasks. To answer a question, use memory_search.",
        effect: Effect::Reads,
        call: Call::of::<reading::List>(),
    },
    Tool {
        name: "memory_cues",
        about: "Add cues to older memories, when the user asks. Each call returns the next that have none. Give each 3 to 5 short, varied requests in which it will matter, in other words than its own, and call again until none is left.",
        effect: Effect::AddsOnce,
        call: Call::of::<cues::Cues>(),
    },
    Tool {
        name: "trace_search",
        about: "Search the history of past chats, for something that was discussed but never saved as a memory. It is a record of what was said, which may have been wrong.",
        effect: Effect::Reads,
        call: Call::of::<chats::Search>(),
    },
    Tool {
        name: "trace_links",
        about: "List which chats wrote, read or corrected a memory, or which memories a chat touched. Give session_id, path or both.",
        effect: Effect::Reads,
        call: Call::of::<chats::Links>(),
    },
    Tool {
        name: "memory_status",
        about: "Count the memories and check the store's health. While embedder_up is false, search is by words alone.",
        effect: Effect::Reads,
        call: Call::of::<reading::Status>(),
    },
];
