//! What the user chose outside any one connection. The hook reads this on every prompt.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, OwnFile, durable, lock, paths, versioned};
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::computer::disk;
use crate::computer::privacy::Privacy;
use crate::computer::problem::{Problem, ProblemKind};
use crate::computer::ways::Way;

const FORMAT: u64 = 1;
/// The folder of a project that holds its receipts.
pub(crate) const PROJECT_RECEIPTS: &str = ".memhtml-integrations";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Settings {
    /// The memory folder, when it is not `~/memhtml`.
    pub store: Option<PathBuf>,
    pub projects: Vec<Project>,
    pub profiles: Vec<Profile>,
    pub paused: bool,
    pub paused_projects: Vec<PathBuf>,
    #[serde(flatten)]
    pub privacy: Privacy,
    /// Members that a later release added, kept as they are.
    #[serde(flatten)]
    other: Map<String, Value>,
}

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Project {
    pub path: PathBuf,
    /// The store for commands shared with a team, which cannot name one.
    pub store: Option<PathBuf>,
    /// Digests of the programs and stores that this user chose. A cloned receipt has none here.
    pub(crate) vouched: Vec<String>,
}

/// An extra folder that a tool also runs from.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Profile {
    pub host: String,
    pub folder: PathBuf,
}

/// What `Settings::mend` did.
#[derive(Debug, Clone)]
pub struct MendedSettings {
    /// Holds the damaged bytes.
    pub backup: PathBuf,
    /// Otherwise only the connected projects could be saved.
    pub from_copy: bool,
}

impl Settings {
    pub fn path(env: &Environment) -> PathBuf {
        env.config_folder().join("settings.json")
    }

    pub fn load(env: &Environment) -> Result<Self, Problem> {
        match versioned::load(&Self::path(env), FORMAT).map_err(Problem::from) {
            Ok(settings) => Ok(settings.unwrap_or_default()),
            Err(problem) if problem.kind == ProblemKind::Broken && Self::path(env).is_file() => {
                Err(Problem {
                    hint: "These are memhtml's own settings. They can be put back as they last were, after a backup.".into(),
                    ..problem.offering(&[Way::MendSettings])
                })
            }
            Err(problem) => Err(problem),
        }
    }

    /// For showing things while the settings cannot be read: what can be saved of them, and why.
    pub fn load_or_salvage(env: &Environment) -> (Self, Option<Problem>) {
        match Self::load(env) {
            Ok(settings) => (settings, None),
            Err(problem) => (Self::salvage(env), Some(problem)),
        }
    }

    /// The settings as we last saved them. They outlive damage to the file, and its deletion.
    pub(crate) fn last_saved(env: &Environment) -> Option<Self> {
        versioned::load(&Self::copy_path(env), FORMAT).ok()?
    }

    fn copy_path(env: &Environment) -> PathBuf {
        OwnFile::SettingsCopy.path(env)
    }

    /// Our copy, and every connected project that the damaged text still names.
    fn salvage(env: &Environment) -> Self {
        let mut settings = Self::last_saved(env).unwrap_or_default();
        if let Ok(Some(bytes)) = disk::read(&Self::path(env)) {
            for quoted in String::from_utf8_lossy(&bytes).split('"') {
                if let Ok(folder) = serde_json::from_str::<PathBuf>(&format!("\"{quoted}\""))
                    && folder.is_absolute()
                    && folder.join(PROJECT_RECEIPTS).is_dir()
                {
                    settings.remember_project(&folder);
                }
            }
        }
        settings
    }

    /// Replaces damaged settings with what can be saved of them. `None` if they are not damaged.
    pub fn mend(env: &Environment) -> Result<Option<MendedSettings>, Problem> {
        let _lock = Self::lock(env)?;
        match Self::load(env) {
            Ok(_) => return Ok(None),
            Err(problem) if !problem.ways.contains(Way::MendSettings) => return Err(problem),
            Err(_) => {}
        }
        let path = Self::path(env);
        let time = env.now().strftime("%Y-%m-%dT%H-%M-%S%.3fZ");
        let mended = MendedSettings {
            backup: paths::with_suffix(&path, &format!(".memhtml-backup-{time}")),
            from_copy: Self::last_saved(env).is_some(),
        };
        durable::write_private(&mended.backup, &disk::read(&path)?.unwrap_or_default())?;
        Self::salvage(env).save(env)?;
        Ok(Some(mended))
    }

    fn lock(env: &Environment) -> Result<std::fs::File, Problem> {
        Ok(lock::wait(&OwnFile::SettingsLock.path(env))?)
    }

    fn save(&self, env: &Environment) -> Result<(), Problem> {
        let path = paths::real(&Self::path(env));
        let bytes = versioned::encode(&path, FORMAT, self)?;
        durable::write_private(&path, &bytes)?;
        Ok(durable::write_private(&Self::copy_path(env), &bytes)?)
    }

    /// Reads, changes and saves under a lock. Writes nothing if nothing changed.
    pub fn update(env: &Environment, change: impl FnOnce(&mut Self)) -> Result<Self, Problem> {
        let _lock = Self::lock(env)?;
        let before = Self::load(env)?;
        let mut after = before.clone();
        change(&mut after);
        if after != before {
            after.save(env)?;
        }
        Ok(after)
    }

    /// The store when no flag names one: `MEMHTML_ROOT`, the store of the connected project that
    /// holds `folder`, the chosen memory folder, then `~/memhtml`.
    pub fn store_for(&self, env: &Environment, folder: Option<&Path>) -> PathBuf {
        let of_project = || {
            let folder = paths::real(folder?);
            let holders = self
                .projects
                .iter()
                .filter(|project| project.store.is_some() && folder.starts_with(&project.path));
            holders
                .max_by_key(|project| project.path.as_os_str().len())?
                .store
                .clone()
        };
        env.var("MEMHTML_ROOT")
            .map(|typed| env.absolute(typed))
            .or_else(of_project)
            .or_else(|| self.store.clone())
            .unwrap_or_else(|| env.home.join("memhtml"))
    }

    /// Whether recall and capture are off for a chat in `folder`.
    pub fn is_paused(&self, folder: Option<&Path>) -> bool {
        let in_paused_project = |folder: &Path| {
            let folder = paths::real(folder);
            self.paused_projects
                .iter()
                .any(|project| folder.starts_with(project))
        };
        self.paused || (!self.paused_projects.is_empty() && folder.is_some_and(in_paused_project))
    }

    /// Pauses or resumes one project, or with `None` everywhere.
    pub fn set_paused(&mut self, project: Option<&Path>, paused: bool) {
        let Some(project) = project else {
            self.paused = paused;
            return;
        };
        self.paused_projects.retain(|listed| listed != project);
        if paused {
            self.paused_projects.push(project.into());
        }
    }

    pub fn remember_project(&mut self, path: &Path) -> &mut Project {
        let index = self
            .projects
            .iter()
            .position(|project| project.path == path)
            .unwrap_or_else(|| {
                self.projects.push(Project {
                    path: path.into(),
                    ..Project::default()
                });
                self.projects.len() - 1
            });
        &mut self.projects[index]
    }
}
