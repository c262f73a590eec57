//! What the program knows about the computer, read once in `main` and passed down.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use jiff::Timestamp;

use crate::paths;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Os {
    Linux,
    MacOs,
    Windows,
}

impl Os {
    pub const CURRENT: Os = if cfg!(windows) {
        Os::Windows
    } else if cfg!(target_os = "macos") {
        Os::MacOs
    } else {
        Os::Linux
    };
}

#[derive(Debug, Clone)]
pub struct Environment {
    pub os: Os,
    /// With links resolved.
    pub home: PathBuf,
    pub cwd: PathBuf,
    /// The running program's file.
    pub executable: PathBuf,
    /// The name or path that it was started by, which may be a link that outlives upgrades.
    pub invoked_as: PathBuf,
    /// On Windows the names are upper case.
    pub vars: BTreeMap<String, String>,
    pub clock: fn() -> Timestamp,
}

impl Environment {
    /// A computer with no variables set and the program installed in the home folder.
    pub fn new(os: Os, home: impl Into<PathBuf>) -> Self {
        let home = home.into();
        let executable = home.join(".local").join("bin").join(program_file(os));
        Self {
            os,
            cwd: home.clone(),
            home,
            invoked_as: executable.clone(),
            executable,
            vars: BTreeMap::new(),
            clock: Timestamp::now,
        }
    }

    /// An empty variable counts as unset.
    pub fn var(&self, name: &str) -> Option<&str> {
        self.vars
            .get(name)
            .map(String::as_str)
            .filter(|value| !value.is_empty())
    }

    pub fn now(&self) -> Timestamp {
        (self.clock)()
    }

    /// A path as someone typed it, with `~` and the working folder filled in.
    pub fn absolute(&self, typed: impl AsRef<Path>) -> PathBuf {
        let typed = typed.as_ref();
        match typed.strip_prefix("~") {
            Ok(rest) => paths::normalize(&self.home.join(rest)),
            // Lets Windows paths be tested on other systems, where they look relative.
            Err(_)
                if !cfg!(windows)
                    && self.os == Os::Windows
                    && self.text(typed).get(1..3) == Some(":\\") =>
            {
                typed.into()
            }
            Err(_) => paths::normalize(&self.cwd.join(typed)),
        }
    }

    /// A path in this system's spelling, for writing into a config.
    pub fn text(&self, path: &Path) -> String {
        let text = path.to_string_lossy();
        match self.os {
            Os::Windows => text.replace('/', "\\"),
            Os::Linux | Os::MacOs => text.into_owned(),
        }
    }

    /// A path for a person to read, with the home folder as `~`.
    pub fn shorten(&self, path: &Path) -> String {
        match path.strip_prefix(&self.home) {
            Ok(rest) if rest.as_os_str().is_empty() => "~".into(),
            Ok(rest) => self.text(&Path::new("~").join(rest)),
            Err(_) => self.text(path),
        }
    }

    /// The absolute folders on `PATH`. A relative one would mean whichever project we stand in.
    pub fn search_path(&self) -> Vec<PathBuf> {
        std::env::split_paths(self.var("PATH").unwrap_or_default())
            .filter(|folder| folder.is_absolute())
            .collect()
    }

    /// Receipts and settings. The same on every system, because the Node tool looks here.
    pub fn config_folder(&self) -> PathBuf {
        self.home.join(".config").join("memhtml")
    }

    /// The journal, backups and hook activity. XDG variables are ignored on purpose: the window,
    /// a terminal and a host's hook each see different ones, and all must find the same files.
    pub fn state_folder(&self) -> PathBuf {
        self.own_folder("state", "state")
    }

    /// Where the program copies itself when it runs from a download or a build folder.
    pub fn program_copy(&self) -> PathBuf {
        // Hooks name a copy in the earlier place, and a changed command revokes a host's approval.
        self.earlier_folder("data")
            .map(|folder| self.program_in(&folder))
            .filter(|copy| copy.exists())
            .unwrap_or_else(|| self.usual_program_copy())
    }

    pub fn usual_program_copy(&self) -> PathBuf {
        self.program_in(&self.own_folder("share", "data"))
    }

    fn program_in(&self, folder: &Path) -> PathBuf {
        folder.join("bin").join(program_file(self.os))
    }

    /// Where version 0.1.0 kept its `state` and its `data` on Windows.
    pub fn earlier_folder(&self, name: &str) -> Option<PathBuf> {
        (self.os == Os::Windows).then(|| self.local_app_data().join("memhtml").join(name))
    }

    pub fn model_folder(&self) -> PathBuf {
        self.own_folder("share", "data").join("model")
    }

    /// `%LOCALAPPDATA%`, on Windows.
    pub fn local_app_data(&self) -> PathBuf {
        self.var("LOCALAPPDATA")
            .map_or_else(|| self.home.join("AppData").join("Local"), PathBuf::from)
    }

    /// Not `%LOCALAPPDATA%`: Claude Desktop's package redirects what its children write there.
    fn own_folder(&self, usually: &str, on_macos: &str) -> PathBuf {
        match self.os {
            Os::Linux | Os::Windows => self.home.join(".local").join(usually).join("memhtml"),
            Os::MacOs => self
                .home
                .join("Library/Application Support/memhtml")
                .join(on_macos),
        }
    }
}

pub fn program_file(os: Os) -> &'static str {
    match os {
        Os::Windows => "memhtml.exe",
        Os::Linux | Os::MacOs => "memhtml",
    }
}

#[cfg(all(test, windows))]
mod tests {
    use super::*;

    #[test]
    fn a_typed_drive_path_is_tidied() {
        let env = Environment::new(Os::Windows, r"C:\Users\me");
        for typed in ["D:/notes/../My Notes", r"D:\My Notes\", r"D:\.\My Notes"] {
            assert_eq!(env.text(&env.absolute(typed)), r"D:\My Notes");
        }
    }
}
