//! The log of hook runs, look-ups and saves: private, bounded, and with no text from any prompt.

use std::path::{Path, PathBuf};
use std::time::Duration;

use memhtml_base::{Environment, ErrorKind, OwnFile, Result, disk, durable, lock, log, versioned};
use memhtml_install::hosts::HookEvent;
use memhtml_store::Store;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use ts_rs::TS;

const FORMAT: u64 = 1;
const MAX_OF_A_CALL: usize = 10;
const MAX_ENTRIES: usize = 500;

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Activity {
    /// The `Host::id` of the real caller.
    pub host: String,
    /// The same for each run in one chat, and nothing that finds it in the tool. `None` where the
    /// tool names no chat, and in older lines.
    #[serde(default)]
    pub chat: Option<String>,
    pub event: Moment,
    /// RFC 3339.
    pub at: String,
    pub duration_ms: f64,
    /// The chat's folder.
    pub project: Option<PathBuf>,
    pub outcome: HookOutcome,
    pub memories: Vec<GivenMemory>,
    #[serde(default)]
    pub told: Vec<Told>,
    /// The cause of a failure.
    pub detail: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(untagged)]
pub enum Moment {
    Hook(HookEvent),
    Call(ToolCall),
}

/// What a model did with our tools.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ToolCall {
    LookUp,
    Save,
}

impl Moment {
    pub fn name(self) -> &'static str {
        match self {
            Self::Hook(event) => event.name(),
            Self::Call(ToolCall::LookUp) => "look-up",
            Self::Call(ToolCall::Save) => "save",
        }
    }
}

/// What a chat was told besides memories, or why it was not.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum Told {
    ToSave,
    Handover,
    RecentChat,
    PastTurn,
    HistoryUnread,
}

#[derive(Debug, Clone, Serialize, Deserialize, TS)]
pub struct GivenMemory {
    /// Within the store.
    pub path: String,
    pub title: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum HookOutcome {
    Given,
    NothingRelevant,
    AlreadyGiven,
    Duplicate,
    Paused,
    SwitchedOff,
    NotOwner,
    NoPrompt,
    NoStore,
    Indexing,
    TimedOut,
    Failed,
    Saved,
    NothingToSave,
    HistoryOff,
    Written,
}

impl HookOutcome {
    pub fn sentence(self) -> &'static str {
        match self {
            Self::Given => "Memories were given.",
            Self::NothingRelevant => "No memory was relevant.",
            Self::AlreadyGiven => "The relevant memories were already in this chat.",
            Self::Duplicate => "Another set-up of this tool answered instead.",
            Self::Paused => "Recall is paused.",
            Self::SwitchedOff => {
                "Nothing was added, because this tool or project is set to get less recall."
            }
            Self::NotOwner => "This was not one of your own chats on this computer.",
            Self::NoPrompt => "The tool sent nothing to look up.",
            Self::NoStore => "The memory folder was not found.",
            Self::Indexing => "The memories were still being prepared for search.",
            Self::TimedOut => "It took too long, so the chat went on without it.",
            Self::Failed => "Something went wrong, so the chat went on without it.",
            Self::Saved => "The chat was saved to history.",
            Self::HistoryOff => "Chat history is off, so nothing was saved.",
            Self::Written => "The tool saved or changed a memory.",
            Self::NothingToSave => "There was nothing new to save.",
        }
    }
}

/// The file being written, then the one before it.
fn files(env: &Environment) -> [PathBuf; 2] {
    [OwnFile::ActivityLog, OwnFile::OlderActivityLog].map(|file| file.path(env))
}

/// Its memories are masked already, as recall gives them. A prompt would wait for a second scan.
pub(crate) fn record(env: &Environment, entry: &Activity) {
    if let Ok(mut line) = serde_json::to_value(with_masked_detail(entry.clone())) {
        line["format"] = FORMAT.into();
        log::append(files(env), &line.to_string());
    }
}

