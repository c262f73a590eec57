//! Making a damaged repository whole. No file of the work tree is changed.
//!
//! The branch goes back to the newest commit that is sound, and one commit then records the files
//! as they are. The branch moves last, so a repair that is killed can be run again.

use std::collections::{HashMap, HashSet};
use std::fs;
use std::path::Path;

use git2::{Index, IndexAddOption, ObjectType, Oid, Repository, Signature};
use memhtml_base::paths::GitFolders;

use super::damage::{is_packed_ref, is_whole, lines, loose_id, spoiled_files};
use super::objects::{Objects, id_in};
use super::obstruction::aside;
use super::reach::Additions;
use super::salvage::{salvage, spoiled_packs};
use super::{durable, message, open, staging};
use crate::disk;
use crate::error::{At, Result};
use crate::folder::PRIVATE;
use crate::paths::{self, TOP_FOLDERS};

/// The caller holds the write lock.
pub fn repair(root: &Path) -> Result<()> {
    let folders = GitFolders::of(root);
    clear_spoiled_files(&folders)?;
    replace_spoiled_packs(&folders)?;
    let repository = open(root)?;
    super::create::configure(&repository)?;
    let (file, copy) = (folders.own.join("index"), folders.own.join("memhtml-index"));
    let staged = staging::snapshot(&repository).ok();
    let staged = staged.filter(|index| !index.is_empty() && !index.has_conflicts());
    disk::remove_if_present(&copy)?;
    let mut index = Index::open(&copy)?;
    repository.set_index(&mut index)?;
    // Git's index moves before the branch, so it names what the newest commit held.
    if let Some(staged) = &staged {
        restage(root, &repository, staged, &mut index)?;
        index.write_tree()?;
    }

    let branch = repository.find_reference("HEAD")?;
    let branch = branch.symbolic_target()?.unwrap_or("HEAD");
    let named = repository.refname_to_id(branch).ok();
    let history = History::judge(&repository)?;
    let base = history.newest(&repository, named, branch)?;
    let mut tip = base;
    if base.is_none() || base != named {
        let parent = base.map(|id| repository.find_commit(id)).transpose()?;
        if staged.is_none() {
            if let Some(parent) = &parent {
                index.read_tree(&parent.tree()?)?;
            }
            add_store_files(&mut index)?;
        }
        let tree = repository.find_tree(index.write_tree()?)?;
        if parent.as_ref().is_none_or(|old| old.tree_id() != tree.id()) {
            let author = Signature::now("memhtml", "memhtml@localhost")?;
            let text = message("mend", "record the files after damage", &[]);
            let parents: Vec<_> = parent.iter().collect();
            tip = Some(repository.commit(None, &author, &author, &text, &tree, &parents)?);
        }
        index.write()?;
        disk::rename(&copy, &file)?;
    }
    history.drop_the_unsound(&folders)?;
    durable::sync(&disk::files_under(&folders.common.join("objects"))?)?;
    if let Some(tip) = tip.filter(|tip| Some(*tip) != named) {
        let home = match branch {
            "HEAD" => &folders.own,
            _ => &folders.common,
        };
        rewrite(&folders, &home.join(branch), format!("{tip}\n").as_bytes())?;
    }
    drop_dead_refs(root)
}

/// Other branches and tags whose commit is lost.
fn drop_dead_refs(root: &Path) -> Result<()> {
    let repository = open(root)?;
    let odb = repository.odb()?;
    for found in repository.references()? {
        let mut found = found?;
        if found.target().is_some_and(|id| !odb.exists(id)) {
            found.delete()?;
        }
    }
    Ok(())
}

fn clear_spoiled_files(folders: &GitFolders) -> Result<()> {
    for name in ["refs/heads", "objects"] {
        let folder = folders.common.join(name);
        fs::create_dir_all(&folder).at(&folder)?;
    }
    for file in spoiled_files(folders, usize::MAX)? {
        if loose_id(&file).is_some() {
            set_object_aside(folders, &file)?;
            continue;
        }
        let bytes = disk::read_if_present(&file)?.unwrap_or_default();
        let what = if file.ends_with("config") {
            "config"
        } else {
            "ref"
        };
        rewrite(folders, &aside(&folders.own, what), &bytes)?;
        if file == folders.own.join("HEAD") {
            let text = format!("ref: {}\n", usual_branch(folders)?);
            rewrite(folders, &file, text.as_bytes())?;
        } else if file == folders.common.join("packed-refs") {
            let whole: Vec<_> = lines(&bytes).filter(|line| is_packed_ref(line)).collect();
            rewrite(folders, &file, &whole.concat())?;
        } else if file == folders.common.join("config") {
            rewrite(folders, &file, b"[core]\n\trepositoryformatversion = 0\n")?;
        } else {
            // A made-up id stays a sign of damage, and hides an older one in `packed-refs`.
            rewrite(folders, &file, format!("{:040}\n", 1).as_bytes())?;
        }
    }
    Ok(())
}

