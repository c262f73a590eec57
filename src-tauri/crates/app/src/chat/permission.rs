//! Whether a call may recall or save anything, by what the user chose.

use memhtml_base::Result;
use memhtml_install::hosts::HookEvent;
use memhtml_install::{Mode, Settings};

use super::call::Call;
use crate::activity::HookOutcome;
use crate::installed;
use crate::projects::Here;

/// Lifts the rule that an agent shared with other people recalls only in the owner's own chats.
const ALL_CHATS: &str = "MEMHTML_ALL_CHATS";

/// Why the call must neither recall nor save.
pub fn reason_to_stay_out(
    call: &Call,
    settings: &Settings,
    here: &Here,
) -> Result<Option<HookOutcome>> {
    let (payload, event) = (&call.payload, call.options.event);
    // Only the agent in front knows who is talking, and saving was chosen for the hook's own host.
    if call.is_driven || (call.is_borrowed() && !event.recalls()) {
        return Ok(Some(HookOutcome::Duplicate));
    }
    let mut others = payload.other_folders.iter();
    if here.is_paused() || others.any(|open| Here::new(call.env, settings, Some(open)).is_paused())
    {
        return Ok(Some(HookOutcome::Paused));
    }
    if payload.is_foreign && call.env.var(ALL_CHATS) != Some("1") {
        return Ok(Some(HookOutcome::NotOwner));
    }
    // The caller's own hooks do what the user wants there. A project's may be untrusted and never
    // run, so that case is left to `recall_mode` and the record of each chat.
    if call.is_borrowed()
        && let Some(own) = installed::for_user(call.env, call.host)?
    {
        return Ok(Some(match own.mode {
            Mode::None => HookOutcome::SwitchedOff,
            Mode::Session | Mode::All => HookOutcome::Duplicate,
        }));
    }
    let lacks_prompt =
        event == HookEvent::UserPromptSubmit && payload.prompt.is_none() && !payload.opens_chat;
    Ok(lacks_prompt.then_some(HookOutcome::NoPrompt))
}

/// The most that the chat may be given unasked. The user's own hooks also run in a project, so its
/// setting and the caller's connection to it have the last word.
pub fn recall_mode(call: &Call, here: &Here) -> Result<Mode> {
    let connected = installed::in_project(call.env, here, call.host)?.map(|choices| choices.mode);
    Ok(connected
        .into_iter()
        .chain(here.recall_mode())
        .min()
        .unwrap_or(Mode::All))
}
