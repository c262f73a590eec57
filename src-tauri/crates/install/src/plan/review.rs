//! A plan as a person reads it: plain sentences and masked diffs.

use std::path::PathBuf;

use memhtml_base::Environment;
use memhtml_edit::Diff;
use serde::Serialize;
use ts_rs::TS;

use super::{Action, Change, EntryAction, EntryReport, FileKind, Plan, TargetPlan, on_path};
use crate::computer::disk::Content;
use crate::computer::lists::extend_unique;
use crate::computer::problem::Problem;
use crate::computer::user_path::REGISTRY_NAME;
use crate::pieces::artifact::Role;
use crate::request::{Choices, Mode, Target};

#[derive(Debug, Clone, Serialize, TS)]
pub struct Review {
    /// What is done once for all tools.
    pub setup: Vec<String>,
    pub tools: Vec<ToolReview>,
}

#[derive(Debug, Clone, Serialize, TS)]
pub struct ToolReview {
    pub target: Target,
    pub name: String,
    pub action: Action,
    pub sentences: Vec<String>,
    pub notes: Vec<String>,
    pub warnings: Vec<String>,
    /// While there are any, this tool is not applied.
    pub obstacles: Vec<Problem>,
    pub files: Vec<FileReview>,
    pub kept: Vec<PathBuf>,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct FileReview {
    pub path: PathBuf,
    pub shown: String,
    pub link_target: Option<String>,
    pub change: FileChange,
    pub diff: Diff,
    /// Those of the tool's sentences that are about this file.
    pub sentences: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "lowercase")]
pub enum FileChange {
    New,
    Changed,
    Removed,
}

impl Plan {
    pub fn review(&self, env: &Environment) -> Review {
        let mut setup = Vec::new();
        let stores = self
            .steps
            .iter()
            .filter_map(|step| step.create_store.as_ref());
        extend_unique(
            &mut setup,
            stores.map(|store| format!("Create the memory folder {}.", env.shorten(store))),
        );
        if self.steps.iter().any(|step| step.copy_program) {
            let copy = env.shorten(&env.program_copy());
            setup.push(format!("Keep a copy of this app at {copy}, so that AI tools find it even if you move the original."));
        }
        Review {
            setup,
            tools: self
                .steps
                .iter()
                .map(|step| review_step(env, step))
                .collect(),
        }
    }
}

fn review_step(env: &Environment, step: &TargetPlan) -> ToolReview {
    let outcome = step.outcome.clone();
    let mut sentences = step.sentences.clone();
    sentences.extend(
        outcome
            .backups
            .iter()
            .map(|backup| format!("Save your version as {}.", env.shorten(backup))),
    );
    if sentences.is_empty() && step.writes().next().is_some() {
        sentences.push("Update memhtml's own record of this connection.".into());
    }
    ToolReview {
        target: outcome.target,
        name: outcome.name,
        action: outcome.action,
        sentences,
        notes: outcome.notes,
        warnings: outcome.warnings,
        obstacles: outcome.problems,
        files: step
            .writes()
            .filter_map(|change| match change.file.kind {
                FileKind::Users => Some(review_file(env, step, change)),
                _ => review_registry(env, change),
            })
            .collect(),
        kept: outcome.kept,
    }
}

fn review_registry(env: &Environment, change: &Change) -> Option<FileReview> {
    let [before, after] = on_path::registry_texts(env, change)?;
    Some(FileReview {
        sentences: Vec::new(),
        path: REGISTRY_NAME.into(),
        shown: REGISTRY_NAME.into(),
        link_target: None,
        change: FileChange::Changed,
        diff: memhtml_edit::diff(&before, &after, None),
    })
}

fn review_file(
    env: &Environment,
    step: &TargetPlan,
    Change {
        file,
        before,
        after,
    }: &Change,
) -> FileReview {
    fn text(content: &Content) -> std::borrow::Cow<'_, str> {
        content
            .as_ref()
            .map(|bytes| String::from_utf8_lossy(bytes))
            .unwrap_or_default()
    }
    let about_it = step
        .explained
        .iter()
        .filter(|(path, _)| *path == file.named);
    FileReview {
        sentences: about_it.map(|(_, sentence)| sentence.clone()).collect(),
        path: file.named.clone(),
        shown: env.shorten(&file.named),
        link_target: (file.path != file.named).then(|| env.shorten(&file.path)),
        change: match (before, after) {
            (None, _) => FileChange::New,
            (_, None) => FileChange::Removed,
            _ => FileChange::Changed,
        },
        diff: memhtml_edit::diff(&text(before), &text(after), file.syntax),
    }
}

/// `entries` are among `all` those of one tool.
pub(super) fn sentences(
    entries: &[EntryReport],
    all: &[EntryReport],
    choices: Option<&Choices>,
) -> Vec<String> {
    let mut sentences = Vec::new();
    for entry in entries
        .iter()
        .filter(|entry| entry.action != EntryAction::Unchanged)
    {
        // A part that only moves to another file is still there afterwards.
        let stays = all
            .iter()
            .any(|other| other.role == entry.role && other.action != EntryAction::Removed);
        extend_unique(&mut sentences, [sentence(entry, choices.filter(|_| stays))]);
    }
    sentences
}

fn sentence(entry: &EntryReport, choices: Option<&Choices>) -> String {
    let is_new = entry.action == EntryAction::Created;
    let Some(choices) = choices else {
        return match entry.role {
            Role::McpEntry => "Remove its access to your memories. The memories themselves stay.",
            Role::Hooks | Role::Plugin => "Stop bringing up memories automatically.",
            Role::InstructionBlock | Role::Rules => "Remove memhtml's note from its instructions.",
            Role::Skill => "Remove its guide to searching and saving.",
            Role::Permissions => "Have it ask again before it uses your memory.",
        }
        .into();
    };
    match entry.role {
        Role::McpEntry if is_new => "Let it search your memories and save new ones.",
        Role::McpEntry => "Update where it finds this app and your memories.",
        Role::Hooks | Role::Plugin => return recall_sentence(choices),
        Role::InstructionBlock | Role::Rules if is_new => {
            "Add a short note to its instructions about when to use memory."
        }
        Role::InstructionBlock | Role::Rules => "Update memhtml's note in its instructions.",
        Role::Skill if is_new => "Give it a guide to searching and saving.",
        Role::Skill => "Update its guide to searching and saving.",
        Role::Permissions => "Let it search and save without asking each time.",
    }
    .into()
}

fn recall_sentence(choices: &Choices) -> String {
    let recall = match choices.mode {
        Mode::All => "Bring up relevant memories when a chat starts and with every prompt",
        Mode::Session => "Bring up relevant memories when a chat starts",
        Mode::None => "Bring up memories only when asked",
    };
    let capture = if choices.capture {
        ", and keep each prompt with part of its answer on this computer"
    } else {
        ""
    };
    format!("{recall}{capture}.")
}
