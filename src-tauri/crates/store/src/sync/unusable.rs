//! Names that git cannot check out, such as a path into `.git`.
//!
//! Such a file never reaches a disk. One more commit takes it out of the newest tree, so the
//! memories that came with it arrive, and every computer can name it.

use git2::{ObjectType, Oid, Repository, Signature};
use jiff::Timestamp;

use super::check::folded;
use super::merge::AUTHOR;
use super::record::SyncRecord;
use crate::error::Result;
use crate::git::{Entry, Objects};
use crate::text::cut;

const MAX_PATH_BYTES: usize = 1024;
const MESSAGE: &str = "memhtml(sync): leave out files whose names git cannot use\n\n";
const MAX_LISTED: usize = 5;
/// Nothing is left for the person to remove, so the warning ends by itself.
const WARNING_SECONDS: i64 = 7 * 24 * 3600;

/// `path` ends in `name`.
pub fn is_unusable(path: &str, name: &[u8], is_tree: bool) -> bool {
    let Ok(name) = str::from_utf8(name).map(folded) else {
        return true;
    };
    let is_gits = |part: &str| {
        matches!(part, "." | "..") || matches!(part.trim_end_matches(['.', ' ']), ".git" | "git~1")
    };
    path.len() > MAX_PATH_BYTES
        || name.contains('/')
        || name.split(['\\', ':']).any(is_gits)
        || !is_tree && name == ".memhtml" && !path.contains('/')
}

/// `tip`, or a child of it that lacks the unusable files which it has beyond `head`. The caller has
/// checked `tip`.
pub fn without_unusable(repository: &Repository, tip: Oid, head: Oid) -> Result<Oid> {
    let (parent, mut paths) = (repository.find_commit(tip)?, Vec::new());
    let known = repository.find_commit(head)?.tree_id();
    let tree = usable(repository, "", parent.tree_id(), Some(known), &mut paths)?;
    if paths.is_empty() {
        return Ok(tip);
    }
    let listed = paths.iter().take(MAX_LISTED);
    let listed = String::from_iter(listed.map(|path| format!("{:?}\n", cut(path, 200))));
    let author = Signature::new("memhtml", AUTHOR, &parent.time())?;
    let (message, tree) = (format!("{MESSAGE}{listed}"), repository.find_tree(tree)?);
    Ok(repository.commit(None, &author, &author, &message, &tree, &[&parent])?)
}

fn usable(
    repository: &Repository,
    folder: &str,
    id: Oid,
    known: Option<Oid>,
    left_out: &mut Vec<String>,
) -> Result<Oid> {
    let objects = Objects::new(repository)?;
    let (bytes, known) = (objects.bytes(Some(id))?, objects.bytes(known)?);
    let known: std::collections::HashMap<_, _> =
        Entry::all(&known).map(|it| (it.label(), it)).collect();
    let mut kept = Vec::new();
    for entry in Entry::all(&bytes) {
        let known = known.get(entry.label());
        if known == Some(&entry) {
            kept.extend(entry.0);
            continue;
        }
        let (path, mut id) = (format!("{folder}{}", entry.name()), entry.id()?);
        if is_unusable(&path, entry.name_bytes(), entry.is_tree()) {
            left_out.push(path);
            continue;
        } else if entry.is_tree() {
            let known = known.map(|it| it.id()).transpose()?;
            id = usable(repository, &(path + "/"), id, known, left_out)?;
        }
        kept.extend([entry.label(), id.as_bytes()].concat());
    }
    match kept == bytes {
        true => Ok(id),
        false => Ok(repository.odb()?.write(ObjectType::Tree, &kept)?),
    }
}

/// Warns of what the commits since `checked` have left out.
pub fn note_left_out(
    repository: &Repository,
    head: Oid,
    checked: Option<Oid>,
    now: Timestamp,
    record: &mut SyncRecord,
) -> Result<()> {
    let (mut walk, now) = (repository.revwalk()?, now.as_second());
    walk.push(head)?;
    checked.iter().try_for_each(|id| walk.hide(*id))?;
    for id in walk {
        let commit = repository.find_commit(id?)?;
        let message = String::from_utf8_lossy(commit.message_bytes());
        let paths = message.strip_prefix(MESSAGE).unwrap_or_default().lines();
        record
            .left_out
            .extend(paths.map(|path| (cut(path, 250), now)));
    }
    record.left_out.retain(|_, at| now - *at < WARNING_SECONDS);
    let paths = record.left_out.keys().take(MAX_LISTED);
    record.pending.warnings.extend(paths.map(|path| {
        format!("{path} stays on the computer that made it, since git cannot use its name. All else is synced.")
    }));
    Ok(())
}
