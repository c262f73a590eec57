//! The receipts that a step leaves behind: its own, and those of connections that share its files.

use std::path::{Path, PathBuf};

use memhtml_base::durable::{self, Access};
use memhtml_base::{Environment, paths, release};

use super::file::FilePlan;
use super::wanted::Wanted;
use super::{Change, FileKind, TargetPlan, content};
use crate::computer::lists::extend_unique;
use crate::computer::problem::Problem;
use crate::connection::receipt::{Binary, Native, PACKAGE, Receipt};
use crate::connection::resolved::{self, Connection};
use crate::request::Consent;

const IGNORE_EVERYTHING: &[u8] = b"*\n";

pub(super) fn timestamp(env: &Environment) -> String {
    env.now().strftime("%Y-%m-%dT%H:%M:%S%.3fZ").to_string()
}

/// The new receipt, before any file is listed in it.
pub(super) fn blank_receipt(
    connection: &Connection,
    wanted: &Wanted,
    consent: &Consent,
) -> Receipt {
    let Wanted {
        choices, program, ..
    } = wanted;
    Receipt {
        package: PACKAGE.into(),
        version: release::version().into(),
        host: connection.host.id.into(),
        scope: connection.target.scope(),
        root: connection.root.clone(),
        memhtml_root: choices.store.clone(),
        binary: Binary {
            node: program.clone(),
            cli: program.clone(),
            mcp: choices
                .mcp_program
                .clone()
                .unwrap_or_else(|| program.clone()),
            version: release::version().into(),
        },
        bare_command: choices.bare,
        hooks: choices.mode,
        installed_at: timestamp(connection.env),
        entries: Vec::new(),
        native: Some(Native {
            capture: choices.capture,
            allow_tools: choices.allow_tools,
            no_transcripts: !choices.transcripts,
            http_port: choices.http_port,
            trace_root: choices.trace_root.clone(),
            mcp_program: choices.mcp_program.clone(),
            follow_symlinks: consent.follow_symlinks,
            profile: connection.target.profile.clone(),
            variables: if connection.target.project.is_none() {
                connection.variables.clone()
            } else {
                Default::default()
            },
            ..Native::default()
        }),
    }
}

pub(super) fn add_receipts(
    step: &mut TargetPlan,
    connection: &Connection,
    neighbours: &[Connection],
    receipt: Option<Receipt>,
    files: &[FilePlan],
) -> Result<(), Problem> {
    let (in_use, unused): (Vec<_>, Vec<_>) = created_folders(connection, neighbours, files)
        .into_iter()
        .partition(|folder| {
            files.iter().any(|file| {
                !file.edits.claims.is_empty() && file.change.file.named.starts_with(folder)
            })
        });
    step.remove_folders = unused;
    for neighbour in neighbours {
        step.changes.extend(follow_shared_files(neighbour, files)?);
    }
    let is_last = receipt.is_none() && neighbours.is_empty();
    let writes_files = step.writes().next().is_some();
    let after = match receipt.map(|receipt| complete(receipt, connection, files, in_use)) {
        Some(receipt) if !writes_files && says_the_same(connection, &receipt) => {
            connection.disk.read(&connection.receipt_path)?
        }
        Some(receipt) => content(receipt.encode(&connection.receipt_path)?),
        None => None,
    };
    step.changes.push(Change::new(
        connection.disk,
        FileKind::Receipt,
        &connection.receipt_path,
        after,
    )?);
    if let Some(root) = &connection.target.project {
        keep_out_of_git(step, connection, root, is_last)?;
        step.remove_folders
            .retain(|folder| connection.stay_inside(folder).is_ok());
    }
    step.remove_folders.sort_by(|outer, inner| inner.cmp(outer));
    Ok(())
}

fn complete(
    mut receipt: Receipt,
    connection: &Connection,
    files: &[FilePlan],
    created_folders: Vec<PathBuf>,
) -> Receipt {
    let earlier = connection
        .receipt
        .as_ref()
        .map_or(&[][..], |earlier| &earlier.entries);
    let mut native = Native {
        created_folders,
        ..receipt.native.take().unwrap_or_default()
    };
    let choices_to_keep = files.iter().flat_map(|file| &file.edits.choices_to_keep);
    native.kept = choices_to_keep.cloned().collect();
    for FilePlan {
        edits,
        entries,
        change,
        ..
    } in files.iter().filter(|file| !file.edits.claims.is_empty())
    {
        native.claims.extend(edits.claims.iter().cloned());
        native.origins.push(edits.origin.clone());
        // The npm package reads these, and knows no such role.
        receipt.entries.extend(
            entries
                .iter()
                .filter(|entry| entry.role != crate::Role::Permissions)
                .cloned(),
        );
        let kept = earlier
            .iter()
            .filter(|entry| entry.path == change.file.named && edits.kept.contains(&entry.role));
        receipt.entries.extend(kept.cloned());
    }
    Receipt {
        native: Some(native),
        ..receipt
    }
}

