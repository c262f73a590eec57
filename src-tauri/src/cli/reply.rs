//! What a command answers. The JSON forms are the Node tool's envelope.

use memhtml_install::{Problem, ProblemKind};
use serde::Serialize;
use serde_json::{Value, json};

pub const API_VERSION: &str = "1";

/// The caller's mistakes, which exit with 2.
pub const USAGE_CODES: &[&str] = &[
    "ERR_UNKNOWN_COMMAND",
    "ERR_MISSING_ARGUMENT",
    "ERR_INVALID_FLAG",
    "ERR_UNEXPECTED_ARGUMENT",
    "ERR_UNKNOWN_HOST",
    "ERR_UNKNOWN_HOOK_EVENT",
    "ERR_REPO_REQUIRED",
];

/// Everything else, which exits with 1.
pub const RUNTIME_CODES: &[&str] = &[
    "ERR_INTEGRATION_MODIFIED",
    "ERR_STORAGE",
    "ERR_GIT",
    "ERR_PATH_NOT_FOUND",
    "ERR_INVALID_MEMORY",
    "ERR_WRITE_CONFLICT",
    "ERR_INDEX_STALE",
    "ERR_DUPLICATE_CONTENT",
    "ERR_DIRTY_TREE",
    "ERR_MODEL_UNAVAILABLE",
    "ERR_UNKNOWN",
];

pub struct Reply {
    /// The envelope's `type` and `data`; `None` prints `text` whoever is reading.
    pub(super) typed: Option<(&'static str, Value)>,
    pub(super) text: Option<String>,
}

impl Reply {
    pub fn new(type_name: &'static str, data: impl Serialize) -> Self {
        Self {
            typed: Some((type_name, to_value(data))),
            text: None,
        }
    }

    pub fn plain(text: String) -> Self {
        Self {
            typed: None,
            text: Some(text),
        }
    }

    /// For a server, whose stdout belongs to its protocol.
    pub fn silent() -> Self {
        Self {
            typed: None,
            text: None,
        }
    }

    /// What a terminal shows instead of the data.
    pub fn with_text(self, text: String) -> Self {
        Self {
            text: Some(text),
            ..self
        }
    }
}

#[derive(Debug)]
pub struct Failure {
    pub(super) code: &'static str,
    pub(super) message: String,
    pub(super) suggestions: Vec<String>,
    /// What was done in spite of the failure: its data, and its text for a terminal.
    pub(super) partial: Option<Box<(Value, String)>>,
}

impl Failure {
    pub fn new(code: &'static str, message: impl Into<String>) -> Self {
        Self {
            code,
            message: message.into(),
            suggestions: Vec::new(),
            partial: None,
        }
    }

    pub fn suggest(mut self, text: impl Into<String>) -> Self {
        self.suggestions.push(text.into());
        self
    }

    /// Adds what the command did get done.
    pub(super) fn despite(self, data: Value, text: String) -> Self {
        Self {
            partial: Some(Box::new((data, text))),
            ..self
        }
    }

    pub(super) fn exit_status(&self) -> u8 {
        if USAGE_CODES.contains(&self.code) {
            2
        } else {
            1
        }
    }

    pub(super) fn envelope(&self) -> Value {
        let mut envelope = json!({
            "apiVersion": API_VERSION,
            "error": self.message,
            "code": self.code,
            "suggestions": self.suggestions,
        });
        if let Some(partial) = &self.partial {
            envelope["data"] = partial.0.clone();
        }
        envelope
    }
}

impl From<Problem> for Failure {
    fn from(problem: Problem) -> Self {
        let code = match problem.kind {
            ProblemKind::Modified | ProblemKind::Unclaimed => "ERR_INTEGRATION_MODIFIED",
            ProblemKind::Unsupported => "ERR_INVALID_FLAG",
            _ => "ERR_STORAGE",
        };
        Self::new(code, problem.message).suggest(problem.hint)
    }
}

/// Only a path that is not Unicode can fail here, and the caller should still learn why.
pub(super) fn to_value(data: impl Serialize) -> Value {
    serde_json::to_value(data).unwrap_or_else(|error| json!({ "unprintable": error.to_string() }))
}
