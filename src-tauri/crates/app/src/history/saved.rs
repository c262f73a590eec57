//! What the window shows of history: the chats that could be read, and those that are saved.

use std::collections::BTreeMap;
use std::path::Path;

use memhtml_base::{Environment, Result};
use memhtml_install::{HistoryOffer, Settings, hosts};
use serde::Serialize;
use ts_rs::TS;

use super::reading;
use crate::memories;

#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct EarlierChats {
    pub count: usize,
    /// The names of the tools that have any.
    pub tools: Vec<&'static str>,
    /// The user has neither accepted nor declined.
    pub is_offered: bool,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SavedChat {
    pub id: String,
    pub tool: String,
    pub folder: Option<String>,
    pub title: String,
    pub prompts: u32,
    /// Of its last prompt.
    pub at: String,
}

pub fn earlier_chats(env: &Environment) -> Result<EarlierChats> {
    let mut counts = BTreeMap::new();
    for found in reading::find(env, &reading::all_places(env)) {
        *counts.entry(found.host.name).or_insert(0) +=
            memhtml_import::chats::count(&found.transcript);
    }
    counts.retain(|_, count| *count > 0);
    Ok(EarlierChats {
        count: counts.values().sum(),
        tools: counts.into_keys().collect(),
        is_offered: Settings::load(env)?.privacy.history_offer == HistoryOffer::Open,
    })
}

/// The latest first.
pub fn saved_chats(env: &Environment, store: &Path, limit: usize) -> Result<Vec<SavedChat>> {
    let chats = memories::open(env, store)?.saved_chats(limit)?.into_iter();
    let shown = chats.filter_map(|chat| {
        let (first, last) = (chat.turns.first()?, chat.turns.last()?);
        Some(SavedChat {
            title: chat
                .title
                .clone()
                .unwrap_or_else(|| first.prompt.chars().take(200).collect()),
            at: last.at.to_string(),
            tool: tool_name(&chat.tool).into(),
            id: chat.session_id,
            folder: chat.cwd,
            prompts: chat.prompt_count,
        })
    });
    Ok(shown.collect())
}

/// A host's, or that of a chat app whose export was read.
pub(crate) fn tool_name(id: &str) -> &str {
    match id {
        "chatgpt" => "ChatGPT",
        "claude.ai" => "Claude",
        _ => hosts::find(id).map_or(id, |host| host.name),
    }
}
