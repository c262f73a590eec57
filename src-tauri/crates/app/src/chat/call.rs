//! One call of a hook: who makes it, and what they say.

use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use memhtml_base::Environment;
use memhtml_install::Settings;
use memhtml_install::hosts::{HookEvent, Host, Payload};
use serde_json::Value;

use super::answer::Answer;
use super::caller;
use super::digest::digest;
use super::options::{Options, time_limit};
use crate::activity::{self, Activity, Moment};
use crate::memories;

/// Longer than any real folder's name. A payload could otherwise put anything in the log.
const MAX_PATH_BYTES: usize = 4096;

pub struct Call<'a> {
    pub(super) env: &'a Environment,
    pub(super) options: &'a Options,
    /// The host that is really calling.
    pub host: &'static Host,
    pub(super) payload: Payload<'a>,
    /// Another agent runs the caller on someone's behalf.
    pub(super) is_driven: bool,
    started: Instant,
}

impl<'a> Call<'a> {
    /// A call by the host that `options` names.
    pub fn new(
        env: &'a Environment,
        options: &'a Options,
        value: &'a Value,
        started: Instant,
    ) -> Self {
        Self {
            env,
            options,
            host: options.host,
            payload: read(options.host, value),
            is_driven: false,
            started,
        }
    }

    /// A call by whichever host started this process, in whose environment and folder it runs.
    pub fn of_process(
        env: &'a Environment,
        options: &'a Options,
        value: &'a Value,
        started: Instant,
    ) -> Self {
        let host = caller::identify(env, options.host, value);
        let mut payload = read(host, value);
        if payload.folder.is_none() {
            let named = host.dialect.folder_variable.and_then(|name| env.var(name));
            payload.folder = named.map(PathBuf::from);
        }
        // A host starts a hook in the chat's folder, or else in its own, which is no project.
        if payload.folder.is_none() && env.cwd != host.usual_folder(env) {
            payload.folder = Some(env.cwd.clone());
        }
        Self {
            env,
            options,
            host,
            payload,
            is_driven: caller::is_driven(env, options.host),
            started,
        }
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.payload.folder.as_deref()
    }

    /// The caller is running a hook that was installed for another host.
    pub(super) fn is_borrowed(&self) -> bool {
        self.host.id != self.options.host.id
    }

    /// What the chat was given before is gone from it, or about to go.
    pub(super) fn restarts_chat(&self) -> bool {
        match self.options.event {
            HookEvent::SessionStart => self.payload.starts_afresh,
            event => event == HookEvent::PreCompact,
        }
    }

    /// When the store should give up, leaving time to say so.
    pub(super) fn deadline(&self) -> Instant {
        self.started + time_limit(self.env, self.options.event) - Duration::from_millis(500)
    }

    pub(super) fn store_root(&self, settings: &Settings) -> PathBuf {
        memories::pick_with(
            self.env,
            settings,
            self.options.repo.as_deref(),
            self.folder(),
        )
    }

    pub fn log(&self, answer: &Answer) {
        let took = self.started.elapsed();
        let folder = self.payload.folder.clone();
        let chat = self.payload.session.map(|id| digest((self.host.id, id)));
        let entry = Activity {
            host: self.host.id.into(),
            chat: chat.map(|digest| format!("{digest:016x}")),
            event: Moment::Hook(self.options.event),
            at: format!("{:.3}", self.env.now() - took),
            duration_ms: (took.as_secs_f64() * 10_000.0).round() / 10.0,
            project: folder.filter(|path| path.as_os_str().len() <= MAX_PATH_BYTES),
            outcome: answer.outcome,
            memories: answer.memories.clone(),
            told: answer.told.clone(),
            detail: answer.detail.clone(),
        };
        activity::record(self.env, &entry);
    }
}

/// Only what the person typed is the question.
fn read<'a>(host: &Host, value: &'a Value) -> Payload<'a> {
    let mut payload = (host.dialect.read)(value);
    payload.prompt = payload
        .prompt
        .and_then(|prompt| host.dialect.typed(&prompt));
    payload
}
