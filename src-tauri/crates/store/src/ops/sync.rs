//! One sync: take in what other computers have, then give them what is here.

use std::path::Path;
use std::time::Instant;

use git2::{Oid, Repository};
use serde::Serialize;

use crate::error::{Error, ErrorKind, Result};
use crate::git::Writer;
use crate::purge::{Rewrite, Tombstones};
use crate::store::Store;
use crate::sync::{
    Arrival, Dock, Exchange, Merger, Remote, differences, has_merge_by_git, holds, moved_workspaces,
};
use crate::{git, index, paths, projects, vectors};

pub(crate) const SYNC_LOCK: &str = "sync.lock";
const QUEUE_LOCK: &str = "sync-queue.lock";
/// How often to start again when another computer pushes first.
const MAX_PUSHES: usize = 4;

/// What carries commits between computers.
#[derive(Clone, Copy)]
pub enum Carrier<'a> {
    Folder {
        folder: &'a Path,
        /// Sixteen hexadecimal digits that are this computer's alone.
        id: &'a str,
        /// Asked once, for what the other computers are to call this one.
        name: &'a dyn Fn() -> String,
    },
    Remote {
        url: &'a str,
        may_prompt: bool,
        /// Leave to replace a history that holds what was purged.
        overwrite: bool,
    },
}

#[derive(Debug, Clone, Default, Serialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Synced {
    /// How many memory files came, changed or went.
    pub received: usize,
    pub sent: bool,
    /// Bundles that are not whole yet, or that follow one which has not arrived.
    pub waiting: usize,
    /// Whether another computer's purge was carried out here.
    pub purged: bool,
    /// The computers whose bundles still hold something that was purged.
    pub yet_to_purge: Vec<String>,
    /// What was refused or must wait. The rest was done.
    #[serde(skip)]
    pub problems: Vec<Error>,
}

/// Each tip that is now in `HEAD`'s history, with the id that it has there.
type Tips = Vec<(Oid, Oid)>;

/// What became of the arrivals.
enum Taken {
    Merged(Tips),
    /// These purges come first. They rewrite the history that the dock leans on.
    Purges(Tombstones),
}

impl Store {
    /// Waits for a sync that is under way.
    pub fn sync(&self, carrier: Carrier) -> Result<Synced> {
        let _turn = self.folder.lock(SYNC_LOCK, None)?;
        self.sync_now(carrier)
    }

    /// `None` if another sync is waiting for its turn, since that one will do the same work.
    pub fn sync_unless_queued(&self, carrier: Carrier) -> Result<Option<Synced>> {
        let Some(place) = self.folder.lock(QUEUE_LOCK, Some(Instant::now()))? else {
            return Ok(None);
        };
        let _turn = self.folder.lock(SYNC_LOCK, None)?;
        drop(place);
        self.sync_now(carrier).map(Some)
    }

    fn sync_now(&self, carrier: Carrier) -> Result<Synced> {
        self.tidy()?;
        let mut report = Synced::default();
        match carrier {
            Carrier::Folder { folder, id, name } => {
                self.through_folder(Exchange::open(&self.folder, folder, id)?, name, &mut report)?
            }
            Carrier::Remote {
                url,
                may_prompt,
                overwrite,
            } => self.through_remote(&Remote { url, may_prompt }, overwrite, &mut report)?,
        }
        Ok(report)
    }

    fn through_folder(
        &self,
        mut exchange: Exchange,
        name: &dyn Fn() -> String,
        report: &mut Synced,
    ) -> Result<()> {
        if git::head(self.root()).is_some_and(|head| exchange.is_settled(&head)) {
            report.yet_to_purge = exchange.behind_a_purge();
            return Ok(());
        }
        let (arrivals, merged) = loop {
            let dock = Dock::new(&self.folder)?;
            report.problems.clear();
            let (arrivals, waiting) = exchange.collect(&dock, &mut report.problems)?;
            report.waiting = waiting;
            if let Some(merged) = self
                .take_or_purge(dock, &arrivals, report)?
                .map(|(_, merged)| merged)
            {
                break (arrivals, merged);
            }
        };
        merged
            .iter()
            .filter(|(tip, here)| tip != here)
            .for_each(|(tip, _)| exchange.absorb(*tip));
        let repository = git::open(self.root())?;
        let (head, others) = (
            syncing_head(&repository)?,
            merged.iter().map(|(_, here)| *here),
        );
        report.sent = exchange.send(&repository, head, &others.collect::<Vec<_>>(), name)?;
        report.yet_to_purge = exchange.behind_a_purge();
        let is_settled =
            report.waiting == 0 && report.problems.is_empty() && merged.len() == arrivals.len();
        exchange.close(is_settled.then_some(head))
    }

