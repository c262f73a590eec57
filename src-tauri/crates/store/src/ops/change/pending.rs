//! The files that one commit writes and removes, and the names that they get.

use std::cell::OnceCell;
use std::collections::{HashMap, HashSet};

use jiff::Timestamp;

use crate::error::ErrorKind;
use crate::folder::{Folder, Loaded};
use crate::format::{ARCHIVED_FROM, HeadEdit, LAST_EDITED, Memory};
use crate::git::FileChange;
use crate::identity::{self, Traits};
use crate::index::Index;
use crate::projects::Reach;
use crate::purge::Tombstones;
use crate::text::given;
use crate::{Draft, Error, MemoryType, Result, paths, time};

/// What replaces an archived memory.
pub struct Successor<'a> {
    pub path: &'a str,
    /// When the archived fact stopped holding.
    pub valid_from: Option<&'a str>,
}

impl<'a> Successor<'a> {
    /// One that says the same, so that the archived fact still holds.
    pub fn same(path: &'a str) -> Self {
        let valid_from = None;
        Self { path, valid_from }
    }
}

pub struct PendingCommit<'a> {
    folder: &'a Folder,
    index: &'a Index,
    pub now: String,
    changes: Vec<FileChange>,
    /// Whether to commit the projects' records even if no file changes.
    pub is_about_projects: bool,
    /// In lower case, since two names that differ only in case are one file on macOS and Windows.
    claimed: HashSet<String>,
    /// The folders that this commit writes in, by their names in lower case.
    new_folders: HashMap<String, String>,
    /// The moves that links follow.
    relocated: HashMap<String, String>,
    purged: OnceCell<Result<Tombstones>>,
}

impl<'a> PendingCommit<'a> {
    pub fn new(folder: &'a Folder, index: &'a Index, now: Timestamp) -> Self {
        Self {
            folder,
            index,
            now: time::format(now),
            changes: Vec::new(),
            is_about_projects: false,
            claimed: HashSet::new(),
            new_folders: HashMap::new(),
            relocated: HashMap::new(),
            purged: OnceCell::new(),
        }
    }

    /// The path for a new memory. `folder` overrides the one that the draft implies.
    pub fn place(
        &self,
        draft: &Draft,
        memory: &Memory,
        folder: Option<&str>,
        reach: Reach,
    ) -> Result<String> {
        let own = Traits::of("", memory);
        if let Some(typed) = given(&draft.path) {
            let path = typed.strip_prefix('/').unwrap_or(typed);
            if paths::is_usable(path) {
                return self.asked_for(path, &own, draft.strict_path, reach);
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
        self.free_name(&folder, &stem, &own)
    }

    /// `path` itself, but a chat gets a name beside it if another memory used to be there. A program
    /// that names its own paths may mean to use one again.
    fn asked_for(&self, path: &str, own: &Traits, is_strict: bool, reach: Reach) -> Result<String> {
        let conflict = |what: &str| Error::new(ErrorKind::Conflict, format!("{path} {what}"));
        if self.is_taken(path)? {
            let hint = "Correct that memory, or leave the path out.";
            return Err(conflict("exists already.").hint(hint));
        }
        let path = self.spelled(path)?;
        if !reach.is_confined() || !self.was_anothers(&path, own)? {
            return Ok(path);
        } else if is_strict {
            let cause = "was the path of another memory, and a chat may still hold it.";
            return Err(conflict(cause).hint("Choose another path, or leave it out."));
        }
        let (folder, stem) = paths::split(&path);
        self.free_name(folder, stem, own)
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

    pub fn is_wanted(&self) -> bool {
        self.is_about_projects || !self.changes.is_empty()
    }

    /// Nothing is to be written after all.
    pub fn discard(&mut self) {
        self.changes.clear();
    }

    /// Adds files that are not memories.
    pub fn include(&mut self, changes: Vec<FileChange>) {
        self.changes.extend(changes);
    }

    pub fn replace(&mut self, old: &Loaded, head: &mut HeadEdit) -> Result<()> {
        identity::keep(head, &old.path, &old.memory);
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
        identity::keep(&mut head, &old.path, &old.memory);
        let metas = &old.memory.metas;
        if metas.updated_at != metas.created_at {
            head.set_note(LAST_EDITED, &metas.updated_at);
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
        self.take_to(old, &head, &target)?;
        Ok(target)
    }

    /// Moves `old` to `wanted`, or to a free name beside it, and returns its path there.
    pub fn relocate(&mut self, old: &Loaded, head: &mut HeadEdit, wanted: &str) -> Result<String> {
        let wanted = self.spelled(wanted)?;
        let (folder, stem) = paths::split(&wanted);
        let target = self.free_name(folder, stem, &Traits::of(&old.path, &old.memory))?;
        identity::keep(head, &old.path, &old.memory);
        let from = identity::home(&old.path, &old.memory);
        identity::leave(head, &old.memory, from, Some(&target));
        self.take_to(old, head, &target)?;
        self.relocated.insert(old.path.clone(), target.clone());
        Ok(target)
    }

    /// The copy is made before the original goes, so that no moment is without the memory.
    fn take_to(&mut self, old: &Loaded, head: &HeadEdit, target: &str) -> Result<()> {
        self.create(target, head.finish(&old.path)?);
        self.changes.push(FileChange {
            path: old.path.clone(),
            before: Some(old.source.clone()),
            after: None,
        });
        Ok(())
    }

    /// Has `linkers`, and the memories that this commit writes, name what moved by its new path.
    pub fn follow_links(&mut self, mut linkers: Vec<Loaded>) {
        if self.relocated.is_empty() {
            return;
        }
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

    pub fn into_changes(self) -> Vec<FileChange> {
        self.changes
    }

    /// No memory gets a path that another has had, since a chat may still hold that path.
    fn free_name(&self, folder: &str, stem: &str, own: &Traits) -> Result<String> {
        paths::free_name(folder, stem, &own.hash, |path| {
            Ok(self.is_taken(path)? || self.was_anothers(path, own)?)
        })
    }

    fn was_anothers(&self, path: &str, own: &Traits) -> Result<bool> {
        let purged = self
            .purged
            .get_or_init(|| Tombstones::of_store(self.folder));
        let purged = purged.as_ref().map_err(Error::clone)?;
        Ok(self.index.was_anothers(path, own)? || purged.had_another_at(path, &own.hash))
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
}
