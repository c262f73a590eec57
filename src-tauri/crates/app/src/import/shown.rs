//! What the window and the command line show of an import.

use memhtml_import::Kind;
use memhtml_store::MemoryType;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

#[derive(Debug, Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ImportPlan {
    /// Only those that are new, in the order of their sources.
    pub facts: Vec<PlannedFact>,
    /// Each source that had anything.
    pub sources: Vec<PlannedSource>,
    /// Where a fact may be filed.
    pub projects: Vec<PlannedProject>,
    /// How many are in the store, or were once.
    pub known: usize,
    pub unread: Vec<UnreadFile>,
    /// Among the chosen files is an export of chats.
    pub has_chats: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct PlannedFact {
    pub source: &'static str,
    pub origin: String,
    pub text: String,
    pub kind: FactKind,
    /// A workspace in `projects`.
    pub project: Option<String>,
    pub date: Option<String>,
    pub ticked: bool,
    /// Why it is not ticked, when its source does not say so.
    pub doubt: Option<&'static str>,
    pub secret_removed: bool,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct PlannedSource {
    pub id: &'static str,
    pub name: &'static str,
    /// Why it is offered unticked.
    pub doubt: Option<&'static str>,
    /// How many of its facts are ticked.
    pub ticked: usize,
    /// How many of those belong to no project, and to how many projects the others do.
    pub general: usize,
    pub projects: usize,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct PlannedProject {
    pub workspace: String,
    pub name: String,
    pub folder: Option<String>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct UnreadFile {
    pub source: &'static str,
    pub message: String,
}

/// Under the names of the store's types.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, TS)]
#[serde(rename_all = "snake_case")]
pub enum FactKind {
    Semantic,
    UserPreference,
    Procedural,
    ErrorPattern,
    Episodic,
}

impl From<Kind> for FactKind {
    fn from(kind: Kind) -> Self {
        match kind {
            Kind::Fact => Self::Semantic,
            Kind::Preference => Self::UserPreference,
            Kind::HowTo => Self::Procedural,
            Kind::Pitfall => Self::ErrorPattern,
            Kind::Event => Self::Episodic,
        }
    }
}

impl From<FactKind> for MemoryType {
    fn from(kind: FactKind) -> Self {
        match kind {
            FactKind::Semantic => Self::Semantic,
            FactKind::UserPreference => Self::UserPreference,
            FactKind::Procedural => Self::Procedural,
            FactKind::ErrorPattern => Self::ErrorPattern,
            FactKind::Episodic => Self::Episodic,
        }
    }
}
