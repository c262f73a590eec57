//! The one switch for chat history, and the offer to share it between tools.

mod reading;
mod saved;

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Error, ErrorKind, Result, Watch};
use memhtml_import::Fence;
use memhtml_install::hosts::{self, HOSTS};
use memhtml_install::{
    Choices, Consent, HistoryOffer, Mode, Privacy, Request, Settings, Status, Target,
    UnsavedBecause,
};
use memhtml_store::Store;

use crate::jobs;
pub use reading::TraceReport;
pub(crate) use saved::tool_name;
pub use saved::{EarlierChats, SavedChat, earlier_chats, saved_chats};

/// Whether every tool's chats are read, and may be shown to another tool.
pub fn is_shared(settings: &Settings) -> bool {
    !settings.privacy.history_off && settings.privacy.history_offer == HistoryOffer::Accepted
}

/// The tools whose chats are really being saved. The switch is on when there is one, or `is_shared`.
pub fn saved_tools<'a>(
    settings: &Settings,
    statuses: impl IntoIterator<Item = &'a Status>,
) -> Vec<String> {
    let saving = statuses.into_iter().filter(|status| {
        let is_read =
            || hosts::find(&status.target.host).is_some_and(|host| host.dialect.chats.is_known);
        !settings.privacy.history_off && saves(&status.target, status.choices.as_ref())
            || is_shared(settings) && status.choices.is_some() && is_read()
    });
    let mut names: Vec<_> = saving.map(|status| status.name.clone()).collect();
    names.sort();
    names.dedup();
    names
}

/// What the switch shows. While it is off, a new connection saves no chat unless it is asked to.
pub fn is_on(env: &Environment, settings: &Settings) -> bool {
    is_shared(settings) || !saved_tools(settings, &memhtml_install::connections(env)).is_empty()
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
    change(env, |privacy| match is_on {
        true => switch_on(env, privacy),
        false => {
            let is_noted = |time: &memhtml_install::Unsaved| {
                time.because == UnsavedBecause::HistoryOff && time.until.is_none()
            };
            if !privacy.unsaved.iter().any(is_noted) {
                privacy.begin_unsaved(UnsavedBecause::HistoryOff, None, env.now());
            }
            (privacy.history_off, privacy.history_offer) = (true, HistoryOffer::Declined);
        }
    })
}

/// Off because nobody has switched it on, which leaves the offer open.
pub(crate) fn keep_off(env: &Environment) -> Result<()> {
    if is_shared(&Settings::load(env)?) {
        return switch(env, false);
    }
    change(env, |privacy| {
        if !std::mem::replace(&mut privacy.history_off, true) {
            privacy.begin_unsaved(UnsavedBecause::NotYetOn, None, env.now());
        }
    })
}

/// For someone who has been told how many chats there are, and that other vendors may see them.
pub fn accept(env: &Environment) -> Result<()> {
    change(env, |privacy| {
        switch_on(env, privacy);
        privacy
            .unsaved
            .retain(|time| time.because != UnsavedBecause::NotYetOn);
        privacy.history_offer = HistoryOffer::Accepted;
    })
}

pub fn decline(env: &Environment) -> Result<()> {
    change(env, |privacy| {
        privacy.history_offer = HistoryOffer::Declined
    })
}

fn switch_on(env: &Environment, privacy: &mut Privacy) {
    privacy.history_off = false;
    for time in &mut privacy.unsaved {
        if time.because != UnsavedBecause::Paused {
            time.until.get_or_insert(env.now());
        }
    }
}

fn change(env: &Environment, change: impl FnOnce(&mut Privacy)) -> Result<()> {
    Settings::update(env, |settings| change(&mut settings.privacy))?;
    Ok(())
}

fn switched_off() -> Error {
    Error::new(
        ErrorKind::Storage,
        "Chat history is switched off, so nothing was read.",
    )
    .terminal_hint("Switch it on with `memhtml settings --history on`.")
}

