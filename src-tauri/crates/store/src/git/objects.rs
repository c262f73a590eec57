//! Git's objects as bytes. Rewritten this way, whatever is not changed stays exactly as it was.

use std::cell::RefCell;
use std::collections::HashSet;
use std::path::PathBuf;

use git2::{ErrorCode, ObjectType, Odb, OdbObject, Oid, Repository};
use sha1::{Digest, Sha1};

use super::durable;
use super::packfile::PackFile;
use crate::error::Result;

/// More objects than this are written as one pack.
pub const MAX_LOOSE: usize = 100;

pub struct Objects<'r> {
    odb: Odb<'r>,
    folder: PathBuf,
    unsynced: RefCell<Vec<PathBuf>>,
    pack: RefCell<Option<PackFile>>,
}

/// One entry of a tree: its mode, its name and its id.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Entry<'a>(pub &'a [u8]);

/// A commit or an annotated tag.
#[derive(Clone)]
pub struct Record {
    /// Each with its continuation lines.
    pub headers: Vec<Vec<u8>>,
    pub message: Vec<u8>,
}

const ID_BYTES: usize = 20;

impl<'r> Objects<'r> {
    pub fn new(repository: &'r Repository) -> Result<Self> {
        // Like git, trust the checksum of the compressed bytes. Hashing each version of a long
        // listing on every read would cost more than all the rest.
        git2::opts::strict_hash_verification(false);
        Ok(Self {
            odb: repository.odb()?,
            folder: repository.commondir().join("objects"),
            unsynced: RefCell::default(),
            pack: RefCell::default(),
        })
    }

    /// `None` if it is not here, as beyond the end of a shallow clone.
    pub fn read(&self, id: Oid) -> Result<Option<OdbObject<'_>>> {
        match self.odb.read(id) {
            Err(error) if error.code() == ErrorCode::NotFound => Ok(None),
            other => Ok(Some(other?)),
        }
    }

    /// Without reading it, which may be large.
    pub fn kind(&self, id: Oid) -> Result<Option<ObjectType>> {
        match self.odb.read_header(id) {
            Err(error) if error.code() == ErrorCode::NotFound => Ok(None),
            other => Ok(Some(other?.1)),
        }
    }

    /// Empty if there is no such object.
    pub fn bytes(&self, id: Option<Oid>) -> Result<Vec<u8>> {
        let object = id.map(|id| self.read(id)).transpose()?.flatten();
        Ok(object.map_or_else(Vec::new, |object| object.data().into()))
    }

    /// `None` for a tree, a blob or what is not here.
    pub fn record(&self, id: Oid) -> Result<Option<(ObjectType, Record)>> {
        let object = self.read(id)?;
        let object =
            object.filter(|one| matches!(one.kind(), ObjectType::Commit | ObjectType::Tag));
        Ok(object.map(|object| (object.kind(), Record::parse(object.data()))))
    }

    /// The tree of a commit.
    pub fn tree_of(&self, commit: Option<Oid>) -> Result<Option<Oid>> {
        let record = commit.map(|id| self.record(id)).transpose()?.flatten();
        Ok(record.and_then(|(_, record)| record.tree()))
    }

    /// The commits and tags that `roots` lead to and that are not `is_known`, each after all that it names.
    pub fn history(
        &self,
        roots: &[Oid],
        is_known: impl Fn(Oid) -> bool,
    ) -> Result<Vec<(Oid, ObjectType, Record)>> {
        let (mut ordered, mut seen) = (Vec::new(), HashSet::new());
        let mut pending: Vec<_> = roots.iter().map(|id| (*id, None)).collect();
        while let Some((id, read)) = pending.pop() {
            if let Some((kind, record)) = read {
                ordered.push((id, kind, record));
            } else if !is_known(id)
                && seen.insert(id)
                && let Some((kind, record)) = self.record(id)?
            {
                let named: Vec<_> = record.ids("parent").chain(record.ids("object")).collect();
                pending.push((id, Some((kind, record))));
                pending.extend(named.into_iter().map(|id| (id, None)));
            }
        }
        Ok(ordered)
    }

    /// It may not be readable until `sync`.
    pub fn write(&self, kind: ObjectType, bytes: &[u8]) -> Result<Oid> {
        self.write_at("", kind, bytes)
    }

    /// With its path, by which a pack finds the earlier version of a folder.
    pub fn write_at(&self, path: &str, kind: ObjectType, bytes: &[u8]) -> Result<Oid> {
        if self.unsynced.borrow().len() >= MAX_LOOSE {
            let hasher = Sha1::new_with_prefix(format!("{kind} {}\0", bytes.len()));
            let id = Oid::from_bytes(&hasher.chain_update(bytes).finalize())?;
            let mut slot = self.pack.borrow_mut();
            let pack = match &mut *slot {
                Some(pack) => pack,
                empty => empty.insert(PackFile::new(&self.folder.join("pack"))?),
            };
            return pack.add(id, kind, path, bytes).map(|()| id);
        }
        let id = self.odb.write(kind, bytes)?;
        let hex = id.to_string();
        let file = self.folder.join(&hex[..2]).join(&hex[2..]);
        self.unsynced.borrow_mut().push(file);
        Ok(id)
    }

    /// Gets what was written onto the disk.
    pub fn sync(&self) -> Result<()> {
        durable::sync(&self.unsynced.take())?;
        if let Some(pack) = self.pack.take() {
            pack.install()?;
            self.odb.refresh()?;
        }
        Ok(())
    }
}

