//! What the window remembers between two commands of the page.

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::thread;
use std::time::Duration;

use memhtml_install::{Check, Environment, Problem, Recovery, Target};

use super::changes::Changes;
use super::overview::{self, Overview};
use super::shown_files::ShownFiles;

/// Work that can wait leaves the processor to the web view for this long.
const LAUNCH_TIME: Duration = Duration::from_secs(1);

pub struct Session {
    pub env: Environment,
    pub files: ShownFiles,
    recovery: OnceLock<Result<Option<Recovery>, Problem>>,
    first_overview: Mutex<Option<Receiver<Overview>>>,
    store: Mutex<PathBuf>,
    changes: Mutex<Changes>,
    checks: Mutex<Vec<(Target, Vec<Check>)>>,
}

impl Session {
    pub fn new(env: Environment) -> Self {
        Self {
            env,
            files: ShownFiles::default(),
            recovery: OnceLock::new(),
            first_overview: Mutex::default(),
            store: Mutex::default(),
            changes: Mutex::default(),
            checks: Mutex::default(),
        }
    }

    /// Starts the work of a launch, which then runs while the web view loads.
    pub fn look_ahead(self: &Arc<Self>) {
        let (sender, receiver) = mpsc::channel();
        *lock(&self.first_overview) = Some(receiver);
        let session = Arc::clone(self);
        thread::spawn(move || {
            _ = sender.send(overview::read(&session));
            thread::sleep(LAUNCH_TIME);
            // An old copy still answers, and the next plan reports why it cannot be replaced.
            _ = memhtml_install::refresh_program_copy(&session.env);
        });
    }

    /// What `look_ahead` found, if it has finished and nothing has taken its result.
    pub fn early_overview(&self) -> Option<Overview> {
        let mut first = lock(&self.first_overview);
        let overview = first.as_ref()?.try_recv().ok()?;
        *first = None;
        Some(overview)
    }

    /// The first call takes what `look_ahead` found; later ones look again.
    pub fn overview(&self) -> Overview {
        let first = lock(&self.first_overview).take();
        first
            .and_then(|receiver| receiver.recv().ok())
            .unwrap_or_else(|| overview::read(self))
    }

    /// What became of a run that was interrupted before this launch. Waits until that is settled.
    pub fn recovery(&self) -> &Result<Option<Recovery>, Problem> {
        self.recovery
            .get_or_init(|| memhtml_install::recover(&self.env))
    }

    /// The memory folder that the page was last told of.
    pub fn store(&self) -> PathBuf {
        lock(&self.store).clone()
    }

    pub fn set_store(&self, store: &Path) {
        *lock(&self.store) = store.into();
    }

    pub fn changes(&self) -> MutexGuard<'_, Changes> {
        lock(&self.changes)
    }

    /// The latest checks of each target, for the report.
    pub fn checks(&self) -> MutexGuard<'_, Vec<(Target, Vec<Check>)>> {
        lock(&self.checks)
    }
}

/// One command's panic is reported to the page, and must not take later commands with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
