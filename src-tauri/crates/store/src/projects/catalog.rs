//! All the workspaces' records: finding the one for a checkout or a name, and changing them.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::names;
use super::record::{self, Record};
use super::seen_here::{self, Seen};
use crate::error::{At, Error, ErrorKind, Result};
use crate::folder::Folder;
use crate::git::FileChange;
use crate::paths;

/// Further than any chain of merges that people make, and the end of one that goes round.
const MAX_MERGES: usize = 8;

pub struct Catalog {
    folder: Folder,
    pub(super) records: BTreeMap<String, Record>,
    /// Nobody can tell whose these are, so they are given to no chat.
    pub(super) unreadable: BTreeMap<String, Error>,
    /// Each record's text on disk.
    stored: BTreeMap<String, String>,
    changed: BTreeSet<String>,
    pub(super) seen: Vec<Seen>,
    pub(super) has_seen_more: bool,
}

impl Catalog {
    pub fn load(folder: &Folder) -> Result<Self> {
        let mut catalog = Self {
            folder: folder.clone(),
            records: BTreeMap::new(),
            unreadable: BTreeMap::new(),
            stored: BTreeMap::new(),
            changed: BTreeSet::new(),
            seen: Vec::new(),
            has_seen_more: false,
        };
        for file in entries(&folder.root.join(record::FOLDER), fs::FileType::is_file)? {
            let Some(workspace) = file.strip_suffix(".json") else {
                continue;
            };
            let path = record::path(workspace);
            let read = read_record(&folder.root.join(&path)).and_then(|text| {
                let record = Record::parse(&path, &text);
                catalog.stored.insert(workspace.into(), text);
                record
            });
            match read {
                Ok(record) => _ = catalog.records.insert(workspace.into(), record),
                Err(error) => _ = catalog.unreadable.insert(workspace.into(), error),
            }
        }
        catalog.seen = seen_here::load(folder)?;
        Ok(catalog)
    }

    /// Every workspace that has a folder or a record.
    pub fn workspaces(&self) -> Result<BTreeSet<String>> {
        let folders = entries(&self.folder.root.join("projects"), fs::FileType::is_dir)?;
        let recorded = self.records.keys().chain(self.unreadable.keys()).cloned();
        Ok(recorded.chain(folders).collect())
    }

    /// The workspace that stands for the project which `workspace` is part of.
    pub fn main<'a>(&'a self, workspace: &'a str) -> &'a str {
        let parent = |at: &&'a str| self.records.get(*at)?.part_of.as_deref();
        let chain = std::iter::successors(Some(workspace), parent);
        chain.take(MAX_MERGES).last().unwrap_or(workspace)
    }

    /// `main` and those that were merged into it.
    pub fn parts(&self, main: &str) -> Vec<String> {
        let merged = self
            .records
            .keys()
            .filter(|part| *part != main && self.main(part) == main);
        [main.into()].into_iter().chain(merged.cloned()).collect()
    }

    pub fn name<'a>(&'a self, workspace: &'a str) -> &'a str {
        let recorded = self
            .records
            .get(workspace)
            .map(|record| record.name.as_str());
        recorded
            .filter(|name| !name.is_empty())
            .unwrap_or(workspace)
    }

    pub fn problem(&self, workspace: &str) -> Option<&Error> {
        self.unreadable
            .get(workspace)
            .or_else(|| self.unreadable.get(self.main(workspace)))
    }

    pub fn is_private(&self, workspace: &str) -> bool {
        let record = self.records.get(self.main(workspace));
        self.problem(workspace).is_some() || record.is_some_and(|record| record.private)
    }

    /// Whether a repository or a folder owns the project that `workspace` is part of.
    pub fn is_owned(&self, workspace: &str) -> bool {
        let main = self.main(workspace);
        self.records
            .iter()
            .any(|(part, record)| record.is_tied() && self.main(part) == main)
    }

    pub fn remotes(&self, main: &str) -> Vec<String> {
        let parts = self.parts(main);
        let records = parts.iter().filter_map(|part| self.records.get(part));
        let all = records.flat_map(|record| &record.remotes);
        all.filter(|key| !super::remote::is_local(key))
            .cloned()
            .collect()
    }

