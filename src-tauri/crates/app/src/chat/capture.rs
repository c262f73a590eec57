//! Keeps session history up to date: turn capture, and the index of a host's transcripts.

use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, Instant};

use memhtml_base::Result;
use memhtml_install::Settings;
use memhtml_install::hosts::HookEvent;
use memhtml_store::{Store, Turn};

use super::answer::Answer;
use super::call::Call;
use super::digest::digest;
use super::record::{ChatRecord, Saved};
use super::transcript::{self, Exchange};
use crate::activity::HookOutcome;
use crate::history;

const LOOKS_AGAIN: usize = 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(25);

/// Saved at once, because a turn may be interrupted, and its end may not repeat the prompt.
pub fn prompt(call: &Call, store: &Store, record: &mut ChatRecord) -> Result<()> {
    let (Some(prompt), Some(_)) = (&call.payload.prompt, call.payload.session) else {
        return Ok(());
    };
    let saved = Saved::Prompt(digest((call.payload.turn, prompt)));
    // A host that runs another's hooks was not the one for which saving was chosen.
    let is_chosen = call.options.capture && !call.is_borrowed();
    if is_chosen && *record.saved() != saved {
        save(call, store, Some(prompt), None)?;
        *record.saved() = saved;
    }
    Ok(())
}

/// The work of `stop`, `pre-compact` and `session-end`.
pub fn after_turn(
    call: &Call,
    store: &Store,
    settings: &Settings,
    record: &mut ChatRecord,
) -> Result<Answer> {
    let event = call.options.event;
    let mut is_saved = false;
    if event == HookEvent::Stop || call.options.capture {
        is_saved = finish_turn(call, store, record.saved())?;
    }
    if let Some(root) = trace_root(call).filter(|_| event.winds_up()) {
        let report = history::index_trace_root(call.env, settings, store, &root, &|_| {
            Instant::now() < call.deadline()
        })?;
        is_saved |= report.prompts_written > 0;
    }
    Ok(Answer::none(match is_saved {
        true => HookOutcome::Saved,
        false => HookOutcome::NothingToSave,
    }))
}

/// Saves whatever of the latest turn is not saved yet.
fn finish_turn(call: &Call, store: &Store, saved: &mut Saved) -> Result<bool> {
    let event = call.options.event;
    // The prompt hook saves every prompt of this chat, so a flush has nothing to add.
    if *saved == Saved::Answer && event.winds_up() {
        return Ok(false);
    }
    let awaits_answer = matches!(saved, Saved::Prompt(_));
    let Exchange { prompt, answer } = latest_exchange(call, awaits_answer);
    let whole = Saved::Exchange(digest((&prompt, &answer)));
    if awaits_answer {
        // A compaction can come in the middle of a turn, whose real answer is still to come.
        if answer.is_none() || event == HookEvent::PreCompact {
            return Ok(false);
        }
        save(call, store, None, answer.as_deref())?;
        *saved = Saved::Answer;
    } else {
        if (prompt.is_none() && answer.is_none()) || (*saved == whole && event.winds_up()) {
            return Ok(false);
        }
        save(call, store, prompt.as_deref(), answer.as_deref())?;
        *saved = whole;
    }
    Ok(true)
}

fn latest_exchange(call: &Call, has_prompt: bool) -> Exchange {
    let (prompt, answer) = (call.payload.prompt.clone(), call.payload.answer.clone());
    let is_complete = answer.is_some() && (has_prompt || prompt.is_some());
    let path = call.payload.transcript.filter(|_| !is_complete);
    let read = path.map(|path| from_transcript(call, path, answer.is_none()));
    let read = read.unwrap_or_default();
    let trimmed = |text: String| text.trim().to_owned();
    Exchange {
        prompt: prompt.or(read.prompt).map(trimmed),
        answer: answer.or(read.answer).map(trimmed),
    }
}

/// A host may call `stop` a moment before it writes the answer, or anything, to its transcript.
fn from_transcript(call: &Call, path: &Path, needs_answer: bool) -> Exchange {
    let may_lag = needs_answer && call.options.event == HookEvent::Stop;
    let look = || transcript::last_exchange(path, &call.host.dialect);
    let mut read = look();
    for _ in 0..LOOKS_AGAIN {
        if !may_lag || read.answer.is_some() {
            break;
        }
        thread::sleep(BETWEEN_LOOKS);
        read = look();
    }
    read
}

fn save(call: &Call, store: &Store, prompt: Option<&str>, answer: Option<&str>) -> Result<()> {
    let prompt = prompt.map(memhtml_store::strip_injected);
    store.capture_turn(&Turn {
        host: call.host.id,
        session_id: call.payload.session,
        cwd: call.folder(),
        prompt: prompt.as_deref(),
        answer,
    })
}

fn trace_root(call: &Call) -> Option<PathBuf> {
    let (env, options) = (call.env, call.options);
    // An install that names its store also names its transcripts, if it wants them indexed.
    if options.trace_root.is_some() || (options.repo.is_some() && options.capture) {
        return options.trace_root.as_ref().map(|typed| env.absolute(typed));
    }
    let typed = env
        .var("MEMHTML_TRACE_ROOT")
        .map(|typed| env.absolute(typed));
    typed.or_else(|| call.host.usual_trace_root(env))
}
