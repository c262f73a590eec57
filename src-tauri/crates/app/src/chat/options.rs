//! What a hook was installed to do, and how long it may take.

use std::path::PathBuf;
use std::time::Duration;

use memhtml_base::Environment;
use memhtml_install::hosts::{HookEvent, Host};

#[derive(Clone)]
pub struct Options {
    pub event: HookEvent,
    /// The host that the hook was installed for.
    pub host: &'static Host,
    pub repo: Option<PathBuf>,
    pub trace_root: Option<PathBuf>,
    pub limit: Option<usize>,
    pub budget: Option<usize>,
    pub capture: bool,
    pub guidance: bool,
}

impl Options {
    pub fn new(event: HookEvent, host: &'static Host, repo: Option<PathBuf>) -> Self {
        Self {
            event,
            host,
            repo,
            trace_root: None,
            limit: None,
            budget: None,
            capture: false,
            guidance: false,
        }
    }
}

/// How long the work may take.
pub fn time_limit(env: &Environment, event: HookEvent) -> Duration {
    let seconds = match event {
        HookEvent::SessionStart | HookEvent::UserPromptSubmit => 2,
        HookEvent::Stop => 4,
        HookEvent::PreCompact | HookEvent::SessionEnd => 10,
    };
    Duration::from_secs(seconds) + patience(env)
}

/// What a slow computer adds to each of the hook's time limits. A hook has nobody to tell of a
/// mistyped value, so that adds nothing.
pub fn patience(env: &Environment) -> Duration {
    let typed = env.var("MEMHTML_HOOK_EXTRA_SECONDS");
    let seconds = typed.and_then(|number| number.parse::<u8>().ok());
    Duration::from_secs(seconds.unwrap_or(0).into())
}