    /// Where the project is on this computer now.
    pub fn present_roots(&self, main: &str) -> Vec<PathBuf> {
        let of_project = self
            .seen
            .iter()
            .filter(|seen| self.project_of(seen) == Some(main));
        of_project
            .filter_map(Seen::now)
            .map(|checkout| checkout.root)
            .collect()
    }

    /// The project that this computer last saw at or above `folder`.
    pub fn seen_around(&self, folder: &Path) -> Option<String> {
        let above = self
            .seen
            .iter()
            .filter(|seen| folder.starts_with(&seen.root));
        let owned = above.filter_map(|seen| Some((seen, self.project_of(seen)?)));
        let (_, main) = owned.max_by_key(|(seen, _)| seen.root.as_os_str().len())?;
        Some(main.into())
    }

    pub(super) fn project_of<'a>(&'a self, seen: &'a Seen) -> Option<&'a str> {
        let workspace = seen.workspace.as_deref()?;
        self.records
            .contains_key(workspace)
            .then(|| self.main(workspace))
    }

    /// The one name that people are shown: `api`, or `acme/api` beside another of that name.
    pub fn label(&self, workspace: &str) -> String {
        let main = self.main(workspace);
        let name = self.name(main);
        let mut namesakes = self.called(name);
        namesakes.retain(|other| {
            other != main
                && self.exists(other)
                && self.main(other) == other
                && names::plain(self.name(other)) == names::plain(name)
        });
        if namesakes.is_empty() {
            return name.into();
        }
        // A remote reads the same on every computer, so it comes first.
        let owner = |one: &str| Some(self.remotes(one).first()?.rsplit('/').nth(1)?.to_owned());
        let parent = |one: &str| {
            let root = self.present_roots(one).into_iter().next()?;
            Some(root.parent()?.file_name()?.display().to_string())
        };
        let by = |way: &dyn Fn(&str) -> Option<String>| {
            way(main).filter(|own| {
                namesakes
                    .iter()
                    .all(|other| way(other).as_ref() != Some(own))
            })
        };
        match by(&owner).or_else(|| by(&parent)) {
            Some(prefix) => format!("{prefix}/{name}"),
            None if main == names::workspace_for(name) => name.into(),
            None => format!("{name} ({})", main.rsplit('-').next().unwrap_or(main)),
        }
    }

    /// The projects that a memory may have been saved in, by what it notes of that.
    pub fn saved_in(&self, workspace: Option<&str>, name: &str) -> Vec<String> {
        match workspace.filter(|workspace| self.exists(workspace)) {
            Some(workspace) => vec![self.main(workspace).into()],
            None => self.known_as(name).into_iter().collect(),
        }
    }

    /// The projects that have this workspace, name or label.
    pub fn known_as(&self, name: &str) -> BTreeSet<String> {
        let mut all = self.called(name);
        if name.contains('/') {
            let labelled = self
                .records
                .keys()
                .filter(|one| self.label(one).eq_ignore_ascii_case(name));
            all.extend(labelled.cloned());
        }
        all.retain(|one| self.exists(one));
        all.iter().map(|one| self.main(one).into()).collect()
    }

    /// The workspaces that a folder of this name gets without owning them.
    pub fn by_name_alone(&self, name: &str) -> Vec<String> {
        let is_open = |workspace: &String| match self.records.get(workspace) {
            _ if self.problem(workspace).is_some() => false,
            Some(record) if record.also_by_name => !self.is_private(workspace),
            _ => !self.is_owned(workspace),
        };
        let with_parts = |workspace: String| match self.is_owned(&workspace) {
            true => vec![workspace],
            false => self.parts(self.main(&workspace)),
        };
        self.called(name)
            .into_iter()
            .filter(is_open)
            .flat_map(with_parts)
            .collect()
    }

