//! What another computer sends is outside input.

use git2::{FileMode, ObjectType, Odb, Oid, Repository, TreeEntry};
use jiff::Timestamp;

use super::files::{Edits, File, differences, entry_at};
use super::record::SyncRecord;
use super::unusable::note_left_out;
use crate::error::{Error, Result};
use crate::folder::PRIVATE;
use crate::format::MAX_BYTES;
use crate::git::new_objects;
use crate::paths;

const MAX_NAMED: usize = 5;
/// A file that is too large to be checked out still travels in the history, if a bundle holds it.
const MAX_FILE_BYTES: usize = super::bundle::MAX_BYTES as usize;
const MAX_LISTING_BYTES: usize = 100 << 20;
const MAX_CHANGED_BYTES: usize = 1 << 30;
/// What a new repository on a git service may begin with.
const STARTERS: [&str; 5] = ["readme", "licen", "copying", ".gitignore", ".gitattributes"];

/// Refuses a commit that is past a limit, or is no memory folder's.
pub fn check(repository: &Repository, tip: Oid, head: Oid) -> Result<()> {
    check_limits(repository, tip, Some(head))?;
    let tree = repository.find_commit(tip)?.tree()?;
    let is_starter = |entry: TreeEntry| {
        let name = String::from_utf8_lossy(entry.name_bytes()).to_lowercase();
        STARTERS.iter().any(|start| name.starts_with(start))
    };
    if !tree.iter().all(is_starter) && entry_at(repository, Some(tree.id()), ".memhtml")?.is_none()
    {
        return Err(Error::invalid("It holds something other than memories.")
            .hint("Use an empty repository."));
    }
    Ok(())
}

/// Refuses what `tip` has beyond `known` if it is not whole, or is more than a computer takes.
pub fn check_limits(repository: &Repository, tip: Oid, known: Option<Oid>) -> Result<()> {
    let odb = repository.odb()?;
    let too_large = |what: &str, limit: usize| {
        Error::invalid(format!("{what} is larger than {} MB.", limit >> 20))
    };
    for (id, path) in new_objects(repository, tip, known)? {
        let (bytes, limit) = match odb.read_header(id)? {
            (bytes, ObjectType::Blob) => (bytes, MAX_FILE_BYTES),
            (bytes, _) => (bytes, MAX_LISTING_BYTES),
        };
        if bytes > limit {
            return Err(too_large(&format!("A version of {path:?}"), limit));
        }
    }
    let tree = |id| repository.find_commit(id).map(|commit| commit.tree_id());
    let mut total = 0;
    for (path, file) in differences(repository, known.map(tree).transpose()?, tree(tip)?)? {
        let Some(file) = file else { continue };
        if why_withheld(&odb, &path, file)?.is_none() {
            total += odb.read_header(file.0)?.0;
        }
        if total > MAX_CHANGED_BYTES {
            return Err(too_large("The sum of the changed files", MAX_CHANGED_BYTES));
        }
    }
    Ok(())
}

/// Such a file travels in the history, and only the computer that made it has it on disk.
fn why_withheld(odb: &Odb, path: &str, (id, mode): File) -> Result<Option<String>> {
    let plain = [FileMode::Blob, FileMode::BlobExecutable].map(i32::from);
    Ok(if !plain.contains(&mode) {
        Some("it is not a plain file".into())
    } else if !may_arrive(path) {
        Some("its name is not safe on every system".into())
    } else {
        let is_large = odb.read_header(id)?.0 > MAX_BYTES;
        is_large.then(|| format!("it is larger than {} MB", MAX_BYTES >> 20))
    })
}

/// The edits to make on disk, and those that only git's index gets.
pub fn split_withheld(repository: &Repository, edits: Edits) -> Result<(Edits, Edits)> {
    let (odb, mut on_disk, mut withheld) = (repository.odb()?, Edits::new(), Edits::new());
    for (path, file) in edits {
        let why = file.map(|file| why_withheld(&odb, &path, file));
        let is_withheld = why.transpose()?.flatten().is_some();
        if may_arrive(&path) {
            on_disk.insert(path.clone(), file.filter(|_| !is_withheld));
        }
        if is_withheld || !may_arrive(&path) {
            withheld.insert(path, file);
        }
    }
    Ok((on_disk, withheld))
}

/// Warns of the withheld files in `head`. Every computer finds the same, the one that has them too.
pub fn note_withheld(
    repository: &Repository,
    head: Oid,
    now: Timestamp,
    record: &mut SyncRecord,
) -> Result<()> {
    let checked = Oid::from_str(&record.checked).and_then(|id| repository.find_commit(id));
    let checked = checked.ok();
    note_left_out(
        repository,
        head,
        checked.as_ref().map(|it| it.id()),
        now,
        record,
    )?;
    let checked = checked.map(|commit| commit.tree_id());
    if checked.is_none() {
        record.withheld.clear();
    }
    let (odb, tree) = (repository.odb()?, repository.find_commit(head)?.tree_id());
    for (path, file) in differences(repository, checked, tree)? {
        let why = file.map(|file| why_withheld(&odb, &path, file));
        match why.transpose()?.flatten() {
            Some(why) => record.withheld.insert(path, why),
            None => record.withheld.remove(&path),
        };
    }
    record.checked = head.to_string();
    let warnings = &mut record.pending.warnings;
    warnings.extend(record.withheld.iter().take(MAX_NAMED).map(|(path, why)| {
        format!("{path:?} stays on the computer that made it, since {why}. All else is synced.")
    }));
    if let more @ 1.. = record.withheld.len().saturating_sub(MAX_NAMED) {
        warnings.push(format!(
            "More files that stay where they were made: {more}."
        ));
    }
    Ok(())
}

/// As a system that ignores case, and some invisible characters, reads it.
pub(super) fn folded(path: &str) -> String {
    let macos_ignores = |c| matches!(c, '\u{200c}'..='\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{206a}'..='\u{206f}' | '\u{feff}');
    let visible = path.replace(macos_ignores, "");
    visible.to_uppercase().to_lowercase()
}

/// Neither git's files nor this computer's own, under any name by which a system opens them.
fn may_arrive(path: &str) -> bool {
    let folded = folded(path);
    let private = [PRIVATE, ".memhtml/index.db", ".memhtml/state.db", "memhtm~"];
    paths::is_usable(&format!("areas/{folded}/a.html"))
        && folded != ".memhtml"
        && !private.iter().any(|start| folded.starts_with(start))
        && !(folded.starts_with(".memhtml/") && folded.contains('~'))
}

#[test]
fn only_portable_names_outside_our_own_files_arrive() {
    for path in [
        "areas/a.html",
        ".gitignore",
        "notes/猫.md",
        ".memhtml/projects/api.json",
    ] {
        assert!(may_arrive(path), "{path}");
    }
    let gits = [
        ".git/config",
        "a/.GIT/x",
        ".g\u{200c}it/x",
        "GIT~1/x",
        "../x",
        "a\\b",
        "areas/nul.html",
        "c:x",
    ];
    let ours = [
        ".memhtml/Native/journal.json",
        ".memhtml/state.db-wal",
        "MEMHTM~1/native/x",
        ".memhtml",
    ];
    for path in gits.into_iter().chain(ours) {
        assert!(!may_arrive(path), "{path}");
    }
}