/// What can be read of a pack is on the disk before the pack goes.
fn replace_spoiled_packs(folders: &GitFolders) -> Result<()> {
    let objects = folders.common.join("objects");
    for pack in spoiled_packs(&objects, u64::MAX)? {
        // The store would take what the pack lists for objects that it has, and not write them.
        let place = tempfile::tempdir_in(&objects).at(&objects)?;
        salvage(&pack, &Repository::init_bare(place.path())?)?;
        let (saved, mut moved) = (place.path().join("objects"), Vec::new());
        for file in disk::files_under(&saved)? {
            let new = objects.join(file.strip_prefix(&saved).unwrap_or(&file));
            // Windows renames nothing over a read-only file, which a pack and its index are.
            if new.exists() && new.with_extension("pack") == pack {
                set_object_aside(folders, &new)?;
            }
            if !new.exists() {
                fs::create_dir_all(new.parent().unwrap_or(&objects)).at(&new)?;
                disk::rename(&file, &new)?;
                moved.push(new);
            }
        }
        durable::sync(&moved)?;
        // These list the pack, or commits that may be lost. Git makes them again.
        for name in ["pack/multi-pack-index", "info/commit-graph", "info/packs"] {
            disk::remove_if_present(&objects.join(name))?;
        }
        disk::remove_tree(&objects.join("info/commit-graphs"))?;
        // What was saved may be the same pack again, under the same name.
        if !moved.contains(&pack) {
            set_object_aside(folders, &pack)?;
            for ending in ["idx", "rev", "bitmap", "mtimes", "keep"] {
                disk::remove_if_present(&pack.with_extension(ending))?;
            }
        }
    }
    Ok(())
}

fn usual_branch(folders: &GitFolders) -> Result<&'static str> {
    let packed = disk::read_if_present(&folders.common.join("packed-refs"))?.unwrap_or_default();
    let exists = |name: &&str| {
        folders.common.join(name).exists()
            || lines(&packed).any(|line| line.trim_ascii().ends_with(name.as_bytes()))
    };
    let names = ["refs/heads/main", "refs/heads/master"];
    Ok(names.into_iter().find(exists).unwrap_or(names[0]))
}

/// Inside `objects`, where deleting a memory for good clears it too.
fn set_object_aside(folders: &GitFolders, file: &Path) -> Result<()> {
    let folder = folders.common.join("objects/damaged");
    fs::create_dir_all(&folder).at(&folder)?;
    disk::rename(file, &aside(&folder, "object"))
}

fn rewrite(folders: &GitFolders, file: &Path, bytes: &[u8]) -> Result<()> {
    durable::put(&folders.own, file, bytes, file.exists())?;
    durable::sync(&[file.into()])
}

/// Copies the entries. A content that is lost is read from its file again.
fn restage(root: &Path, repository: &Repository, old: &Index, new: &mut Index) -> Result<()> {
    let odb = repository.odb()?;
    for mut entry in old.iter() {
        if entry.mode != u32::from(git2::FileMode::Commit) && !odb.exists(entry.id) {
            let path = String::from_utf8_lossy(&entry.path);
            let file = paths::on_disk(root, &path).ok();
            let Some(file) = file.filter(|file| file.is_file()) else {
                continue;
            };
            entry.id = match String::from_utf8(disk::read(&file).at(&file)?) {
                Ok(text) => {
                    repository.blob(staging::as_committed(repository, &path, &text)?.as_bytes())?
                }
                Err(other) => repository.blob(other.as_bytes())?,
            };
        }
        new.add(&entry)?;
    }
    Ok(())
}