    /// Every workspace that goes by `name`, whoever owns it.
    pub fn called(&self, name: &str) -> Vec<String> {
        let plain = names::plain(name);
        let displayed = self
            .records
            .iter()
            .filter(|(_, record)| names::plain(&record.name) == plain);
        // Before there were records, names that differ in signs or script shared one slug.
        let early = Some(paths::folder_name(name)).filter(|slug| !self.records.contains_key(slug));
        let spelled = [name.into(), names::workspace_for(name)]
            .into_iter()
            .chain(early);
        let all: BTreeSet<_> = spelled
            .chain(displayed.map(|(workspace, _)| workspace.clone()))
            .collect();
        all.into_iter().collect()
    }

    pub fn exists(&self, workspace: &str) -> bool {
        let is_one_name =
            paths::is_memory(&format!("projects/{workspace}/a.html")) && !workspace.contains('/');
        self.records.contains_key(workspace)
            || self.unreadable.contains_key(workspace)
            || (is_one_name && self.folder.root.join("projects").join(workspace).is_dir())
    }

    /// The record to change, made if need be. A damaged one is replaced; a newer one is not.
    pub fn edit(&mut self, workspace: &str) -> Result<&mut Record> {
        match self.unreadable.get(workspace) {
            Some(error) if error.kind() != ErrorKind::Invalid => return Err(error.clone()),
            _ => _ = self.unreadable.remove(workspace),
        }
        self.changed.insert(workspace.into());
        let record = self.records.entry(workspace.into());
        Ok(record.or_insert_with(|| Record::named(workspace)))
    }

    pub fn create(&mut self, workspace: &str, name: &str) -> Result<&mut Record> {
        let record = self.edit(workspace)?;
        *record = Record::named(name);
        Ok(record)
    }

    /// Leaves no record of the project, nor of what was merged into it.
    pub fn remove(&mut self, main: &str) {
        let parts = self.parts(main);
        self.unsee(&parts);
        for part in parts {
            self.records.remove(&part);
            self.changed.insert(part);
        }
    }

    fn unsee(&mut self, workspaces: &[String]) {
        let is_theirs = |seen: &Seen| {
            seen.workspace
                .as_ref()
                .is_some_and(|one| workspaces.contains(one))
        };
        self.seen.retain(|seen| !is_theirs(seen));
        self.has_seen_more = true;
    }

    /// Undoes a merge. What was kept to the whole project is kept to the part.
    pub fn separate(&mut self, part: &str) -> Result<()> {
        let was_private = self.problem(part).is_none() && self.is_private(part);
        let record = self.edit(part)?;
        record.part_of = None;
        record.private = was_private && record.is_tied();
        Ok(())
    }

    /// Leaves the project to match by name.
    pub fn untie(&mut self, main: &str) -> Result<()> {
        let parts = self.parts(main);
        for part in &parts {
            let record = self.edit(part)?;
            (record.remotes, record.folders) = Default::default();
        }
        self.unsee(&parts);
        Ok(())
    }

    /// The record files that a commit must hold. The caller holds the write lock, if there are any.
    pub fn finish(self) -> Result<Vec<FileChange>> {
        if self.has_seen_more {
            seen_here::save(&self.folder, &self.seen)?;
        }
        let mut changes = Vec::new();
        for workspace in &self.changed {
            let before = self.stored.get(workspace).cloned();
            let after = self.records.get(workspace).map(Record::text).transpose()?;
            let path = record::path(workspace);
            changes.extend((before != after).then_some(FileChange {
                path,
                before,
                after,
            }));
        }
        Ok(changes)
    }

    pub fn has_changed_records(&self) -> bool {
        !self.changed.is_empty()
    }
}

fn entries(folder: &Path, wanted: fn(&fs::FileType) -> bool) -> Result<Vec<String>> {
    let listing = match fs::read_dir(folder) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(Vec::new()),
        listing => listing.at(folder)?,
    };
    let mut names = Vec::new();
    for entry in listing {
        let entry = entry.at(folder)?;
        if wanted(&entry.file_type().at(folder)?) {
            names.extend(entry.file_name().into_string());
        }
    }
    Ok(names)
}

fn read_record(file: &Path) -> Result<String> {
    let opened = File::open(file).at(file)?;
    io::read_to_string(opened.take(record::MAX_BYTES)).at(file)
}
