//! The one switch for chat history, and reading a tool's transcripts into it.

use std::cell::RefCell;
use std::collections::HashMap;
use std::path::Path;
use std::time::Instant;

use memhtml_base::{Environment, Error, ErrorKind, Result};
use memhtml_install::hosts::{self, HOSTS};
use memhtml_install::{Choices, Consent, Mode, Request, Settings, Status, Target, UnsavedBecause};
use memhtml_store::{Said, Store, TraceReport, TranscriptLine, claude_line};

use crate::projects::Here;

/// The tools whose chats are really being saved. The switch is on exactly when there is one.
pub fn saved_tools<'a>(
    settings: &Settings,
    statuses: impl IntoIterator<Item = &'a Status>,
) -> Vec<String> {
    let saving = statuses.into_iter().filter(|status| {
        !settings.privacy.history_off && saves(&status.target, status.choices.as_ref())
    });
    let mut names: Vec<_> = saving.map(|status| status.name.clone()).collect();
    names.sort();
    names.dedup();
    names
}

/// Whether a connection made with `choices` saves chats while the switch is on.
pub(crate) fn saves(target: &Target, choices: Option<&Choices>) -> bool {
    let (Some(host), Some(choices)) = (hosts::find(&target.host), choices) else {
        return false;
    };
    let is_read = host.has_indexable_transcripts || choices.trace_root.is_some();
    (choices.capture && host.can_capture())
        || (choices.transcripts && choices.mode == Mode::All && is_read)
}

/// `choices`, saving chats or not.
pub fn with_history(choices: Choices, is_on: bool) -> Choices {
    Choices {
        capture: is_on,
        transcripts: is_on,
        ..choices
    }
}

/// What brings every connection's hooks in line with the switch.
pub fn requests(env: &Environment, is_on: bool) -> Vec<Request> {
    let request = |status: Status| {
        Some(Request {
            choices: Some(with_history(status.choices?, is_on)),
            target: status.target,
            consent: Consent::default(),
        })
    };
    memhtml_install::connections(env)
        .into_iter()
        .filter_map(request)
        .collect()
}

/// Off holds at once, whatever hooks are installed. On only lets those that save do so again.
pub fn switch(env: &Environment, is_on: bool) -> Result<()> {
    Settings::update(env, |settings| {
        let privacy = &mut settings.privacy;
        match (std::mem::replace(&mut privacy.history_off, !is_on), is_on) {
            (false, false) => privacy.begin_unsaved(UnsavedBecause::HistoryOff, None, env.now()),
            (true, true) => privacy.end_unsaved(UnsavedBecause::HistoryOff, None, env.now()),
            _ => {}
        }
    })?;
    Ok(())
}

/// Reads what is new in the usual transcripts, or those that `MEMHTML_TRACE_ROOT` names.
pub fn index(env: &Environment, store: &Store) -> Result<TraceReport> {
    let settings = Settings::load(env)?;
    if settings.privacy.history_off {
        return Err(Error::new(
            ErrorKind::Storage,
            "Chat history is switched off, so nothing was read.",
        )
        .terminal_hint("Switch it on with `memhtml settings --history on`."));
    }
    let named = env.var("MEMHTML_TRACE_ROOT").map(|root| env.absolute(root));
    let root = named.or_else(|| HOSTS.iter().find_map(|host| host.usual_trace_root(env)));
    index_transcripts(env, &settings, store, &root.unwrap_or_default(), None)
}

/// Passes over, for good, whatever was said during a pause or while history was off.
pub(crate) fn index_transcripts(
    env: &Environment,
    settings: &Settings,
    store: &Store,
    root: &Path,
    deadline: Option<Instant>,
) -> memhtml_base::Result<TraceReport> {
    let folders = RefCell::new(HashMap::new());
    let skip = |line: &TranscriptLine| {
        let mut folders = folders.borrow_mut();
        let here = folders
            .entry(line.cwd.clone())
            .or_insert_with(|| Here::new(env, settings, line.cwd.as_deref().map(Path::new)));
        here.keeps_unsaved(line.at)
    };
    let reader = HOSTS.iter().find(|host| host.has_indexable_transcripts);
    let parse = |bytes: &[u8]| {
        let mut line = claude_line(bytes)?;
        if let (Said::Prompt(prompt), Some(host)) = (&mut line.said, reader) {
            *prompt = host.dialect.typed(prompt)?;
        }
        Some(line)
    };
    store.index_transcripts_with(root, deadline, &skip, &parse)
}
