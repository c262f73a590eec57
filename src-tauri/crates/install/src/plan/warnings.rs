//! Things that do not stop a change but that the user has to hear about.

use std::path::Path;

use memhtml_edit::{Position, Quirk};
use serde_json::Value;

use crate::computer::project;
use crate::connection::resolved::{self, Connection};
use crate::host::Site;
use crate::pieces::artifact::{Artifact, Piece, Role};
use crate::pieces::open_file::OpenFile;
use crate::pieces::piece;

/// Syntax in the file that makes its host ignore or refuse it.
pub(crate) fn rejected_syntax(
    connection: &Connection,
    artifact: &Artifact,
    open: &mut OpenFile,
) -> Option<String> {
    let syntax = artifact
        .piece
        .syntax()
        .filter(|_| !artifact.rejects.is_empty())?;
    let quirks = open.read(syntax, |document| Ok(document.quirks())).ok()?;
    let (quirk, Position { line, column }) = quirks
        .into_iter()
        .find(|(quirk, _)| artifact.rejects.contains(quirk))?;
    let what = match quirk {
        Quirk::Bom => "a byte order mark (BOM)",
        Quirk::Comment => "a comment",
        Quirk::TrailingComma => "a trailing comma",
    };
    Some(format!(
        "{} has {what} at line {line}, column {column}. {} rejects the whole file because of it, so no memory arrives until it is removed.",
        connection.env.shorten(&artifact.path),
        connection.host.name,
    ))
}

/// `is_personal` is false where a project's files are written to be shared.
pub(super) fn paths_in_git(
    connection: &Connection,
    artifacts: &[Artifact],
    real_path: &Path,
    is_personal: bool,
) -> Option<String> {
    let artifact = artifacts
        .iter()
        .find(|artifact| matches!(artifact.role, Role::McpEntry | Role::Hooks | Role::Plugin))?;
    let env = connection.env;
    let Some(root) = &connection.target.project else {
        // In a repository that covers the whole home folder, files are added one by one.
        let root = project::repository_of(real_path)?;
        let is_shared = match env.home.starts_with(root) {
            true => project::is_tracked(root, real_path),
            false => project::would_be_committed(root, real_path),
        };
        return is_shared.then(|| {
            format!(
                "{} gets paths that exist only on this computer, and it is in the git repository {}. Committed, they would not work on your other computers.",
                env.shorten(real_path),
                env.shorten(root),
            )
        });
    };
    (is_personal && project::would_be_committed(root, real_path)).then(|| {
        format!(
            "{} gets paths that exist only on this computer. It is one of the project's own files, so git will see the change. Leave it out of your commits, or share the connection with your team instead.",
            artifact.path.strip_prefix(root).unwrap_or(&artifact.path).display(),
        )
    })
}

pub(super) fn withheld_note(site: &Site) -> Option<String> {
    let root = site.project?;
    let mut artifacts = resolved::all_artifacts(site).ok()?.into_iter();
    let path = artifacts
        .find(|artifact| {
            resolved::is_withheld(site, artifact) && site.disk.has_file(&artifact.path)
        })?
        .path;
    Some(format!(
        "Git tracks {}, so it gets no note about when to use memory. Memories still arrive.",
        path.strip_prefix(root).unwrap_or(&path).display()
    ))
}

/// Removing our hook moves the ones after it up the list, where a host no longer knows them.
pub(super) fn moves_other_hooks(
    connection: &Connection,
    ours: &Piece,
    open: &mut OpenFile,
) -> Option<String> {
    let copies = ours.copies(open).ok()?;
    let first = copies.first()?.group;
    let is_followed = open.read(ours.syntax()?, |document| {
        let list = document.get(&piece::steps(&ours.holder()))?;
        let listed = list.as_ref().and_then(Value::as_array).map_or(0, Vec::len);
        Ok(first + copies.len() < listed)
    });
    is_followed.ok()?.then(|| {
        format!(
            "{} will ask you to approve again the commands that were listed after memhtml's.",
            connection.host.name
        )
    })
}
