//! Keeps the files that we make for one person out of git, through the repository's own
//! `info/exclude`, which is never committed.
//!
//! All worktrees share that file, so inside our markers each connection has a heading of its own.

use std::path::{Path, PathBuf};

use memhtml_base::durable::{Access, Staged};
use memhtml_base::paths::{self, GitFolders};
use memhtml_base::{Environment, Error, ErrorKind};
use memhtml_edit::block::{self, Markers};

use super::file::FilePlan;
use super::{Change, FileKind, TargetPlan, baseline, content, guard};
use crate::computer::disk::Disk;
use crate::computer::problem::Problem;
use crate::computer::project;
use crate::connection::receipt::Claim;
use crate::connection::resolved::{Connection, receipts_folder};
use crate::pieces::artifact::Piece;

const BACKUPS: &str = "*.memhtml-backup-*";

pub(super) struct Exclude<'a> {
    connection: &'a Connection<'a>,
    path: PathBuf,
    heading: String,
    text: Option<String>,
    body: Option<String>,
}

impl<'a> Exclude<'a> {
    /// `None` outside a project, or where the list cannot be edited safely. The review then warns
    /// of each file that git would pick up.
    pub fn open(connection: &'a Connection<'a>) -> Option<Self> {
        let repository = git2::Repository::open(connection.target.project.as_ref()?).ok()?;
        let folder = paths::real(repository.commondir());
        let path = folder.join("info").join("exclude");
        let change = Change::new(connection.disk, FileKind::Ignore, &path, content("")).ok()?;
        guard::no_link(&folder, &change).ok()?;
        guard::no_hard_link(&change).ok()?;
        guard::writable(&change).ok()?;
        let text = connection.disk.text(&path).ok()?;
        let body = block::read(text.as_deref().unwrap_or_default(), Markers::Shell).ok()?;
        // Git's name for a worktree outlives a move of its folder.
        let worktree = repository.path().file_name()?.display();
        let heading = match repository.is_worktree() {
            true => format!("# {} in the worktree {worktree}", connection.host.id),
            false => format!("# {}", connection.host.id),
        };
        Some(Self {
            connection,
            path,
            heading,
            text,
            body,
        })
    }

    /// Only files that we made are hidden. One of the user's own is theirs to commit or not.
    /// Nor are instructions: people write their own into that file, and git overwrites a hidden one.
    pub fn hides(&self, file: &FilePlan) -> bool {
        let is_block = |claim: &Claim| matches!(claim.piece, Piece::Block { .. });
        file.edits.origin.created_file
            && !file.edits.claims.iter().any(is_block)
            && !file.edits.claims.is_empty()
            && file.change.after.is_some()
            && (file.change.before.is_none() || self.is_still_ours(&file.change.file.path))
            && !project::is_tracked(&self.connection.root, &file.change.file.path)
    }

    /// A file that `show_edited_files` gave back to git is not hidden again.
    fn is_still_ours(&self, file: &Path) -> bool {
        let Connection {
            env, disk, root, ..
        } = self.connection;
        let mut lines = self.body.iter().flat_map(|body| body.lines());
        match baseline::is_touched(env, disk, file) {
            Ok(Some(is_touched)) => !is_touched || is_personal(file),
            _ => pattern(root, file).is_some_and(|own| lines.any(|line| line == own)),
        }
    }

