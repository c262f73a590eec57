//! Every version of every memory, in any commit, the git index or the work tree, and which led to which.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::Path;

use git2::{ObjectType, Oid, Repository};

use super::filter::Filter;
use super::version::Version;
use crate::disk;
use crate::error::Result;
use crate::folder::PRIVATE;
use crate::git::{self, Entry, Listings, Objects, Record};
use crate::identity::follow;

/// In bytes. No system allows a longer path, and a forged tree could nest without end.
pub const DEEPEST_PATH: usize = 1024;

pub struct Survey<'r> {
    objects: Objects<'r>,
    /// `None` for another computer's history, whose newest commit stands for its work tree.
    root: Option<&'r Path>,
    /// The salt of the tombstone, if the purge makes one.
    pub(super) salt: String,
    pub(super) versions: Vec<Version>,
    blobs: Vec<Oid>,
    places: HashMap<(String, Oid), usize>,
    /// The versions that the work tree holds.
    pub(super) on_disk: HashSet<usize>,
    pub(super) steps: Vec<Step>,
    /// Pairs of a version and its direct successor.
    pub(super) edits: Vec<(usize, usize)>,
    /// For each version, the tree of the first commit that has it.
    first_trees: Vec<Option<Oid>>,
}

/// What a commit changed against its first parent, or the work tree against `HEAD`.
#[derive(Default)]
pub struct Step {
    pub record: Option<Record>,
    pub gone: Vec<usize>,
    pub come: Vec<usize>,
}

/// The path of each plain file in the work tree.
pub fn work_tree_files(root: &Path) -> Result<Vec<String>> {
    let mut found = Vec::new();
    let mut pending = vec![String::new()];
    while let Some(folder) = pending.pop() {
        for file in disk::listing(&root.join(&folder))? {
            let name = file.file_name().and_then(|name| name.to_str());
            let (Some(name), Ok(kind)) = (name, file.symlink_metadata()) else {
                continue;
            };
            let path = format!("{folder}{name}");
            if kind.is_dir() && name != ".git" && path != PRIVATE {
                pending.push(path + "/");
            } else if kind.is_file() {
                found.push(path);
            }
        }
    }
    found.sort();
    Ok(found)
}

impl<'r> Survey<'r> {
    pub fn take(repository: &'r Repository, root: &'r Path, salt: String) -> Result<Self> {
        let mut survey = Self::of_commits(repository, &git::root_ids(repository)?, salt)?;
        survey.root = Some(root);
        for (path, id) in git::staged(repository)? {
            if Version::may_be_at(&path) {
                survey.version(path, id, None)?;
            }
        }
        survey.add_work_tree(root, repository.refname_to_id("HEAD").ok())?;
        Ok(survey)
    }

    /// Surveys the history that another computer has sent.
    pub fn of_arrival(repository: &'r Repository, tip: Oid, salt: String) -> Result<Self> {
        let mut survey = Self::of_commits(repository, &[tip], salt)?;
        survey.on_disk = survey.committed(Some(tip))?;
        Ok(survey)
    }

    fn of_commits(repository: &'r Repository, tips: &[Oid], salt: String) -> Result<Self> {
        let mut survey = Self {
            objects: Objects::new(repository)?,
            root: None,
            salt,
            versions: Vec::new(),
            blobs: Vec::new(),
            places: HashMap::new(),
            on_disk: HashSet::new(),
            steps: Vec::new(),
            edits: Vec::new(),
            first_trees: Vec::new(),
        };
        let history = survey.objects.history(tips, |_| false)?;
        // Folders are quickest to read from the newest back, and versions are numbered from the oldest.
        let (mut listings, mut commits) = (Listings::default(), Vec::new());
        for (_, _, record) in history.into_iter().rev() {
            let parents = record
                .ids("parent")
                .map(|id| survey.objects.tree_of(Some(id)));
            let mut before = parents.collect::<Result<Vec<_>>>()?;
            before.resize(before.len().max(1), None);
            let against = |old| changed_files(&survey.objects, &mut listings, old, record.tree());
            let changes = before
                .into_iter()
                .map(against)
                .collect::<Result<Vec<_>>>()?;
            commits.push((record, changes));
        }
        for (record, changes) in commits.into_iter().rev() {
            survey.add_commit(record, changes)?;
        }
        Ok(survey)
    }

    pub(super) fn text_of(&self, version: usize) -> Result<String> {
        let bytes = match self.root.filter(|_| self.on_disk.contains(&version)) {
            Some(root) => Filter::read(root, &self.versions[version].path)?,
            None => self.objects.bytes(Some(self.blobs[version]))?,
        };
        Ok(String::from_utf8_lossy(&bytes).into())
    }

    pub(super) fn root(&self) -> Option<&Path> {
        self.root
    }

