//! What using a folder would mean. Nothing here changes anything.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Error, ErrorKind, Result, paths};
use memhtml_store::{Keys, SYNC_FOLDER, Shared};
use serde::Serialize;
use ts_rs::TS;

use super::arrangement::{Arrangement, Route};

pub const ENCRYPTED: &str = "Everything in the shared folder is encrypted, and only a computer \
    that is given the code can read it or add to it. Chat history and connections stay on this computer.";
pub const NOT_ENCRYPTED: &str = "The shared folder is not encrypted: an earlier version set it up. \
    What waits there is taken in once. Nothing is sent, and nothing later is read, until you encrypt it.";
pub const READABLE_REMOTE: &str = "A git remote is not encrypted. Whoever can read it can read your \
    memories, forgotten ones and earlier versions too, and whoever can write there can add text to \
    your chats. A private project is sent only when you say so.";

/// What someone is told before a folder is used.
#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SyncOffer {
    pub folder: PathBuf,
    /// How many computers use it already.
    pub others: usize,
    pub needs_code: bool,
    /// Who can read it.
    pub readable: String,
}

/// What this store brings to a folder.
pub(super) enum Entry {
    /// These keys, which in a plain folder are none.
    With(Keys),
    NeedsCode(Error),
    /// It is the first there.
    Begins,
}

pub fn offer(env: &Environment, root: &Path, picked: &Path) -> Result<SyncOffer> {
    let folder = shared_folder(env, root, picked)?;
    let (shared, arrangement) = (Shared::list(&folder)?, Arrangement::of(env, root)?);
    let entry = entry(env, &arrangement, &folder, &shared)?;
    let is_plain = matches!(&entry, Entry::With(keys) if keys.current.is_none());
    let own = heir_of(&arrangement, &folder).unwrap_or(&arrangement);
    let computers = shared.computers(&Keys::default());
    Ok(SyncOffer {
        others: computers.iter().filter(|one| one.id != own.id).count(),
        needs_code: matches!(entry, Entry::NeedsCode(_)),
        readable: if is_plain { NOT_ENCRYPTED } else { ENCRYPTED }.into(),
        folder,
    })
}

/// On a second computer, people also pick our own folder or one inside it.
pub(super) fn shared_folder(env: &Environment, root: &Path, picked: &Path) -> Result<PathBuf> {
    let picked = paths::real(&env.absolute(picked));
    let ours = picked
        .ancestors()
        .find(|folder| folder.ends_with(SYNC_FOLDER));
    let folder = ours.and_then(Path::parent).unwrap_or(&picked).to_owned();
    let why = if !folder.is_dir() {
        "there is no such folder"
    } else if folder.starts_with(paths::real(root)) {
        "it is in the memory folder"
    } else {
        return Ok(folder);
    };
    let message = format!("{} cannot carry the memories: {why}.", folder.display());
    Err(Error::new(ErrorKind::Storage, message)
        .hint("Choose a folder that your computers share, such as one in Dropbox."))
}

/// The arrangement that a restored backup goes on with, if it chooses the same folder.
pub(super) fn heir_of<'a>(own: &'a Arrangement, folder: &Path) -> Option<&'a Arrangement> {
    let is_same = matches!(own.stopped(), Some(Route::Folder(old)) if old == folder);
    own.replaced
        .as_deref()
        .filter(|_| own.is_restored && is_same)
}

pub(super) fn entry(
    env: &Environment,
    arrangement: &Arrangement,
    folder: &Path,
    shared: &Shared,
) -> Result<Entry> {
    let own = heir_of(arrangement, folder).unwrap_or(arrangement);
    let secrets = own.secrets(env)?;
    let (here, is_route) = (
        secrets.keys(folder),
        own.route == Some(Route::Folder(folder.into())),
    );
    // The folder may have moved, as when a drive gets another letter.
    let is_known = |keys: &&Keys| keys.current.as_ref().is_some_and(|key| shared.knows(key));
    let known = [&here]
        .into_iter()
        .chain(secrets.folders.values())
        .find(is_known);
    let keys = known.unwrap_or(&here).clone();
    // No code stands between two stores in a plain folder.
    if keys.current.is_none()
        && !(is_route || shared.is_empty() || shared.is_encrypted())
        && let Some(other) = arrangement.neighbour_in(env, folder)?
    {
        let what = format!(
            "carries the memories of {}, and the two would become one. Nothing was changed.",
            other.display()
        );
        return Err(Error::in_file(ErrorKind::Conflict, folder, &what)
            .hint("Choose another shared folder. To merge them, encrypt that one first and join with its code."));
    }
    let is_strange = shared.is_encrypted() && known.is_none() && !is_route;
    Ok(if is_strange || shared.has_outgrown(&keys) {
        Entry::NeedsCode(shared.asks_for_the_code(
            "holds encrypted memories, and joining them needs their code. Nothing was changed",
        ))
    } else if shared.is_empty() && keys.current.is_none() && !is_route {
        Entry::Begins
    } else {
        Entry::With(keys)
    })
}