/// The memories and our records as they are on disk, and none of this computer's own files.
fn add_store_files(index: &mut Index) -> Result<()> {
    let tops = [".memhtml", ".gitignore", ".gitattributes", "README.html"];
    let mut skip_local = |path: &Path, _: &[u8]| {
        let is_database = path.to_string_lossy().contains(".db") && path.starts_with(".memhtml");
        i32::from(path.starts_with(PRIVATE) || is_database)
    };
    let places = TOP_FOLDERS.iter().chain(&tops).copied();
    Ok(index.add_all(places, IndexAddOption::DEFAULT, Some(&mut skip_local))?)
}

/// Every commit that can still be read.
struct History {
    /// Those that have all their files and all their past, with when each was made and its place
    /// after its parents.
    sound: HashMap<Oid, (i64, usize)>,
    /// The others, with their parents.
    unsound: HashMap<Oid, Vec<Oid>>,
}

impl History {
    fn judge(repository: &Repository) -> Result<Self> {
        let (objects, odb) = (Objects::new(repository)?, repository.odb()?);
        let mut all = Vec::new();
        odb.foreach(|id| {
            all.push(*id);
            true
        })?;
        all.retain(|id| matches!(odb.read_header(*id), Ok((_, ObjectType::Commit))));
        let commits = objects.history(&all, |_| false)?;
        let (mut additions, mut complete) = (Additions::default(), HashSet::new());
        for (id, _, record) in commits.iter().rev() {
            let before = record.ids("parent").map(|id| objects.tree_of(Some(id)));
            let before: Vec<_> = before
                .filter_map(Result::transpose)
                .collect::<Result<_>>()?;
            let added = record.tree().map(|id| additions.of(&objects, id, &before));
            if matches!(added, Some(Ok(added)) if added.iter().all(|(id, _)| odb.exists(*id))) {
                complete.insert(*id);
            }
        }
        let (mut sound, mut unsound) = (HashMap::new(), HashMap::new());
        for (place, (id, _, record)) in commits.iter().enumerate() {
            let is_sound = |parent: Oid| {
                sound.contains_key(&parent) || repository.is_shallow() && !odb.exists(parent)
            };
            if complete.contains(id) && record.ids("parent").all(is_sound) {
                sound.insert(*id, (repository.find_commit(*id)?.time().seconds(), place));
            } else {
                unsound.insert(*id, record.ids("parent").collect());
            }
        }
        Ok(Self { sound, unsound })
    }

    /// What the branch names or its log tells of, else the latest of all.
    fn newest(
        &self,
        repository: &Repository,
        named: Option<Oid>,
        branch: &str,
    ) -> Result<Option<Oid>> {
        let log = disk::read_if_present(&repository.commondir().join("logs").join(branch))?;
        let log = log.unwrap_or_default();
        let mut pending: Vec<_> = lines(&log).flat_map(logged_ids).chain(named).collect();
        let mut tried = HashSet::new();
        while let Some(id) = pending.pop() {
            if self.sound.contains_key(&id) && is_whole(repository, id)? {
                return Ok(Some(id));
            } else if tried.insert(id) {
                pending.extend(self.unsound.get(&id).into_iter().flatten().rev());
            }
        }
        let latest = self.sound.iter().max_by_key(|(_, when)| **when);
        match latest {
            Some((id, _)) if is_whole(repository, *id)? => Ok(Some(*id)),
            _ => Ok(None),
        }
    }

    /// Git reports a ref or a log that names a lost commit, and a sync takes one that is there for whole.
    fn drop_the_unsound(&self, folders: &GitFolders) -> Result<()> {
        for file in disk::files_under(&folders.common.join("objects"))? {
            if loose_id(&file).is_some_and(|id| self.unsound.contains_key(&id)) {
                set_object_aside(folders, &file)?;
            }
        }
        for file in disk::files_under(&folders.common.join("logs"))? {
            let old = disk::read_if_present(&file)?.unwrap_or_default();
            let is_sound = |line: &&[u8]| {
                line.ends_with(b"\n")
                    && logged_ids(line).next().is_some()
                    && logged_ids(line).all(|id| self.sound.contains_key(&id))
            };
            let new = lines(&old).filter(is_sound).collect::<Vec<_>>().concat();
            if new != old {
                rewrite(folders, &file, &new)?;
            }
        }
        Ok(())
    }
}

/// The commits before and after a logged move.
fn logged_ids(line: &[u8]) -> impl Iterator<Item = Oid> {
    line.split(|byte| *byte == b' ').take(2).filter_map(id_in)
}