/// Reads what is new in every tool's chats. Until the offer is accepted, that is only Claude Code's,
/// and `MEMHTML_TRACE_ROOT` names another folder of those to read instead.
pub fn index(env: &Environment, store: &Store, watch: Watch) -> Result<TraceReport> {
    let settings = Settings::load(env)?;
    if settings.privacy.history_off {
        return Err(switched_off());
    }
    let named = env.var("MEMHTML_TRACE_ROOT").map(|root| env.absolute(root));
    if named.is_none() && is_shared(&settings) {
        return catch_up(env, &settings, store, &Fence::default(), watch);
    }
    let root = named.or_else(|| HOSTS.iter().find_map(|host| host.usual_trace_root(env)));
    index_trace_root(env, &settings, store, &root.unwrap_or_default(), watch)
}

pub(crate) fn catch_up(
    env: &Environment,
    settings: &Settings,
    store: &Store,
    fence: &Fence,
    watch: Watch,
) -> Result<TraceReport> {
    let places = reading::all_places(env);
    reading::read(env, settings, store, &places, fence, watch)
}

/// The background job. It stops as soon as history is switched off or a pause begins.
pub(crate) fn keep_current(env: &Environment, store: &Store) -> Result<()> {
    let settings = Settings::load(env)?;
    let is_unchanged = || Settings::load(env).is_ok_and(|now| now.privacy == settings.privacy);
    if !is_shared(&settings) || settings.paused {
        return Ok(());
    }
    let checked = std::cell::Cell::new((std::time::Instant::now(), true));
    let goes_on = |_| {
        if checked.get().1 && checked.get().0.elapsed().as_millis() > 200 {
            checked.set((std::time::Instant::now(), is_unchanged()));
        }
        checked.get().1
    };
    catch_up(env, &settings, store, &jobs::fence(env), &goes_on).map(drop)
}

/// The folder that a hook's `--trace-root` names.
pub(crate) fn index_trace_root(
    env: &Environment,
    settings: &Settings,
    store: &Store,
    root: &Path,
    watch: Watch,
) -> Result<TraceReport> {
    let hosts = HOSTS.iter().filter(|host| host.has_indexable_transcripts);
    let places: Vec<_> = hosts.map(|host| (host, root.to_owned())).collect();
    reading::read(env, settings, store, &places, &Fence::default(), watch)
}

/// ChatGPT's or Claude's data export.
pub fn import_exports(
    env: &Environment,
    store: &Store,
    files: &[PathBuf],
    watch: Watch,
) -> Result<TraceReport> {
    match is_shared(&Settings::load(env)?) {
        true => reading::read_exports(env, store, files, watch),
        false => Err(switched_off()),
    }
}

#[cfg(test)]
#[cfg(unix)]
mod tests {
    use memhtml_base::Os;
    use serde_json::json;

    use super::*;
    use crate::jobs::STARTED_IN;
    use crate::testing::Home;

    #[test]
    fn on_macos_a_chat_waits_if_its_guarded_folder_would_have_to_be_opened() {
        let mut home = Home::new();
        home.env.os = Os::MacOs;
        let store = home.remember();
        accept(&home.env).unwrap();
        let chat = |home: &Home, id: &str, project: &str| {
            let message = json!({ "role": "user", "content": format!("Tell me about {id}.") });
            let cwd = home.project(project);
            let line = json!({ "type": "user", "sessionId": id, "cwd": cwd, "message": message });
            home.write(
                format!(".claude/projects/p/{id}.jsonl"),
                &format!("{line}\n"),
            );
        };
        let saved = |home: &Home| {
            keep_current(&home.env, &store).unwrap();
            store.saved_chats(10).unwrap().len()
        };
        chat(&home, "herons", "Documents/blog");
        assert_eq!(saved(&home), 1, "with no pause, no folder is opened");

        home.set(|settings| settings.paused_projects.push(home.project("src/client")));
        chat(&home, "egrets", "Documents/blog");
        chat(&home, "storks", "src/shop");
        assert_eq!(saved(&home), 2);
        let tool_is_in = home.at("Documents/blog").display().to_string();
        home.env.vars.insert(STARTED_IN.into(), tool_is_in);
        assert_eq!(saved(&home), 3);
    }
}
