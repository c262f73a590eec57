//! Moving the memory folder. The new place is written down first, so a tool that still names the
//! old one finds its memories, whether the move was killed or the tool is not yet pointed there.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, OwnFile, Result, paths, versioned};
use memhtml_install::Settings;
use memhtml_store::Store;
use serde::{Deserialize, Serialize};
use ts_rs::TS;

const FORMAT: u64 = 1;

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Moved {
    pub from: PathBuf,
    pub to: PathBuf,
    /// It holds what could not be removed from the old disk.
    pub left_behind: Option<PathBuf>,
}

/// The latest last.
#[derive(Default, Serialize, Deserialize)]
struct Moves {
    moves: Vec<(PathBuf, PathBuf)>,
}

/// Where the store at `root` would go: `to` itself if it is new or empty, else `memhtml` inside it.
/// Refuses what `move_store` would refuse, and writes nothing.
pub fn check(env: &Environment, root: &Path, to: &Path) -> Result<PathBuf> {
    let mut to = paths::real(to);
    if !Store::exists(&to) && must_stay(&to) {
        to.push("memhtml");
    }
    Store::open(&followed(env, root))?.check_move(&to)?;
    Ok(to)
}

/// Moves the store and the settings that name it. Pointing the connected tools at `Moved::to` is
/// a plan of its own.
pub fn move_store(env: &Environment, root: &Path, to: &Path) -> Result<Moved> {
    let (from, to) = (followed(env, root), check(env, root, to)?);
    // Damaged settings stop it now, and not half way.
    let settings = Settings::load(env)?;
    let real = paths::real(&from);
    let is_it = |path: &Path| paths::real(&followed(env, path)) == real;
    let is_usual = is_it(
        &settings
            .store
            .clone()
            .unwrap_or_else(|| env.home.join("memhtml")),
    );
    let projects = settings.projects.iter();
    let projects = projects.filter(|project| project.store.as_deref().is_some_and(is_it));
    let projects: Vec<_> = projects.map(|project| &project.path).collect();

    versioned::update(&file(env), FORMAT, |Moves { moves }| {
        moves.extend([from.clone(), real.clone()].map(|from| (from, to.clone())));
        moves.dedup();
    })?;

    let left_behind = Store::open(&from)?.move_to(&to)?;
    Settings::update(env, |settings| {
        if is_usual {
            settings.store = Some(to.clone());
        }
        for project in &mut settings.projects {
            if projects.contains(&&project.path) {
                project.store = Some(to.clone());
            }
        }
    })?;
    Ok(Moved {
        from,
        to,
        left_behind,
    })
}

/// `root`, unless there is no store and we moved the one that was there.
pub fn followed(env: &Environment, root: &Path) -> PathBuf {
    if Store::exists(root) {
        return root.into();
    }
    // Without the record the store is reported as missing, which it is.
    let known = versioned::load::<Moves>(&file(env), FORMAT).ok().flatten();
    let mut places = vec![root.to_path_buf()];
    for (from, to) in known.unwrap_or_default().moves {
        if places.contains(&from) {
            places.push(to);
        }
    }
    let found = places.into_iter().rfind(|place| Store::exists(place));
    found.unwrap_or_else(|| root.into())
}

/// A folder that no other can take the place of: it holds something, or is the top of a disk.
pub(crate) fn must_stay(folder: &Path) -> bool {
    #[cfg(unix)]
    let disk = |path: &Path| {
        path.metadata()
            .ok()
            .map(|found| std::os::unix::fs::MetadataExt::dev(&found))
    };
    #[cfg(not(unix))]
    let disk = |_: &Path| ();
    let is_top = || {
        folder
            .parent()
            .is_none_or(|parent| disk(parent) != disk(folder))
    };
    folder
        .read_dir()
        .is_ok_and(|mut all| all.next().is_some() || is_top())
}

fn file(env: &Environment) -> PathBuf {
    OwnFile::Moves.path(env)
}
