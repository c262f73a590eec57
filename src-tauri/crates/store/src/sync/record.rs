//! What the store remembers between syncs. Losing it loses time, and no memory.

use std::collections::{BTreeMap, BTreeSet};
use std::{fs, io};

use serde::{Deserialize, Serialize};

use super::bundle::Header;
use crate::disk;
use crate::error::{At, Result};
use crate::folder::Folder;

/// The name carries the format version, so that another version's file is never read.
const FILE: &str = "sync-2.json";

#[derive(Default, Serialize, Deserialize)]
pub struct SyncRecord {
    /// By computer and name. A name holds the digest, so it stands for one content.
    pub(super) bundles: BTreeMap<String, Known>,
    /// Tips that are here without what was purged, and so under other ids.
    pub(super) absorbed: BTreeSet<String>,
    /// The digest of `HEAD` and of every file's stamp, when last there was nothing to do.
    pub(super) settled: String,
    /// The commit that `withheld` describes.
    pub(super) checked: String,
    /// The files that no other computer checks out, each with the reason.
    pub(super) withheld: BTreeMap<String, String>,
    /// The files that were taken out for their names, each with the second when that was noticed.
    #[serde(default)]
    pub(super) left_out: BTreeMap<String, i64>,
    /// The bundles that a plain folder had when this version first looked. No later one is read unasked.
    #[serde(default)]
    pub(super) plain: Option<BTreeSet<String>>,
    pub pending: Pending,
}

/// A bundle that has been read.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Known {
    /// The file's stamp when it was found whole.
    pub stamp: String,
    /// The label of its key.
    pub key: String,
    pub header: Header,
    /// Its commits have been in the store, so deleting it loses nothing.
    pub was_taken: bool,
}

/// What the latest sync left undone.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "camelCase")]
pub struct Pending {
    /// Bundles that are not whole yet, or that follow one which has not arrived.
    pub waiting: usize,
    /// Bundles that were written without the present code, and have not been taken in.
    pub left_over: usize,
    /// A sentence for each thing that keeps some memories from arriving.
    pub warnings: Vec<String>,
    /// The computers whose bundles still hold something that was purged.
    pub yet_to_purge: Vec<String>,
    /// The private projects' workspaces for whose sake nothing is sent to the remote.
    pub private_projects: Vec<String>,
    /// Nothing is sent to the remote because it holds something that was purged.
    pub remote_holds_purged: bool,
}

impl SyncRecord {
    pub fn load(store: &Folder) -> Result<Self> {
        let bytes = disk::read_if_present(&store.private(FILE))?;
        let parsed = bytes.and_then(|bytes| serde_json::from_slice(&bytes).ok());
        Ok(parsed.unwrap_or_default())
    }

    /// After a sync by another route, the folder's state is not known.
    pub fn start_over_with(&mut self, pending: Pending) {
        self.settled.clear();
        self.pending = pending;
    }

    /// The caller holds the sync lock.
    pub fn save(&self, store: &Folder) -> Result<()> {
        let (file, new) = (store.private(FILE), store.private("sync-2.new"));
        let bytes = serde_json::to_vec(self).map_err(io::Error::other);
        bytes.and_then(|bytes| fs::write(&new, bytes)).at(&new)?;
        disk::rename(&new, &file)
    }
}
