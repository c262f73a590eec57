//! Works out one file's new text from what is wanted in it and what is claimed in it.

use std::path::{Path, PathBuf};

use memhtml_base::durable::{self, Access};

use super::baseline::{self, Earlier};
use super::keeping::Edit;
use super::{Change, EntryAction, EntryReport, FileKind, content, guard, last_good, warnings};
use crate::computer::lists::extend_unique;
use crate::computer::problem::{Problem, ProblemKind};
use crate::connection::receipt::{Claim, Entry, EntryKind, Kept, Origin, Receipt, node_hash};
use crate::connection::resolved::Connection;
use crate::connection::slot::{self, Finding, Slot};
use crate::host::http_key;
use crate::pieces::artifact::{Artifact, Piece, Role};
use crate::pieces::open_file::OpenFile;
use crate::pieces::piece::{Presence, steps};
use crate::request::Consent;

pub(super) struct FileJob {
    pub path: PathBuf,
    pub real_path: PathBuf,
    pub wanted: Vec<Artifact>,
    pub own: Vec<Claim>,
    /// Other connections' claims on the file.
    pub shared: Vec<Claim>,
    pub origin: Origin,
    pub locked_by_host: bool,
    pub approved_by_position: bool,
}

pub(super) struct FilePlan {
    pub change: Change,
    /// Our own records of the file.
    pub records: Vec<Change>,
    pub edits: Edits,
    /// For the receipt: the Node tool's hash of each role that we wrote or confirmed.
    pub entries: Vec<Entry>,
}

#[derive(Default)]
pub(super) struct Edits {
    pub claims: Vec<Claim>,
    pub origin: Origin,
    pub reports: Vec<EntryReport>,
    pub warnings: Vec<String>,
    /// Someone's text was replaced, so it needs a backup.
    pub replaced: bool,
    /// Roles whose edited part was left alone.
    pub kept: Vec<Role>,
    /// For the receipt.
    pub choices_to_keep: Vec<Kept>,
    /// The file was broken, and starts again from our copy.
    pub restored: bool,
    /// Something of memhtml's was in the file already.
    found_ours: bool,
}

impl FileJob {
    pub fn plan_from(
        &self,
        mut open: OpenFile,
        connection: &Connection,
        consent: &Consent,
        receipt: Option<&Receipt>,
    ) -> Result<FilePlan, Problem> {
        let mut change = Change::new(connection.disk, FileKind::Users, &self.path, None)?;
        let recalled = baseline::recall(
            connection.env,
            connection.disk,
            &self.real_path,
            open.text(),
        )?;
        let mut edits = self.edit(connection, &mut open, consent, receipt)?;

        let is_left = edits.claims.is_empty() && self.shared.is_empty() && edits.kept.is_empty();
        let mut earlier = recalled.filter(|_| edits.found_ours);
        if is_left && let Some(earlier) = earlier.take() {
            open.replace(earlier.into_text());
        } else {
            self.tidy(&mut open, &mut edits.origin, is_left)?;
        }
        edits.warnings.extend(
            self.wanted
                .iter()
                .find_map(|artifact| warnings::rejected_syntax(connection, artifact, &mut open)),
        );
        edits
            .warnings
            .extend(http_key::exposure(connection.env, &self.wanted));
        let entries = receipt
            .map(|receipt| self.entries(&mut open, &edits, receipt))
            .unwrap_or_default();

        change.after = open.into_text().and_then(content);
        change.file.syntax = self.pieces().find_map(Piece::syntax);
        change.file.locked_by_host = self.locked_by_host;
        // Hosts put tokens into their configs later, and keep the mode that they find.
        let is_config = change.file.syntax.is_some() && connection.target.project.is_none();
        let mut change = change.created_as(if is_config {
            Access::Private
        } else {
            Access::Ordinary
        });
        let guarded = if change.before == change.after {
            Ok(())
        } else {
            self.guard(connection, consent, &change)
        };
        let records = match guarded {
            Ok(()) => {
                // The safe save cuts a hard link, which is only done after a backup.
                edits.replaced |= change.before != change.after
                    && change.after.is_some()
                    && durable::has_other_names(&self.real_path);
                let baseline =
                    self.baseline(connection, &change, earlier, is_left, edits.found_ours)?;
                let copy = last_good::follow(connection.env, connection.disk, &change, is_left)?;
                baseline.into_iter().chain(copy).collect()
            }
            Err(problem)
                if problem.kind == ProblemKind::ReadOnly
                    && receipt.is_some()
                    && consent.keeps(&self.path) =>
            {
                change.after = change.before.clone();
                edits = self.left_to_the_user(connection, edits.claims);
                Vec::new()
            }
            Err(problem) => return Err(problem),
        };
        Ok(FilePlan {
            change,
            records,
            edits,
            entries,
        })
    }

