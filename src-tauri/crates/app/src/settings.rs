//! What is remembered outside any one connection: projects, pauses, profiles and the memory folder.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Result, paths};
use memhtml_install::{Profile, Settings};
use memhtml_store::Store;
use serde::Serialize;
use ts_rs::TS;

use crate::projects;

/// Remembers the project that holds `folder`, in place of `moved_from` if that is given.
pub fn add_project(env: &Environment, folder: &Path, moved_from: Option<&Path>) -> Result<PathBuf> {
    let root = memhtml_install::project_root(env, folder)?;
    Settings::update(env, |settings| {
        if let Some(old) = moved_from.filter(|old| *old != root) {
            move_project(settings, old, &root);
        }
        settings.remember_project(&root);
    })?;
    Ok(root)
}

fn move_project(settings: &mut Settings, old: &Path, new: &Path) {
    if settings.paused_projects.iter().any(|path| path == old) {
        settings.set_paused(Some(old), false);
        settings.set_paused(Some(new), true);
    }
    let privacy = &mut settings.privacy;
    if let Some(mode) = privacy.recall_modes.remove(old) {
        privacy.recall_modes.insert(new.into(), mode);
    }
    for time in privacy
        .unsaved
        .iter_mut()
        .filter(|time| time.until.is_none() && time.project.as_deref() == Some(old))
    {
        time.project = Some(new.into());
    }
    if settings.projects.iter().any(|project| project.path == new) {
        settings.projects.retain(|project| project.path != old);
    } else {
        settings.remember_project(old).path = new.into();
    }
}

/// Stops remembering a project and what was chosen for it. Its files are not touched.
pub fn forget_project(env: &Environment, project: &Path) -> Result<()> {
    update(env, |settings| {
        settings.projects.retain(|known| known.path != project);
    })?;
    projects::set_paused(env, Some(project), false)?;
    projects::set_recall_mode(env, project, None)
}

/// Forgets `folder`, whether it is a project or any tool's profile.
pub fn forget_folder(env: &Environment, folder: &Path) -> Result<()> {
    forget_project(env, folder)?;
    update(env, |settings| {
        settings.profiles.retain(|known| known.folder != folder)
    })
}

pub fn add_profile(env: &Environment, host: String, folder: &Path) -> Result<PathBuf> {
    let folder = paths::real(folder);
    let profile = Profile {
        host,
        folder: folder.clone(),
    };
    Settings::update(env, |settings| {
        if !settings.profiles.contains(&profile) {
            settings.profiles.push(profile);
        }
    })?;
    Ok(folder)
}

pub fn forget_profile(env: &Environment, profile: &Profile) -> Result<()> {
    let forget = |settings: &mut Settings| settings.profiles.retain(|known| known != profile);
    update(env, forget)
}

#[derive(Serialize, TS)]
pub struct StoreChoice {
    path: PathBuf,
    /// It holds memories already.
    exists: bool,
}

/// The memory folder that picking `folder` means. One that holds other things, such as Documents,
/// gets a folder of ours inside it.
pub fn store_in(folder: &Path) -> Result<StoreChoice> {
    let folder = paths::real(folder);
    let is_empty = folder.read_dir().is_ok_and(|mut all| all.next().is_none());
    let path = if is_empty || Store::exists(&folder) {
        folder
    } else {
        folder.join("memhtml")
    };
    Store::check_place(&path)?;
    Ok(StoreChoice {
        exists: Store::exists(&path),
        path,
    })
}

/// Connected tools keep their store; moving them is a plan of its own.
pub fn set_store(env: &Environment, store: PathBuf) -> Result<()> {
    Store::check_place(&store)?;
    update(env, |settings| settings.store = Some(store))
}

/// Puts damaged settings right, and says what came of it.
pub fn mend(env: &Environment) -> Result<String> {
    let Some(mended) = Settings::mend(env)? else {
        return Ok("memhtml's settings are not damaged.".into());
    };
    let result = match mended.from_copy {
        true => "memhtml's settings are back as it last saved them.",
        false => {
            "There was no copy of memhtml's settings, so only the projects that could still be read were kept. Check your projects, pauses and memory folder."
        }
    };
    let backup = env.shorten(&mended.backup);
    Ok(format!("{result} The damaged file is saved as {backup}."))
}

fn update(env: &Environment, change: impl FnOnce(&mut Settings)) -> Result<()> {
    Settings::update(env, change)?;
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_with_other_files_gets_ours_inside_it() {
        let scratch = tempfile::tempdir().unwrap();
        let folder = paths::real(scratch.path());
        assert_eq!(store_in(&folder).unwrap().path, folder);
        std::fs::write(folder.join("letter.txt"), "Dear").unwrap();
        assert_eq!(store_in(&folder).unwrap().path, folder.join("memhtml"));
    }

    #[test]
    fn a_moved_project_stays_paused() {
        let (old, new) = (Path::new("/old"), Path::new("/new"));
        let mut settings = Settings::default();
        settings.remember_project(old);
        settings.set_paused(Some(old), true);
        move_project(&mut settings, old, new);
        assert_eq!(settings.paused_projects, [new]);
        let remembered: Vec<_> = settings.projects.iter().map(|p| &p.path).collect();
        assert_eq!(remembered, [new]);
    }
}
