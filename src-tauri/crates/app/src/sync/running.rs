//! Running one sync.

use std::path::Path;

use memhtml_base::{Environment, Error, ErrorKind, Result};
use memhtml_store::{Carrier, Membership, Remote, Store, Synced};

use super::arrangement::{Arrangement, Route};
use crate::jobs::Job;
use crate::memories;

/// What a run may do that nobody would expect of one in the background.
#[derive(Default)]
pub struct Allowed {
    pub to_prompt: bool,
    pub to_overwrite_remote: bool,
    pub to_commit_hand_edits: bool,
    /// The workspaces of private projects that the remote may get, from now on.
    pub private_projects: Vec<String>,
}

impl Allowed {
    /// Someone who has pressed a button may have no way to commit.
    pub fn in_the_window() -> Self {
        Self {
            to_commit_hand_edits: true,
            ..Self::default()
        }
    }
}

pub(super) struct Run<'a> {
    pub env: &'a Environment,
    pub root: &'a Path,
    pub arrangement: &'a Arrangement,
    pub allowed: &'a Allowed,
    pub replaces_older_files: bool,
    pub removes: Option<&'a str>,
}

impl<'a> Run<'a> {
    pub fn new(
        env: &'a Environment,
        root: &'a Path,
        arrangement: &'a Arrangement,
        allowed: &'a Allowed,
    ) -> Self {
        Self {
            env,
            root,
            arrangement,
            allowed,
            replaces_older_files: false,
            removes: None,
        }
    }

    pub fn by(&self, route: &Route) -> Result<Synced> {
        let store = memories::open(self.env, self.root)?;
        store.name_computer(&|| computer_name(self.env))?;
        if self.allowed.to_commit_hand_edits {
            store.commit_hand_edits()?;
        }
        // A store that takes no commit says so in the sync itself, where the other computers hear of it.
        _ = store.learn_projects();
        let secrets = self.arrangement.secrets(self.env)?;
        match route {
            Route::Folder(folder) => store.sync(Carrier::Folder(Membership {
                folder,
                id: &self.arrangement.id,
                name: &|| computer_name(self.env),
                keys: &secrets.keys(folder),
                may_be_empty: self.arrangement.route.as_ref() != Some(route),
                replaces_older_files: self.replaces_older_files,
                removes: self.removes,
            })),
            Route::Remote(url) => store.sync(Carrier::Remote(Remote {
                url: secrets.whole_url(url),
                may_prompt: self.allowed.to_prompt,
                overwrite: self.allowed.to_overwrite_remote,
                private_projects: &self.arrangement.private_projects,
            })),
        }
    }
}

/// The background job.
pub(crate) fn unattended(env: &Environment, store: &Store) -> Result<()> {
    let root = store.root();
    if Arrangement::of(env, root)?.route.is_none() {
        return Ok(());
    }
    let (arrangement, route) = arranged(env, root)?;
    conclude(Run::new(env, root, &arrangement, &Allowed::default()).by(&route)?).map(drop)
}

/// Whether this store syncs in the background.
pub(crate) fn is_automatic(env: &Environment, root: &Path) -> bool {
    // If the arrangement cannot be read, the job meets that too and keeps the cause.
    let is_off = || Arrangement::of(env, root).is_ok_and(|arrangement| arrangement.route.is_none());
    env.var("MEMHTML_SYNC") != Some("manual") && !is_off()
}

/// Refuses a store that does not sync.
pub(super) fn arranged(env: &Environment, root: &Path) -> Result<(Arrangement, Route)> {
    let mut arrangement = Arrangement::of(env, root)?;
    if arrangement.is_outdated {
        arrangement.save(env)?;
    }
    let refusal = |message: String| Error::new(ErrorKind::MissingArgument, message);
    match (arrangement.route.clone(), arrangement.stopped()) {
        (Some(route), _) => Ok((arrangement, route)),
        (None, Some(old)) => Err(refusal(stopped_note(&old.shown(env)))
            .terminal_hint("`memhtml sync --resume` syncs this one there too.")
            .terminal_hint("`memhtml sync --off` leaves it off.")),
        (None, None) => Err(refusal("This memory folder is not set up to sync.".into())
            .terminal_hint("memhtml sync --folder DIR")
            .terminal_hint("memhtml sync --remote URL")),
    }
}

/// For a store that took the place of one that synced with `place`.
pub fn stopped_note(place: &str) -> String {
    format!(
        "This memory folder does not sync. It took the place of one that synced with {place}. If you \
        resume, the two are merged, and whatever was edited, forgotten or deleted for good there is so here too."
    )
}

/// With no name, the others show part of its id.
fn computer_name(env: &Environment) -> String {
    let own = gethostname::gethostname();
    let own = own.to_string_lossy();
    let name = env.var("COMPUTERNAME").unwrap_or(&own);
    name.trim_end_matches(".local").into()
}

/// Fails with all that was refused.
pub(super) fn conclude(mut synced: Synced) -> Result<Synced> {
    let joined = synced.problems.drain(..).reduce(Error::and);
    joined.map_or(Ok(synced), Err)
}

pub(super) fn noted(env: &Environment, root: &Path, done: Result<Synced>) -> Result<Synced> {
    Job::Sync.note(env, root, done.as_ref().err())?;
    done
}
