//! Reasons not to write a file at all, found while planning rather than halfway through.

use std::path::Path;

use memhtml_base::durable;

use super::Change;
use crate::computer::problem::{Problem, ProblemKind};

/// Refuses a link below `root` that the user has not agreed to follow.
pub(crate) fn no_link(root: &Path, change: &Change) -> Result<(), Problem> {
    let named = &change.file.named;
    if !named
        .ancestors()
        .take_while(|part| *part != root)
        .any(Path::is_symlink)
    {
        return Ok(());
    }
    let what = format!(
        "is reached through a link, and really is {}.",
        change.file.path.display()
    );
    Err(Problem::with_file(
        ProblemKind::Symlink,
        named,
        &what,
        "If the link is followed, that file is edited and the link stays.",
    ))
}

pub(crate) fn no_hard_link(change: &Change) -> Result<(), Problem> {
    if change.after.is_none() || !durable::has_other_names(&change.file.path) {
        return Ok(());
    }
    let hint = "Saving it safely would leave the other name with the old text. Make it a symbolic link or a copy.";
    Err(Problem::with_file(
        ProblemKind::HardLink,
        &change.file.named,
        "has a second name (a hard link).",
        hint,
    ))
}

pub(crate) fn writable(change: &Change) -> Result<(), Problem> {
    let path = &change.file.path;
    let folder = path.ancestors().skip(1).find(|folder| folder.exists());
    let what = if path.exists() && !durable::is_writable(path) {
        "is read-only.".into()
    } else if let Some(folder) = folder.filter(|folder| !durable::is_writable(folder)) {
        format!(
            "cannot be written, because the folder {} is read-only.",
            folder.display()
        )
    } else {
        return Ok(());
    };
    let hint = "Make it writable. If another program manages it, make the change there instead.";
    Err(Problem::with_file(
        ProblemKind::ReadOnly,
        &change.file.named,
        &what,
        hint,
    ))
}
