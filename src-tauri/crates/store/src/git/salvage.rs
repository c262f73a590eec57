//! Packs that are cut or changed, and the objects that can still be read from them.

use std::cmp::Reverse;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use git2::{Indexer, ObjectType, Odb, Oid, Repository};
use sha1::{Digest, Sha1};

use super::objects::Objects;
use crate::disk;
use crate::error::{At, Result};

const CHECKSUM_BYTES: u64 = 20;
/// The git program puts a pack in place a moment before its index.
const INDEXED_WITHIN: Duration = Duration::from_secs(60);

/// The packs that do not match their index or their own checksum. The newest are read whole, up to
/// `most_bytes` in all.
pub fn spoiled_packs(objects: &Path, mut most_bytes: u64) -> Result<Vec<PathBuf>> {
    let (mut packs, mut spoiled) = (disk::listing(&objects.join("pack"))?, Vec::new());
    packs.retain(|file| file.extension().is_some_and(|ending| ending == "pack"));
    let written = |file: &Path| file.metadata().and_then(|it| it.modified()).ok();
    packs.sort_by_cached_key(|file| Reverse(written(file)));
    let is_thorough = most_bytes == u64::MAX;
    for pack in packs {
        let is_new = || {
            written(&pack)?
                .elapsed()
                .ok()
                .filter(|age| *age < INDEXED_WITHIN)
        };
        let is_sound = match is_sound(&pack, &mut most_bytes) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                !pack.exists() || !is_thorough && is_new().is_some()
            }
            other => other.at(&pack)?,
        };
        spoiled.extend((!is_sound).then_some(pack));
    }
    Ok(spoiled)
}

fn is_sound(pack: &Path, most_bytes: &mut u64) -> io::Result<bool> {
    let index = pack.with_extension("idx");
    let stated = checksum(&index, 2)?;
    if stated.is_none() || stated != checksum(pack, 1)? {
        return Ok(false);
    }
    let bytes = pack.metadata()?.len() + index.metadata()?.len();
    let Some(left) = most_bytes.checked_sub(bytes) else {
        return Ok(true);
    };
    *most_bytes = left;
    Ok(is_unchanged(pack)? && is_unchanged(&index)?)
}

/// A pack ends in its own checksum. An index ends in its pack's, and then its own.
fn checksum(file: &Path, place_from_the_end: u64) -> io::Result<Option<Vec<u8>>> {
    let (mut file, mut bytes) = (File::open(file)?, vec![0; CHECKSUM_BYTES as usize]);
    let length = file.metadata()?.len();
    let Some(at) = length.checked_sub(place_from_the_end * CHECKSUM_BYTES) else {
        return Ok(None);
    };
    file.seek(SeekFrom::Start(at))?;
    file.read_exact(&mut bytes).map(|()| Some(bytes))
}

fn is_unchanged(file: &Path) -> io::Result<bool> {
    let content = file.metadata()?.len().saturating_sub(CHECKSUM_BYTES);
    let mut reader = BufReader::with_capacity(1 << 16, File::open(file)?.take(content));
    let mut hasher = Sha1::new();
    while let piece @ [_, ..] = reader.fill_buf()? {
        hasher.update(piece);
        let length = piece.len();
        reader.consume(length);
    }
    Ok(checksum(file, 1)?.is_some_and(|stated| stated == hasher.finalize()[..]))
}

