//! Writing git's pack format, version 2, with each version of a folder as a change to the one before.
//!
//! libgit2's packer searches for likenesses and hashes every object again, which for a long history
//! takes time by the square of the writes.

use std::collections::{BTreeMap, HashMap};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::ZlibEncoder;
use git2::{ObjectType, Oid};
use sha1::{Digest, Sha1};
use tempfile::NamedTempFile;

use super::durable;
use super::listing::{Difference, Listing};
use super::objects::Objects;
use crate::disk;
use crate::error::{At, Error, ErrorKind, Result};

const HEADER: &[u8; 12] = b"PACK\0\0\0\x02\0\0\0\0";
const COUNT_AT: u64 = 8;
const CHANGE_TO_AN_EARLIER_OBJECT: u8 = 6;
/// As in git: a reader goes through this many changes at most.
const MAX_DEPTH: usize = 50;
const LARGE_OFFSET: u64 = 1 << 31;

/// An object and its path, by which a folder's versions are known.
pub type Named = (Oid, String);

pub struct PackFile {
    folder: PathBuf,
    file: BufWriter<NamedTempFile>,
    length: u64,
    /// Each object's checksum and offset.
    written: BTreeMap<Oid, (u32, u64)>,
    bases: HashMap<String, Base>,
}

/// The version of a folder that was written last.
#[derive(Default)]
struct Base {
    listing: Listing,
    offset: u64,
    depth: usize,
}

impl PackFile {
    /// It is a temporary file in `folder` until it is installed.
    pub fn new(folder: &Path) -> Result<Self> {
        fs::create_dir_all(folder).at(folder)?;
        Ok(Self {
            file: BufWriter::new(durable::staged(folder, HEADER)?),
            folder: folder.into(),
            length: HEADER.len() as u64,
            written: BTreeMap::new(),
            bases: HashMap::new(),
        })
    }

    pub fn of(folder: &Path, objects: &Objects, wanted: &[Named]) -> Result<Self> {
        let mut pack = Self::new(folder)?;
        for (id, path) in wanted {
            let missing = || Error::new(ErrorKind::Git, format!("Git's object {id} is missing."));
            let object = objects.read(*id)?.ok_or_else(missing)?;
            pack.add(*id, object.kind(), path, object.data())?;
        }
        Ok(pack)
    }

    pub fn add(&mut self, id: Oid, kind: ObjectType, path: &str, bytes: &[u8]) -> Result<()> {
        if self.written.contains_key(&id) {
            return Ok(());
        }
        let mut change = None;
        if kind == ObjectType::Tree {
            let base = self.bases.entry(path.into()).or_default();
            let old_length = base.listing.bytes().len();
            let difference = base.listing.turn_into(bytes.into());
            if base.depth < MAX_DEPTH && !difference.kept.is_empty() {
                let distance = self.length - base.offset;
                change = Some((distance, delta(old_length, &difference, bytes)));
            }
            base.depth = change.as_ref().map_or(0, |_| base.depth + 1);
            base.offset = self.length;
        }
        let (head, content) = match &change {
            Some((distance, delta)) => {
                let head = head(CHANGE_TO_AN_EARLIER_OBJECT, delta.len());
                ([head, offset_number(*distance)].concat(), &delta[..])
            }
            None => (head(kind.raw() as u8, bytes.len()), bytes),
        };
        // A long listing is mostly ids, which no effort makes smaller.
        let level = match kind {
            ObjectType::Tree => Compression::fast(),
            _ => Compression::default(),
        };
        let mut deflated = ZlibEncoder::new(head, level);
        let entry = deflated.write_all(content).and_then(|()| deflated.finish());
        let entry = entry.at(&self.folder)?;
        self.file.write_all(&entry).at(&self.folder)?;
        self.written
            .insert(id, (crc32fast::hash(&entry), self.length));
        self.length += entry.len() as u64;
        Ok(())
    }

    pub fn copy_to(mut self, target: &mut impl Write) -> io::Result<()> {
        self.finish()?;
        let file = self.file.get_mut();
        file.rewind()?;
        io::copy(file, target).map(drop)
    }

