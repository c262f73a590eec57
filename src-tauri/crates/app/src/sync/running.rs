//! Starting, stopping and running a sync.

use std::path::Path;
use std::process::Command;

use memhtml_base::{Environment, Error, ErrorKind, Result};
use memhtml_store::{Carrier, Store, Synced};

use super::arrangement::{Arrangement, Route};
use super::status::offer;
use crate::jobs::Job;
use crate::memories;

/// What a run may do that nobody would expect of one in the background.
#[derive(Clone, Copy, Default)]
pub struct Leave {
    pub to_prompt: bool,
    pub to_overwrite_remote: bool,
    pub to_commit_hand_edits: bool,
}

impl Leave {
    /// Someone who has pressed a button may have no way to commit.
    pub const OF_THE_WINDOW: Self = Self {
        to_prompt: false,
        to_overwrite_remote: false,
        to_commit_hand_edits: true,
    };
}

/// Syncs by `route` now and from now on, creating the store if need be. A route that cannot be used is not kept.
pub fn start(env: &Environment, root: &Path, route: Route, leave: Leave) -> Result<Synced> {
    let route = match route {
        Route::Folder(picked) => Route::Folder(offer(env, root, &picked)?.folder),
        // A later run has another working folder.
        Route::Remote(url) if !url.is_empty() && env.absolute(&url).exists() => {
            Route::Remote(env.absolute(&url).to_string_lossy().into())
        }
        remote => remote,
    };
    let store = memories::open_or_create(env, root)?;
    let mut arrangement = Arrangement::of(env, root)?;
    // The id is saved before any file bears it.
    arrangement.save(env)?;
    let synced = run(env, &store, &route, &arrangement.id, leave)?;
    let is_refused = synced
        .problems
        .iter()
        .any(|problem| problem.kind() != ErrorKind::Conflict);
    if is_refused && matches!(route, Route::Remote(_)) {
        return conclude(synced);
    }
    arrangement.switch_to(env, Some(route))?;
    noted(env, root, conclude(synced))
}

pub fn stop(env: &Environment, root: &Path) -> Result<()> {
    Arrangement::of(env, root)?.switch_to(env, None)?;
    Job::Sync.note(env, root, None)
}

pub fn now(env: &Environment, root: &Path, leave: Leave) -> Result<Synced> {
    let Some((route, id)) = arranged(env, root)? else {
        return Err(Error::new(
            ErrorKind::MissingArgument,
            "This memory folder is not set up to sync.",
        )
        .terminal_hint("memhtml sync --folder DIR")
        .terminal_hint("memhtml sync --remote URL"));
    };
    let synced = run(env, &memories::open(env, root)?, &route, &id, leave);
    noted(env, root, synced.and_then(conclude))
}

/// The background job.
pub(crate) fn unattended(env: &Environment, store: &Store) -> Result<()> {
    let Some((route, id)) = arranged(env, store.root())? else {
        return Ok(());
    };
    conclude(run(env, store, &route, &id, Leave::default())?).map(drop)
}

/// Whether this store syncs in the background.
pub(crate) fn is_automatic(env: &Environment, root: &Path) -> bool {
    // If the arrangement cannot be read, the job meets that too and keeps the cause.
    let is_off = || Arrangement::of(env, root).is_ok_and(|arrangement| arrangement.route.is_none());
    env.var("MEMHTML_SYNC") != Some("manual") && !is_off()
}

/// The route and this computer's id, if this store syncs.
fn arranged(env: &Environment, root: &Path) -> Result<Option<(Route, String)>> {
    let arrangement = Arrangement::of(env, root)?;
    // Or a new store at the old place would take it over.
    if arrangement.has_moved {
        arrangement.save(env)?;
    }
    Ok(arrangement.route.map(|route| (route, arrangement.id)))
}

fn run(env: &Environment, store: &Store, route: &Route, id: &str, leave: Leave) -> Result<Synced> {
    if leave.to_commit_hand_edits {
        store.commit_hand_edits()?;
    }
    store.sync(carrier(route, id, &computer_name(env), leave))
}

fn carrier<'a>(
    route: &'a Route,
    id: &'a str,
    name: &'a dyn Fn() -> String,
    leave: Leave,
) -> Carrier<'a> {
    match route {
        Route::Folder(folder) => Carrier::Folder { folder, id, name },
        Route::Remote(url) => Carrier::Remote {
            url,
            may_prompt: leave.to_prompt,
            overwrite: leave.to_overwrite_remote,
        },
    }
}

fn computer_name(env: &Environment) -> impl Fn() -> String {
    let asked = || {
        let said = Command::new("uname").arg("-n").output().ok()?.stdout;
        Some(
            String::from_utf8_lossy(&said)
                .trim()
                .trim_end_matches(".local")
                .to_owned(),
        )
    };
    // With no name, the others show part of its id.
    move || {
        env.var("COMPUTERNAME")
            .map(String::from)
            .or_else(asked)
            .unwrap_or_default()
    }
}

/// Fails with all that was refused.
fn conclude(mut synced: Synced) -> Result<Synced> {
    let joined = synced.problems.drain(..).reduce(Error::and);
    joined.map_or(Ok(synced), Err)
}

fn noted(env: &Environment, root: &Path, done: Result<Synced>) -> Result<Synced> {
    Job::Sync.note(env, root, done.as_ref().err())?;
    done
}
