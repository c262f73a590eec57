//! A sync through a shared folder.

use git2::Oid;

use super::{Synced, syncing_head};
use crate::error::{Error, Result};
use crate::git;
use crate::store::Store;
use crate::sync::{Exchange, Membership, Quarantine, SyncRecord, note_withheld};

impl Store {
    pub(super) fn through_folder(&self, member: Membership, report: &mut Synced) -> Result<()> {
        let mut record = SyncRecord::load(&self.folder)?;
        let mut exchange = Exchange::open(member, &mut record)?;
        if git::head(self.root()).is_some_and(|head| exchange.is_settled(&head)) {
            report.pending = record.pending;
            return Ok(());
        }
        let done = self.take_and_send(&mut exchange, report);
        let problems = report.problems.iter().cloned().reduce(Error::and);
        let told = exchange.tell(done.as_ref().err().or(problems.as_ref()));
        let head = done?;
        told?;
        exchange.clear_what_was_asked()?;
        exchange.close(problems.is_none().then_some(head))?;
        note_withheld(&git::open(self.root())?, head, self.now(), &mut record)?;
        record.save(&self.folder)?;
        report.pending = record.pending;
        Ok(())
    }

    /// Returns the newest commit that our bundles now hold.
    fn take_and_send(&self, exchange: &mut Exchange, report: &mut Synced) -> Result<Oid> {
        let head = || syncing_head(&git::open(self.root())?);
        let (quarantine, merged) = loop {
            let quarantine = Quarantine::new(&self.folder)?;
            report.problems.clear();
            let arrivals = exchange.collect(&quarantine, head()?, &mut report.problems)?;
            if let Some(taken) = self.take_or_purge(quarantine, &arrivals, report)? {
                break taken;
            }
        };
        let rewritten = merged.iter().filter(|(tip, here)| tip != here);
        rewritten.for_each(|(tip, _)| exchange.absorb(*tip));
        let (head, others) = (
            head()?,
            Vec::from_iter(merged.iter().map(|(_, here)| *here)),
        );
        report.sent = exchange.send(&quarantine, head, &others)?;
        exchange.retire_former_keys()?;
        Ok(head)
    }
}
