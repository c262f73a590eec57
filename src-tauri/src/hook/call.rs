//! One call of a hook, from its payload to its answer. The process and the HTTP server share it.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use memhtml_install::hosts::{HookEvent, Host, Keeps, Payload};
use memhtml_install::{Environment, Settings};
use memhtml_store::Store;
use serde_json::Value;

use super::activity::{self, Activity, GivenMemory, HookOutcome};
use super::chat::Chat;
use super::{Arguments, capture, input, recall, watchdog};

/// Lifts the rule that an agent shared with other people recalls only in the owner's own chats.
const ALL_CHATS: &str = "MEMHTML_ALL_CHATS";

pub struct Call<'a> {
    pub(super) env: &'a Environment,
    pub(super) arguments: &'a Arguments,
    /// The host that is really calling.
    pub(super) host: &'static Host,
    pub(super) payload: Payload<'a>,
    started: Instant,
}

pub struct Answer {
    pub(super) outcome: HookOutcome,
    pub(super) text: String,
    pub(super) memories: Vec<GivenMemory>,
    pub(super) detail: Option<String>,
    /// Its index is behind, and should be updated where nobody waits for it.
    pub stale_store: Option<Store>,
}

impl Answer {
    pub(super) fn none(outcome: HookOutcome) -> Self {
        Self {
            outcome,
            text: String::new(),
            memories: Vec::new(),
            detail: None,
            stale_store: None,
        }
    }

    pub(super) fn failed(cause: impl ToString) -> Self {
        Self {
            detail: Some(cause.to_string()),
            ..Self::none(HookOutcome::Failed)
        }
    }
}

impl<'a> Call<'a> {
    pub fn new(
        env: &'a Environment,
        arguments: &'a Arguments,
        host: &'static Host,
        value: &'a Value,
        started: Instant,
    ) -> Self {
        Self {
            env,
            arguments,
            host,
            payload: (host.dialect.read)(value),
            started,
        }
    }

    /// A payload that has arrived whole. What is not an object says nothing.
    pub fn decode(body: &[u8]) -> Value {
        input::first_value(body).unwrap_or_default()
    }

    /// A host starts a hook in the chat's folder, or else in its own, which is no project.
    pub(super) fn or_working_folder(mut self) -> Self {
        if self.payload.folder.is_none() && self.env.cwd != self.host.usual_folder(self.env) {
            self.payload.folder = Some(self.env.cwd.clone());
        }
        self
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.payload.folder.as_deref()
    }

    /// What the chat was given before is gone from it, or about to go.
    pub(super) fn restarts_chat(&self) -> bool {
        match self.arguments.event {
            HookEvent::SessionStart => self.payload.starts_afresh,
            event => event == HookEvent::PreCompact,
        }
    }

    /// When the store should give up, leaving time to say so.
    pub(super) fn deadline(&self) -> Instant {
        self.started + watchdog::limit(self.arguments.event) - Duration::from_millis(500)
    }

    /// Does the event's work. `deliver` gets the text for the model, if any, as soon as it is known.
    pub fn answer(&self, deliver: impl FnOnce(&str)) -> Answer {
        // Settings that cannot be read may hold a pause.
        let settings = match Settings::load(self.env) {
            Ok(settings) => settings,
            Err(problem) => return Answer::failed(problem),
        };
        if let Some(reason) = self.reason_to_stay_out(&settings) {
            return Answer::none(reason);
        }
        let store = match Store::open(&self.store_root(&settings)) {
            Ok(store) => store,
            Err(error) => {
                return Answer {
                    outcome: HookOutcome::NoStore,
                    ..Answer::failed(error)
                };
            }
        };
        let mut chat = Chat::open(self, store.root());
        let mut answer = self
            .work(&store, &settings, &mut chat)
            .unwrap_or_else(Answer::failed);
        if !answer.text.is_empty() {
            deliver(&answer.text);
        }
        // Also for a duplicate, since the hook that came first may not be one that saves.
        if self.arguments.event == HookEvent::UserPromptSubmit
            && let Err(error) = capture::prompt(self, &store, &mut chat)
        {
            answer.detail = Some(error.to_string());
        }
        chat.save();
        answer
    }

    fn work(
        &self,
        store: &Store,
        settings: &Settings,
        chat: &mut Chat,
    ) -> memhtml_store::Result<Answer> {
        if !chat.claim(self) {
            return Ok(Answer::none(HookOutcome::Duplicate));
        }
        let event = self.arguments.event;
        let may_have_dropped = self.host.dialect.keeps == Keeps::ForAWhile
            && event == HookEvent::UserPromptSubmit
            && chat.is_due_to_forget();
        if let Some(session) = self.payload.session
            && (self.restarts_chat() || may_have_dropped)
        {
            store.forget_shown(session)?;
        }
        match event.recalls() {
            true => recall::for_call(self, store),
            false => capture::after_turn(self, store, settings, chat),
        }
    }

    fn reason_to_stay_out(&self, settings: &Settings) -> Option<HookOutcome> {
        let lacks_prompt = self.arguments.event == HookEvent::UserPromptSubmit
            && self.payload.prompt.is_none()
            && !self.payload.opens_chat;
        let mut others = self.payload.other_folders.iter();
        if settings.is_paused(self.folder()) || others.any(|open| settings.is_paused(Some(open))) {
            Some(HookOutcome::Paused)
        } else if self.payload.is_foreign && self.env.var(ALL_CHATS) != Some("1") {
            Some(HookOutcome::NotOwner)
        } else {
            lacks_prompt.then_some(HookOutcome::NoPrompt)
        }
    }

    fn store_root(&self, settings: &Settings) -> PathBuf {
        match &self.arguments.repo {
            Some(typed) => self.env.absolute(typed),
            None => settings.store_for(self.env, self.folder()),
        }
    }

    /// Recalls as a prompt would, and leaves no trace.
    pub(super) fn probe(&self) -> Result<(), String> {
        let settings = Settings::load(self.env).map_err(|problem| problem.message)?;
        Store::open(&self.store_root(&settings))
            .and_then(|store| recall::for_probe(self, &store))
            .map_err(|error| error.to_string())
    }

    pub fn log(&self, answer: &Answer) {
        let entry = Activity {
            project: self.payload.folder.clone(),
            ..Activity::begin(self.env, self.host, self.arguments.event)
        };
        activity::record(self.env, &entry.finish(answer, self.started));
    }
}
