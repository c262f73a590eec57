//! Whether a tool is on this computer, going by what the tool itself left there.

use std::fs;
use std::path::{Path, PathBuf};

use memhtml_base::Environment;

use super::site::Site;
use crate::computer::settings::PROJECT_RECEIPTS;

/// Skill installers fill the folder of every tool that they know, and Finder any that it shows.
const LEFT_BY_ANYONE: [&str; 2] = ["skills", ".DS_Store"];

/// `made_by_us` are the files and folders that connecting it created.
pub(crate) fn is_found(site: &Site, made_by_us: &[PathBuf]) -> bool {
    let is_sign = |folder: &PathBuf| {
        let mut entries = entries(folder).filter(|path| !is_all_ours(path, made_by_us));
        let Some(first) = entries.next() else {
            return !made_by_us.contains(folder);
        };
        let foreign = (site.host.signs.foreign)(site);
        [first].into_iter().chain(entries).any(|path| {
            !foreign.contains(&path) && !LEFT_BY_ANYONE.iter().any(|name| path.ends_with(name))
        })
    };
    folders(site).iter().any(is_sign)
}

/// Errs towards yes, for a caller that must not disturb the tool.
pub(crate) fn may_be_in_use(site: &Site) -> bool {
    let receipt = receipts_folder(site.env, site.project).join(format!("{}.json", site.host.id));
    !folders(site).is_empty() || site.disk.has_file(&receipt)
}

pub(crate) fn receipts_folder(env: &Environment, project: Option<&Path>) -> PathBuf {
    project.map_or_else(
        || env.config_folder().join("integrations"),
        |root| root.join(PROJECT_RECEIPTS),
    )
}

/// Nothing, for a folder that cannot be listed.
pub(crate) fn entries(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let listed = fs::read_dir(folder).into_iter().flatten().flatten();
    listed.map(|entry| entry.path())
}

fn folders(site: &Site) -> Vec<PathBuf> {
    let mut all = vec![site.folder()];
    all.extend((site.host.signs.folders)(site));
    all.retain(|folder| folder.is_dir());
    all
}

fn is_all_ours(path: &Path, made_by_us: &[PathBuf]) -> bool {
    made_by_us.iter().any(|made| made == path)
        && entries(path).all(|inner| is_all_ours(&inner, made_by_us))
}
