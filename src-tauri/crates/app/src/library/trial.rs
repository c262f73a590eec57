//! What a new chat and a prompt would be given, and why other memories would not.

use std::path::Path;

use memhtml_base::{Environment, Result};
use memhtml_install::{Settings, hosts};
use memhtml_store::{HookOptions, LeftOut};
use serde::Serialize;
use ts_rs::TS;

use crate::activity::GivenMemory;
use crate::chat::{self, Trial};
use crate::{memories, projects};

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "ExplainedTrial")]
pub struct Explained {
    /// `None` for a blank prompt.
    prompt: Option<Trial>,
    near_misses: Vec<NearMiss>,
    chat_start: Vec<GivenMemory>,
    chat_start_text: String,
}

#[derive(Debug, Serialize, TS)]
pub struct NearMiss {
    path: String,
    title: String,
    why: &'static str,
    /// The prompt's words that it holds.
    shared: Vec<String>,
}

/// `folder` is where the chat is held, and `tool` is the id of the host that holds it.
pub fn explain(
    env: &Environment,
    root: &Path,
    prompt: &str,
    folder: Option<&Path>,
    tool: Option<&str>,
) -> Result<Explained> {
    let host = tool.and_then(hosts::find);
    let caller = projects::caller(env, &Settings::load(env)?, host, folder);
    let store = memories::open(env, root)?.with_caller(caller);
    let options = HookOptions::default();
    let start = store.recall_for_chat_start(&options)?.outcome.ok();
    let named = |memory: &memhtml_store::Injected| GivenMemory {
        path: memory.path.clone(),
        title: memory.title.clone(),
    };
    let mut explained = Explained {
        prompt: None,
        near_misses: Vec::new(),
        chat_start: start
            .iter()
            .flat_map(|given| &given.memories)
            .map(named)
            .collect(),
        chat_start_text: start.map(|given| given.text).unwrap_or_default(),
    };
    if !prompt.trim().is_empty() {
        explained.prompt = Some(chat::try_prompt(env, root, prompt, folder, host)?);
        let misses = store.near_misses(prompt, &options)?.into_iter();
        let at_start = |path: &str| explained.chat_start.iter().any(|one| one.path == path);
        explained.near_misses.extend(misses.map(|miss| NearMiss {
            why: match at_start(&miss.path) {
                true => "The chat has had it from its start.",
                false => reason(&miss),
            },
            path: miss.path,
            title: miss.title,
            shared: miss.shared,
        }));
    }
    Ok(explained)
}

fn reason(miss: &memhtml_store::NearMiss) -> &'static str {
    match miss.why {
        LeftOut::Archived => "It is in the archive.",
        LeftOut::OtherProject => "It belongs to a project that this chat is not in.",
        LeftOut::OnlyWhenAsked => "It is given only when a tool asks for it.",
        LeftOut::NotRelevant => "It was marked as not relevant to a prompt like this one.",
        LeftOut::Task => "It is a task, and tasks are given only when a chat starts.",
        LeftOut::Expired => "It held only until a date that has passed.",
        LeftOut::OwnNote => "It came from this tool's own notes, which the tool reads by itself.",
        LeftOut::Overridden => "A memory of this project takes its place here.",
        LeftOut::NoRoom => "It fits, but closer memories used up the room.",
        LeftOut::TooWeak if miss.shared.is_empty() => {
            "It shares no word, and its meaning is not close enough."
        }
        LeftOut::TooWeak => "It has too little in common with the prompt.",
    }
}