/// Hashes are left out: a host that reorders our entry's members gives no reason to write.
fn says_the_same(connection: &Connection, receipt: &Receipt) -> bool {
    connection.receipt.as_ref().is_some_and(|earlier| {
        *earlier
            == Receipt {
                installed_at: earlier.installed_at.clone(),
                entries: earlier.entries.clone(),
                ..receipt.clone()
            }
    })
}

/// Each sharer of a folder lists it, so that whichever leaves last removes it.
fn created_folders(
    connection: &Connection,
    neighbours: &[Connection],
    files: &[FilePlan],
) -> Vec<PathBuf> {
    let recorded = |connection: &Connection| match &connection.receipt {
        Some(Receipt {
            native: Some(native),
            ..
        }) => native.created_folders.clone(),
        _ => Vec::new(),
    };
    let holds_a_file = |folder: &PathBuf| {
        files
            .iter()
            .any(|file| file.change.file.named.starts_with(folder))
    };
    let mut folders = recorded(connection);
    extend_unique(
        &mut folders,
        neighbours.iter().flat_map(recorded).filter(holds_a_file),
    );
    for FilePlan { change, edits, .. } in files {
        let named = &change.file.named;
        if change.after.is_some() {
            extend_unique(&mut folders, durable::missing_parents(named));
        }
        // An install that we adopt recorded no folders, but one with our name is surely its own.
        let own_folder = named.parent().filter(|folder| {
            edits.origin.created_file && folder.ends_with(PACKAGE) && *folder != connection.root
        });
        extend_unique(&mut folders, own_folder.map(PathBuf::from));
    }
    folders
}

/// Every receipt that lists a shared piece holds its own copy, so rewriting the piece updates them all.
fn follow_shared_files(
    neighbour: &Connection,
    files: &[FilePlan],
) -> Result<Option<Change>, Problem> {
    let Some(mut receipt) = neighbour.receipt.clone() else {
        return Ok(None);
    };
    for FilePlan {
        change,
        edits,
        entries,
        ..
    } in files
        .iter()
        .filter(|file| file.change.before != file.change.after)
    {
        let is_here = |path: &Path| paths::real(path) == change.file.path;
        for listed in receipt
            .entries
            .iter_mut()
            .filter(|listed| is_here(&listed.path))
        {
            if let Some(entry) = entries.iter().find(|entry| entry.role == listed.role) {
                listed.sha256.clone_from(&entry.sha256);
            }
        }
        let claims = receipt
            .native
            .iter_mut()
            .flat_map(|native| &mut native.claims);
        for claim in claims.filter(|claim| is_here(&claim.path)) {
            if let Some(ours) = edits
                .claims
                .iter()
                .find(|ours| ours.piece.same_slot(&claim.piece))
            {
                claim.piece = ours.piece.clone();
            }
        }
    }
    if neighbour.receipt.as_ref() == Some(&receipt) {
        return Ok(None);
    }
    receipt.root.clone_from(&neighbour.root);
    let after = content(receipt.encode(&neighbour.receipt_path)?);
    Change::new(
        neighbour.disk,
        FileKind::Receipt,
        &neighbour.receipt_path,
        after,
    )
    .map(Some)
}

/// The folder ignores itself, so that the project's own `.gitignore` is never touched.
fn keep_out_of_git(
    step: &mut TargetPlan,
    connection: &Connection,
    root: &Path,
    is_last: bool,
) -> Result<(), Problem> {
    let folder = resolved::receipts_folder(connection.env, Some(root));
    let path = folder.join(".gitignore");
    connection.stay_inside(&path)?;
    let change = Change::new(connection.disk, FileKind::Ignore, &path, None)?;
    if is_last {
        let is_ours = change
            .before
            .as_ref()
            .is_some_and(|bytes| **bytes == IGNORE_EVERYTHING);
        step.changes.extend(is_ours.then_some(change));
        step.remove_folders.push(folder);
    } else if change.before.is_none() {
        step.changes.insert(
            0,
            Change {
                after: content(IGNORE_EVERYTHING),
                ..change.created_as(Access::Ordinary)
            },
        );
    }
    Ok(())
}
