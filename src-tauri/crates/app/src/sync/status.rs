//! How syncing stands, and what starting it would mean. Nothing here changes anything.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Error, ErrorKind, Result, paths};
use memhtml_store::SYNC_FOLDER;
use serde::Serialize;
use ts_rs::TS;

use super::arrangement::{Arrangement, Route};
use super::cloud::{Cloud, cloud_around};
use crate::jobs::Job;

pub const READABLE: &str = "Every memory can be read there, unencrypted: those of private projects, \
    forgotten ones and earlier versions too. Whoever can write there can add text to your chats, \
    and delete memories. Chat history and connections stay on this computer.";

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SyncStatus {
    pub folder: Option<PathBuf>,
    /// With any password masked.
    pub remote: Option<String>,
    /// The folders and remotes that were used before, which keep what was sent there.
    pub earlier: Vec<String>,
    pub computers: Vec<SyncComputer>,
    /// Why the latest sync did not finish.
    pub failure: Option<String>,
    /// Set if the memory folder itself is inside a cloud folder.
    pub cloud: Option<Cloud>,
}

#[derive(Debug, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SyncComputer {
    pub id: String,
    pub name: String,
    pub last_heard: Option<String>,
    pub is_this_one: bool,
}

/// What someone is told before a folder is used.
#[derive(Debug, Serialize, TS)]
pub struct SyncOffer {
    pub folder: PathBuf,
    /// The computers that use it already.
    pub others: Vec<String>,
    pub readable: String,
}

pub fn status(env: &Environment, root: &Path) -> Result<SyncStatus> {
    let Arrangement {
        id, route, earlier, ..
    } = Arrangement::of(env, root)?;
    let mut failure = Job::Sync.failure(env, root)?.filter(|_| route.is_some());
    let (folder, remote) = match route {
        Some(Route::Folder(folder)) => (Some(folder), None),
        Some(remote) => (None, Some(remote.shown(env))),
        None => (None, None),
    };
    let computers = folder
        .as_deref()
        .map_or(Ok(Vec::new()), |folder| computers(folder, &id));
    Ok(SyncStatus {
        computers: computers.unwrap_or_else(|error| {
            failure = Some(error.message);
            Vec::new()
        }),
        cloud: cloud_around(env, root),
        folder,
        remote,
        earlier,
        failure,
    })
}

fn computers(folder: &Path, own_id: &str) -> Result<Vec<SyncComputer>> {
    let all = memhtml_store::computers(folder)?
        .into_iter()
        .map(|one| SyncComputer {
            is_this_one: one.id == own_id,
            last_heard: one.last_heard.map(|at| format!("{at:.0}")),
            name: one.name,
            id: one.id,
        });
    Ok(all.collect())
}

/// On a second computer, people also pick our own folder or one inside it.
pub fn offer(env: &Environment, root: &Path, picked: &Path) -> Result<SyncOffer> {
    let picked = paths::real(&env.absolute(picked));
    let ours = picked
        .ancestors()
        .find(|folder| folder.ends_with(SYNC_FOLDER));
    let folder = ours.and_then(Path::parent).unwrap_or(&picked).to_owned();
    let refuse = |why: &str| {
        let message = format!("{} cannot carry the memories: {why}.", folder.display());
        Err(Error::new(ErrorKind::Storage, message)
            .hint("Choose a folder that your computers share, such as one in Dropbox."))
    };
    if !folder.is_dir() {
        return refuse("there is no such folder");
    } else if folder.starts_with(paths::real(root)) {
        return refuse("it is in the memory folder");
    }
    let others = computers(&folder, &Arrangement::of(env, root)?.id)?
        .into_iter()
        .filter(|one| !one.is_this_one);
    Ok(SyncOffer {
        others: others.map(|one| one.name).collect(),
        folder,
        readable: READABLE.into(),
    })
}
