//! What a person can ask of syncing.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Error, ErrorKind, Result};
use memhtml_store::{Key, Keys, Shared, Synced};
use serde::{Deserialize, Serialize};
use ts_rs::TS;

use super::arrangement::{Arrangement, Route};
use super::offer::{Entry, entry, heir_of, shared_folder};
use super::running::{Allowed, Run, arranged, conclude, noted};
use super::status::status;
use crate::jobs::Job;
use crate::memories;

/// It has no `Debug`, since it can hold the code.
#[derive(Deserialize, TS)]
#[serde(tag = "do", rename_all = "kebab-case", rename_all_fields = "camelCase")]
pub enum SyncChange {
    Now,
    /// Syncs through this folder from now on.
    Folder {
        folder: PathBuf,
        code: Option<String>,
    },
    #[serde(skip)]
    Remote {
        url: String,
    },
    Stop,
    /// Goes on as the memory folder did that this one took the place of.
    Resume,
    /// Encrypts a plain folder, and takes in and removes the files from before the present code.
    Encrypt,
    NewCode,
    /// A computer, by its id.
    Remove {
        id: String,
        new_code: bool,
    },
}

#[derive(Default, Serialize, TS)]
pub struct SyncDone {
    /// How many memory files came, changed or went.
    pub received: usize,
    pub sent: bool,
    /// Whether another computer's purge was carried out here.
    pub purged: bool,
    /// Given when a folder is chosen or its code changes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[ts(optional)]
    pub code: Option<String>,
}

/// A route that cannot be used is not kept.
pub fn change(
    env: &Environment,
    root: &Path,
    change: SyncChange,
    allowed: &Allowed,
) -> Result<SyncDone> {
    let (synced, shows_code) = match change {
        SyncChange::Now => (now(env, root, allowed)?, false),
        SyncChange::Folder { folder, code } => (
            use_folder(env, root, &folder, code.as_deref(), allowed)?,
            true,
        ),
        SyncChange::Remote { url } => (use_remote(env, root, url, allowed)?, false),
        SyncChange::Stop => return stop(env, root).map(|()| SyncDone::default()),
        SyncChange::Resume => {
            memories::open_or_create(env, root)?;
            Arrangement::of(env, root)?.resume(env)?;
            (now(env, root, allowed)?, false)
        }
        SyncChange::Encrypt => (renew(env, root, Renewal::OnlyIfPlain, None, allowed)?, true),
        SyncChange::NewCode => (renew(env, root, Renewal::Always, None, allowed)?, true),
        SyncChange::Remove { id, new_code } => {
            let renewal = if new_code {
                Renewal::Always
            } else {
                Renewal::Never
            };
            (renew(env, root, renewal, Some(&id), allowed)?, new_code)
        }
    };
    Ok(SyncDone {
        received: synced.received,
        sent: synced.sent,
        purged: synced.purged,
        code: shows_code.then(|| code(env, root)).transpose()?.flatten(),
    })
}

/// `None` unless this store syncs through an encrypted folder.
pub fn code(env: &Environment, root: &Path) -> Result<Option<String>> {
    let arrangement = Arrangement::of(env, root)?;
    let Some(Route::Folder(folder)) = &arrangement.route else {
        return Ok(None);
    };
    let keys = arrangement.secrets(env)?.keys(folder);
    Ok(keys.current.map(|key| key.code().into()))
}

pub fn now(env: &Environment, root: &Path, allowed: &Allowed) -> Result<Synced> {
    let (mut arrangement, route) = arranged(env, root)?;
    if !allowed.private_projects.is_empty() {
        let projects = &mut arrangement.private_projects;
        projects.extend(allowed.private_projects.iter().cloned());
        arrangement.save(env)?;
    }
    let synced = Run::new(env, root, &arrangement, allowed).by(&route);
    noted(env, root, synced.and_then(conclude))
}

/// Marks the store at `to` as a backup restored in place of the one at `root`. Gives the place that
/// the old one synced with.
pub(crate) fn note_restore(env: &Environment, root: &Path, to: &Path) -> Result<Option<String>> {
    let mut new = Arrangement::of(env, to)?;
    new.replaced = new.replaced.or(Arrangement::of(env, root)?.syncing());
    let Some(place) = new.stopped().map(|route| route.shown(env)) else {
        return Ok(None);
    };
    new.is_restored = true;
    new.save(env).map(|()| Some(place))
}

fn use_folder(
    env: &Environment,
    root: &Path,
    picked: &Path,
    code: Option<&str>,
    allowed: &Allowed,
) -> Result<Synced> {
    let folder = shared_folder(env, root, picked)?;
    let (shared, mut arrangement) = (Shared::list(&folder)?, Arrangement::of(env, root)?);
    let unlocked = code.map(|code| shared.unlock(code)).transpose()?;
    let mut keys = match (entry(env, &arrangement, &folder, &shared)?, &unlocked) {
        (Entry::With(keys), _) => keys,
        (Entry::NeedsCode(refusal), None) => return Err(refusal),
        (Entry::NeedsCode(_), Some(_)) => {
            let own = heir_of(&arrangement, &folder).unwrap_or(&arrangement);
            own.secrets(env)?.keys(&folder)
        }
        (Entry::Begins, _) => Keys {
            current: Some(Key::generate()?),
            former: Vec::new(),
        },
    };
    unlocked.into_iter().for_each(|key| keys.change_to(key));

    memories::open_or_create(env, root)?;
    let route = Route::Folder(folder.clone());
    // With the code, the store that takes another's place is the same computer to the others.
    if heir_of(&arrangement, &folder).is_some()
        || code.is_some() && arrangement.stopped() == Some(&route)
    {
        arrangement.resume(env)?;
    }
    // The id and the key are saved before any file bears them.
    arrangement.change_secrets(env, |secrets| _ = secrets.folders.insert(folder, keys))?;
    let synced = Run::new(env, root, &arrangement, allowed).by(&route)?;
    arrangement.switch_to(env, Some(route))?;
    noted(env, root, conclude(synced))
}

