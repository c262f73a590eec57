//! A git remote, reached through the user's own git program and credentials.

use std::fs::{self, File};
use std::io;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use git2::Oid;
use memhtml_secrets::{Doubt, redact};

use super::quarantine::Quarantine;
use crate::error::{At, Error, ErrorKind, Result};
use crate::text::{cut, one_line};

const PATIENCE: Duration = Duration::from_secs(600);
const MAIN: &str = "refs/heads/main";

#[derive(Clone, Copy, Default)]
pub struct Remote<'a> {
    pub url: &'a str,
    /// Whether someone is at a terminal to answer git's questions.
    pub may_prompt: bool,
    /// Whether a history that holds what was purged may be replaced.
    pub overwrite: bool,
    /// The workspaces of the private projects that may be sent.
    pub private_projects: &'a [String],
}

/// The remote's branch that holds the memories.
pub struct Branch {
    name: String,
    pub tip: Option<Oid>,
}

impl Remote<'_> {
    /// Brings `main` into the quarantine, or the remote's default branch if it has no `main`.
    pub(crate) fn fetch(&self, quarantine: &Quarantine) -> Result<Branch> {
        let listed = self.git(
            quarantine,
            &["ls-remote", "--symref", "--", self.url, "HEAD", MAIN],
        )?;
        let lines = || listed.lines().filter_map(|line| line.split_once('\t'));
        let id = |wanted| {
            lines()
                .filter(|(_, name)| *name == wanted)
                .find_map(|(id, _)| Oid::from_str(id).ok())
        };
        let default = lines().find_map(|(target, _)| target.strip_prefix("ref: "));
        let (name, mut tip) = match (id(MAIN), default.zip(id("HEAD"))) {
            (None, Some((name, tip))) if name.starts_with("refs/heads/") => (name, Some(tip)),
            (tip, _) => (MAIN, tip),
        };
        if !tip.map_or(Ok(true), |tip| quarantine.has(tip))? {
            let wanted = format!("{name}:refs/fetched");
            self.git(
                quarantine,
                &[
                    "fetch",
                    "--quiet",
                    "--no-tags",
                    "--no-recurse-submodules",
                    "--",
                    self.url,
                    &wanted,
                ],
            )?;
            tip = Some(quarantine.repository.refname_to_id("refs/fetched")?);
        }
        Ok(Branch {
            name: name.into(),
            tip,
        })
    }

    /// With `overwrite` it replaces the branch's history, unless the branch has moved since it was fetched.
    pub(crate) fn push(
        &self,
        quarantine: &Quarantine,
        branch: &Branch,
        commit: Oid,
        overwrite: bool,
    ) -> Result<()> {
        let lease = branch
            .tip
            .filter(|_| overwrite)
            .map(|tip| format!("--force-with-lease={}:{tip}", branch.name));
        let what = format!("{commit}:{}", branch.name);
        let options = ["push", "--quiet"].into_iter().chain(lease.as_deref());
        self.git(
            quarantine,
            &options.chain(["--", self.url, &what]).collect::<Vec<_>>(),
        )
        .map(drop)
    }

    fn git(&self, quarantine: &Quarantine, arguments: &[&str]) -> Result<String> {
        let absent = || {
            Error::new(
                ErrorKind::Git,
                "Syncing with a remote needs the git program, which is not installed.",
            )
            .terminal_hint("A shared folder needs no git: `memhtml sync --folder DIR`.")
        };
        if is_apples_installer() {
            return Err(absent());
        }
        let (out, said) = (
            quarantine.path().join("stdout"),
            quarantine.path().join("stderr"),
        );
        let mut git = self.command(quarantine)?;
        git.args(arguments)
            .stdout(File::create(&out).at(&out)?)
            .stderr(File::create(&said).at(&said)?);
        let mut child = match git.spawn() {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Err(absent()),
            child => child.at("git".as_ref())?,
        };
        let until = Instant::now() + PATIENCE;
        let status = loop {
            match child.try_wait().at("git".as_ref())? {
                Some(status) => break status,
                None if Instant::now() < until => std::thread::sleep(Duration::from_millis(2)),
                None => {
                    _ = child.kill().and_then(|()| child.wait());
                    return Err(Error::new(
                        ErrorKind::Git,
                        "The remote did not finish within ten minutes.",
                    ));
                }
            }
        };
        let read = |file| {
            fs::read(file)
                .map(|bytes| String::from_utf8_lossy(&bytes).into_owned())
                .at(file)
        };
        if status.success() {
            return read(&out);
        }
        let cause = cut(&one_line(&redact(&read(&said)?, Doubt::Hide)), 500);
        Err(Error::new(
            ErrorKind::Git,
            format!("git {} failed: {cause}", arguments[0]),
        )
        .hint("Check the address, and that git can sign in there without asking."))
    }

    fn command(&self, quarantine: &Quarantine) -> Result<Command> {
        let mut git = Command::new("git");
        for setting in [
            "protocol.ext.allow=never",
            "gc.auto=0",
            "maintenance.auto=false",
            "fetch.writeCommitGraph=false",
        ] {
            git.args(["-c", setting]);
        }
        for name in [
            "GIT_WORK_TREE",
            "GIT_INDEX_FILE",
            "GIT_OBJECT_DIRECTORY",
            "GIT_COMMON_DIR",
            "GIT_NAMESPACE",
        ] {
            git.env_remove(name);
        }
        git.env("GIT_DIR", quarantine.path()).stdin(Stdio::null());
        if !self.may_prompt {
            git.args(["-c", "credential.interactive=false"]);
            git.envs([
                ("GIT_TERMINAL_PROMPT", "0"),
                ("GIT_ASKPASS", ""),
                ("GCM_INTERACTIVE", "never"),
                ("SSH_ASKPASS_REQUIRE", "never"),
            ]);
            // `GIT_SSH_COMMAND` outranks this setting, and the setting would outrank `GIT_SSH`.
            if std::env::var_os("GIT_SSH").is_none()
                && quarantine
                    .repository
                    .config()?
                    .get_entry("core.sshCommand")
                    .is_err()
            {
                git.args(["-c", "core.sshCommand=ssh -o BatchMode=yes"]);
            }
            #[cfg(windows)]
            {
                const CREATE_NO_WINDOW: u32 = 0x0800_0000;
                std::os::windows::process::CommandExt::creation_flags(&mut git, CREATE_NO_WINDOW);
            }
        }
        Ok(git)
    }
}

/// On a Mac without the developer tools, `/usr/bin/git` only opens a dialog that offers them.
fn is_apples_installer() -> bool {
    let first = || {
        std::env::split_paths(&std::env::var_os("PATH")?)
            .find(|folder| folder.join("git").is_file())
    };
    cfg!(target_os = "macos")
        && first().is_some_and(|folder| folder.as_os_str() == "/usr/bin")
        && !Command::new("/usr/bin/xcode-select")
            .arg("-p")
            .output()
            .is_ok_and(|done| done.status.success())
}
