//! A sync through a git remote.

use git2::Oid;

use super::{Synced, syncing_head};
use crate::error::{Error, ErrorKind, Result};
use crate::git;
use crate::projects::Catalog;
use crate::store::Store;
use crate::sync::{
    Arrival, Quarantine, Remote, SyncRecord, check_limits, note_withheld, private_projects,
};

/// How often to start again when another computer pushes first.
const MAX_PUSHES: usize = 4;

impl Store {
    pub(super) fn through_remote(&self, remote: Remote, report: &mut Synced) -> Result<()> {
        let head = self.pull_and_push(remote, report)?;
        let mut record = SyncRecord::load(&self.folder)?;
        record.start_over_with(report.pending.clone());
        note_withheld(&git::open(self.root())?, head, self.now(), &mut record)?;
        record.save(&self.folder)?;
        report.pending = record.pending;
        Ok(())
    }

    fn pull_and_push(&self, remote: Remote, report: &mut Synced) -> Result<Oid> {
        let mut refused: Vec<(Option<Oid>, Error)> = Vec::new();
        loop {
            let quarantine = Quarantine::new(&self.folder)?;
            let branch = remote.fetch(&quarantine)?;
            // Only a push that lost a race is worth another try.
            if let Some((_, error)) = refused
                .last()
                .filter(|last| last.0 == branch.tip || refused.len() == MAX_PUSHES)
            {
                return Err(error.clone());
            }
            let arrivals = Vec::from_iter(branch.tip.map(|tip| Arrival {
                from: "the remote".into(),
                sent: tip,
                tip,
            }));
            let Some((quarantine, merged)) = self.take_or_purge(quarantine, &arrivals, report)?
            else {
                continue;
            };
            let head = syncing_head(&git::open(self.root())?)?;
            if !report.problems.is_empty() || branch.tip == Some(head) {
                return Ok(head);
            }
            let holds_purged = merged.iter().any(|(tip, here)| tip != here);
            if holds_purged && !remote.overwrite {
                report.pending.remote_holds_purged = true;
                report.problems.push(still_holds_purged());
            }
            let (catalog, pushed) = (Catalog::load(&self.folder)?, merged.first());
            let pushed = pushed.map(|(_, here)| *here);
            let mut private = private_projects(&quarantine.repository, &catalog, head, pushed)?;
            private.retain(|workspace| !remote.private_projects.contains(workspace));
            if !private.is_empty() {
                report.pending.private_projects = private.into_iter().collect();
                let held = would_give_away(&catalog, &report.pending.private_projects);
                report.problems.push(held);
            }
            // The other computers would refuse all that follows it, and could not tell this one.
            if let Err(cause) = check_limits(&quarantine.repository, head, pushed) {
                let message = format!("Nothing is sent to the remote. {cause}");
                report.problems.push(Error::new(cause.kind(), message));
            }
            if !report.problems.is_empty() {
                return Ok(head);
            }
            match remote.push(&quarantine, &branch, head, holds_purged) {
                Ok(()) => {
                    report.sent = true;
                    return Ok(head);
                }
                Err(error) => refused.push((branch.tip, error)),
            }
        }
    }
}

fn still_holds_purged() -> Error {
    let message = "The remote's history still holds a memory that was deleted for good, so nothing \
        is sent there until you let memhtml replace that history.";
    Error::new(ErrorKind::Conflict, message)
        .terminal_hint("`memhtml sync --overwrite-remote` replaces it. Nobody's other memories are lost.")
        .hint("The service, its backups and other clones may still keep a copy: ask its owner to remove them.")
}

fn would_give_away(catalog: &Catalog, workspaces: &[String]) -> Error {
    let names = workspaces.iter().map(|one| catalog.name(catalog.main(one)));
    let flags = workspaces
        .iter()
        .map(|one| format!(" --send-private {one}"));
    let message = format!(
        "Nothing is sent to the remote, since whoever can read it would get what is private: {}.",
        Vec::from_iter(names).join(", ")
    );
    Error::new(ErrorKind::Conflict, message)
        .terminal_hint(format!(
            "To send it: `memhtml sync{}`",
            String::from_iter(flags)
        ))
        .hint("A shared folder is encrypted, and carries private projects too.")
}
