//! Copies that keep what a step is about to replace.

use std::path::Path;

use memhtml_base::{Environment, OwnFile, paths};

use super::{Change, FileKind, TargetPlan, last_good, record};
use crate::computer::disk::Disk;
use crate::computer::problem::Problem;
use crate::connection::resolved::Connection;

/// One private copy of a file from before we ever changed it. It is never replaced.
pub(crate) fn keep_first_backup(
    step: &mut TargetPlan,
    env: &Environment,
    disk: &Disk,
    change: &Change,
) -> Result<(), Problem> {
    step.changes.extend(first_backup(env, disk, change)?);
    Ok(())
}

pub(crate) fn first_backup(
    env: &Environment,
    disk: &Disk,
    change: &Change,
) -> Result<Option<Change>, Problem> {
    let backup = last_good::location(env, OwnFile::FirstBackups, &change.file.path);
    (change.before.is_some() && !disk.has_file(&backup))
        .then(|| Change::new(disk, FileKind::Backup, &backup, change.before.clone()))
        .transpose()
}

pub(super) fn back_up_beside(
    step: &mut TargetPlan,
    connection: &Connection,
    path: &Path,
) -> Result<(), Problem> {
    let first = paths::with_suffix(
        path,
        &format!(
            ".memhtml-backup-{}",
            record::timestamp(connection.env).replace(':', "-")
        ),
    );
    let mut backup = first.clone();
    for attempt in 2.. {
        if backup.symlink_metadata().is_err() && !connection.disk.has_file(&backup) {
            break;
        }
        backup = paths::with_suffix(&first, &format!("-{attempt}"));
    }
    connection.stay_inside(&backup)?;
    step.changes.push(Change::new(
        connection.disk,
        FileKind::Backup,
        &backup,
        connection.disk.read(path)?,
    )?);
    if connection.target.project.is_some() && path != connection.receipt_path {
        step.outcome.warnings.push(format!(
            "The backup of {} is inside the project. Do not commit it.",
            connection.env.shorten(path)
        ));
    }
    step.outcome.backups.push(backup);
    Ok(())
}
