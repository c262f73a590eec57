//! The shared folders' keys and a remote's password, in a private file that holds nothing else.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use memhtml_base::{Environment, OwnFile, Result, versioned};
use memhtml_store::Keys;
use serde::{Deserialize, Serialize};

const FORMAT: u64 = 1;

/// One store's. It has no `Debug`, so that it reaches no log.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Secrets {
    pub folders: BTreeMap<PathBuf, Keys>,
    /// The remote's address as it is shown, and as it was typed.
    pub remote: Option<(String, String)>,
}

/// By each store's mark.
#[derive(Default, Serialize, Deserialize)]
struct All {
    stores: BTreeMap<String, Secrets>,
}

impl Secrets {
    pub fn of(env: &Environment, mark: &str) -> Result<Self> {
        let all: Option<All> = versioned::load(&OwnFile::SyncKeys.path(env), FORMAT)?;
        Ok(all
            .unwrap_or_default()
            .stores
            .remove(mark)
            .unwrap_or_default())
    }

    pub fn change(env: &Environment, mark: &str, change: impl FnOnce(&mut Self)) -> Result<()> {
        versioned::update(&OwnFile::SyncKeys.path(env), FORMAT, |All { stores }| {
            change(stores.entry(mark.into()).or_default());
            stores.retain(|_, secrets| *secrets != Self::default());
        })
    }

    pub fn keys(&self, folder: &Path) -> Keys {
        self.folders.get(folder).cloned().unwrap_or_default()
    }

    pub fn whole_url<'a>(&'a self, url: &'a str) -> &'a str {
        let typed = self.remote.as_ref().filter(|(shown, _)| shown == url);
        typed.map_or(url, |(_, whole)| whole)
    }
}
