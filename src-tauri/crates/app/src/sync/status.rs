//! How syncing stands. Nothing here changes anything.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Result};
use memhtml_store::{Computer, Pending, Shared, Store};
use serde::Serialize;
use ts_rs::TS;

use super::arrangement::{Arrangement, Route};
use super::cloud::{Cloud, cloud_around};
use super::running::stopped_note;
use crate::jobs::Job;
use crate::memories;

#[derive(Debug, Default, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct SyncStatus {
    pub folder: Option<PathBuf>,
    /// With any password masked.
    pub remote: Option<String>,
    pub encrypted: bool,
    /// Another computer has given the folder a code that this one lacks.
    pub needs_code: bool,
    /// Set if this memory folder took the place of one that synced.
    pub stopped: Option<String>,
    /// The folders and remotes that were used before, which keep what was sent there.
    pub earlier: Vec<String>,
    pub computers: Vec<SyncComputer>,
    /// Why the latest sync did not finish.
    pub failure: Option<String>,
    #[serde(flatten)]
    pub pending: Pending,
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
    pub needs_code: bool,
}

pub fn status(env: &Environment, root: &Path) -> Result<SyncStatus> {
    let arrangement = Arrangement::of(env, root)?;
    let (mut failure, mut pending) = (None, Pending::default());
    if arrangement.route.is_some() {
        failure = Job::Sync.failure(env, root)?;
        pending = memories::open(env, root)?.sync_pending()?;
    }
    let stopped = arrangement.stopped().map(|old| old.shown(env));
    let mut status = SyncStatus {
        stopped: stopped
            .filter(|_| Store::exists(root))
            .as_deref()
            .map(stopped_note),
        earlier: arrangement.places_before(env),
        cloud: cloud_around(env, root),
        failure,
        pending,
        ..SyncStatus::default()
    };
    match &arrangement.route {
        Some(Route::Folder(folder)) => {
            let keys = arrangement.secrets(env)?.keys(folder);
            (status.folder, status.encrypted) = (Some(folder.clone()), keys.current.is_some());
            match Shared::list(folder) {
                Ok(shared) => {
                    status.needs_code = shared.has_outgrown(&keys);
                    for computer in shared.computers(&keys) {
                        status.add(computer, &arrangement.id);
                    }
                }
                Err(error) => status.failure = Some(error.message),
            }
        }
        Some(remote) => status.remote = Some(remote.shown(env)),
        None => {}
    }
    Ok(status)
}

impl SyncStatus {
    fn add(&mut self, computer: Computer, own_id: &str) {
        let (name, is_this_one) = (&computer.name, computer.id == own_id);
        let said = computer
            .trouble
            .map(|why| format!("{name} could not finish its last sync. {why}"));
        let lacks_code = computer.needs_code.then(|| {
            format!("{name} has yet to be given the new code, and does not sync until then. Update memhtml there, and enter the code.")
        });
        self.pending
            .warnings
            .extend(lacks_code.or(said).filter(|_| !is_this_one));
        self.computers.push(SyncComputer {
            last_heard: computer.last_heard.map(|at| format!("{at:.0}")),
            needs_code: computer.needs_code,
            name: computer.name,
            id: computer.id,
            is_this_one,
        });
    }
}