    /// The pieces are claimed though not written, so they count as missing until they are pasted in.
    fn left_to_the_user(&self, connection: &Connection, mut claims: Vec<Claim>) -> Edits {
        extend_unique(&mut claims, self.own.iter().cloned());
        let warning = format!(
            "{} is read-only, so memhtml's part of it has to be changed by hand.",
            connection.env.shorten(&self.path)
        );
        Edits {
            claims,
            origin: Origin {
                path: self.path.clone(),
                ..self.origin.clone()
            },
            warnings: vec![warning],
            ..Edits::default()
        }
    }

    pub fn pieces(&self) -> impl Iterator<Item = &Piece> {
        self.wanted
            .iter()
            .map(|artifact| &artifact.piece)
            .chain(self.own.iter().map(|claim| &claim.piece))
    }

    fn edit(
        &self,
        connection: &Connection,
        open: &mut OpenFile,
        consent: &Consent,
        receipt: Option<&Receipt>,
    ) -> Result<Edits, Problem> {
        let mut edits = Edits {
            origin: Origin {
                path: self.path.clone(),
                ..self.origin.clone()
            },
            ..Edits::default()
        };
        edits.origin.created_file |= !open.exists();
        for claim in &self.shared {
            edits.found_ours |= claim.piece.presence(open)? != Presence::Absent;
        }
        for piece in slot::distinct(self.pieces()) {
            let slot = Slot::new(piece, &self.own, &self.shared);
            let wanted = self
                .wanted
                .iter()
                .find(|artifact| artifact.piece.same_slot(piece));
            let Some(role) = wanted
                .map(|artifact| artifact.role)
                .or(slot.own.first().map(|claim| claim.role))
            else {
                continue;
            };
            let finding = slot.find(open)?;
            edits.found_ours |= match finding {
                Finding::Absent => false,
                Finding::Intact(_) | Finding::Stray => true,
                Finding::Conflict => slot.is_claimed(),
            };
            let edit = receipt.map(|receipt| Edit {
                connection,
                receipt,
                path: &self.path,
                role,
                slot: &slot,
                wanted: wanted.map(|artifact| &artifact.piece),
            });
            let action = match (&finding, wanted) {
                (Finding::Conflict, _) if !consent.replaces(&self.path) => {
                    let is_settled = match &edit {
                        Some(edit) if !consent.ask_again => edit.is_settled(open)?,
                        _ => false,
                    };
                    if !is_settled && !consent.keeps(&self.path) {
                        return Err(slot.conflict(&self.path, open));
                    }
                    edits.keep(role, edit, open)?
                }
                (_, Some(artifact)) => self.put(artifact, &slot, &finding, open, &mut edits)?,
                (_, None) if !slot.shared.is_empty() => EntryAction::Unchanged,
                (_, None) => self.take(connection, &slot, &finding, open, &mut edits)?,
            };
            edits.report(&self.path, role, piece, action);
        }
        Ok(edits)
    }