impl<'a> Entry<'a> {
    pub fn all(mut tree: &'a [u8]) -> impl Iterator<Item = Self> {
        std::iter::from_fn(move || {
            let length = tree.iter().position(|byte| *byte == 0)? + 1 + ID_BYTES;
            let (entry, rest) = tree.split_at_checked(length)?;
            tree = rest;
            Some(Self(entry))
        })
    }

    /// All but the id.
    pub fn label(self) -> &'a [u8] {
        &self.0[..self.0.len() - ID_BYTES]
    }

    pub fn name(self) -> String {
        String::from_utf8_lossy(self.name_bytes()).into()
    }

    pub fn name_bytes(self) -> &'a [u8] {
        let label = self.label().strip_suffix(b"\0").unwrap_or_default();
        let mut parts = label.splitn(2, |byte| *byte == b' ');
        parts.nth(1).unwrap_or_default()
    }

    pub fn id(self) -> Result<Oid> {
        Ok(Oid::from_bytes(&self.0[self.0.len() - ID_BYTES..])?)
    }

    pub fn is_tree(self) -> bool {
        self.0.starts_with(b"40") || self.0.starts_with(b"040")
    }

    pub fn is_submodule(self) -> bool {
        self.0.starts_with(b"160")
    }

    /// Neither a link nor a submodule.
    pub fn is_file(self) -> bool {
        self.0.starts_with(b"100")
    }
}

impl Record {
    fn parse(bytes: &[u8]) -> Self {
        let end = bytes.windows(2).position(|pair| pair == b"\n\n");
        let (head, message) =
            end.map_or((bytes, &[][..]), |end| (&bytes[..=end], &bytes[end + 2..]));
        let mut headers: Vec<Vec<u8>> = Vec::new();
        for line in head.split_inclusive(|byte| *byte == b'\n') {
            match headers.last_mut() {
                Some(last) if line.starts_with(b" ") => last.extend(line),
                _ => headers.push(line.into()),
            }
        }
        Self {
            headers,
            message: message.into(),
        }
    }

    /// A signature does not hold for a commit that has been changed.
    pub fn drop_signature(&mut self) {
        self.headers
            .retain(|header| !header.starts_with(b"gpgsig") && !header.starts_with(b"mergetag"));
    }

    pub fn to_bytes(&self) -> Vec<u8> {
        [&self.headers.concat()[..], b"\n", &self.message].concat()
    }

    fn values(&self, name: &'static str) -> impl Iterator<Item = &[u8]> {
        let headers = self.headers.iter();
        headers.filter_map(move |header| header.strip_prefix(name.as_bytes())?.strip_prefix(b" "))
    }

    pub fn ids(&self, name: &'static str) -> impl Iterator<Item = Oid> {
        self.values(name)
            .filter_map(|value| id_in(value.trim_ascii_end()))
    }

    pub fn tree(&self) -> Option<Oid> {
        self.ids("tree").next()
    }

    /// Who made it and when, and what it says.
    pub fn statement(&self) -> String {
        let maker = self.values("author").chain(self.values("tagger")).next();
        String::from_utf8_lossy(&[maker.unwrap_or_default(), &self.message].concat()).into()
    }

    pub fn subject(&self) -> String {
        let line = self.message.split(|byte| *byte == b'\n').next();
        String::from_utf8_lossy(line.unwrap_or_default()).into()
    }
}

/// The id that `word` spells out in full.
pub fn id_in(word: &[u8]) -> Option<Oid> {
    let hex = str::from_utf8(word)
        .ok()
        .filter(|hex| hex.len() == 2 * ID_BYTES)?;
    Oid::from_str(hex).ok().filter(|id| !id.is_zero())
}
