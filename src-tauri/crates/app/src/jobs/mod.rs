//! Work that nobody waits for. `start_due` is its one door.
//!
//! Each job runs in a process of its own, so that a slow one never delays another. One rule holds
//! for all: on one store a job has at most one run at work and one waiting. A third would only
//! repeat the waiting one, so it is dropped.

mod detach;
mod failures;

use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::Instant;

use memhtml_base::digest::sha256;
use memhtml_base::{Environment, Error, OwnFile, Result, lock, log};
use memhtml_import::Fence;
use memhtml_install::Settings;
use serde::{Deserialize, Serialize};

use crate::import::following;
use crate::{history, memories, moving, sync};

/// The variable that tells a job the working folder of whoever started it.
pub(crate) const STARTED_IN: &str = "MEMHTML_STARTED_IN";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Job {
    RefreshIndex,
    FillVectors,
    Sync,
    Pack,
    ReadChats,
    FollowSources,
}

/// What has just happened.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Occasion {
    Committed,
    ChatStarted,
    WindowOpened,
    Synced,
    IndexBehind,
    VectorsBehind,
}

/// Starts each job that `occasion` makes due on the store at `root`. It never waits.
pub fn start_due(env: &Environment, root: &Path, occasion: Occasion) {
    for job in Job::ALL {
        if job.is_due(env, root, occasion) && !job.has_one_waiting(env, root) {
            job.start(env, root);
        }
    }
}

/// The folders that the running job must stay out of.
pub(crate) fn fence(env: &Environment) -> Fence {
    Fence::unasked(env, env.var(STARTED_IN).map(Path::new))
}

/// Makes every commit of this process an occasion.
pub fn follow_commits(env: &Environment) {
    let env = env.clone();
    memhtml_store::after_each_commit(move |root| start_due(&env, root, Occasion::Committed));
}

