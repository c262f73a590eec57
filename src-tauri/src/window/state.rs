//! What the window remembers between two commands of the page.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, OnceLock};

use memhtml_app::connections::Reviews;
use memhtml_app::library::Lister;
use memhtml_app::memories;
use memhtml_base::Environment;
use memhtml_install::{Check, Problem, Recovery, Settings, Target};

use super::import_state::Imports;
use super::lock::lock;
use super::shown_files::ShownFiles;

pub struct WindowState {
    pub env: Environment,
    pub files: ShownFiles,
    pub lister: Mutex<Lister>,
    pub imports: Imports,
    /// The progress channels of the commands that the page has cancelled.
    pub cancelled: Mutex<HashSet<u32>>,
    recovery: OnceLock<Result<Option<Recovery>, Problem>>,
    reviews: Mutex<Reviews>,
    checks: Mutex<Vec<(Target, Vec<Check>)>>,
}

impl WindowState {
    pub fn new(env: Environment) -> Self {
        Self {
            env,
            files: ShownFiles::default(),
            imports: Imports::default(),
            lister: Mutex::default(),
            cancelled: Mutex::default(),
            recovery: OnceLock::new(),
            reviews: Mutex::default(),
            checks: Mutex::default(),
        }
    }

    /// What became of a run that was interrupted before this launch. Waits until that is settled.
    pub fn recovery(&self) -> &Result<Option<Recovery>, Problem> {
        self.recovery
            .get_or_init(|| memhtml_install::recover(&self.env))
    }

    /// The memory folder as it is now. The overview reports settings that cannot be read.
    pub fn store(&self) -> PathBuf {
        memories::everywhere(&self.env, &Settings::load_or_salvage(&self.env).0)
    }

    /// The memory folder, and those of the tools that were disconnected in this window.
    pub fn stores_used(&self) -> Vec<PathBuf> {
        [self.reviews().left_stores(), &[self.store()]].concat()
    }

    /// Held for the length of an apply, so closing waits for one.
    pub fn reviews(&self) -> MutexGuard<'_, Reviews> {
        lock(&self.reviews)
    }

    /// The latest checks of each target, for the report.
    pub fn checks(&self) -> MutexGuard<'_, Vec<(Target, Vec<Check>)>> {
        lock(&self.checks)
    }
}