/// Logs a call of one of our tools with the memories in its `result`, and none of its arguments.
pub fn record_call(
    env: &Environment,
    store: &Store,
    call: ToolCall,
    result: &Value,
    took: Duration,
) {
    let Some(host) = store.caller().tool.clone() else {
        return;
    };
    let mut paths = Vec::new();
    paths_in(result, &mut paths);
    // The call itself has succeeded, and is logged even if its titles cannot be read.
    let cards = store.cards(&paths).unwrap_or_default();
    let memories: Vec<_> = cards
        .into_iter()
        .map(|card| GivenMemory {
            path: card.path,
            title: card.title,
        })
        .collect();
    let entry = Activity {
        host,
        chat: None,
        event: Moment::Call(call),
        at: format!("{:.3}", env.now() - took),
        duration_ms: (took.as_secs_f64() * 10_000.0).round() / 10.0,
        project: store.caller().folder.clone(),
        outcome: match call {
            ToolCall::Save => HookOutcome::Written,
            ToolCall::LookUp if paths.is_empty() => HookOutcome::NothingRelevant,
            ToolCall::LookUp => HookOutcome::Given,
        },
        memories,
        told: Vec::new(),
        detail: None,
    };
    record(env, &masked(entry));
}

/// What lies inside a memory, such as its links, is not among them.
fn paths_in(value: &Value, paths: &mut Vec<String>) {
    match (
        value["archive_path"].as_str().or(value["path"].as_str()),
        value,
    ) {
        _ if paths.len() == MAX_OF_A_CALL => {}
        (Some(path), _) => paths.push(path.into()),
        (None, Value::Array(items)) => items.iter().for_each(|item| paths_in(item, paths)),
        (None, Value::Object(members)) => members.values().for_each(|item| paths_in(item, paths)),
        _ => {}
    }
}

/// Newest first. A line torn by a crash is skipped.
pub fn read(env: &Environment) -> Result<Vec<Activity>> {
    let mut entries = Vec::new();
    for path in files(env) {
        let bytes = disk::read_if_present(&path)?.unwrap_or_default();
        for line in bytes.rsplit(|&byte| byte == b'\n') {
            match versioned::decode(&path, FORMAT, line) {
                Ok(entry) => entries.push(entry),
                Err(error) if error.kind() == ErrorKind::NewerFormat => return Err(error),
                Err(_) => {}
            }
        }
    }
    entries.truncate(MAX_ENTRIES);
    // An earlier release logged titles as they were.
    Ok(entries.into_iter().map(masked).collect())
}

fn masked(mut entry: Activity) -> Activity {
    for GivenMemory { path, title } in &mut entry.memories {
        memhtml_store::mask_credentials(path, title);
    }
    with_masked_detail(entry)
}

fn with_masked_detail(mut entry: Activity) -> Activity {
    entry.detail = entry
        .detail
        .map(|detail| memhtml_secrets::redact(&detail, memhtml_secrets::Doubt::Hide).into());
    entry
}

/// Takes out each memory, and each cause of failure, whose text `names_it` accepts.
pub(crate) fn forget(path: &Path, names_it: &dyn Fn(&str) -> bool) -> Result<()> {
    let Some(bytes) = disk::read_if_present(path)? else {
        return Ok(());
    };
    let is_it = |value: &Value| value.as_str().is_some_and(names_it);
    let lines = bytes.split(|&byte| byte == b'\n');
    let mut kept = String::new();
    // A torn line goes too, since nothing tells what it names.
    for mut entry in lines.filter_map(|line| serde_json::from_slice::<Value>(line).ok()) {
        if let Some(Value::Array(memories)) = entry.get_mut("memories") {
            memories.retain(|memory| !is_it(&memory["path"]) && !is_it(&memory["title"]));
        }
        if let Some(detail) = entry.get_mut("detail").filter(|detail| is_it(detail)) {
            *detail = Value::Null;
        }
        kept.extend([entry.to_string(), "\n".into()]);
    }
    if kept.as_bytes() != bytes {
        let _lock = lock::wait(&path.with_extension("lock"))?;
        durable::write_private(path, kept.as_bytes())?;
    }
    Ok(())
}

pub fn clear(env: &Environment) -> Result<()> {
    files(env)
        .iter()
        .try_for_each(|path| disk::remove_if_present(path))
}