    /// Makes this connection's lines name those of `files` that it hides.
    pub fn update(&self, step: &mut TargetPlan, files: &[FilePlan]) -> Result<(), Problem> {
        let Connection {
            env, disk, root, ..
        } = self.connection;
        let hidden = files.iter().filter(|file| self.hides(file));
        let patterns: Vec<_> = hidden
            .filter_map(|file| pattern(root, &file.change.file.path))
            .collect();
        let body = self.body_with(&patterns);
        if body == self.body.as_deref().unwrap_or_default() {
            return Ok(());
        }
        let text = self.text.as_deref().unwrap_or_default();
        let earlier = match self.body {
            None => Some(self.text.clone()),
            Some(_) => baseline::recall(env, disk, &self.path, text)?.map(|was| was.into_text()),
        };
        let broken = |error| Problem::broken(&self.path, error);
        let after = match (&earlier, body.is_empty()) {
            (Some(earlier), true) => earlier.clone(),
            (None, true) => Some(block::remove(text, Markers::Shell).map_err(broken)?),
            (_, false) => Some(block::upsert(text, Markers::Shell, &body).map_err(broken)?),
        };
        let way_back = match (earlier, &after) {
            (Some(earlier), Some(after)) if !body.is_empty() => {
                baseline::remember(env, disk, &self.path, earlier.as_deref(), after)?
            }
            _ => baseline::forget(env, disk, &self.path)?,
        };
        if after.is_none() {
            step.remove_folders
                .extend(self.path.parent().map(Into::into));
        }
        let change = Change::new(disk, FileKind::Ignore, &self.path, after.and_then(content))?;
        let changes = [way_back, change.created_as(Access::Ordinary)];
        // A file is hidden before it is made, and until it is gone.
        if patterns.is_empty() {
            step.changes.extend(changes);
            step.sentences
                .push("Stop hiding memhtml's files from git.".into());
        } else {
            step.changes.splice(..0, changes);
            step.sentences.push(format!(
                "Hide the new files from git, on this computer only, by listing them in {}.",
                env.shorten(&self.path)
            ));
        }
        Ok(())
    }

    fn body_with(&self, patterns: &[String]) -> String {
        let mut own = Vec::new();
        if !patterns.is_empty() {
            own.push(self.heading.as_str());
            own.extend(patterns.iter().map(String::as_str));
            own.push(BACKUPS);
        }
        let mut lines: Vec<_> = self.body.iter().flat_map(|body| body.lines()).collect();
        let start = lines.iter().position(|line| *line == self.heading);
        let start = start.unwrap_or(lines.len());
        let end = (start + 1..lines.len()).find(|&at| lines[at].starts_with('#'));
        lines.splice(start..end.unwrap_or(lines.len()), own);
        lines.join("\n")
    }
}

/// Stops hiding the files of ours that someone else has written to, in each connected project that
/// holds `folder`, since a pull overwrites a hidden file without a word. Every hook calls this.
pub fn show_edited_files(env: &Environment, folder: &Path) -> Result<(), Problem> {
    let is_connected = |root: &&Path| receipts_folder(env, Some(root)).is_dir();
    let mut roots = folder.ancestors().filter(is_connected);
    roots.try_for_each(|root| show_edited_in(env, &paths::real(root)))
}

fn show_edited_in(env: &Environment, root: &Path) -> Result<(), Problem> {
    let (disk, git) = (Disk::default(), GitFolders::of(root));
    let path = git.common.join("info").join("exclude");
    let Some(text) = disk.text(&path)?.filter(|_| !path.is_symlink()) else {
        return Ok(());
    };
    let broken = |error| Problem::broken(&path, error);
    let body = block::read(&text, Markers::Shell)
        .map_err(broken)?
        .unwrap_or_default();
    let mut kept = Vec::new();
    for line in body.lines() {
        let file = line
            .strip_prefix('/')
            .map(|name| root.join(name.replace('\\', "")));
        match file.filter(|file| !is_personal(file)) {
            Some(file)
                if baseline::is_touched(env, &disk, &paths::normalize(&file))? == Some(true) => {}
            _ => kept.push(line),
        }
    }
    if kept.len() == body.lines().count() {
        return Ok(());
    }
    let after = block::upsert(&text, Markers::Shell, &kept.join("\n")).map_err(broken)?;
    let is_unchanged = || match Disk::default().text(&path)? {
        Some(now) if now == text => Ok(()),
        _ => Err(Problem::from(Error::in_file(
            ErrorKind::Conflict,
            &path,
            "changed meanwhile.",
        ))),
    };
    Staged::write(&path, after.as_bytes(), Access::Ordinary)?.publish_if(is_unchanged)
}

/// A tool's own file for one person, such as `settings.local.json`, which no team commits.
fn is_personal(file: &Path) -> bool {
    file.file_name()
        .is_some_and(|name| name.to_string_lossy().contains(".local."))
}

/// The line that matches this one file and no other.
fn pattern(root: &Path, file: &Path) -> Option<String> {
    let mut pattern = String::new();
    for name in file.strip_prefix(root).ok()? {
        pattern.push('/');
        for letter in name.to_str()?.chars() {
            match letter {
                '\n' | '\r' => return None,
                '\\' | '*' | '?' | '[' | ' ' => pattern.extend(['\\', letter]),
                _ => pattern.push(letter),
            }
        }
    }
    Some(pattern)
}
