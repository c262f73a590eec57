//! The cause of each job's latest failure on each store, kept until the job next succeeds there.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Error, OwnFile, Result, disk, durable, lock, versioned};
use serde::{Deserialize, Serialize};

use super::Job;

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Failure {
    job: Job,
    store: PathBuf,
    cause: String,
}

impl Job {
    pub fn failure(self, env: &Environment, root: &Path) -> Result<Option<String>> {
        let latest = self.records(env, root)?.pop();
        latest.map(|(_, cause)| cause).transpose()
    }

    /// Keeps `cause`, or with `None` clears the one that was kept.
    pub(crate) fn note(self, env: &Environment, root: &Path, cause: Option<&Error>) -> Result<()> {
        // A record that cannot be read goes too, or nothing would ever clear it.
        for (file, _) in self.records(env, root)? {
            durable::remove(&file)?;
        }
        let Some(cause) = cause else {
            return Ok(());
        };
        let failure = Failure {
            job: self,
            store: root.into(),
            cause: cause.message.clone(),
        };
        let name = format!("{}.json", self.key(root));
        let _lock = lock::wait(&self.lock_file(env, root, "noting"))?;
        versioned::save(&OwnFile::Failures.path(env).join(name), FORMAT, &failure)
    }

    /// This job's files that name `root`, or that cannot be read.
    fn records(self, env: &Environment, root: &Path) -> Result<Vec<(PathBuf, Result<String>)>> {
        let record = |file: PathBuf| {
            file.file_name()?.to_str()?.strip_prefix(self.name())?;
            match versioned::load::<Failure>(&file, FORMAT).transpose()? {
                Ok(known) if known.store != root => None,
                loaded => Some((file, loaded.map(|known| known.cause))),
            }
        };
        let files = disk::listing(&OwnFile::Failures.path(env))?;
        Ok(files.into_iter().filter_map(record).collect())
    }
}
