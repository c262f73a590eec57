//! The folders that a reading must stay out of when nobody asked for it.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use memhtml_base::{Environment, Os, disk, paths};

use crate::{Fact, Place};

/// macOS asks the user before a program opens anything in one of these.
const GUARDED: [&str; 6] = [
    "Desktop",
    "Documents",
    "Downloads",
    "Library/CloudStorage",
    "Library/Mobile Documents",
    "/Volumes",
];

/// The default one closes nothing.
#[derive(Debug, Clone, Default)]
pub struct Fence {
    closed: Vec<PathBuf>,
    was_met: Arc<AtomicBool>,
}

impl Fence {
    /// For work that a tool in the folder `started_in` set off. The system lets that work go
    /// wherever it has let the tool.
    pub fn unasked(env: &Environment, started_in: Option<&Path>) -> Self {
        let guarded = GUARDED.iter().filter(|_| env.os == Os::MacOs);
        let guarded = guarded.map(|name| env.home.join(name));
        let is_open =
            |folder: &PathBuf| started_in.is_some_and(|inside| inside.starts_with(folder));
        Self {
            closed: guarded
                .flat_map(each_place)
                .filter(|place| !is_open(place))
                .collect(),
            ..Self::default()
        }
    }

    /// Whether `path` must be left alone. The reading is then known to be incomplete.
    pub fn bars(&self, path: &Path) -> bool {
        self.bars_any(|closed| path.starts_with(closed) || paths::real(path).starts_with(closed))
    }

    pub(crate) fn bars_any(&self, is_it: impl Fn(&Path) -> bool) -> bool {
        let is_barred = self.closed.iter().any(|closed| is_it(closed));
        self.was_met.fetch_or(is_barred, Ordering::Relaxed);
        is_barred
    }

    /// Filing a fact means opening its project.
    pub(crate) fn bars_fact(&self, fact: &Fact) -> bool {
        let loaded_in = fact.loaders.iter().map(|loader| &loader.within);
        let mut places = loaded_in.chain([&fact.place]);
        places.any(|place| matches!(place, Place::Folder(folder) if self.bars(folder)))
    }

    pub(crate) fn was_met(&self) -> bool {
        self.was_met.load(Ordering::Relaxed)
    }
}

/// Each cloud service and each disk has a question of its own.
fn each_place(guarded: PathBuf) -> Vec<PathBuf> {
    match guarded.ends_with("CloudStorage") || guarded.ends_with("Volumes") {
        true => disk::listing(&guarded).unwrap_or_else(|_| vec![guarded]),
        false => vec![guarded],
    }
}
