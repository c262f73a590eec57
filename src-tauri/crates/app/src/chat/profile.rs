//! What every chat starts with, for the tools that no hook reaches.

use std::path::Path;

use memhtml_base::{Environment, Result};
use memhtml_install::{Mode, Settings, hosts};
use memhtml_store::{HookOptions, Store};

use crate::memories;
use crate::projects::{self, Agent, Here};

/// It is sent with every request.
const LISTED_BYTES: usize = 1_500;
/// ChatGPT's custom instructions take 1,500 characters, and our own lines and paths come off this.
const COPIED_BYTES: usize = 2_400;

pub fn lacks_hooks(env: &Environment, agent: &Agent) -> bool {
    let host = agent.host_id(env).map(hosts::find);
    host.is_some_and(|host| host.is_some_and(|host| host.widest_mode() == Mode::None))
}

pub fn profile_for(env: &Environment, root: &Path, agent: &Agent) -> Result<String> {
    let settings = Settings::load(env)?;
    if !Store::exists(root) {
        return Ok(String::new());
    }
    let store = agent.store(env, root)?;
    let here = Here::new(env, &settings, store.caller().folder.as_deref());
    match here.is_paused() || here.recall_mode() == Some(Mode::None) {
        true => Ok(String::new()),
        false => lines(&store, LISTED_BYTES),
    }
}

/// For the user to paste into a chat app that cannot be connected.
pub fn profile_to_copy(env: &Environment, root: &Path) -> Result<String> {
    let Some(store) = memories::open_if_present(env, root)? else {
        return Ok(String::new());
    };
    let caller = projects::caller(env, &Settings::load(env)?, None, None);
    lines(&store.with_caller(caller), COPIED_BYTES)
}

/// One for each memory, without its path.
fn lines(store: &Store, max_bytes: usize) -> Result<String> {
    let options = HookOptions {
        max_bytes,
        ..HookOptions::default()
    };
    let (recalled, _) = store.render(store.select_for_chat_start(&options)?, &options);
    let text = recalled.outcome.map(|given| given.text).unwrap_or_default();
    let own = text.lines().filter(|line| line.starts_with("- "));
    Ok(own
        .map(|line| line.rsplit_once(" [").map_or(line, |(said, _)| said))
        .collect::<Vec<_>>()
        .join("\n"))
}