impl Job {
    pub const ALL: [Self; 6] = [
        Self::RefreshIndex,
        Self::FillVectors,
        Self::Sync,
        Self::Pack,
        Self::ReadChats,
        Self::FollowSources,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::RefreshIndex => "refresh-index",
            Self::FillVectors => "fill-vectors",
            Self::Sync => "sync",
            Self::Pack => "pack",
            Self::FollowSources => "follow-sources",
            Self::ReadChats => "read-chats",
        }
    }

    /// What it does, as the subject of a sentence.
    pub fn subject(self) -> &'static str {
        match self {
            Self::RefreshIndex => "Preparing the memories for search",
            Self::FillVectors => "Preparing the memories for recall by meaning",
            Self::Sync => "Syncing with other computers",
            Self::ReadChats => "Reading your tools' chats into history",
            Self::FollowSources => "Bringing in your tools' new notes",
            Self::Pack => "Keeping the memory folder small",
        }
    }

    /// A hook asks this, so it costs at most a look at a few files.
    fn is_due(self, env: &Environment, root: &Path, occasion: Occasion) -> bool {
        use Occasion::*;
        match (self, occasion) {
            (Self::RefreshIndex, IndexBehind) | (Self::FillVectors, VectorsBehind) => true,
            (Self::Sync, Committed | ChatStarted | WindowOpened) => sync::is_automatic(env, root),
            // A computer that only receives gathers loose objects too.
            (Self::Pack, Committed | ChatStarted | Synced) => {
                memories::open(env, root).is_ok_and(|store| store.needs_packing())
            }
            (Self::ReadChats, ChatStarted | WindowOpened) => {
                Settings::load(env).is_ok_and(|settings| history::is_shared(&settings))
            }
            (Self::FollowSources, ChatStarted) => following::is_due(env, root),
            _ => false,
        }
    }

    fn work(self, env: &Environment, root: &Path) -> Result<()> {
        let store = memories::open(env, root)?;
        match self {
            Self::RefreshIndex => store.refresh_index().map(drop),
            Self::FillVectors => store.fill_vectors_quietly().map(drop),
            Self::Sync => {
                sync::unattended(env, &store).inspect(|()| start_due(env, root, Occasion::Synced))
            }
            Self::ReadChats => history::keep_current(env, &store),
            Self::FollowSources => following::run(env, &store),
            Self::Pack => store.pack_repository().map(drop),
        }
    }

    /// Takes its turn and does the work in this process. The cause of a failure is kept for Health.
    pub fn run(self, env: &Environment, root: &Path) -> Result<()> {
        // The turn only saves work. Without it, the store's own locks still keep the work safe.
        let turn = self.wait_for_turn(env, root);
        if matches!(turn, Ok(None)) {
            return Ok(());
        }
        let (place, started) = (moving::followed(env, root), Instant::now());
        let done = self.work(env, &place);
        match &done {
            Ok(()) => log::finished(env, self.name(), started.elapsed()),
            Err(error) => log::failed(env, self.name(), error),
        }
        // Work on a store that was moved meanwhile is started again at its new place.
        if moving::followed(env, root) == place {
            self.note(env, &place, done.as_ref().err())?;
        }
        done
    }

    /// `None` if another run is waiting already.
    fn wait_for_turn(self, env: &Environment, root: &Path) -> Result<Option<File>> {
        let waiting = lock::if_free(&self.lock_file(env, root, "waiting"))?;
        let wait = |_held_meanwhile: File| lock::wait(&self.lock_file(env, root, "running"));
        waiting.map(wait).transpose()
    }

    /// Whoever holds this lock starts the work afterwards, or starts a run that does.
    fn has_one_waiting(self, env: &Environment, root: &Path) -> bool {
        let waiting = lock::if_free(&self.lock_file(env, root, "waiting"));
        matches!(waiting, Ok(None))
    }

    fn lock_file(self, env: &Environment, root: &Path, ending: &str) -> PathBuf {
        let name = format!("{}.{ending}", self.key(root));
        OwnFile::JobLocks.path(env).join(name)
    }

    /// Names this job on this store, in a file's name.
    fn key(self, root: &Path) -> String {
        let store = sha256(root.as_os_str().as_encoded_bytes());
        format!("{}-{}", self.name(), &store[..16])
    }

    /// A host waits for whoever holds a hook's pipes, so the new process gets none.
    fn start(self, env: &Environment, root: &Path) {
        let mut command = Command::new(&env.executable);
        command
            .args(["background", self.name(), "--repo"])
            .arg(root)
            .current_dir(&env.home)
            .env(STARTED_IN, &env.cwd)
            .stdin(Stdio::null())
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        detach::from_this_process(
            &mut command,
            matches!(self, Self::FillVectors | Self::Pack | Self::ReadChats),
        );
        // A server or the window outlives the child, which stays a zombie until it is waited for.
        let reap = |mut child: Child| std::thread::Builder::new().spawn(move || child.wait());
        if let Err(error) = command.spawn().and_then(reap) {
            let cause = Error::io("start", &env.executable, &error);
            // There is nowhere left to report a failure to report.
            _ = self.note(env, root, Some(&cause));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Home;

    #[test]
    fn each_store_keeps_its_own_cause_until_the_job_succeeds_there() {
        let home = Home::new();
        let (job, env) = (Job::RefreshIndex, &home.env);
        let absent = [home.at("first"), home.at("second")];
        for root in &absent {
            assert!(job.run(env, root).is_err());
        }
        job.run(env, home.remember().root()).unwrap();
        for root in &absent {
            let cause = job.failure(env, root).unwrap().unwrap();
            assert!(cause.contains("no memory store"), "{cause}");
        }
        memories::create(&absent[0]).unwrap();
        job.run(env, &absent[0]).unwrap();
        let fails = absent.map(|root| job.failure(env, &root).unwrap().is_some());
        assert_eq!(fails, [false, true]);
    }

    #[test]
    fn one_run_works_one_waits_and_a_third_is_dropped() {
        let home = Home::new();
        let (job, env, root) = (Job::Pack, &home.env, &home.at("absent"));
        let first = job.wait_for_turn(env, root).unwrap().unwrap();
        std::thread::scope(|scope| {
            // It can lose to the look below, which would then have started a run.
            let second = scope.spawn(|| while job.run(env, root).is_ok() {});
            while !job.has_one_waiting(env, root) {}
            assert!(job.run(env, root).is_ok(), "the work itself would fail");
            assert!(!second.is_finished() && !Job::Sync.has_one_waiting(env, root));
            drop(first);
        });
        assert!(job.failure(env, root).unwrap().is_some());
    }
}
