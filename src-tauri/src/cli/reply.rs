//! What a command answers. The JSON forms are the Node tool's envelope.

use memhtml_base::{Error, ErrorKind};
use serde::Serialize;
use serde_json::{Value, json};

pub const API_VERSION: &str = "1";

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
    pub(super) kind: ErrorKind,
    pub(super) message: String,
    pub(super) suggestions: Vec<String>,
    /// What was done in spite of the failure: its data, and its text for a terminal.
    pub(super) partial: Option<Box<(Value, String)>>,
}

impl Failure {
    pub fn new(kind: ErrorKind, message: impl Into<String>) -> Self {
        Self {
            kind,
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
        if self.kind.is_usage() { 2 } else { 1 }
    }

    pub(super) fn envelope(&self) -> Value {
        let mut envelope = json!({
            "apiVersion": API_VERSION,
            "error": self.message,
            "code": self.kind,
            "suggestions": self.suggestions,
        });
        if let Some(partial) = &self.partial {
            envelope["data"] = partial.0.clone();
        }
        envelope
    }
}

impl<E: Into<Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error: Error = error.into();
        let hints = error.hints().iter().map(|hint| hint.text());
        hints.fold(Self::new(error.kind(), &error.message), Self::suggest)
    }
}

/// Only a path that is not Unicode can fail here, and the caller should still learn why.
pub(super) fn to_value(data: impl Serialize) -> Value {
    serde_json::to_value(data).unwrap_or_else(|error| json!({ "unprintable": error.to_string() }))
}
