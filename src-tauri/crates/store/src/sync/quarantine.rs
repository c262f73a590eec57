//! A repository for one sync. It reads the store's objects, and writes only its own.

use std::fs;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use git2::{ErrorCode, Indexer, Oid, Repository};
use memhtml_base::paths::GitFolders;

use crate::disk;
use crate::error::{At, Error, Result};
use crate::folder::Folder;
use crate::git::{self, MAX_LOOSE, Objects, PackFile, new_objects};

pub const QUARANTINE: &str = "incoming";

pub struct Quarantine {
    pub repository: Repository,
    /// After the repository, so that it is dropped later: Windows deletes no pack that is mapped.
    place: Temporary,
}

/// The newest commit of another computer.
pub struct Arrival {
    /// Whose it is, for a message.
    pub from: String,
    /// Its id on that computer.
    pub sent: Oid,
    /// Its id in the quarantine, which is another if it was grafted.
    pub tip: Oid,
}

impl Arrival {
    pub fn refusal(&self, cause: &Error) -> Error {
        let message = format!("Nothing was taken from {}. {cause}", self.from);
        let hints = cause.hints().iter();
        hints.fold(Error::new(cause.kind(), message), Error::hint)
    }
}

struct Temporary(PathBuf);

impl Drop for Temporary {
    fn drop(&mut self) {
        // The next sync or purge removes what is left.
        _ = fs::remove_dir_all(&self.0);
    }
}

/// Whether `commit` is `tip` or in its history.
pub fn holds(repository: &Repository, tip: Oid, commit: Oid) -> Result<bool> {
    if tip == commit || !repository.odb()?.exists(commit) {
        return Ok(tip == commit);
    }
    match repository.graph_descendant_of(tip, commit) {
        // It came in a late bundle, and builds on commits that are gone.
        Err(error) if error.code() == ErrorCode::NotFound => Ok(false),
        other => Ok(other?),
    }
}

impl Quarantine {
    /// The caller holds the sync lock.
    pub fn new(folder: &Folder) -> Result<Self> {
        disk::remove_tree(&folder.private(QUARANTINE))?;
        let place = Temporary(folder.private_folder(QUARANTINE)?);
        for name in ["objects/info", "objects/pack", "refs"] {
            fs::create_dir_all(place.0.join(name)).at(&place.0)?;
        }
        let objects = GitFolders::of(&folder.root).common.join("objects");
        let objects = dunce::canonicalize(&objects).at(&objects)?;
        let alternates = format!("{}\n", objects.display());
        for (name, text) in [
            ("HEAD", "ref: refs/heads/main\n"),
            ("objects/info/alternates", &alternates),
        ] {
            fs::write(place.0.join(name), text).at(&place.0)?;
        }
        Ok(Self {
            repository: Repository::open_bare(&place.0)?,
            place,
        })
    }

    pub fn path(&self) -> &Path {
        &self.place.0
    }

    pub fn has(&self, id: Oid) -> Result<bool> {
        Ok(self.repository.odb()?.exists(id))
    }

    pub fn unpack(&self, mut pack: impl Read, source: &Path) -> Result<()> {
        let odb = self.repository.odb()?;
        // `check` follows every link, at the cost of what is new rather than of every listing.
        let mut indexer = Indexer::new(Some(&odb), &self.path().join("objects/pack"), 0, false)?;
        io::copy(&mut pack, &mut indexer).at(source)?;
        indexer.commit().map_err(io::Error::other).at(source)?;
        Ok(odb.refresh()?)
    }

    pub fn check(&self, tip: Oid, head: Oid) -> Result<()> {
        super::check::check(&self.repository, tip, head)
    }

    /// What `tip` needs beyond `known`.
    pub fn pack(&self, tip: Oid, known: Option<Oid>) -> Result<PackFile> {
        let wanted = new_objects(&self.repository, tip, known)?;
        PackFile::of(self.path(), &Objects::new(&self.repository)?, &wanted)
    }

    /// Gets onto the store's disk what it needs for `tip`. No ref is moved.
    pub fn deliver(&self, tip: Oid, head: Oid, store: &Repository) -> Result<()> {
        let wanted = new_objects(&self.repository, tip, Some(head))?;
        let folder = store.commondir().join("objects");
        if wanted.len() > MAX_LOOSE {
            let objects = Objects::new(&self.repository)?;
            let pack = PackFile::of(&folder.join("pack"), &objects, &wanted)?;
            return pack.install().map(drop);
        }
        let (from, to, mut files) = (self.repository.odb()?, store.odb()?, Vec::new());
        for (id, _) in wanted {
            let object = from.read(id)?;
            let hex = to.write(object.kind(), object.data())?.to_string();
            files.push(folder.join(&hex[..2]).join(&hex[2..]));
        }
        git::sync_files(&files)
    }
}