    /// The version that was at `path` when `version` was made, which is what a link in it means.
    pub(super) fn beside(&self, version: usize, path: &str) -> Result<Option<usize>> {
        let Some(mut id) = self.first_trees.get(version).copied().flatten() else {
            let mut present = self.on_disk.iter().copied();
            return Ok(present.find(|at| self.versions[*at].path == path));
        };
        for name in path.split('/') {
            let tree = self.objects.bytes(Some(id))?;
            match Entry::all(&tree).find(|entry| entry.name_bytes() == name.as_bytes()) {
                Some(entry) => id = entry.id()?,
                None => return Ok(None),
            }
        }
        Ok(self.places.get(&(path.into(), id)).copied())
    }

    /// `changes` has one entry for each of the commit's parents, and one for a commit without any.
    fn add_commit(&mut self, record: Record, changes: Vec<Changed>) -> Result<()> {
        let (known, tree) = (self.versions.len(), record.tree());
        let is_merge = changes.len() > 1;
        let (mut first, mut edits) = (None, Vec::new());
        for changed in changes {
            let step = self.step(changed)?;
            edits.extend(self.edits_in(&step));
            first.get_or_insert(step);
        }
        let step = first.unwrap_or_default();
        // A file that a merge takes unchanged from one side is no successor of the other side's.
        let hash = |at: usize| &self.versions[at].traits.hash;
        if is_merge {
            edits.retain(|&(old, new)| new >= known || hash(old) == hash(new));
        }
        self.edits.extend(edits);
        self.first_trees.resize(self.versions.len(), tree);
        let record = Some(record);
        self.steps.push(Step { record, ..step });
        Ok(())
    }

    fn edits_in(&self, step: &Step) -> Vec<(usize, usize)> {
        let [gone, come] = [&step.gone, &step.come]
            .map(|all| Vec::from_iter(all.iter().map(|at| &self.versions[*at].traits)));
        let pairs = follow(&gone, &come).into_iter();
        Vec::from_iter(pairs.map(|(old, new)| (step.gone[old], step.come[new])))
    }

    fn add_work_tree(&mut self, root: &Path, head: Option<Oid>) -> Result<()> {
        for path in work_tree_files(root)? {
            if Version::may_be_at(&path) {
                let bytes = Filter::read(root, &path)?;
                let id = Oid::hash_object(ObjectType::Blob, &bytes)?;
                let version = self.version(path, id, Some(bytes))?;
                self.on_disk.insert(version);
            }
        }
        let committed = self.committed(head)?;
        let step = Step {
            record: None,
            gone: committed.difference(&self.on_disk).copied().collect(),
            come: self.on_disk.difference(&committed).copied().collect(),
        };
        self.edits.extend(self.edits_in(&step));
        self.steps.push(step);
        Ok(())
    }

    fn committed(&mut self, commit: Option<Oid>) -> Result<HashSet<usize>> {
        let tree = self.objects.tree_of(commit)?;
        let all = changed_files(&self.objects, &mut Listings::default(), None, tree)?;
        Ok(self.step(all)?.come.into_iter().collect())
    }

    fn version(&mut self, path: String, id: Oid, bytes: Option<Vec<u8>>) -> Result<usize> {
        let key = (path, id);
        if let Some(known) = self.places.get(&key) {
            return Ok(*known);
        }
        let bytes = bytes.map_or_else(|| self.objects.bytes(Some(id)), Ok)?;
        self.versions.push(Version::read(&key.0, &bytes));
        self.blobs.push(id);
        self.places.insert(key, self.versions.len() - 1);
        Ok(self.versions.len() - 1)
    }

    fn step(&mut self, [gone, come]: Changed) -> Result<Step> {
        let mut versions = |files: Vec<(String, Oid)>| {
            let all = files.into_iter();
            all.map(|(path, id)| self.version(path, id, None))
                .collect::<Result<_>>()
        };
        Ok(Step {
            record: None,
            gone: versions(gone)?,
            come: versions(come)?,
        })
    }
}

/// The memory files that only the old tree has, and those that only the new one has.
type Changed = [Vec<(String, Oid)>; 2];

/// It opens only the folders that differ.
fn changed_files(
    objects: &Objects,
    listings: &mut Listings,
    old: Option<Oid>,
    new: Option<Oid>,
) -> Result<Changed> {
    let mut changed = Changed::default();
    let mut pending = vec![(String::new(), [old, new])];
    while let Some((folder, [old, new])) = pending.pop() {
        let back = listings.between(objects, &folder, [new, old])?;
        let mut below: BTreeMap<String, [Option<Oid>; 2]> = BTreeMap::new();
        let (olds, news) = (
            back.come().map(|one| (0, one)),
            back.gone().map(|one| (1, one)),
        );
        for (side, entry) in olds.chain(news) {
            let path = format!("{folder}{}", entry.name());
            if entry.is_tree() && path.len() < DEEPEST_PATH {
                below.entry(path + "/").or_default()[side] = Some(entry.id()?);
            } else if entry.is_file() && Version::may_be_at(&path) {
                changed[side].push((path, entry.id()?));
            }
        }
        pending.extend(below);
    }
    Ok(changed)
}
