//! Pausing a project, and limiting its recall.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Result};
use memhtml_install::{Mode, Settings, UnsavedBecause};

use super::here::Here;

/// Pauses or resumes the project at `root` in all its checkouts, or with `None` everywhere.
pub fn set_paused(env: &Environment, root: Option<&Path>, paused: bool) -> Result<Settings> {
    Ok(Settings::update(env, |settings| {
        let listed = match root {
            Some(root) => listed_as(env, settings, root, &settings.paused_projects)
                .into_iter()
                .map(Some)
                .collect(),
            None => Vec::from_iter(settings.paused.then_some(None)),
        };
        if paused && listed.is_empty() {
            settings.set_paused(root, true);
            settings
                .privacy
                .begin_unsaved(UnsavedBecause::Paused, root.map(Into::into), env.now());
            if let Some(root) = root {
                keep_keys(env, settings, root);
            }
        } else if !paused {
            for project in listed {
                settings.set_paused(project.as_deref(), false);
                settings
                    .privacy
                    .end_unsaved(UnsavedBecause::Paused, project, env.now());
            }
        }
    })?)
}

/// With `None`, the project inherits each tool's own mode again.
pub fn set_recall_mode(env: &Environment, root: &Path, mode: Option<Mode>) -> Result<()> {
    Settings::update(env, |settings| {
        let limited: Vec<_> = settings.privacy.recall_modes.keys().cloned().collect();
        for project in listed_as(env, settings, root, &limited) {
            settings.privacy.recall_modes.remove(&project);
        }
        if let Some(mode) = mode {
            settings.privacy.recall_modes.insert(root.into(), mode);
            keep_keys(env, settings, root);
        }
    })?;
    Ok(())
}

/// Those of `listed` that stand for the project at `root`.
fn listed_as(
    env: &Environment,
    settings: &Settings,
    root: &Path,
    listed: &[PathBuf],
) -> Vec<PathBuf> {
    let here = Here::new(env, settings, Some(root));
    let is_it = |project: &&PathBuf| *project == root || here.is_checkout_of(project);
    listed.iter().filter(is_it).cloned().collect()
}

fn keep_keys(env: &Environment, settings: &mut Settings, root: &Path) {
    let keys = Here::new(env, settings, Some(root)).keys().to_vec();
    settings.privacy.project_keys.insert(root.into(), keys);
}
