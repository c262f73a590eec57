//! The text that a chat is given at its start and with a prompt.

use std::path::Path;

use memhtml_base::{Environment, Result};
use memhtml_install::hosts::{self, HookEvent, Keeps};
use memhtml_install::{Mode, Settings};
use memhtml_store::{Delivery, HookOptions, Injection, Recalled, Silence, Store};
use serde::Serialize;
use ts_rs::TS;

use super::answer::Answer;
use super::call::Call;
use crate::activity::{GivenMemory, HookOutcome};
use crate::memories;
use crate::projects::{self, Here};

/// Under the 10,000 characters past which hosts cut the text, or move it to a file.
const MAX_BYTES: usize = 9_000;
const SEPARATOR: &str = "\n\n";

/// What a prompt would be given.
#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Trial {
    /// Empty when nothing is relevant.
    pub text: String,
    pub memories: Vec<GivenMemory>,
    /// A real prompt would get nothing at present.
    pub paused: bool,
    /// It is not in English, and only the multilingual model could read it for its meaning.
    pub is_unread: bool,
}

/// With a `host`, what that tool loads by itself is left out.
pub fn try_prompt(
    env: &Environment,
    store: &Path,
    prompt: &str,
    project: Option<&Path>,
    host: Option<&'static hosts::Host>,
) -> Result<Trial> {
    let settings = Settings::load(env)?;
    let options = HookOptions {
        max_bytes: MAX_BYTES,
        ..HookOptions::default()
    };
    let caller = projects::caller(env, &settings, host, project);
    let store = memories::open(env, store)?.with_caller(caller);
    let recalled = store.recall_for_prompt(prompt, &options)?;
    let here = Here::new(env, &settings, project);
    let given = recalled.outcome.ok();
    Ok(Trial {
        is_unread: store.lacks_language_of(prompt),
        memories: given.iter().flat_map(named).collect(),
        text: given.map(|given| given.text).unwrap_or_default(),
        paused: here.is_paused() || here.recall_mode().is_some_and(|mode| mode < Mode::All),
    })
}

pub(super) fn for_probe(call: &Call, store: &Store) -> Result<()> {
    let prompt = call.payload.prompt.as_deref().unwrap_or_default();
    store.recall_for_prompt(prompt, &options(call))?;
    store.recall_for_chat_start(&options(call)).map(drop)
}

fn options<'a>(call: &'a Call) -> HookOptions<'a> {
    let usual = HookOptions::default();
    HookOptions {
        limit: call.options.limit.unwrap_or(usual.limit),
        budget: call.options.budget.unwrap_or(usual.budget),
        max_bytes: MAX_BYTES,
        deadline: Some(call.deadline()),
        ..usual
    }
}

/// `reserved` bytes are left for what else the chat is told.
pub(super) fn for_call(
    call: &Call,
    store: &Store,
    mode: Mode,
    is_opening: bool,
    reserved: usize,
) -> Result<Answer> {
    let (payload, dialect) = (&call.payload, &call.host.dialect);
    let is_start = call.options.event == HookEvent::SessionStart;
    let prompt = payload
        .prompt
        .as_deref()
        .filter(|_| !is_start && mode == Mode::All);
    if is_start && !is_opening {
        return Ok(Answer::none(HookOutcome::AlreadyGiven));
    }
    let opens_chat = is_opening && mode >= Mode::Session;
    if prompt.is_none() && !opens_chat {
        return Ok(Answer::none(HookOutcome::SwitchedOff));
    }

    let guidance =
        (opens_chat && call.options.guidance).then(|| hosts::guidance(dialect.tool_prefix));
    let options = |taken: usize| HookOptions {
        session_id: payload.session,
        host_keeps_history: dialect.keeps != Keeps::Nothing,
        max_bytes: MAX_BYTES.saturating_sub(reserved + taken + 2 * SEPARATOR.len()),
        ..options(call)
    };

    let mut answer = Answer::none(HookOutcome::NothingRelevant);
    let taken = guidance.as_ref().map_or(0, String::len);
    // The prompt's memories come first, so that they are the last to lose their room.
    if let Some(prompt) = prompt {
        let is_carried = |path: &str| payload.carried.is_some_and(|text| names(text, path));
        let selection = store.select_uncarried(prompt, &options(taken), &is_carried)?;
        add(&mut answer, store.render(selection, &options(taken)));
    }
    if opens_chat {
        let options = options(taken + answer.text.len());
        let mut selection = store.select_for_chat_start(&options)?;
        selection.retain(|path| !answer.memories.iter().any(|given| given.path == path));
        add(&mut answer, store.render(selection, &options));
    }
    if !dialect.tool_prefix.is_empty() {
        answer.text = spell_out_tools(&answer.text, dialect.tool_prefix);
    }
    if let Some(guidance) = guidance {
        answer.text = joined(&guidance, &answer.text);
    }
    Ok(answer)
}

/// Puts what was recalled before what the answer holds.
fn add(answer: &mut Answer, (recalled, delivery): (Recalled, Delivery)) {
    answer.index_behind |= recalled.index_behind;
    answer.deliveries.push(delivery);
    match recalled.outcome {
        Ok(given) => {
            answer.outcome = HookOutcome::Given;
            answer.memories.splice(..0, named(&given));
            answer.text = joined(&given.text, &answer.text);
        }
        Err(_) if answer.outcome == HookOutcome::Given => {}
        Err(Silence::AlreadyShown) => answer.outcome = HookOutcome::AlreadyGiven,
        Err(Silence::IndexBusy) => answer.outcome = HookOutcome::Indexing,
        Err(Silence::EmptyStore | Silence::NoMatch | Silence::NoRoom) => {}
    }
}

/// Text of ours gives each memory's path in brackets, and says before it if that was only an excerpt.
fn names(text: &str, path: &str) -> bool {
    let mut lines = text
        .lines()
        .filter(|line| line.ends_with(&format!("[{path}]")));
    lines.any(|line| {
        line.rsplit_once(" (")
            .is_none_or(|(_, about)| !about.starts_with(memhtml_store::EXCERPT))
    })
}

/// Only in our own lines, since a memory's text is the user's.
fn spell_out_tools(text: &str, prefix: &str) -> String {
    let spelled = |line: &str| match line.starts_with("- ") || line.starts_with("  ") {
        true => line.to_owned(),
        false => line.replace("memory_", &format!("{prefix}memory_")),
    };
    text.lines().map(spelled).collect::<Vec<_>>().join("\n")
}

fn joined(first: &str, second: &str) -> String {
    let both = [first.trim_end(), SEPARATOR, second].concat();
    both.trim_end().into()
}

fn named(given: &Injection) -> Vec<GivenMemory> {
    let name = |memory: &memhtml_store::Injected| GivenMemory {
        path: memory.path.clone(),
        title: memory.title.clone(),
    };
    given.memories.iter().map(name).collect()
}