/// Gives `repository`, which has no packs, each object of `pack` that is still right.
pub fn salvage(pack: &Path, repository: &Repository) -> Result<()> {
    let objects = repository.path().join("objects");
    if is_unchanged(pack).at(pack)? {
        let mut indexer = Indexer::new(None, &objects.join("pack"), 0, false)?;
        File::open(pack)
            .and_then(|mut file| io::copy(&mut file, &mut indexer))
            .at(pack)?;
        return Ok(indexer.commit().map(drop)?);
    }
    let place = tempfile::tempdir_in(&objects).at(&objects)?;
    if !make_readable(pack, &place.path().join("pack")).at(pack)? {
        return Ok(());
    }
    let (source, mut ids) = (Odb::new()?, Vec::new());
    source.add_disk_alternate(&place.path().to_string_lossy())?;
    source.foreach(|id| {
        ids.push(*id);
        true
    })?;
    let (target, odb) = (Objects::new(repository)?, repository.odb()?);
    for id in ids {
        let Ok(object) = source.read(id) else {
            continue;
        };
        match object.kind() {
            kind if Oid::hash_object(kind, object.data())? != id => continue,
            // In a file of its own, which the repair can remove if its past is lost.
            ObjectType::Commit => odb.write(ObjectType::Commit, object.data())?,
            kind => target.write(kind, object.data())?,
        };
    }
    target.sync()
}

/// Puts a copy that libgit2 opens into `folder`. False if the index is damaged too.
fn make_readable(pack: &Path, folder: &Path) -> io::Result<bool> {
    fs::create_dir(folder)?;
    let index = pack.with_extension("idx");
    if !index.exists() || !is_unchanged(&index)? {
        return Ok(false);
    }
    // libgit2 opens a pack only if it starts and ends as its index says.
    let listed = fs::read(&index)?;
    let Some((count, last_offset)) = extent(&listed) else {
        return Ok(false);
    };
    let mut copy = File::create(folder.join("pack-copy.pack"))?;
    io::copy(&mut File::open(pack)?, &mut copy)?;
    copy.rewind()?;
    copy.write_all(&[&b"PACK\0\0\0\x02"[..], &count.to_be_bytes()].concat())?;
    // It also reads at each listed offset unchecked, so zeros stand in for what was cut off.
    let end = copy.metadata()?.len().max(last_offset + CHECKSUM_BYTES);
    copy.seek(SeekFrom::Start(end))?;
    copy.write_all(&checksum(&index, 2)?.unwrap_or_default())?;
    fs::write(folder.join("pack-copy.idx"), listed).map(|()| true)
}

/// How many objects an index of version 2 lists, and where the last one starts in the pack.
fn extent(index: &[u8]) -> Option<(u32, u64)> {
    let (header, tables) = index.split_at_checked(8 + 256 * 4)?;
    let count = u32::from_be_bytes(*header.last_chunk()?);
    // After the ids and their checksums come the offsets, and then those that need over 31 bits.
    let offsets = tables.get(count as usize * 24..tables.len().checked_sub(40)?)?;
    let (short, long) = offsets.split_at_checked(count as usize * 4)?;
    let short = short.as_chunks().0.iter().map(|it| u32::from_be_bytes(*it));
    let short = short.filter(|offset| offset >> 31 == 0).map(u64::from);
    let long = long.as_chunks().0.iter().map(|it| u64::from_be_bytes(*it));
    Some((count, short.chain(long).max()?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_copy_of_a_cut_pack_reaches_past_every_object() {
        let scratch = tempfile::tempdir().unwrap();
        let repository = Repository::init_bare(scratch.path().join("git")).unwrap();
        let mut builder = repository.packbuilder().unwrap();
        for number in 0..200_u8 {
            let id = repository.blob(&Sha1::digest([number])).unwrap();
            builder.insert_object(id, None).unwrap();
        }
        builder.write(scratch.path(), 0o644).unwrap();
        let name = builder.name().unwrap().unwrap();
        let pack = scratch.path().join(format!("pack-{name}.pack"));
        let whole = fs::read(&pack).unwrap();
        fs::write(&pack, &whole[..100]).unwrap();

        let folder = scratch.path().join("readable");
        assert!(make_readable(&pack, &folder).unwrap());
        let copy = fs::read(folder.join("pack-copy.pack")).unwrap();
        assert_eq!(copy[..100], whole[..100]);
        // Only the last object, of about 30 bytes, may be shorter.
        assert!((whole.len() - 30..=whole.len()).contains(&copy.len()));
    }
}
