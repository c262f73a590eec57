//! How a host calls a hook and reads its answer.

use std::fmt::Write;
use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Os};
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use ts_rs::TS;

use super::chats::Chats;
use super::untyped::{self, Untyped};

/// Our own names for the moments in a chat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum HookEvent {
    SessionStart,
    UserPromptSubmit,
    Stop,
    PreCompact,
    SessionEnd,
}

impl HookEvent {
    pub const ALL: [Self; 5] = [
        Self::SessionStart,
        Self::UserPromptSubmit,
        Self::Stop,
        Self::PreCompact,
        Self::SessionEnd,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::SessionStart => "session-start",
            Self::UserPromptSubmit => "user-prompt-submit",
            Self::Stop => "stop",
            Self::PreCompact => "pre-compact",
            Self::SessionEnd => "session-end",
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        Self::ALL.into_iter().find(|event| event.name() == name)
    }

    /// Someone is waiting for the answer, and it goes to the model.
    pub fn recalls(self) -> bool {
        matches!(self, Self::SessionStart | Self::UserPromptSubmit)
    }

    /// The chat's text is about to be dropped, so history is brought up to date.
    pub fn winds_up(self) -> bool {
        matches!(self, Self::PreCompact | Self::SessionEnd)
    }
}

#[derive(Clone, Copy)]
pub struct Dialect {
    /// The events that we use, each with the host's name for it.
    pub events: &'static [(HookEvent, &'static str)],
    pub read: fn(&Value) -> Payload<'_>,
    /// The text as it is, or wrapped in JSON.
    pub(crate) render: fn(HookEvent, &str) -> String,
    pub keeps: Keeps,
    /// Reads one line of its transcript.
    pub message: fn(&Value) -> Option<Message>,
    pub chats: Chats,
    /// What it adds to a prompt, or sends as one. The rules apply in order.
    pub(crate) untyped: &'static [Untyped],
    /// What it puts before our tools' names, where the model must be told.
    pub tool_prefix: &'static str,
    pub borrower: Option<Borrower>,
    /// A variable that it sets for the other agents that it runs on someone's behalf.
    pub drives_with: Option<&'static str>,
    /// A variable that it sets for the shell commands that its model runs.
    pub marks_commands_with: Option<&'static str>,
    /// Its name in the `client` parameter of an HTTP hook. The first host with one is the default.
    pub http_client: Option<&'static str>,
    /// No second hook of ours can fire on the same prompt: it has none for a project, and runs no other host's.
    pub has_one_hook: bool,
    /// Only a prompt's hook reaches the model, so a chat's first prompt stands for its start.
    pub opens_with_prompt: bool,
    /// The variable that names the chat's folder, where its payloads do not.
    pub folder_variable: Option<&'static str>,
    /// JSON pointers to the line in a handler that it runs: in `sh`, and on Windows.
    pub(crate) command_at: [&'static str; 2],
}

/// How long what a host was given stays before the model, and how we learn that it has gone.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Keeps {
    Nothing,
    /// Its chat-start event fires again after a compaction.
    UntilChatStart,
    UntilPreCompact,
    /// It compacts without a sign that can be trusted.
    ForAWhile,
}

/// A host that also runs the hooks installed for another.
#[derive(Clone, Copy)]
pub struct Borrower {
    /// The other host's id.
    pub from: &'static str,
    pub is_calling: fn(&Environment, &Value) -> bool,
    /// The file in its folder that holds its own hooks.
    pub own_hooks: &'static str,
}

impl Dialect {
    pub(crate) const COMMON: Self = Self {
        events: &[],
        read: common,
        render: |_, text| text.into(),
        keeps: Keeps::UntilChatStart,
        message: |_| None,
        chats: Chats::NONE,
        untyped: &[],
        tool_prefix: "",
        borrower: None,
        drives_with: None,
        marks_commands_with: None,
        http_client: None,
        has_one_hook: false,
        opens_with_prompt: false,
        folder_variable: None,
        command_at: ["/command"; 2],
    };

    pub(crate) const fn has(&self, event: HookEvent) -> bool {
        let mut rest = self.events;
        while let [(first, _), others @ ..] = rest {
            if *first as u8 == event as u8 {
                return true;
            }
            rest = others;
        }
        false
    }

    /// The part of a prompt that the person typed, if there is one.
    pub fn typed(&self, prompt: &str) -> Option<String> {
        untyped::typed(self.untyped, prompt)
    }

    /// What the hook prints to put this text before the model.
    pub fn output(&self, os: Os, event: HookEvent, text: &str) -> String {
        let output = (self.render)(event, text);
        // PowerShell passes a program's output through the console's code page.
        if os == Os::Windows && output != text {
            ascii_only(&output)
        } else {
            output
        }
    }

