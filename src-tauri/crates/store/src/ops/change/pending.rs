//! The changes that will make one commit, gathered while the write lock is held.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use jiff::Timestamp;

use crate::error::ErrorKind;
use crate::folder::{Folder, Loaded};
use crate::format::{ARCHIVED_FROM, HeadEdit, Memory};
use crate::git::{self, FileChange, Writer};
use crate::text::given;
use crate::{Draft, Error, MemoryType, Provenance, Result, index, paths, time, usage};

/// What replaces an archived memory.
pub struct Successor<'a> {
    pub path: &'a str,
    /// When the archived fact stopped holding. A mere duplicate never did.
    pub valid_from: Option<&'a str>,
}

pub struct PendingCommit<'a> {
    folder: &'a Folder,
    moment: Timestamp,
    pub now: String,
    changes: Vec<FileChange>,
    /// In lower case, since two names that differ only in case are one file on macOS and Windows.
    claimed: HashSet<String>,
    /// The folders that this commit writes in, by their names in lower case.
    new_folders: HashMap<String, String>,
    moves: Vec<(String, String)>,
    /// Those of `moves` that links follow.
    relocated: HashMap<String, String>,
    archive_years: OnceCell<Vec<std::path::PathBuf>>,
}

impl<'a> PendingCommit<'a> {
    pub fn new(folder: &'a Folder, moment: Timestamp) -> Self {
        Self {
            folder,
            moment,
            now: time::format(moment),
            new_folders: HashMap::new(),
            changes: Vec::new(),
            claimed: HashSet::new(),
            moves: Vec::new(),
            relocated: HashMap::new(),
            archive_years: OnceCell::new(),
        }
    }

    /// The path for a new memory. `folder` overrides the one that the draft implies.
    pub fn place(&self, draft: &Draft, memory: &Memory, folder: Option<&str>) -> Result<String> {
        if let Some(typed) = given(&draft.path) {
            let path = typed.strip_prefix('/').unwrap_or(typed);
            if paths::is_usable(path) && self.is_taken(path)? {
                return Err(
                    Error::new(ErrorKind::Conflict, format!("{path} exists already."))
                        .hint("Correct that memory, or leave the path out."),
                );
            } else if paths::is_usable(path) {
                return self.spelled(path);
            } else if draft.strict_path {
                return Err(Error::invalid(format!("{typed} cannot be the path of a memory."))
                    .hint("Start it with projects/, areas/ or resources/, end it with .html, and use names that Windows allows."));
            }
        }
        let mut stem = paths::stem(&draft.title);
        if draft.memory_type == MemoryType::Episodic {
            stem = format!("{}-{stem}", self.now[..10].replace('-', ""));
        }
        let folder =
            self.spelled(&folder.map_or_else(|| paths::folder_for(draft), String::from))?;
        // A name is never used twice, so old links keep their meaning and the archive has room for it.
        let was_archived = |path: &str| {
            self.archive_years()
                .iter()
                .any(|year| year.join(path).exists())
        };
        paths::free_name(&folder, &stem, &memory.article.hash(), |path| {
            Ok(self.is_taken(path)? || was_archived(path))
        })
    }

    pub fn create(&mut self, path: &str, source: String) {
        self.claimed.insert(path.to_lowercase());
        for (end, _) in path.match_indices('/') {
            self.new_folders
                .insert(path[..end].to_lowercase(), path[..end].into());
        }
        self.changes.push(FileChange::create(path, source));
    }

    /// The text of a file that this commit creates.
    pub fn created(&mut self, path: &str) -> Result<&mut String> {
        let change = self.changes.iter_mut().find(|change| change.path == path);
        change
            .and_then(|change| change.after.as_mut())
            .ok_or_else(|| Error::not_found(path))
    }

    pub fn is_empty(&self) -> bool {
        self.changes.is_empty()
    }

    /// Adds files that are not memories.
    pub fn include(&mut self, changes: Vec<FileChange>) {
        self.changes.extend(changes);
    }

    pub fn replace(&mut self, old: &Loaded, head: &HeadEdit) -> Result<()> {
        let after = Some(head.finish(&old.path)?);
        self.changes.push(FileChange {
            path: old.path.clone(),
            before: Some(old.source.clone()),
            after,
        });
        Ok(())
    }