    fn put(
        &self,
        artifact: &Artifact,
        slot: &Slot,
        finding: &Finding,
        open: &mut OpenFile,
        edits: &mut Edits,
    ) -> Result<EntryAction, Problem> {
        let piece = &artifact.piece;
        let length_before = open.text().len();
        // An install that we did not record, such as a teammate's, is taken to have made its surroundings.
        let is_adopted =
            !slot.is_claimed() && matches!(finding, Finding::Intact(_) | Finding::Stray);
        edits.origin.created_file |= is_adopted;
        if let Some(syntax) = piece.syntax() {
            open.edit(syntax, |document| {
                for (key, value) in &artifact.requires {
                    let is_absent = document.get(&[(*key).into()])?.is_none();
                    if is_absent {
                        document.set(&[(*key).into()], value)?;
                    }
                    if is_absent || is_adopted {
                        edits
                            .origin
                            .added_members
                            .insert((*key).into(), value.clone());
                    }
                }
                let created = piece
                    .containers()
                    .into_iter()
                    .filter(|keys| is_adopted || !document.has(&steps(keys)));
                extend_unique(&mut edits.origin.created_keys, created);
                Ok(())
            })?;
        }
        let intact = if let Finding::Intact(intact) = finding {
            Some(*intact)
        } else {
            None
        };
        let was_current = intact.is_some_and(|intact| intact == piece)
            || (intact.is_some() && piece.presence(open)? == Presence::Same);
        let edited = match finding {
            Finding::Conflict => slot.edited_hook(open)?,
            _ => None,
        };
        piece.put(open, intact.or(edited.as_ref()))?;
        edits.replaced |= matches!(finding, Finding::Conflict);
        edits.claims.push(Claim {
            path: self.path.clone(),
            role: artifact.role,
            piece: piece.clone(),
        });
        Ok(match finding {
            Finding::Absent => EntryAction::Created,
            _ if was_current && open.text().len() == length_before => EntryAction::Unchanged,
            _ => EntryAction::Updated,
        })
    }

    fn take(
        &self,
        connection: &Connection,
        slot: &Slot,
        finding: &Finding,
        open: &mut OpenFile,
        edits: &mut Edits,
    ) -> Result<EntryAction, Problem> {
        let piece = match finding {
            Finding::Intact(intact) => (*intact).clone(),
            Finding::Conflict => {
                edits.replaced = true;
                slot.occupant(open)?.unwrap_or_else(|| slot.piece.clone())
            }
            // Removing it again still clears markers that a host left behind.
            Finding::Absent | Finding::Stray => slot.piece.clone(),
        };
        if self.approved_by_position {
            extend_unique(
                &mut edits.warnings,
                warnings::moves_other_hooks(connection, &piece, open),
            );
        }
        piece.take(open)?;
        Ok(EntryAction::Removed)
    }

    /// Removes what we created around our pieces, wherever it is now empty.
    fn tidy(&self, open: &mut OpenFile, origin: &mut Origin, is_left: bool) -> Result<(), Problem> {
        if let Some(syntax) = self
            .pieces()
            .find_map(Piece::syntax)
            .filter(|_| open.exists())
        {
            let mut innermost_first = origin.created_keys.clone();
            innermost_first.sort_by_key(|keys| std::cmp::Reverse(keys.len()));
            open.edit(syntax, |document| {
                for path in innermost_first
                    .iter()
                    .filter(|keys| !keys.is_empty())
                    .map(|keys| steps(keys))
                {
                    if document.is_empty_at(&path) {
                        document.remove(&path)?;
                    }
                }
                origin
                    .created_keys
                    .retain(|keys| document.has(&steps(keys)));
                // Hooks that others added since depend on a member such as `version` as much as ours did.
                let is_in_use = self
                    .pieces()
                    .filter_map(|piece| piece.containers().first().map(|keys| steps(keys)))
                    .any(|top| document.has(&top) && !document.is_empty_at(&top));
                if is_left && !is_in_use {
                    for (key, value) in &origin.added_members {
                        if document.get(&[key.as_str().into()])?.as_ref() == Some(value) {
                            document.remove(&[key.as_str().into()])?;
                        }
                    }
                }
                Ok(())
            })?;
        }
        if is_left && origin.created_file && open.is_empty() {
            open.replace(None);
        }
        Ok(())
    }

