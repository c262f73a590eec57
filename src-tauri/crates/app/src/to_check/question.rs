//! A question as it is shown: a sentence, one or two memories, and two or three answers.

use std::collections::HashMap;
use std::path::PathBuf;

use memhtml_base::Result;
use memhtml_base::digest::sha256;
use memhtml_store::{Card, MemoryType, Store};
use serde::Serialize;
use ts_rs::TS;

/// The rest is a click away.
const MAX_TEXT: usize = 1200;

#[derive(Debug, Clone, Default, Serialize, TS)]
#[ts(rename = "CheckQuestion")]
pub struct Question {
    /// The same for as long as it is about the same things.
    pub id: String,
    pub kind: &'static str,
    pub text: String,
    /// What holds until it is answered.
    pub detail: Option<String>,
    pub memories: Vec<Shown>,
    /// A file that the person may want to look at.
    pub file: Option<PathBuf>,
    pub answers: Vec<Answer>,
    /// The questions of one group take the same answers, and can be answered together.
    pub group: Option<String>,
    /// How many others its group has.
    pub alike: usize,
    /// What an answer acts on: the paths of its memories, and whatever else its kind adds.
    #[serde(skip)]
    pub subjects: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
#[ts(rename = "CheckMemory")]
pub struct Shown {
    pub path: String,
    /// Its part in the question, such as "Newer".
    pub caption: Option<String>,
    pub title: String,
    pub text: String,
    /// Which chats are given it, in words.
    pub applies: String,
    pub author: Option<String>,
    pub saved_in: Option<String>,
    pub at: String,
}

#[derive(Debug, Clone, Serialize, TS)]
#[ts(rename = "CheckAnswer")]
pub struct Answer {
    pub id: String,
    pub label: String,
    /// The path of the memory that it deletes for good. That is confirmed and done as a purge.
    pub deletes: Option<String>,
}

#[derive(Debug, Default, Serialize, TS)]
#[ts(rename = "CheckAnswered")]
pub struct Answered {
    pub said: String,
    /// The commits that Undo takes back.
    pub undo: Vec<String>,
    /// Where something was put.
    pub file: Option<PathBuf>,
}

impl Question {
    pub fn new(text: impl Into<String>) -> Self {
        Self {
            text: text.into(),
            ..Self::default()
        }
    }

    pub fn detail(self, detail: impl Into<String>) -> Self {
        Self {
            detail: Some(detail.into()),
            ..self
        }
    }

    /// Shows the memory at `path`, and makes it the next subject.
    pub fn memory(mut self, path: &str, caption: Option<&str>) -> Self {
        let caption = caption.map(String::from);
        self.memories.push(Shown {
            path: path.into(),
            caption,
            ..Shown::default()
        });
        self.subject(path)
    }

    pub fn subject(mut self, subject: impl Into<String>) -> Self {
        self.subjects.push(subject.into());
        self
    }

    pub fn answer(mut self, id: &str, label: impl Into<String>) -> Self {
        self.answers.push(Answer {
            id: id.into(),
            label: label.into(),
            deletes: None,
        });
        self
    }

    pub fn or_delete(mut self, path: &str) -> Self {
        let (id, label) = ("delete".into(), "Delete for good…".into());
        self.answers.push(Answer {
            id,
            label,
            deletes: Some(path.into()),
        });
        self
    }

    pub fn group(self, group: impl Into<String>) -> Self {
        Self {
            group: Some(group.into()),
            ..self
        }
    }

    pub(super) fn name_after(&mut self, kind: &'static str) {
        self.id = format!("{kind}-{}", &sha256(self.subjects.join("\n"))[..10]);
        self.kind = kind;
    }

    /// A memory that its kind has given a title already, such as a deleted one, is left as it is.
    pub(super) fn read_memories(
        &mut self,
        store: &Store,
        labels: &HashMap<String, String>,
    ) -> Result<()> {
        for shown in self
            .memories
            .iter_mut()
            .filter(|shown| shown.title.is_empty())
        {
            match store.cards(std::slice::from_ref(&shown.path))?.pop() {
                Some(card) => {
                    *shown = Shown {
                        caption: shown.caption.take(),
                        ..Shown::of(card, labels)
                    }
                }
                None => shown.title.clone_from(&shown.path),
            }
        }
        Ok(())
    }
}

impl Shown {
    fn of(mut card: Card, labels: &HashMap<String, String>) -> Self {
        let label = |workspace: &Option<String>| labels.get(workspace.as_ref()?).cloned();
        if card.text.len() > MAX_TEXT {
            card.text = format!("{}…", &card.text[..card.text.floor_char_boundary(MAX_TEXT)]);
        }
        let applies = match (label(&card.workspace), card.memory_type) {
            _ if card.archived => "Forgotten".into(),
            (Some(project), _) => format!("Only in {project}"),
            _ if card.is_held => "Chats outside projects".into(),
            (None, MemoryType::UserPreference | MemoryType::Task) => "Every chat".into(),
            (None, _) => "Any chat, when relevant".into(),
        };
        Self {
            saved_in: label(&card.saved_in_workspace).or(card.saved_in),
            path: card.path,
            caption: None,
            title: card.title,
            text: card.text,
            applies,
            author: card.author,
            at: card.updated_at,
        }
    }
}

impl Answered {
    pub fn new(said: impl Into<String>, commits: impl IntoIterator<Item = String>) -> Self {
        Self {
            said: said.into(),
            undo: commits.into_iter().collect(),
            file: None,
        }
    }
}

/// The first subject of each.
pub fn paths_of(questions: &[Question]) -> Vec<String> {
    questions
        .iter()
        .filter_map(|one| one.subjects.first().cloned())
        .collect()
}

/// "it", or "3 memories".
pub fn them(paths: &[String]) -> String {
    match paths.len() {
        1 => "it".into(),
        several => format!("{several} memories"),
    }
}
