//! A chat's folder, and the choices that hold there.

use std::cell::OnceCell;
use std::path::{Path, PathBuf};

use jiff::Timestamp;
use memhtml_base::{Environment, paths};
use memhtml_install::{Mode, Settings};
use memhtml_store::Checkout;

pub struct Here<'a> {
    env: &'a Environment,
    settings: &'a Settings,
    folder: Option<PathBuf>,
    /// Looked up only when a project has a choice of its own, since a hook makes one of these.
    found: OnceCell<Found>,
    keys: OnceCell<Vec<String>>,
    outer_keys: OnceCell<Vec<String>>,
}

#[derive(Default)]
struct Found {
    /// The folder, and the work tree that its own was made from.
    places: Vec<PathBuf>,
    checkout: Option<Checkout>,
}

impl<'a> Here<'a> {
    pub fn new(env: &'a Environment, settings: &'a Settings, folder: Option<&Path>) -> Self {
        Self {
            env,
            settings,
            folder: folder.map(Into::into),
            found: OnceCell::new(),
            keys: OnceCell::new(),
            outer_keys: OnceCell::new(),
        }
    }

    /// Whether recall and saving are off.
    pub fn is_paused(&self) -> bool {
        let mut paused = self.settings.paused_projects.iter();
        self.settings.paused || paused.any(|project| self.is_in(project))
    }

    /// The most recall that the project's own setting allows.
    pub fn recall_mode(&self) -> Option<Mode> {
        let modes = self.settings.privacy.recall_modes.iter();
        modes
            .filter(|(project, _)| self.is_in(project))
            .map(|(_, mode)| *mode)
            .min()
    }

    /// Whether what was said here at that time must stay out of history.
    pub fn keeps_unsaved(&self, at: Option<Timestamp>) -> bool {
        let mut times = self.settings.privacy.unsaved.iter();
        self.settings.privacy.history_off
            || self.is_paused()
            || times.any(|time| {
                time.covers(at)
                    && time
                        .project
                        .as_ref()
                        .is_none_or(|project| self.is_in(project))
            })
    }

    /// The remembered projects that hold the folder, the nearest first.
    pub fn remembered(&self) -> Vec<&Path> {
        let is_known = |root: &&Path| {
            self.settings
                .projects
                .iter()
                .any(|known| known.path == *root)
        };
        match self.settings.projects.is_empty() {
            true => Vec::new(),
            false => self
                .found()
                .places
                .iter()
                .flat_map(|place| place.ancestors())
                .filter(is_known)
                .collect(),
        }
    }

    fn is_in(&self, project: &Path) -> bool {
        self.found()
            .places
            .iter()
            .any(|place| place.starts_with(project))
            || self.is_checkout_of(project)
            || self.is_within_renamed(project)
    }

    fn is_within_renamed(&self, project: &Path) -> bool {
        let of_checkout = || {
            self.found()
                .checkout
                .as_ref()
                .map_or_else(Vec::new, Checkout::outer_keys)
        };
        let outer = self.outer_keys.get_or_init(of_checkout);
        let kept = self.settings.privacy.project_keys.get(project);
        kept.is_some_and(|kept| kept.iter().any(|key| outer.contains(key)))
    }

    /// The same project as the one that was at that path, wherever it is now.
    pub(super) fn is_checkout_of(&self, project: &Path) -> bool {
        let own = self.keys();
        let shares = |keys: &Vec<String>| keys.iter().any(|key| own.contains(key));
        match self.settings.privacy.project_keys.get(project) {
            _ if own.is_empty() => false,
            Some(kept) => shares(kept),
            None => Checkout::find(project, Some(&self.env.home), &[])
                .is_some_and(|found| found.root == project && shares(&found.keys())),
        }
    }

    pub(super) fn keys(&self) -> &[String] {
        let of_checkout = || {
            self.found()
                .checkout
                .as_ref()
                .map_or_else(Vec::new, Checkout::keys)
        };
        self.keys.get_or_init(of_checkout)
    }

    fn found(&self) -> &Found {
        self.found.get_or_init(|| {
            let Some(folder) = self.folder.as_deref().map(paths::real) else {
                return Found::default();
            };
            let checkout = Checkout::find(&folder, Some(&self.env.home), &[]);
            let main = checkout
                .as_ref()
                .and_then(Checkout::main_work_tree)
                .map(PathBuf::from);
            Found {
                places: [folder].into_iter().chain(main).collect(),
                checkout,
            }
        })
    }
}