    /// Moves `old` to the archive with the edits in `head`, and returns its path there.
    pub fn archive(
        &mut self,
        old: &Loaded,
        mut head: HeadEdit,
        successor: Option<Successor>,
    ) -> Result<String> {
        if paths::is_archived(&old.path) {
            return Err(Error::invalid(format!("{} is archived already.", old.path))
                .hint("Resolve the path to find the memory that replaced it."));
        }
        let mut target = self.spelled(&format!("archive/{}/{}", &self.now[..4], old.path))?;
        if self.is_taken(&target)? {
            let (folder, stem) = paths::split(&target);
            target = paths::free_name(folder, stem, &old.memory.article.hash(), |path| {
                self.is_taken(path)
            })?;
        }
        if paths::before_archiving(&target) != Some(&old.path) {
            head.note(ARCHIVED_FROM, &format!("/{}", old.path));
        }
        head.set("status", "archived")
            .set("updated", &self.now)
            .set("archived", &self.now);
        if let Some(Successor { path, valid_from }) = successor {
            head.set("superseded-by", &format!("/{path}"));
            let stated = old.memory.metas.valid_until.as_deref();
            if let Some(until) =
                valid_from.filter(|until| stated.is_none_or(|stated| *until < stated))
            {
                head.set("valid-until", until);
            }
        }
        // The copy is made before the original goes, so that no moment is without the memory.
        self.create(&target, head.finish(&old.path)?);
        self.changes.push(FileChange {
            path: old.path.clone(),
            before: Some(old.source.clone()),
            after: None,
        });
        self.moves.push((old.path.clone(), target.clone()));
        Ok(target)
    }

    /// Moves `old` to `wanted`, or to a free name beside it, and returns its path there.
    pub fn relocate(&mut self, old: &Loaded, head: &HeadEdit, wanted: &str) -> Result<String> {
        let wanted = self.spelled(wanted)?;
        let (folder, stem) = paths::split(&wanted);
        // The name of another memory that was archived stays that memory's.
        let is_taken = |path: &str| {
            let was_archived = || {
                self.archive_years()
                    .iter()
                    .any(|year| year.join(path).exists())
            };
            Ok(self.is_taken(path)? || (!paths::is_archived(&old.path) && was_archived()))
        };
        let target = paths::free_name(folder, stem, &old.memory.article.hash(), is_taken)?;
        self.create(&target, head.finish(&old.path)?);
        self.changes.push(FileChange {
            path: old.path.clone(),
            before: Some(old.source.clone()),
            after: None,
        });
        self.carry_usage(&old.path, &target);
        self.relocated.insert(old.path.clone(), target.clone());
        Ok(target)
    }

    pub fn carry_usage(&mut self, from: &str, to: &str) {
        self.moves.push((from.into(), to.into()));
    }

    /// Has `linkers`, and the memories that this commit writes, name what moved by its new path.
    pub fn follow_links(&mut self, mut linkers: Vec<Loaded>) {
        let changing: HashSet<_> = self.changes.iter().map(|change| &change.path).collect();
        linkers.retain(|file| !changing.contains(&file.path));
        self.changes
            .extend(linkers.into_iter().map(|file| FileChange {
                path: file.path,
                before: Some(file.source.clone()),
                after: Some(file.source),
            }));
        let memories = self
            .changes
            .iter_mut()
            .filter(|one| paths::is_memory(&one.path));
        for source in memories.filter_map(|change| change.after.as_mut()) {
            *source = HeadEdit::new(source).follow(&self.relocated).text().into();
        }
        self.changes.retain(|change| change.before != change.after);
    }

    pub fn changes(&self) -> &[FileChange] {
        &self.changes
    }

    /// `None` if there was nothing to commit.
    pub fn commit(self, writer: &Writer, message: &str) -> Result<Option<String>> {
        if self.changes.is_empty() {
            return Ok(None);
        }
        let commit = writer.commit(&self.changes, message, self.moment)?;
        // The commit stands, so neither may fail it. The next reader meets the same fault and reports it.
        for (from, to) in &self.moves {
            _ = usage::follow(self.folder, from, to);
        }
        _ = index::follow_commit(self.folder);
        crate::vectors::follow(self.folder);
        Ok(Some(commit))
    }

    /// As the disk spells its folders, or will once this commit has made them.
    fn spelled(&self, path: &str) -> Result<String> {
        let path = self.folder.spelled(path)?;
        let ends = path
            .match_indices('/')
            .map(|(end, _)| end)
            .chain([path.len()]);
        let known = ends.rev().find_map(|end| {
            let folder = self.new_folders.get(&path[..end].to_lowercase())?;
            Some(format!("{folder}{}", &path[end..]))
        });
        Ok(known
            .filter(|known| *known != path && self.folder.ignores_case())
            .unwrap_or(path))
    }

    fn is_taken(&self, path: &str) -> Result<bool> {
        Ok(self.claimed.contains(&path.to_lowercase())
            || paths::on_disk(&self.folder.root, path)?.exists())
    }

    fn archive_years(&self) -> &[std::path::PathBuf] {
        self.archive_years.get_or_init(|| {
            let years = std::fs::read_dir(self.folder.root.join("archive"))
                .into_iter()
                .flatten()
                .flatten();
            years
                .map(|year| year.path())
                .filter(|year| year.is_dir())
                .collect()
        })
    }
}

pub fn message(op: &str, text: &str, from: &Provenance, reason: Option<&str>) -> String {
    let trailers = [
        ("Memhtml-Session", given(&from.session_id)),
        ("Memhtml-Prompt", given(&from.prompt_id)),
        ("Reason", reason.filter(|reason| !reason.trim().is_empty())),
    ];
    git::message(op, text, &trailers)
}
