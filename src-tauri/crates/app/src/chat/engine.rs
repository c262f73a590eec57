//! The steps of one call, from its payload to its answer.

use memhtml_base::Result;
use memhtml_install::Settings;
use memhtml_install::hosts::{HookEvent, Keeps};
use memhtml_store::Store;

use super::answer::Answer;
use super::call::Call;
use super::record::ChatRecord;
use super::{capture, permission, recall, told};
use crate::activity::HookOutcome;
use crate::calls::{self, Contact};
use crate::jobs::{self, Occasion};
use crate::memories;
use crate::projects::{self, Here};

/// Does the event's work. `deliver` gets the text for the model, if any, as soon as it is known, and
/// says whether it reached the host. Only then do its memories count as given.
pub fn answer(call: &Call, deliver: impl FnOnce(&str) -> bool) -> Answer {
    attempt(call, deliver).unwrap_or_else(Answer::failed)
}

fn attempt(call: &Call, deliver: impl FnOnce(&str) -> bool) -> Result<Answer> {
    // Settings that cannot be read may hold a pause, so they end the call.
    let settings = Settings::load(call.env)?;
    let here = Here::new(call.env, &settings, call.folder());
    let answer = respond(call, &settings, &here, deliver)?;
    let contact = match answer.outcome {
        HookOutcome::NoStore | HookOutcome::TimedOut | HookOutcome::Failed => return Ok(answer),
        HookOutcome::Given => Contact::UsedMemory,
        _ => Contact::Called,
    };
    calls::by_host(call.env, call.host, &here, contact);
    Ok(answer)
}

fn respond(
    call: &Call,
    settings: &Settings,
    here: &Here,
    deliver: impl FnOnce(&str) -> bool,
) -> Result<Answer> {
    if let Some(reason) = permission::reason_to_stay_out(call, settings, here)? {
        return Ok(Answer::none(reason));
    }
    let store = match memories::open(call.env, &call.store_root(settings)) {
        Ok(store) => store.with_caller(projects::caller(
            call.env,
            settings,
            Some(call.host),
            call.folder(),
        )),
        Err(error) => {
            return Ok(Answer {
                outcome: HookOutcome::NoStore,
                ..Answer::failed(error)
            });
        }
    };
    let mut record = ChatRecord::open(call, store.root());
    let mut answer = work(call, &store, settings, here, &mut record).unwrap_or_else(Answer::failed);
    if !answer.text.is_empty() && !deliver(&answer.text) {
        answer = Answer {
            index_behind: answer.index_behind,
            ..Answer::failed("The tool had stopped listening.")
        };
    }
    for delivery in std::mem::take(&mut answer.deliveries) {
        if let Err(error) = store.delivered(delivery) {
            answer.detail = Some(error.to_string());
        }
    }
    // Also for a duplicate, since the hook that came first may not be one that saves.
    if call.options.event == HookEvent::UserPromptSubmit
        && !settings.privacy.history_off
        && let Err(error) = capture::prompt(call, &store, &mut record)
    {
        answer.detail = Some(error.to_string());
    }
    record.save();
    if answer.index_behind {
        jobs::start_due(call.env, store.root(), Occasion::IndexBehind);
    }
    if call.options.event == HookEvent::SessionStart {
        projects::note_chat(call.env, &store);
        jobs::start_due(call.env, store.root(), Occasion::ChatStarted);
    } else {
        projects::show_edited(call.env, store.caller());
    }
    Ok(answer)
}

fn work(
    call: &Call,
    store: &Store,
    settings: &Settings,
    here: &Here,
    record: &mut ChatRecord,
) -> Result<Answer> {
    if !record.claim(call) {
        return Ok(Answer::none(HookOutcome::Duplicate));
    }
    let event = call.options.event;
    let may_have_dropped = call.host.dialect.keeps == Keeps::ForAWhile
        && event == HookEvent::UserPromptSubmit
        && record.is_due_to_forget();
    if let Some(session) = call.payload.session
        && (call.restarts_chat() || may_have_dropped)
    {
        store.forget_shown(session)?;
    }
    Ok(match event.recalls() {
        true => {
            let mode = permission::recall_mode(call, here)?;
            let opens_chat = record.opens_chat(call);
            let telling = told::for_call(
                call,
                store,
                settings,
                mode,
                opens_chat,
                record.is_first_prompt(call),
            );
            let mut answer = recall::for_call(call, store, mode, opens_chat, telling.text.len())?;
            answer.text = [answer.text.as_str(), &telling.text]
                .join("\n\n")
                .trim()
                .into();
            answer.told.extend(telling.told);
            answer
        }
        false if settings.privacy.history_off => Answer::none(HookOutcome::HistoryOff),
        false => capture::after_turn(call, store, settings, record)?,
    })
}

/// Recalls as a prompt would, and leaves no trace.
pub fn probe(call: &Call) -> Result<()> {
    let settings = Settings::load(call.env)?;
    let store = memories::open(call.env, &call.store_root(&settings))?;
    recall::for_probe(call, &store)
}