    /// The body of the reply to an HTTP hook.
    pub fn render_http(&self, event: HookEvent, text: &str) -> Value {
        hook_specific(self.events, event, text)
    }
}

/// What a host says about one call. Any of it may be missing.
#[derive(Debug, Default)]
pub struct Payload<'a> {
    pub session: Option<&'a str>,
    /// Differs between two prompts, and is the same for every hook that one prompt starts.
    pub turn: Option<&'a str>,
    pub folder: Option<PathBuf>,
    /// The other folders that are open in the same chat.
    pub other_folders: Vec<PathBuf>,
    pub prompt: Option<String>,
    pub answer: Option<String>,
    pub transcript: Option<&'a Path>,
    /// What the chat was given before is gone from it.
    pub starts_afresh: bool,
    /// The host has no chat-start event that can answer, so this prompt stands for one.
    pub opens_chat: bool,
    /// Text of ours that this request carries already.
    pub carried: Option<&'a str>,
    /// The chat is not the owner's own, on this computer.
    pub is_foreign: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Message {
    Prompt(String),
    Answer(String),
    /// The chat's name.
    Title(String),
    /// The turn ended in an error, whose text is no answer.
    Failure,
}

/// The fields that most hosts share.
pub(crate) fn common(value: &Value) -> Payload<'_> {
    let owned = |pointer| string(value, &[pointer]).map(String::from);
    Payload {
        session: string(value, &["/session_id"]),
        turn: string(value, &["/prompt_id", "/turn_id", "/timestamp"]),
        folder: string(value, &["/cwd", "/workspace_roots/0"]).map(PathBuf::from),
        prompt: owned("/prompt"),
        answer: owned("/last_assistant_message"),
        transcript: string(value, &["/transcript_path"]).map(Path::new),
        starts_afresh: matches!(string(value, &["/source"]), Some("compact" | "clear")),
        ..Payload::default()
    }
}

/// The first of these JSON pointers that leads to a string with something in it.
pub(crate) fn string<'a>(value: &'a Value, pointers: &[&str]) -> Option<&'a str> {
    pointers
        .iter()
        .filter_map(|pointer| value.pointer(pointer)?.as_str())
        .find(|text| !text.trim().is_empty())
}

/// The folders after the first, in a list of those that are open.
pub(crate) fn other_roots(roots: &Value) -> Vec<PathBuf> {
    let others = roots.as_array().into_iter().flatten().skip(1);
    others.filter_map(Value::as_str).map(Into::into).collect()
}

/// The words of a message whose content is a string or a list of parts.
pub(crate) fn words(content: &Value) -> Option<String> {
    let text = match content {
        Value::String(text) => text.clone(),
        Value::Array(parts) => {
            let texts: Vec<_> = parts
                .iter()
                .filter_map(|part| part["text"].as_str())
                .collect();
            texts.join("\n")
        }
        _ => return None,
    };
    (!text.trim().is_empty()).then_some(text)
}

/// A message whose speaker has the usual name.
pub(crate) fn spoken(role: &Value, content: &Value) -> Option<Message> {
    match role.as_str()? {
        "user" => words(content).map(Message::Prompt),
        "assistant" => words(content).map(Message::Answer),
        _ => None,
    }
}

/// Our events under the names that several hosts share.
pub(crate) const PASCAL_CASE_EVENTS: &[(HookEvent, &str)] = &[
    (HookEvent::SessionStart, "SessionStart"),
    (HookEvent::UserPromptSubmit, "UserPromptSubmit"),
    (HookEvent::Stop, "Stop"),
    (HookEvent::PreCompact, "PreCompact"),
    (HookEvent::SessionEnd, "SessionEnd"),
];

/// The JSON answer that several hosts share, naming the event as `events` does.
pub(crate) fn hook_specific(events: &[(HookEvent, &str)], event: HookEvent, text: &str) -> Value {
    let name = events.iter().find(|named| named.0 == event);
    json!({
        "hookSpecificOutput": {
            "hookEventName": name.map(|named| named.1),
            "additionalContext": text,
        }
    })
}

pub(crate) fn pascal_case_json(event: HookEvent, text: &str) -> String {
    hook_specific(PASCAL_CASE_EVENTS, event, text).to_string()
}

/// The same JSON, with every other character escaped.
pub(crate) fn ascii_only(json: &str) -> String {
    let mut ascii = String::new();
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => ascii.push(byte.into()),
            _ => _ = write!(ascii, "\\u{unit:04x}"),
        }
    }
    ascii
}

/// Seconds after which a host should stop waiting. The hook's own deadlines are shorter.
pub(crate) fn timeout(event: HookEvent) -> u64 {
    if event.winds_up() { 30 } else { 10 }
}
