//! Noticing a folder that a cloud service copies file by file, which git cannot survive.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, paths};
use serde::Serialize;
use ts_rs::TS;

/// How each service's folder is named. An account or a team may follow after a space or a dash.
const NAMES: [(&str, &str); 14] = [
    ("Dropbox", "Dropbox"),
    ("OneDrive", "OneDrive"),
    ("Mobile Documents", "iCloud"),
    ("iCloudDrive", "iCloud"),
    ("iCloud Drive", "iCloud"),
    ("Google Drive", "Google Drive"),
    ("GoogleDrive", "Google Drive"),
    ("My Drive", "Google Drive"),
    ("Nextcloud", "Nextcloud"),
    ("ownCloud", "ownCloud"),
    ("pCloudDrive", "pCloud"),
    ("Proton Drive", "Proton Drive"),
    ("SynologyDrive", "Synology Drive"),
    ("Box Sync", "Box"),
];
/// What a service leaves at the top of its folder, whatever that is named.
const MARKERS: [(&str, &str); 3] = [
    (".dropbox.cache", "Dropbox"),
    (".stfolder", "Syncthing"),
    (".nextcloudsync.log", "Nextcloud"),
];

#[derive(Debug, Clone, PartialEq, Serialize, TS)]
pub struct Cloud {
    pub service: String,
    /// The synced folder that holds the path.
    pub folder: PathBuf,
}

impl Cloud {
    pub fn warning(&self) -> String {
        format!(
            "The memory folder is inside {}, where two computers can damage it. Move it out in the app's \
            Settings, or with `memhtml folder move DIR` and then `memhtml sync --folder DIR`.",
            self.service
        )
    }
}

pub fn cloud_around(env: &Environment, path: &Path) -> Option<Cloud> {
    let real = paths::real(path);
    let mut folders = real.ancestors().chain(path.ancestors());
    folders.find_map(|folder| {
        Some(Cloud {
            service: service_at(env, folder)?,
            folder: folder.into(),
        })
    })
}

fn service_at(env: &Environment, folder: &Path) -> Option<String> {
    let name = folder.file_name()?.to_str()?;
    let is_named = |start: &str| {
        name.strip_prefix(start)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with([' ', '-']))
    };
    let named = NAMES.iter().find(|(start, _)| is_named(start));
    let known = named.or_else(|| {
        MARKERS
            .iter()
            .find(|(marker, _)| folder.join(marker).exists())
    });
    let in_icloud = env
        .home
        .join("Library/Mobile Documents/com~apple~CloudDocs")
        .join(name);
    match known {
        Some((_, service)) => Some((*service).into()),
        None if folder.parent()?.ends_with("Library/CloudStorage") => {
            name.split('-').next().map(String::from)
        }
        // With "Desktop & Documents" on, iCloud Drive holds a link to each.
        None => (folder == env.home.join(name) && in_icloud.is_symlink()).then(|| "iCloud".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Home;

    #[test]
    fn a_service_is_known_by_its_folders_name_or_its_marker() {
        let home = Home::new();
        home.write("Shared/.stfolder", "");
        let service = |path| cloud_around(&home.env, &home.at(path)).map(|cloud| cloud.service);
        assert_eq!(service("Dropbox (Acme)/notes/memhtml").unwrap(), "Dropbox");
        assert_eq!(
            service("Library/CloudStorage/Box-Box/memhtml").unwrap(),
            "Box"
        );
        assert_eq!(service("Shared/memhtml").unwrap(), "Syncthing");
        assert_eq!(service("Dropboxes/memhtml"), None);
    }
}
