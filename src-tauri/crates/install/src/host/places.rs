//! Where a host keeps its files.

use std::path::{Path, PathBuf};

use memhtml_base::Os;

use super::site::Site;

/// A host's folder for this user.
#[derive(Clone, Copy)]
pub(crate) enum Folder {
    /// In the home folder, unless the profile variable names another.
    Home(&'static str),
    /// In the home folder, for which the profile variable stands in.
    MovableHome(&'static str),
    /// In `~/.config`, or in `XDG_CONFIG_HOME` if that is among the host's variables.
    Config(&'static str),
    /// The same, but on Windows the second, in `%APPDATA%`.
    ConfigOrRoaming(&'static str, &'static str),
    /// Where each system keeps a desktop app's settings.
    App(&'static str),
    By(fn(&Site) -> PathBuf),
}

impl Folder {
    pub fn of(self, site: &Site) -> PathBuf {
        let home = &site.env.home;
        match self {
            Folder::Home(name) => profile(site).unwrap_or_else(|| below(home, name)),
            Folder::MovableHome(name) => below(profile(site).as_ref().unwrap_or(home), name),
            Folder::Config(name) => {
                let parent = site.path_variable("XDG_CONFIG_HOME");
                below(&parent.unwrap_or_else(|| home.join(".config")), name)
            }
            Folder::ConfigOrRoaming(name, on_windows) => match site.env.os {
                Os::Windows => Folder::App(on_windows).of(site),
                Os::Linux | Os::MacOs => Folder::Config(name).of(site),
            },
            Folder::App(name) => match site.env.os {
                Os::Linux => Folder::Config(name).of(site),
                Os::MacOs => below(&home.join("Library/Application Support"), name),
                Os::Windows => {
                    let usual = || below(home, "AppData/Roaming");
                    let roaming = site.env.var("APPDATA").map_or_else(usual, PathBuf::from);
                    below(&roaming, name)
                }
            },
            Folder::By(find) => find(site),
        }
    }
}

/// The folder that the host's profile variable names.
pub(crate) fn profile(site: &Site) -> Option<PathBuf> {
    site.path_variable(site.host.profile_variable?)
}

/// One of a host's files, for the user and in a project. Names have `/` on every system.
#[derive(Clone, Copy)]
pub(crate) enum At {
    /// In the host's folder, or in its folder in the project.
    Own(&'static str),
    /// In the host's folder, or at the top of the project.
    Top(&'static str),
    /// The first in the host's folder or under `~/`; the second from the top of the project.
    Each(&'static str, &'static str),
    By(fn(&Site) -> PathBuf),
}

impl At {
    pub fn of(self, site: &Site) -> PathBuf {
        match (self, site.project) {
            (At::By(find), _) => find(site),
            (At::Own(name), _) => below(&site.folder_here(), name),
            (At::Top(name) | At::Each(_, name), Some(project)) => below(project, name),
            (At::Top(name) | At::Each(name, _), None) => match name.strip_prefix("~/") {
                Some(name) => below(&site.env.home, name),
                None => below(&site.folder(), name),
            },
        }
    }
}

pub(crate) fn below(folder: &Path, name: &str) -> PathBuf {
    name.split('/')
        .fold(folder.into(), |path: PathBuf, part| path.join(part))
}
