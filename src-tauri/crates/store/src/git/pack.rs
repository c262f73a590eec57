//! Packing the repository without the git program.
//!
//! Objects are only carried from files into a pack, never judged, so nothing that the user's git
//! still wants can go. The pack is built with no lock that a writer needs, and what it replaces is
//! removed only once it is on the disk.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufReader, Read};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use git2::{ObjectType, Odb, Oid};
use memhtml_base::paths::GitFolders;

use super::{Entry, PURGE_JOURNAL, WRITE_LOCK, durable, open};
use crate::disk;
use crate::error::{At, Result};
use crate::folder::Folder;

/// Whoever takes both takes this before the write lock.
pub const PACK_LOCK: &str = "pack.lock";
/// Ids are spread evenly, so this many in a quarter of the folders means about 160: 32 writes.
const DUE_IN_SAMPLE: usize = 40;
const SAMPLED_FOLDERS: u8 = 64;
const FEW_PACKS: usize = 8;
/// A pack of this size is left as it is, which bounds the work of one run. Each write has its
/// folder's whole listing, which is small in a pack but takes long to pack again.
const SETTLED_OBJECTS: usize = 4000;
const SETTLED_BYTES: u64 = 32 << 20;
/// An object is held in memory to be packed, so a larger one stays where it is.
const MAX_OBJECT_BYTES: usize = 32 << 20;
/// Another program may be about to put a pack beside a younger index.
const ABANDONED_AFTER: Duration = Duration::from_secs(3600);

/// What one new pack takes the place of.
#[derive(Default)]
struct Sources {
    objects: Vec<(Oid, ObjectType)>,
    loose: Vec<PathBuf>,
    packs: Vec<PathBuf>,
}

/// Reads a few small folders. False while another process packs, and where nothing can be written.
pub fn is_due(folder: &Folder) -> bool {
    let objects = objects_of(folder);
    let sample = (0..SAMPLED_FOLDERS).flat_map(|first| loose_in(&objects, first));
    sample.take(DUE_IN_SAMPLE).count() == DUE_IN_SAMPLE
        && matches!(folder.lock(PACK_LOCK, Some(Instant::now())), Ok(Some(_)))
}

/// Says how many loose objects it packed: none if another process is packing.
pub fn pack(folder: &Folder) -> Result<usize> {
    // Long enough to outlast a look by `is_due`.
    let until = Instant::now() + Duration::from_millis(200);
    let Some(_lock) = folder.lock(PACK_LOCK, Some(until))? else {
        return Ok(0);
    };
    // Whoever finishes a killed purge does not wait for a packing.
    if folder.private(PURGE_JOURNAL).exists() {
        return Ok(0);
    }
    let objects = objects_of(folder);
    let aside = objects.join("memhtml-packing");
    disk::remove_tree(&aside)?;
    fs::create_dir(&aside).at(&aside)?;
    let packed = pack_through(folder, &objects, &aside);
    disk::remove_tree(&aside)?;
    packed
}

fn pack_through(folder: &Folder, objects: &Path, aside: &Path) -> Result<usize> {
    let sources = Sources::find(folder, objects)?;
    if sources.loose.is_empty() {
        return Ok(0);
    }
    let built = build(folder, &sources.objects, aside);
    // The user's `git gc` has removed something, which must not come back.
    if !sources.are_all_there() {
        return Ok(0);
    }
    let _lock = folder.lock(WRITE_LOCK, None)?;
    if !sources.are_all_there() {
        return Ok(0);
    }
    let (name, packs) = (built?, objects.join("pack"));
    fs::create_dir_all(&packs).at(&packs)?;
    // The index comes first and goes last, so a kill leaves at most an index with no pack.
    let new = ["idx", "pack"].map(|ending| packs.join(&name).with_extension(ending));
    for file in new.iter().filter(|file| !file.exists()) {
        disk::rename(&aside.join(file.file_name().unwrap_or_default()), file)?;
    }
    durable::sync(&new)?;
    for file in &sources.loose {
        disk::remove_if_present(file)?;
    }
    for first in 0..=u8::MAX {
        // It fails on a folder that has been written to since.
        _ = fs::remove_dir(objects.join(format!("{first:02x}")));
    }
    for old in sources.packs.iter().filter(|old| !new.contains(old)) {
        // Windows keeps a pack that a reader has mapped. A later run merges it again.
        if fs::remove_file(old).is_ok() {
            for ending in ["rev", "idx"] {
                disk::remove_if_present(&old.with_extension(ending))?;
            }
        }
    }
    remove_abandoned_indexes(&packs)?;
    Ok(sources.loose.len())
}

/// Writes a pack and its index in `aside`, and gives their name.
fn build(folder: &Folder, objects: &[(Oid, ObjectType)], aside: &Path) -> Result<String> {
    let repository = open(&folder.root)?;
    let mut builder = repository.packbuilder()?;
    let names = folder_names(&repository.odb()?, objects)?;
    for (id, _) in objects {
        builder.insert_object(*id, names.get(id).map(String::as_str))?;
    }
    builder.write(aside, 0)?;
    let name = format!("pack-{}", builder.name()?.unwrap_or_default());
    durable::sync(&["idx", "pack"].map(|ending| aside.join(&name).with_extension(ending)))?;
    Ok(name)
}

