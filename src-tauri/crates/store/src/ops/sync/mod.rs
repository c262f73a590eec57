//! One sync: take in what other computers have, then give them what is here.

mod folder;
mod mark;
mod origin;
mod remote;

use git2::{Oid, Repository};

use crate::error::{Error, ErrorKind, Result};
use crate::git::{FileChange, Writer};
use crate::purge::{Rewrite, Survey, Tombstones};
use crate::store::Store;
use crate::sync::{
    Arrival, Membership, Merger, Pending, Quarantine, Remote, SyncRecord, differences,
    has_merge_by_git, holds, moved_workspaces, split_withheld, without_unusable,
};
use crate::{git, index, paths, projects, vectors};

pub use origin::Origin;

pub(super) const SYNC_LOCK: &str = "sync.lock";

/// What carries commits between computers.
#[derive(Clone, Copy)]
pub enum Carrier<'a> {
    Folder(Membership<'a>),
    Remote(Remote<'a>),
}

#[derive(Debug, Clone, Default)]
pub struct Synced {
    /// How many memory files came, changed or went.
    pub received: usize,
    pub sent: bool,
    /// Whether another computer's purge was carried out here.
    pub purged: bool,
    pub pending: Pending,
    /// What was refused or must wait. The rest was done.
    pub problems: Vec<Error>,
    /// Hand edits are committed once, so that a file which keeps changing cannot hold a sync for ever.
    has_committed_edits: bool,
}

/// Each tip that is now in `HEAD`'s history, with the id that it has there.
type Tips = Vec<(Oid, Oid)>;

/// What became of the arrivals.
enum Taken {
    Merged(Tips),
    /// These purges come first, since they rewrite the objects that the quarantine reads.
    Purges(Tombstones),
    /// A memory that arrived was edited here by hand. That is now committed, and can be merged.
    HandEdits,
}

impl Store {
    /// Waits for a sync that is under way.
    pub fn sync(&self, carrier: Carrier) -> Result<Synced> {
        let _turn = self.folder.lock(SYNC_LOCK, None)?;
        self.tidy()?;
        let mut report = Synced::default();
        match carrier {
            Carrier::Folder(member) => self.through_folder(member, &mut report)?,
            Carrier::Remote(remote) => self.through_remote(remote, &mut report)?,
        }
        Ok(report)
    }

    /// What the latest sync left undone.
    pub fn sync_pending(&self) -> Result<Pending> {
        Ok(SyncRecord::load(&self.folder)?.pending)
    }

    /// `None` if the store had to change first. The caller then starts again with a new quarantine.
    fn take_or_purge(
        &self,
        quarantine: Quarantine,
        arrivals: &[Arrival],
        report: &mut Synced,
    ) -> Result<Option<(Quarantine, Tips)>> {
        match self.take(&quarantine, arrivals, report)? {
            Taken::Merged(merged) => Ok(Some((quarantine, merged))),
            Taken::HandEdits => Ok(None),
            Taken::Purges(tombstones) => {
                drop(quarantine);
                self.adopt_tombstones(&tombstones)?;
                report.purged = true;
                Ok(None)
            }
        }
    }

    fn take(
        &self,
        quarantine: &Quarantine,
        arrivals: &[Arrival],
        report: &mut Synced,
    ) -> Result<Taken> {
        let writer = self.writer()?;
        let (store, repository) = (git::open(self.root())?, &quarantine.repository);
        let head = syncing_head(&store)?;
        let known = Tombstones::at(repository, head)?;
        let (mut merged, mut new, mut purges) = (Vec::new(), Vec::new(), Tombstones::default());
        for arrival @ Arrival { sent, tip, .. } in arrivals {
            if holds(repository, head, *tip)? {
                merged.push((*sent, *tip));
                continue;
            }
            match quarantine
                .check(*tip, head)
                .and_then(|()| Tombstones::at(repository, *tip))
            {
                Ok(theirs) => {
                    purges.merge(theirs.beyond(&known));
                    purges.merge(renewals(repository, *tip, head, &theirs)?.beyond(&known));
                    let unheeded = known.beyond(&theirs);
                    if !unheeded.is_empty() {
                        let survey = Survey::of_arrival(repository, *tip, (self.new_id)()?)?;
                        purges.merge(survey.further(&unheeded)?);
                    }
                    new.push((*sent, *tip, unheeded));
                }
                Err(cause) => report.problems.push(arrival.refusal(&cause)),
            }
        }
        if !purges.is_empty() {
            return Ok(Taken::Purges(purges));
        }
        let mut cleaned = Vec::new();
        for (sent, tip, unheeded) in new {
            let here = match unheeded.is_empty() {
                true => tip,
                false => Rewrite::new(repository, &unheeded)?.object(tip)?,
            };
            cleaned.push((sent, here));
        }
        let usable = |tip| without_unusable(repository, tip, head);
        let tips = cleaned
            .iter()
            .map(|(_, here)| usable(*here))
            .chain([Ok(head)]);
        let target = Merger::new(repository).join(&tips.collect::<Result<Vec<_>>>()?)?;
        // A merge can bring back an unusable file from its base, so the result is cleaned again.
        let target = target.map(usable).transpose()?;
        if let Some(target) = target.filter(|target| *target != head) {
            if !report.has_committed_edits
                && self.commit_edits_in_the_way(&writer, repository, [head, target])?
            {
                report.has_committed_edits = true;
                return Ok(Taken::HandEdits);
            }
            quarantine.deliver(target, head, &store)?;
            match self.advance(writer, repository, [head, target]) {
                // What is here is still sent.
                Err(error) if matches!(error.kind(), ErrorKind::Conflict | ErrorKind::Storage) => {
                    report.problems.push(error);
                    return Ok(Taken::Merged(merged));
                }
                received => report.received += received?,
            }
        }
        merged.extend(cleaned);
        Ok(Taken::Merged(merged))
    }

    /// Commits the hand edits of memories that `target` changes, and says whether there were any.
    fn commit_edits_in_the_way(
        &self,
        writer: &Writer,
        repository: &Repository,
        [head, target]: [Oid; 2],
    ) -> Result<bool> {
        let tree = |id| repository.find_commit(id).map(|commit| commit.tree_id());
        let mut replaced = Vec::new();
        for path in differences(repository, Some(tree(head)?), tree(target)?)?.into_keys() {
            // A file that cannot be read is named when it is about to be replaced.
            if paths::is_usable(&path)
                && let Ok(file) = self.folder.load(&path)
                && self.folder.spelled(&path)? == path
            {
                replaced.push(FileChange {
                    path,
                    before: Some(file.source),
                    after: None,
                });
            }
        }
        self.keep_hand_edits(writer, &replaced)?;
        Ok(git::head(self.root()) != Some(head.to_string()))
    }

    /// Checks out `target` in place of `head`, and says how many memory files differ.
    fn advance(
        &self,
        writer: Writer,
        repository: &Repository,
        [head, target]: [Oid; 2],
    ) -> Result<usize> {
        let tree = |id| repository.find_commit(id).map(|commit| commit.tree_id());
        let (from, to) = (tree(head)?, tree(target)?);
        let (edits, withheld) =
            split_withheld(repository, differences(repository, Some(from), to)?)?;
        projects::follow_moves(&self.folder, &moved_workspaces(repository, from, to)?)?;
        writer.advance(head, target, &edits, &withheld)?;
        // The commit stands. The next reader meets the same fault and reports it.
        _ = index::follow_commit(&self.folder);
        drop(writer);
        // A computer that runs the Node tool may have sent duplicates.
        self.begin()?;
        vectors::follow(&self.folder);
        Ok(edits.keys().filter(|path| paths::is_memory(path)).count())
    }
}

/// `git pull` in an old clone can bring a purged memory back, in commits that hold its tombstone.
/// A tombstone does not apply to those, so the purge is made again with a new one.
fn renewals(repository: &Repository, tip: Oid, head: Oid, held: &Tombstones) -> Result<Tombstones> {
    let mut renewed = Tombstones::default();
    if !held.is_empty() && has_merge_by_git(repository, tip, head)? {
        for tombstone in held.0.values() {
            let one = Tombstones::of([tombstone.clone()]);
            if Rewrite::new(repository, &one)?.object(tip)? != tip {
                renewed.merge(Tombstones::of([tombstone.renewed()]));
            }
        }
    }
    Ok(renewed)
}

/// `HEAD`, unless it is on a side branch, as the Node tool leaves it after a sleep run.
fn syncing_head(repository: &Repository) -> Result<Oid> {
    let branch = git::branch(repository)?;
    let main = ["main", "master"].into_iter().find(|name| {
        repository
            .refname_to_id(&format!("refs/heads/{name}"))
            .is_ok()
    });
    match main.filter(|main| branch != format!("refs/heads/{main}")) {
        None => Ok(repository.refname_to_id(&branch)?),
        Some(main) => {
            let message = format!(
                "The store is on the branch {}, and only {main} is synced.",
                branch.trim_start_matches("refs/heads/")
            );
            Err(
                Error::new(ErrorKind::Unfinished, message).terminal_hint(format!(
                    "Merge that branch or run `git switch {main}` in the store."
                )),
            )
        }
    }
}