    fn through_remote(&self, remote: &Remote, overwrite: bool, report: &mut Synced) -> Result<()> {
        let mut refused: Vec<(Option<Oid>, Error)> = Vec::new();
        loop {
            let dock = Dock::new(&self.folder)?;
            let branch = remote.fetch(&dock)?;
            // Only a push that lost a race is worth another try.
            if let Some((_, error)) = refused
                .last()
                .filter(|last| last.0 == branch.tip || refused.len() == MAX_PUSHES)
            {
                return Err(error.clone());
            }
            let arrivals = Vec::from_iter(branch.tip.map(|tip| Arrival {
                from: "the remote".into(),
                tip,
            }));
            let Some((dock, merged)) = self.take_or_purge(dock, &arrivals, report)? else {
                continue;
            };
            let head = syncing_head(&git::open(self.root())?)?;
            let holds_purged = merged.iter().any(|(tip, here)| tip != here);
            if holds_purged && !overwrite {
                // Home shows the message without its hints.
                let message = "The remote's history still holds a memory that was deleted for good, so nothing \
                    is sent there until you run `memhtml sync --overwrite-remote`.";
                report.problems.push(Error::new(ErrorKind::Conflict, message)
                    .hint("That replaces the remote's history. Nobody's other memories are lost.")
                    .hint("The service, its backups and other clones may still keep a copy: ask its owner to remove them."));
            }
            if !report.problems.is_empty() || branch.tip == Some(head) {
                return Ok(());
            }
            match remote.push(&dock, &branch, head, holds_purged) {
                Ok(()) => {
                    report.sent = true;
                    return Ok(());
                }
                Err(error) => refused.push((branch.tip, error)),
            }
        }
    }

    /// `None` if purges arrived. They are carried out, and the caller starts again with a new dock.
    fn take_or_purge(
        &self,
        dock: Dock,
        arrivals: &[Arrival],
        report: &mut Synced,
    ) -> Result<Option<(Dock, Tips)>> {
        match self.take(&dock, arrivals, report)? {
            Taken::Merged(merged) => Ok(Some((dock, merged))),
            Taken::Purges(tombstones) => {
                drop(dock);
                self.adopt_tombstones(&tombstones)?;
                report.purged = true;
                Ok(None)
            }
        }
    }

    fn take(&self, dock: &Dock, arrivals: &[Arrival], report: &mut Synced) -> Result<Taken> {
        let writer = self.writer()?;
        let (store, repository) = (git::open(self.root())?, &dock.repository);
        let head = syncing_head(&store)?;
        let known = Tombstones::at(repository, head)?;
        let (mut merged, mut new, mut purges) = (Vec::new(), Vec::new(), Tombstones::default());
        for Arrival { from, tip } in arrivals {
            if holds(repository, head, *tip)? {
                merged.push((*tip, *tip));
                continue;
            }
            match dock
                .check(*tip, head)
                .and_then(|()| Tombstones::at(repository, *tip))
            {
                Ok(theirs) => {
                    purges.merge(theirs.beyond(&known));
                    purges.merge(renewals(repository, *tip, head, &theirs)?.beyond(&known));
                    new.push((*tip, known.beyond(&theirs)));
                }
                Err(cause) => {
                    let refusal = Error::new(
                        cause.kind(),
                        format!("Nothing was taken from {from}. {cause}"),
                    );
                    report
                        .problems
                        .push(cause.hints().iter().fold(refusal, Error::hint));
                }
            }
        }
        if !purges.is_empty() {
            return Ok(Taken::Purges(purges));
        }
        let mut cleaned = Vec::new();
        for (tip, unheeded) in new {
            let here = match unheeded.is_empty() {
                true => tip,
                false => Rewrite::new(repository, &unheeded)?.object(tip)?,
            };
            cleaned.push((tip, here));
        }
        let tips = cleaned.iter().map(|(_, here)| *here).chain([head]);
        let target = Merger::new(repository).join(&Vec::from_iter(tips))?;
        if let Some(target) = target.filter(|target| *target != head) {
            dock.deliver(target, head, &store)?;
            match self.advance(writer, repository, [head, target]) {
                // What is here is still sent.
                Err(error) if error.kind() == ErrorKind::Conflict => {
                    report.problems.push(error);
                    return Ok(Taken::Merged(merged));
                }
                received => report.received += received?,
            }
        }
        merged.extend(cleaned);
        Ok(Taken::Merged(merged))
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
        let edits = differences(repository, Some(from), to)?;
        projects::follow_moves(&self.folder, &moved_workspaces(repository, from, to)?)?;
        writer.advance(head, target, &edits)?;
        // The commit stands. The next reader meets the same fault and reports it.
        _ = index::follow_commit(&self.folder);
        drop(writer);
        // A computer that runs the Node tool may have sent duplicates.
        self.begin()?;
        vectors::follow(&self.folder);
        Ok(edits.keys().filter(|path| paths::is_memory(path)).count())
    }
}

/// `git pull` in an old clone joins a purged memory's history to the purge, which has no say over
/// the commits that hold it. Such a purge is made again.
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
            Err(Error::new(ErrorKind::Unfinished, message).hint(format!(
                "Merge that branch or run `git switch {main}` in the store."
            )))
        }
    }
}