    fn entries(&self, open: &mut OpenFile, edits: &Edits, receipt: &Receipt) -> Vec<Entry> {
        let mut entries: Vec<Entry> = Vec::new();
        for Claim { path, role, piece } in edits
            .claims
            .iter()
            .filter(|claim| !edits.kept.contains(&claim.role))
        {
            if !entries.iter().any(|entry| entry.role == *role) {
                let sha256 = node_hash::of(piece, open, receipt);
                entries.push(Entry {
                    path: path.clone(),
                    role: *role,
                    kind: EntryKind::of(piece),
                    sha256,
                });
            }
        }
        entries
    }

    fn guard(
        &self,
        connection: &Connection,
        consent: &Consent,
        change: &Change,
    ) -> Result<(), Problem> {
        guard::writable(change).map_err(|problem| {
            let mut sample = OpenFile::new(&self.path, None);
            self.wanted
                .iter()
                .for_each(|artifact| _ = artifact.piece.put(&mut sample, None));
            let paste = sample
                .into_text()
                .map(|text| memhtml_edit::mask(&text, change.file.syntax).into());
            Problem { paste, ..problem }
        })?;
        if connection.target.project.is_none() && !consent.follow_symlinks {
            guard::no_link(&connection.root, change)?;
        }
        if consent.replaces(&self.path) {
            Ok(())
        } else {
            guard::no_hard_link(change)
        }
    }

    fn baseline(
        &self,
        connection: &Connection,
        change: &Change,
        earlier: Option<Earlier>,
        is_left: bool,
        found_ours: bool,
    ) -> Result<Option<Change>, Problem> {
        let (env, disk, file) = (connection.env, connection.disk, &self.real_path);
        if !is_left && change.before == change.after {
            return Ok(None);
        }
        let before = change
            .before
            .as_ref()
            .map(|bytes| String::from_utf8_lossy(bytes));
        let after = change
            .after
            .as_ref()
            .filter(|_| !is_left)
            .map(|bytes| String::from_utf8_lossy(bytes));
        match (after, earlier) {
            (Some(after), Some(earlier)) => {
                baseline::remember(env, disk, file, earlier.into_text().as_deref(), &after)
            }
            (Some(after), None) if !found_ours => {
                baseline::remember(env, disk, file, before.as_deref(), &after)
            }
            _ => baseline::forget(env, disk, file),
        }
        .map(Some)
    }
}

impl Edits {
    /// `edit` is `None` when disconnecting, which leaves no receipt to remember the choice in.
    fn keep(
        &mut self,
        role: Role,
        edit: Option<Edit>,
        open: &mut OpenFile,
    ) -> Result<EntryAction, Problem> {
        self.kept.push(role);
        let Some(edit) = edit else {
            return Ok(EntryAction::Unchanged);
        };
        let keeping = edit.keep(open)?;
        self.claims.extend(keeping.claims);
        self.choices_to_keep.push(keeping.kept);
        extend_unique(&mut self.warnings, keeping.warning);
        Ok(match keeping.changed {
            true => EntryAction::Updated,
            false => EntryAction::Unchanged,
        })
    }

    /// A role has one row for each file, though hooks have a slot for each event.
    fn report(&mut self, path: &Path, role: Role, piece: &Piece, action: EntryAction) {
        match self.reports.iter_mut().find(|report| report.role == role) {
            Some(report) if report.action != action => report.action = EntryAction::Updated,
            Some(_) => {}
            None => self.reports.push(EntryReport {
                path: path.into(),
                role,
                kind: EntryKind::of(piece),
                action,
            }),
        }
    }
}
