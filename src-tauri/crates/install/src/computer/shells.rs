//! The shells that people type into: the file that each reads as it starts, and its lines.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Os};

use crate::computer::{program, registry};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Shell {
    Bash,
    Zsh,
    Fish,
    PowerShell,
    /// Any other that reads `~/.profile`.
    Sh,
}

impl Shell {
    /// The user's own. A double-clicked app is told this, though not the shell's `PATH`.
    pub fn of(env: &Environment) -> Self {
        let program = env.var("SHELL").map(|path| {
            let name = path.rsplit(['/', '\\']).next().unwrap_or(path);
            name.trim_end_matches(".exe")
        });
        match (program, env.os) {
            (Some(name), _) => Self::named(name).unwrap_or(Self::Sh),
            (None, Os::Linux) => Self::Bash,
            (None, Os::MacOs) => Self::Zsh,
            (None, Os::Windows) => Self::PowerShell,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        match name {
            "bash" => Some(Self::Bash),
            "zsh" => Some(Self::Zsh),
            "fish" => Some(Self::Fish),
            "powershell" | "pwsh" => Some(Self::PowerShell),
            _ => None,
        }
    }

    /// The shell whose language a start-up file is in, going by its name.
    pub fn reading(file: &Path) -> Self {
        let ending = file.extension().unwrap_or_default().to_ascii_lowercase();
        match ending.to_str() {
            Some("fish") => Self::Fish,
            Some("ps1") => Self::PowerShell,
            _ => Self::Sh,
        }
    }

    /// What it reads for someone at a terminal.
    pub fn startup_file(self, env: &Environment) -> PathBuf {
        let folder =
            |variable, usual: PathBuf| env.var(variable).map_or(usual, |typed| env.absolute(typed));
        let config = folder("XDG_CONFIG_HOME", env.home.join(".config"));
        match self {
            Self::Bash | Self::Sh => env.home.join(".bashrc"),
            Self::Zsh => folder("ZDOTDIR", env.home.clone()).join(".zshrc"),
            Self::Fish => config.join("fish").join("config.fish"),
            Self::PowerShell if env.os == Os::Windows => {
                let edition = match program::find_in(env, &env.search_path(), "pwsh") {
                    Some(_) => "PowerShell",
                    None => "WindowsPowerShell",
                };
                registry::documents(env).join(edition).join("profile.ps1")
            }
            Self::PowerShell => config.join("powershell").join("profile.ps1"),
        }
    }

    /// What it reads in a new terminal window, which on macOS holds a login shell.
    pub(crate) fn first_file(self, env: &Environment) -> PathBuf {
        match self {
            Self::Bash if env.os == Os::MacOs => [".bash_profile", ".bash_login", ".profile"]
                .map(|name| env.home.join(name))
                .into_iter()
                .find(|file| file.exists())
                .unwrap_or_else(|| env.home.join(".bash_profile")),
            Self::Sh => env.home.join(".profile"),
            _ => self.startup_file(env),
        }
    }

    pub(crate) fn set_variable(self, name: &str, value: &str) -> String {
        let value = self.quote(value);
        match self {
            Self::Fish => format!("set -gx {name} {value}"),
            Self::PowerShell => format!("$env:{name} = {value}"),
            Self::Bash | Self::Zsh | Self::Sh => format!("export {name}={value}"),
        }
    }

    /// One line that adds `folder` to `PATH`, only once however deeply shells nest.
    pub(crate) fn add_to_path(self, env: &Environment, folder: &Path, end: End) -> String {
        let text = env.text(folder);
        let is_posix = !matches!(self, Self::Fish | Self::PowerShell);
        let folder = self.quote(&match text.split_once(":\\") {
            // Git Bash would split its PATH at the drive's colon.
            Some((drive, rest)) if is_posix && env.os == Os::Windows => {
                format!("/{}/{}", drive.to_lowercase(), rest.replace('\\', "/"))
            }
            _ => text,
        });
        let joined = |path: &str, separator: &str| match end {
            End::Front => format!("{folder}{separator}{path}"),
            End::Back => format!("{path}{separator}{folder}"),
        };
        match self {
            Self::Fish => {
                let path = joined("$PATH", " ");
                format!("contains -- {folder} $PATH; or set -gx PATH {path}")
            }
            Self::PowerShell => {
                let separator = "[IO.Path]::PathSeparator";
                let path = joined("$env:PATH", &format!(" + {separator} + "));
                format!(
                    "if (($env:PATH -split {separator}) -notcontains {folder}) {{ $env:PATH = {path} }}"
                )
            }
            Self::Bash | Self::Zsh | Self::Sh => {
                let path = joined("\"$PATH\"", ":");
                format!("case \":$PATH:\" in *:{folder}:*) ;; *) export PATH={path} ;; esac")
            }
        }
    }

    fn quote(self, text: &str) -> String {
        match self {
            Self::Fish => format!("'{}'", text.replace('\\', r"\\").replace('\'', r"\'")),
            // Windows PowerShell reads a file without a BOM in the system's old code page.
            Self::PowerShell if !text.is_ascii() => {
                let spell = |unit: u16| match u8::try_from(unit).ok().filter(u8::is_ascii) {
                    Some(b'\'') => "''".into(),
                    Some(byte) => char::from(byte).to_string(),
                    None => format!("' + [char]{unit:#x} + '"),
                };
                format!("('{}')", text.encode_utf16().map(spell).collect::<String>())
            }
            Self::PowerShell => format!("'{}'", text.replace('\'', "''")),
            Self::Bash | Self::Zsh | Self::Sh => format!("'{}'", text.replace('\'', r#"'"'"'"#)),
        }
    }
}

/// Which end of `PATH` a folder joins. At the back it hides no other program.
#[derive(Clone, Copy)]
pub(crate) enum End {
    Front,
    Back,
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_system_has_its_own_first_file() {
        for (os, shell, file) in [
            (Os::Linux, "", ".bashrc"),
            (Os::Linux, "/bin/dash", ".profile"),
            (Os::Linux, "/usr/bin/fish", ".config/fish/config.fish"),
            (Os::MacOs, "", ".zshrc"),
            (Os::MacOs, "/bin/bash", ".bash_profile"),
            (Os::Windows, "", "Documents/WindowsPowerShell/profile.ps1"),
            (Os::Windows, r"C:\Git\usr\bin\bash.exe", ".bashrc"),
        ] {
            let mut env = Environment::new(os, "/nowhere");
            env.vars.insert("SHELL".into(), shell.into());
            assert_eq!(Shell::of(&env).first_file(&env), env.home.join(file));
        }
    }

    #[test]
    fn git_bash_gets_a_folder_without_a_colon() {
        let env = Environment::new(Os::Windows, "/nowhere");
        let line = Shell::Bash.add_to_path(&env, Path::new(r"C:\Users\me\bin"), End::Front);
        assert!(line.contains(r#"PATH='/c/Users/me/bin':"$PATH""#), "{line}");
    }
}
