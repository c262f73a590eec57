//! Files among the memories that are never recalled, and getting them out of the way.

use std::fs;
use std::path::{Path, PathBuf};

use crate::conflicted::{self, SET_ASIDE};
use crate::error::{At, Error, ErrorKind, Result};
use crate::format::{MAX_BYTES, Memory};
use crate::git::{self, FileChange, Snapshot, Writer};
use crate::index::{self, Index, IndexReport, LookAt, Skipped};
use crate::{Store, disk, paths};

/// How far back a sound version is looked for.
const MAX_COMMITS: usize = 2000;

/// What the history has for a path.
enum Saved {
    Nothing,
    /// The last commit's text is sound.
    Sound(String),
    /// The last commit's text cannot be read either. This is the latest one that can.
    Spoiled(Option<String>),
}

impl Store {
    /// Conflicted copies, files with conflict markers, and those that cannot be read.
    pub fn unreadable_files(&self) -> Result<Vec<Skipped>> {
        let report = &mut IndexReport::default();
        let (found, _) = index::consult(&self.folder, LookAt::Files, None, report, Index::skipped)?;
        found.ok_or_else(|| {
            Error::new(ErrorKind::Busy, "The search index is busy.").hint("Try again.")
        })
    }

    /// Moves those of `paths` that are still unreadable to a folder of their own, and gives that
    /// folder. Where the history has a sound version of one, that takes its place.
    pub fn set_aside(&self, paths: &[String]) -> Result<PathBuf> {
        let writer = self.writer()?;
        // The user's own merge is theirs to finish.
        git::branch(&git::open(self.root())?)?;
        let aside = paths::on_disk(self.root(), SET_ASIDE)?;
        let mut files = self.unreadable_files()?;
        files.retain(|file| paths.contains(&file.path));
        let (files, folders): (Vec<_>, Vec<_>) = files
            .into_iter()
            .partition(|file| paths::is_memory(&file.path));
        for Skipped { path, .. } in files {
            self.put_aside(&writer, path, &aside)?;
        }
        self.refresh_index()?;
        match folders.first() {
            Some(Skipped { path, .. }) => {
                let message = format!(
                    "{} cannot be opened, so it stays.",
                    self.root().join(path).display()
                );
                Err(Error::new(ErrorKind::Storage, message)
                    .hint("Give yourself permission to read that folder."))
            }
            None => Ok(aside),
        }
    }

    fn put_aside(&self, writer: &Writer, path: String, aside: &Path) -> Result<()> {
        let (parent, name) = path
            .rsplit_once('/')
            .ok_or_else(|| Error::not_found(&path))?;
        // The file itself may be a link.
        let file = paths::on_disk(self.root(), parent)?.join(name);
        let (saved, kept) = (self.last_saved(&path)?, free_place(aside, &path));
        let folder = kept.parent().unwrap_or(aside);
        fs::create_dir_all(folder).at(folder)?;
        // Ignored by git, so that neither the Node tool nor other computers get them.
        let ignore = aside.join(".gitignore");
        if !ignore.exists() {
            writer.put_lasting(&ignore, b"*\n")?;
        }
        match (saved, self.folder.source(&path, disk::PATIENCE)) {
            (Saved::Spoiled(after), Ok(source)) => {
                writer.put_lasting(&kept, source.as_bytes())?;
                let committed = self.commit_sound(writer, path, Some(source), after);
                committed.inspect_err(|_| _ = fs::remove_file(&kept))
            }
            // The journal holds only text, so other files are moved directly.
            (Saved::Spoiled(after), Err(_)) => {
                disk::rename(&file, &kept)?;
                self.commit_sound(writer, path, None, after)
            }
            (Saved::Sound(text), _) => {
                disk::rename(&file, &kept)?;
                writer.put_lasting(&file, text.as_bytes())
            }
            (Saved::Nothing, _) => disk::rename(&file, &kept),
        }
    }

    fn commit_sound(
        &self,
        writer: &Writer,
        path: String,
        before: Option<String>,
        after: Option<String>,
    ) -> Result<()> {
        let message = git::message("set-aside", &path, &[]);
        let change = FileChange {
            path,
            before,
            after,
        };
        writer.commit(&[change], &message, self.now()).map(drop)
    }

    fn last_saved(&self, path: &str) -> Result<Saved> {
        let repository = git::open(self.root())?;
        let is_sound = |text: &String| {
            Memory::parse(text).is_ok_and(|memory| {
                conflicted::copy_of_another(&self.folder, path, &memory).is_none()
            })
        };
        let head = git::head_commit(&repository)?;
        let commits = std::iter::successors(head, |commit| commit.parents().next());
        let mut judged = None;
        for commit in commits.take(MAX_COMMITS) {
            let mut snapshot = Snapshot::of(&repository, Some(&commit))?;
            let Some(id) = snapshot.id(path)? else { break };
            let later = judged.replace(id);
            // Bytes that are not UTF-8 were replaced in reading.
            let is_whole = |text: &String| {
                git2::Oid::hash_object(git2::ObjectType::Blob, text.as_bytes()) == Ok(id)
            };
            if later != Some(id)
                && repository.odb()?.read_header(id)?.0 <= MAX_BYTES
                && let Some(text) = snapshot.text(path)?.filter(is_whole).filter(is_sound)
            {
                return Ok(match later {
                    None => Saved::Sound(text),
                    Some(_) => Saved::Spoiled(Some(text)),
                });
            }
        }
        Ok(judged.map_or(Saved::Nothing, |_| Saved::Spoiled(None)))
    }
}

fn free_place(aside: &Path, path: &str) -> PathBuf {
    let numbered = (2..).map(|number: u64| aside.join(number.to_string()).join(path));
    let mut places = std::iter::once(aside.join(path)).chain(numbered);
    places
        .find(|file| file.symlink_metadata().is_err())
        .unwrap_or_default()
}