fn use_remote(env: &Environment, root: &Path, url: String, allowed: &Allowed) -> Result<Synced> {
    // A later run has another working folder.
    let route = Route::Remote(match env.absolute(&url) {
        path if !url.is_empty() && path.exists() => path.to_string_lossy().into(),
        _ => url,
    });
    memories::open_or_create(env, root)?;
    let mut arrangement = Arrangement::of(env, root)?;
    // A yes holds for one remote.
    if arrangement.route.as_ref().map(|old| old.shown(env)) != Some(route.shown(env)) {
        arrangement.private_projects.clear();
    }
    let projects = &mut arrangement.private_projects;
    projects.extend(allowed.private_projects.iter().cloned());
    let synced = Run::new(env, root, &arrangement, allowed).by(&route)?;
    let is_held_back = |problem: &Error| problem.kind() == ErrorKind::Conflict;
    if !synced.problems.iter().all(is_held_back) {
        return conclude(synced);
    }
    arrangement.switch_to(env, Some(route))?;
    noted(env, root, conclude(synced))
}

fn stop(env: &Environment, root: &Path) -> Result<()> {
    let mut arrangement = Arrangement::of(env, root)?;
    if arrangement.syncing().is_some() {
        arrangement.switch_to(env, None)?;
    }
    Job::Sync.note(env, root, None)
}

#[derive(PartialEq)]
enum Renewal {
    Never,
    OnlyIfPlain,
    Always,
}

/// Changes the key, removes a computer, or both.
fn renew(
    env: &Environment,
    root: &Path,
    renewal: Renewal,
    removes: Option<&str>,
    allowed: &Allowed,
) -> Result<Synced> {
    let (mut arrangement, route) = arranged(env, root)?;
    let Route::Folder(folder) = &route else {
        return Err(has_no_code());
    };
    removes.map(|id| name_of_other(env, root, id)).transpose()?;
    // Nothing changes unless the folder can be used as it is.
    let before = Run::new(env, root, &arrangement, allowed).by(&route)?;
    let mut keys = arrangement.secrets(env)?.keys(folder);
    if renewal == Renewal::Always || renewal == Renewal::OnlyIfPlain && keys.current.is_none() {
        keys.change_to(Key::generate()?);
        arrangement.change_secrets(env, |secrets| {
            _ = secrets.folders.insert(folder.clone(), keys)
        })?;
    }
    let run = Run {
        replaces_older_files: renewal != Renewal::Never,
        removes,
        ..Run::new(env, root, &arrangement, allowed)
    };
    let mut synced = noted(env, root, run.by(&route).and_then(conclude))?;
    synced.received += before.received;
    synced.purged |= before.purged;
    Ok(synced)
}

pub fn has_no_code() -> Error {
    let message =
        "This memory folder does not sync through an encrypted folder, so it has no code.";
    Error::new(ErrorKind::MissingArgument, message)
}

/// Refuses this computer, and one that is not in the folder.
fn name_of_other(env: &Environment, root: &Path, id: &str) -> Result<String> {
    let mut all = status(env, root)?.computers.into_iter();
    let found = all.find(|one| one.id == id && !one.is_this_one);
    found.map(|one| one.name).ok_or_else(|| {
        let message = format!("No other computer in the shared folder has the id {id}.");
        Error::new(ErrorKind::NotFound, message).terminal_hint("`memhtml sync` lists them.")
    })
}

/// What a change would do, a sentence each. Empty for one that needs no review.
pub fn review(env: &Environment, root: &Path, change: &SyncChange) -> Result<Vec<String>> {
    const OTHERS: &str = "Each of your other computers stops syncing until you enter the new code there. What you save there meanwhile is sent afterwards.";
    const COPIES: &str =
        "A cloud service may keep the deleted files in its bin, so empty that too.";
    let lines: Vec<String> = match change {
        SyncChange::Encrypt if code(env, root)?.is_none() => [
            "This computer takes in all that waits in the shared folder, encrypts it under a new code, and then deletes the unencrypted files that it has read.",
            "Anyone who can write to the shared folder may have put files there. Go on only if it is shared with nobody whom you distrust.",
            "Update memhtml on your other computers.",
            OTHERS,
            COPIES,
        ]
        .map(String::from)
        .into(),
        SyncChange::Encrypt => vec![
            "This computer takes in the files that were written without the present code, and then deletes those that it has read.".into(),
            "Anyone who can write to the shared folder may have put them there. Go on only if you expect them from a computer of yours.".into(),
        ],
        SyncChange::NewCode => vec![
            "The shared folder is encrypted again, and the old code stops working.".into(),
            OTHERS.into(),
        ],
        SyncChange::Remove { id, new_code } => {
            let name = name_of_other(env, root, id)?;
            vec![
                format!("What {name} has sent is taken in, and then its files leave the shared folder. It keeps the memories that it has."),
                match new_code {
                    true => format!("With a new code, {name} can read nothing that you save from now on. {OTHERS}"),
                    false => format!("Without a new code, {name} can still read the folder, and comes back if it syncs again."),
                },
            ]
        }
        _ => Vec::new(),
    };
    Ok(lines)
}
