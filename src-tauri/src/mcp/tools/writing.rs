//! Saving, correcting, archiving and reinforcing one memory.

use memhtml_app::memories::{Correction, Draft, Provenance, Signal, Text};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::call::{Chat, Kind, Outcome, Run, Turn};
use crate::mcp::arguments::unlisted;
use crate::mcp::bounds::Bounded;
use crate::mcp::schema::one_of;
use crate::mcp::view::View;

#[derive(Deserialize, JsonSchema)]
struct Content {
    /// Prose. The first sentence is the claim that recall shows, so make it stand alone; then the
    /// evidence. Give this or article_html.
    body: Option<String>,
    /// HTML with the claim in one <mark> inside the first <p>. No script, style or class.
    article_html: Option<String>,
    /// Keeps a harmless value that a warning said was taken for a credential. The user is shown it.
    #[serde(default)]
    not_secret: bool,
}

const IF_NO_SECRET: &str = "Only the words near it suggested that. If it is no secret, call memory_correct on this path with the whole text and not_secret: true.";

impl Content {
    fn into_text(self) -> memhtml_base::Result<Text> {
        Text::one_of(self.body, self.article_html)
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Write {
    /// A few words that someone would search for.
    title: String,
    /// semantic: a fact. procedural: how to. episodic: an event. user_preference: opens later
    /// chats here. error_pattern: a fault and its fix. verdict, precedent: a decision. task: work
    /// to do.
    memory_type: Kind,
    #[serde(flatten)]
    content: Content,
    /// Always give 3 to 5 short, varied requests in which it will matter, in other words than its
    /// own. For a nut allergy: "cake recipe", "choose a restaurant".
    #[serde(default)]
    cues: Vec<String>,
    /// Its last day, as YYYY-MM-DD, if it has one.
    valid_until: Option<String>,
    /// Usually left out.
    path: Option<String>,
    /// Refuse an unusable path instead of choosing another.
    #[serde(default)]
    strict_path: bool,
    /// Only for a fact that holds in every project. Otherwise it stays in this one.
    #[serde(default)]
    everywhere: bool,
    /// Another project's name, to save it there.
    workspace: Option<String>,
    #[serde(default)]
    tags: Vec<String>,
    /// What it is about, each as type:name, such as person:ada.
    #[serde(default)]
    entities: Vec<String>,
    /// 1 to 10; 5 if left out.
    importance: Option<i64>,
    /// 0 to 1; 1 if left out.
    confidence: Option<f64>,
    #[serde(flatten)]
    turn: Turn,
}

impl Write {
    pub fn insists(&self) -> bool {
        self.content.not_secret
    }

    pub fn into_draft(self) -> memhtml_base::Result<Draft> {
        Ok(Draft {
            valid_until: self.valid_until,
            path: self.path,
            strict_path: self.strict_path,
            workspace: self.workspace,
            everywhere: self.everywhere,
            tags: self.tags,
            entities: self.entities,
            cues: self.cues,
            importance: self.importance,
            confidence: self.confidence,
            provenance: self.turn.into(),
            ..Draft::new(
                &self.title,
                self.memory_type.0.parse()?,
                self.content.into_text()?,
            )
        })
    }
}

#[derive(Serialize, JsonSchema)]
pub struct Written {
    path: String,
    applies: String,
    created: bool,
    deduped: bool,
    existing_path: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rivals: Vec<Rival>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    next: Option<&'static str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

pub const ABOUT_RIVALS: &str = "Saved. If it replaces one of the rivals, call memory_correct with that \
    path as target_path, and the same title and body. If both are true, do nothing.";

#[derive(Serialize, JsonSchema)]
pub struct Rival {
    path: String,
    claim: String,
    age: String,
}

impl From<memhtml_app::memories::Rival> for Rival {
    fn from(rival: memhtml_app::memories::Rival) -> Self {
        Self {
            path: rival.path,
            claim: rival.claim,
            age: rival.age,
        }
    }
}

impl Run for Write {
    type Result = Written;

    fn run(self, view: &View) -> Outcome<Written> {
        let (insists, draft) = (self.insists(), self.into_draft()?);
        let mut done = view.store.clone().keeping_guesses(insists).write(&draft)?;
        if !insists && !done.warnings.is_empty() && draft.has_guessed_credential() {
            done.warnings.push(IF_NO_SECRET.into());
        }
        Ok(Bounded::whole(Written {
            applies: view.store.describe_reach(&done.path)?,
            path: done.path,
            created: done.created,
            deduped: done.deduped,
            existing_path: done.existing_path,
            next: (!done.rivals.is_empty()).then_some(ABOUT_RIVALS),
            rivals: done.rivals.into_iter().map(Rival::from).collect(),
            warnings: done.warnings,
        }))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Correct {
    target_path: String,
    /// A few words that someone would search for.
    title: String,
    /// What showed the old one to be wrong.
    reason: String,
    /// Its last day, as YYYY-MM-DD, if it has one.
    valid_until: Option<String>,
    #[serde(flatten)]
    content: Content,
    /// New ones, if the old one's no longer fit.
    #[serde(default)]
    cues: Vec<String>,
    #[serde(flatten)]
    chat: Chat,
}

#[derive(Serialize, JsonSchema)]
pub struct Corrected {
    path: String,
    applies: String,
    superseded: Vec<String>,
    archived: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl Run for Correct {
    type Result = Corrected;

    fn run(self, view: &View) -> Outcome<Corrected> {
        let store = view.store.clone().keeping_guesses(self.content.not_secret);
        let correction = Correction {
            title: self.title,
            text: self.content.into_text()?,
            memory_type: None,
            reason: Some(self.reason),
            valid_until: self.valid_until,
            provenance: self.chat.into(),
        };
        let done = store.correct_with_cues(&self.target_path, &correction, &self.cues)?;
        Ok(Bounded::whole(Corrected {
            applies: view.store.describe_reach(&done.path)?,
            path: done.path,
            superseded: Vec::from_iter(done.archived_path.clone()),
            archived: Vec::from_iter(done.archived_path),
            warnings: done.warnings,
        }))
    }
}

#[derive(Deserialize, JsonSchema)]
pub struct Archive {
    /// A memory's path, as search gives it.
    path: String,
    reason: String,
}

#[derive(Serialize, JsonSchema)]
pub struct Archived {
    path: String,
    archive_path: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

impl Run for Archive {
    type Result = Archived;

    fn run(self, view: &View) -> Outcome<Archived> {
        let done = view.store.archive(&self.path, &self.reason)?;
        Ok(Bounded::whole(Archived {
            path: done.path,
            archive_path: done.archive_path,
            warnings: done.warnings,
        }))
    }
}

one_of!(Verdict, Signal::NAMES);

#[derive(Deserialize, JsonSchema)]
pub struct Reinforce {
    paths: Vec<String>,
    signal: Verdict,
    #[serde(default, deserialize_with = "unlisted")]
    #[schemars(skip)]
    session_id: Option<String>,
    #[serde(default, deserialize_with = "unlisted")]
    #[schemars(skip)]
    prompt_id: Option<String>,
    #[serde(default, deserialize_with = "unlisted")]
    #[schemars(skip)]
    turn_uuid: Option<String>,
}

#[derive(Serialize, JsonSchema)]
pub struct Reinforced {
    bumped: Vec<String>,
    cooled_down: Vec<String>,
}

impl Run for Reinforce {
    type Result = Reinforced;

    fn run(self, view: &View) -> Outcome<Reinforced> {
        let from = Provenance {
            session_id: self.session_id,
            prompt_id: self.prompt_id,
            turn_uuid: self.turn_uuid,
        };
        let done = view
            .store
            .reinforce(&self.paths, self.signal.0.parse()?, &from)?;
        Ok(Bounded::whole(Reinforced {
            bumped: done.bumped,
            cooled_down: done.cooled_down,
        }))
    }
}