    /// Puts the pack and its index on the disk, and gives their paths.
    pub fn install(mut self) -> Result<[PathBuf; 2]> {
        let checksum = self.finish().at(&self.folder)?;
        let index = durable::staged(&self.folder, self.index(checksum))?;
        let pack = self.file.into_inner().map_err(io::Error::from);
        let staged = [index, pack.at(&self.folder)?].map(NamedTempFile::into_temp_path);
        durable::sync(&staged.each_ref().map(|file| file.to_path_buf()))?;
        // The index comes first, so a kill leaves at most an index with no pack.
        let files =
            ["idx", "pack"].map(|ending| self.folder.join(format!("pack-{checksum}.{ending}")));
        for (from, to) in staged.iter().zip(&files).filter(|(_, to)| !to.exists()) {
            disk::rename(from, to)?;
        }
        durable::sync(&files)?;
        Ok(files)
    }

    /// Writes the count of objects and the closing checksum.
    fn finish(&mut self) -> io::Result<Oid> {
        let count = u32::try_from(self.written.len()).map_err(io::Error::other)?;
        self.file.seek(SeekFrom::Start(COUNT_AT))?;
        self.file.write_all(&count.to_be_bytes())?;
        self.file.seek(SeekFrom::End(0))?;
        let whole = File::open(self.file.get_ref().path())?;
        let (mut reader, mut hasher) = (BufReader::with_capacity(1 << 16, whole), Sha1::new());
        while let piece @ [_, ..] = reader.fill_buf()? {
            hasher.update(piece);
            let length = piece.len();
            reader.consume(length);
        }
        let checksum = hasher.finalize();
        self.file.write_all(&checksum)?;
        self.file.flush()?;
        Oid::from_bytes(&checksum).map_err(io::Error::other)
    }

    fn index(&self, pack: Oid) -> Vec<u8> {
        let ids: Vec<_> = self.written.keys().map(Oid::as_bytes).collect();
        let mut index = b"\xfftOc\0\0\0\x02".to_vec();
        for first in 0..=u8::MAX {
            index.extend((ids.partition_point(|id| id[0] <= first) as u32).to_be_bytes());
        }
        index.extend(ids.concat());
        for (checksum, _) in self.written.values() {
            index.extend(checksum.to_be_bytes());
        }
        let mut large = Vec::new();
        for &(_, mut offset) in self.written.values() {
            if offset >= LARGE_OFFSET {
                large.push(offset.to_be_bytes());
                offset = LARGE_OFFSET + large.len() as u64 - 1;
            }
            index.extend((offset as u32).to_be_bytes());
        }
        index.extend(large.concat());
        index.extend(pack.as_bytes());
        let checksum = Sha1::digest(&index);
        index.extend(checksum);
        index
    }
}

/// The kind and the size of an entry.
fn head(kind: u8, size: usize) -> Vec<u8> {
    size_number((size >> 4) << 7 | usize::from(kind) << 4 | size & 15)
}

/// Seven bits a byte, the lowest first.
fn size_number(mut number: usize) -> Vec<u8> {
    let mut bytes = Vec::new();
    while number >= 128 {
        bytes.push(number as u8 | 128);
        number >>= 7;
    }
    bytes.push(number as u8);
    bytes
}

/// Seven bits a byte, the highest first, with each higher byte counted from one.
fn offset_number(mut number: u64) -> Vec<u8> {
    let mut bytes = vec![number as u8 & 127];
    while number >= 128 {
        number = (number >> 7) - 1;
        bytes.insert(0, number as u8 | 128);
    }
    bytes
}

/// The instructions that copy from the old version and insert the rest.
fn delta(old_length: usize, difference: &Difference, new: &[u8]) -> Vec<u8> {
    const MAX_COPY: usize = (1 << 24) - 1;
    let insert = |delta: &mut Vec<u8>, bytes: &[u8]| {
        for piece in bytes.chunks(127) {
            delta.push(piece.len() as u8);
            delta.extend_from_slice(piece);
        }
    };
    let (mut delta, mut done) = ([old_length, new.len()].map(size_number).concat(), 0);
    for (old, start) in &difference.kept {
        insert(&mut delta, &new[done..*start]);
        for from in old.clone().step_by(MAX_COPY) {
            delta.push(0xff);
            delta.extend((from as u32).to_le_bytes());
            delta.extend(&((old.end - from).min(MAX_COPY) as u32).to_le_bytes()[..3]);
        }
        done = start + old.len();
    }
    insert(&mut delta, &new[done..]);
    delta
}
