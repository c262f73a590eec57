//! Finding what a power cut or a full disk leaves of a repository: emptied or cut files.

use std::cmp::Reverse;
use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::ZlibDecoder;
use git2::{
    Config, ErrorCode, ObjectType, Oid, Reference, Repository, TreeWalkMode, TreeWalkResult,
};
use memhtml_base::paths::GitFolders;
use sha1::{Digest, Sha1};

use super::objects::id_in;
use super::repository::open;
use super::salvage::spoiled_packs;
use crate::disk;
use crate::error::{At, Error, ErrorKind, Result};

pub const MAX_FILES: usize = 1_000_000;
/// A store that another program wrote may have gigabytes that were never packed.
const NEWEST_OBJECTS: usize = 1000;
const NEWEST_PACKED_BYTES: u64 = 32 << 20;

pub fn damaged() -> Error {
    let message = "The memory folder's history is damaged, as happens after a power cut.";
    Error::new(ErrorKind::Git, message)
        .terminal_hint("`memhtml mend` repairs it, and keeps every memory.")
}

/// Reads the refs, the newest commit and the newest objects, packed or not. It changes nothing.
pub fn is_damaged(root: &Path) -> Result<bool> {
    let folders = GitFolders::of(root);
    if !folders.common.join("objects").is_dir()
        || !spoiled_files(&folders, NEWEST_OBJECTS)?.is_empty()
        || !spoiled_packs(&folders.common.join("objects"), NEWEST_PACKED_BYTES)?.is_empty()
    {
        return Ok(true);
    }
    let repository = open(root)?;
    match repository.refname_to_id("HEAD") {
        Err(error) if error.code() == ErrorCode::NotFound => Ok(has_lost_its_branch(&repository)),
        Err(_) => Ok(true),
        Ok(tip) => Ok(!is_whole(&repository, tip)?),
    }
}

/// A branch with no commit, though its log tells of some.
pub fn has_lost_its_branch(repository: &Repository) -> bool {
    let has_log = |name: &str| {
        let log = repository.commondir().join("logs").join(name);
        log.metadata().is_ok_and(|file| file.len() > 0)
    };
    let has_no_ref = || {
        repository
            .references()
            .is_ok_and(|mut all| all.next().is_none())
    };
    repository.find_reference("HEAD").is_ok_and(|head| {
        let is_logged = |name| has_log(name) || has_log("HEAD") && has_no_ref();
        head.resolve().is_err()
            && matches!(head.symbolic_target(), Ok(Some(name)) if is_logged(name))
    })
}

/// `HEAD`, the settings, the refs and those of the newest loose objects that do not hold what such a file does.
pub fn spoiled_files(folders: &GitFolders, most_objects: usize) -> Result<Vec<PathBuf>> {
    let (head, packed) = (folders.own.join("HEAD"), folders.common.join("packed-refs"));
    let mut spoiled = Vec::new();
    if !disk::read_if_present(&head)?.is_some_and(|bytes| is_ref(&bytes)) {
        spoiled.push(head);
    }
    if disk::read_if_present(&packed)?.is_some_and(|bytes| !lines(&bytes).all(is_packed_ref)) {
        spoiled.push(packed);
    }
    let config = folders.common.join("config");
    if disk::read_if_present(&config)?.is_some() && Config::open(&config).is_err() {
        spoiled.push(config);
    }
    for file in disk::files_under(&folders.common.join("refs"))? {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        // Neither a lock nor `.DS_Store` has the name of a ref.
        if Reference::is_valid_name(&format!("refs/{name}"))
            && disk::read_if_present(&file)?.is_some_and(|bytes| !is_ref(&bytes))
        {
            spoiled.push(file);
        }
    }
    let mut loose = disk::files_under(&folders.common.join("objects"))?;
    loose.sort_by_cached_key(|file| Reverse(file.metadata().and_then(|it| it.modified()).ok()));
    for file in loose.into_iter().take(most_objects) {
        if let Some(id) = loose_id(&file)
            && !holds_object(&file, id)?
        {
            spoiled.push(file);
        }
    }
    Ok(spoiled)
}

pub fn lines(bytes: &[u8]) -> impl Iterator<Item = &[u8]> {
    bytes.split_inclusive(|byte| *byte == b'\n')
}

/// A name that was cut short is still a name, so it must end its line or be a usual one.
fn is_ref(bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    match text.strip_prefix("ref:").map(str::trim) {
        Some("refs/heads/main" | "refs/heads/master") => true,
        Some(name) => {
            text.ends_with('\n') && !name.contains('\0') && Reference::is_valid_name(name)
        }
        None => id_in(bytes.trim_ascii()).is_some(),
    }
}

pub fn is_packed_ref(line: &[u8]) -> bool {
    let id = line.strip_prefix(b"^").unwrap_or(line).get(..40);
    line.ends_with(b"\n") && (line.starts_with(b"#") || id.and_then(id_in).is_some())
}

pub fn loose_id(file: &Path) -> Option<Oid> {
    let parts = [file.parent()?.file_name()?, file.file_name()?];
    id_in(&parts.map(|part| part.as_encoded_bytes()).concat())
}

fn holds_object(file: &Path, id: Oid) -> Result<bool> {
    let deflated = match fs::read(file) {
        // It has been packed meanwhile.
        Err(_) if !file.exists() => return Ok(true),
        other => other.at(file)?,
    };
    let (mut inflated, mut hasher) = (ZlibDecoder::new(&deflated[..]), Sha1::new());
    let mut piece = [0; 8192];
    loop {
        match inflated.read(&mut piece) {
            Ok(0) => return Ok(hasher.finalize()[..] == *id.as_bytes()),
            Ok(length) => hasher.update(&piece[..length]),
            Err(_) => return Ok(false),
        }
    }
}

/// Whether the commit, its parents and all its folders and files are there.
pub fn is_whole(repository: &Repository, commit: Oid) -> Result<bool> {
    let Ok(commit) = repository.find_commit(commit) else {
        return Ok(false);
    };
    let (odb, mut entries) = (repository.odb()?, 0);
    let walked = commit.tree().and_then(|tree| {
        tree.walk(TreeWalkMode::PreOrder, |_, entry| {
            entries += 1;
            let is_submodule = entry.kind() == Some(ObjectType::Commit);
            match entries <= MAX_FILES && (is_submodule || odb.exists(entry.id())) {
                true => TreeWalkResult::Ok,
                false => TreeWalkResult::Abort,
            }
        })
    });
    if entries > MAX_FILES {
        let message = format!("The newest commit holds more than {MAX_FILES} files.");
        return Err(Error::invalid(message));
    }
    Ok(walked.is_ok() && (repository.is_shallow() || commit.parent_ids().all(|id| odb.exists(id))))
}