/// By its name a pack finds a folder's earlier listings among those of other folders.
fn folder_names(odb: &Odb, objects: &[(Oid, ObjectType)]) -> Result<HashMap<Oid, String>> {
    let mut names = HashMap::new();
    for (id, _) in objects.iter().filter(|(_, kind)| *kind == ObjectType::Tree) {
        for entry in Entry::all(odb.read(*id)?.data()).filter(|entry| entry.is_tree()) {
            names.entry(entry.id()?).or_insert_with(|| entry.name());
        }
    }
    Ok(names)
}

impl Sources {
    fn find(folder: &Folder, objects: &Path) -> Result<Self> {
        let repository = open(&folder.root)?;
        let odb = repository.odb()?;
        let mut sources = Self::default();
        // One that a power cut emptied stays where it is too.
        let packable = |id| {
            let (size, kind) = odb.read_header(id).ok()?;
            (size <= MAX_OBJECT_BYTES).then_some((id, kind))
        };
        for (id, file) in (0..=u8::MAX).flat_map(|first| loose_in(objects, first)) {
            if let Some(object) = packable(id) {
                sources.objects.push(object);
                sources.loose.push(file);
            }
        }
        for (ids, pack) in worth_merging(&objects.join("pack")) {
            if let Some(all) = ids.into_iter().map(packable).collect::<Option<Vec<_>>>() {
                sources.objects.extend(all);
                sources.packs.push(pack);
            }
        }
        Ok(sources)
    }

    fn are_all_there(&self) -> bool {
        let mut files = self.loose.iter().chain(&self.packs);
        files.all(|file| file.exists())
    }
}

fn objects_of(folder: &Folder) -> PathBuf {
    GitFolders::of(&folder.root).common.join("objects")
}

/// A folder that cannot be listed has nothing to pack.
fn files_in(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path())
}

fn loose_in(objects: &Path, first: u8) -> impl Iterator<Item = (Oid, PathBuf)> + use<> {
    files_in(&objects.join(format!("{first:02x}"))).filter_map(move |file| {
        let rest = file.file_name()?.to_str().filter(|rest| rest.len() == 38)?;
        Some((Oid::from_str(&format!("{first:02x}{rest}")).ok()?, file))
    })
}

/// Once there are many, the smallest, up to one that outweighs them all twice over. So each object
/// is packed again only a few times. A pack that git has marked or described is git's to manage.
fn worth_merging(packs: &Path) -> Vec<(Vec<Oid>, PathBuf)> {
    let is_plain = |pack: &PathBuf| {
        let marks = ["keep", "promisor", "mtimes", "bitmap"];
        pack.extension().is_some_and(|ending| ending == "pack")
            && !marks.iter().any(|mark| pack.with_extension(mark).exists())
    };
    let mut sized: Vec<_> = files_in(packs)
        .filter(is_plain)
        .filter(|pack| pack.metadata().is_ok_and(|file| file.len() < SETTLED_BYTES))
        .filter_map(|pack| Some((few_ids_in(&pack.with_extension("idx"))?, pack)))
        .collect();
    if sized.len() < FEW_PACKS || packs.join("multi-pack-index").exists() {
        return Vec::new();
    }
    sized.sort_by_key(|(ids, _)| ids.len());
    let (mut chosen, mut total) = (Vec::new(), 0);
    for (ids, pack) in sized {
        if chosen.len() >= 2 && (ids.len() > 2 * total || total >= SETTLED_OBJECTS) {
            break;
        }
        total += ids.len();
        chosen.push((ids, pack));
    }
    chosen
}

/// `None` unless it is a whole index of version 2, of a pack that has not settled.
fn few_ids_in(index: &Path) -> Option<Vec<Oid>> {
    let mut reader = BufReader::new(File::open(index).ok()?);
    let mut head = [0; 8 + 256 * 4];
    reader.read_exact(&mut head).ok()?;
    let counts = head.strip_prefix(b"\xfftOc\0\0\0\x02")?;
    let next = |_| {
        let mut id = [0; 20];
        reader.read_exact(&mut id).ok()?;
        Oid::from_bytes(&id).ok()
    };
    let count = u32::from_be_bytes(*counts.last_chunk()?) as usize;
    (count < SETTLED_OBJECTS).then(|| (0..count).map(next).collect())?
}

fn remove_abandoned_indexes(packs: &Path) -> Result<()> {
    let age = |file: &Path| file.metadata().ok()?.modified().ok()?.elapsed().ok();
    files_in(packs)
        .filter(|file| file.extension().is_some_and(|ending| ending == "idx"))
        .filter(|index| !index.with_extension("pack").exists())
        .filter(|index| age(index).is_some_and(|age| age > ABANDONED_AFTER))
        .try_for_each(|index| disk::remove_if_present(&index))
}
