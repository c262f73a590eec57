//! Deleting a memory for good.
//!
//! The new history is written beside the old one first, which changes nothing. Then a journal is
//! saved, and from there every step can be repeated: whoever next takes the write lock finishes.

mod traces;

use std::collections::BTreeSet;
use std::fs;
use std::path::PathBuf;

use git2::Repository;
use memhtml_base::versioned;
use serde::{Deserialize, Serialize};

use crate::error::{At, Error, ErrorKind, Result};
use crate::git::{self, FileChange, PURGE_JOURNAL, Writer};
use crate::projects::Catalog;
use crate::purge::{
    Filter, Findings, NEUTRAL_MESSAGE, PurgeTarget, Removal, Rewrite, Survey, Tombstones, Verdict,
    work_tree_files,
};
use crate::store::Store;
use crate::{disk, paths};

/// Version 2 only adds members, so version 1 is read unchanged.
const JOURNAL_VERSION: u64 = 2;

/// What a purge removes or has removed, and the copies that it cannot reach.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct PurgePlan {
    /// The first path that was asked for. Empty for a project.
    pub path: String,
    #[serde(flatten)]
    pub found: Findings,
    /// The names of the repository's remotes.
    pub remotes: Vec<String>,
    /// The folders of linked git work trees, whose files are left as they are.
    pub work_trees: Vec<String>,
    /// Where backups and exports were written.
    #[serde(default)]
    pub copies: Vec<PathBuf>,
    /// Whether the Node tool has an index here, which goes.
    pub has_node_index: bool,
}

#[derive(Serialize, Deserialize)]
struct Journal {
    version: u64,
    plan: PurgePlan,
    #[serde(alias = "warrant")]
    removal: Removal,
    #[serde(default)]
    target: Option<PurgeTarget>,
    /// The ids of the saved chats of a project that goes.
    #[serde(default)]
    whole_chats: BTreeSet<String>,
    /// The program keeps records outside the store. The journal stays until those are cleaned too.
    #[serde(default)]
    has_other_records: bool,
}

impl Journal {
    fn is_for(&self, target: &PurgeTarget) -> bool {
        let of_version_1 = || PurgeTarget::Paths(vec![self.plan.path.clone()]);
        self.target.clone().unwrap_or_else(of_version_1) == *target
    }
}

impl Store {
    /// Changes nothing.
    pub fn purge_plan(&self, target: &PurgeTarget) -> Result<PurgePlan> {
        let target = self.spelled_target(target)?;
        match self.unfinished_purge()?.filter(|one| one.is_for(&target)) {
            Some(journal) => Ok(journal.plan),
            None => Ok(self.plan_purge(target)?.plan),
        }
    }

    /// `approve` sees the plan while no writer can change it, and before anything is done.
    pub fn purge(
        &self,
        target: &PurgeTarget,
        approve: impl FnOnce(&PurgePlan) -> Result<()>,
    ) -> Result<PurgePlan> {
        let target = self.spelled_target(target)?;
        // A sync or a packing that is under way holds copies of the old objects.
        let _paused = self.pause_background()?;
        let mut writer = self.writer_as_found()?;
        let is_begun = self
            .unfinished_purge()?
            .is_some_and(|one| one.is_for(&target));
        if let Some(plan) = self.finish_purge(&mut writer)?.filter(|_| is_begun) {
            return Ok(plan);
        }
        let journal = self.plan_purge(target)?;
        approve(&journal.plan)?;
        self.start_purge(&mut writer, journal)
    }

    /// The purges that `HEAD` knows of.
    pub fn tombstones(&self) -> Result<Tombstones> {
        Tombstones::of_store(&self.folder)
    }

    /// Carries out the purges of another computer that are new here. `None` if none is.
    pub fn adopt_tombstones(&self, tombstones: &Tombstones) -> Result<Option<PurgePlan>> {
        let _no_packing = self.wait_for(git::PACK_LOCK)?;
        let writer = &mut self.writer_as_found()?;
        self.finish_purge(writer)?;
        let new = tombstones.beyond(&self.tombstones()?);
        if new.is_empty() {
            return Ok(None);
        }
        let journal = self.journal(None, |survey| survey.adopt(&new, &self.chats()))?;
        self.start_purge(writer, journal).map(Some)
    }

    /// Finishes an interrupted purge before a write. If that fails after the history was replaced,
    /// the write goes ahead: the journal stays, and the next purge reports the cause.
    pub(crate) fn past_any_purge<'a>(&self, mut writer: Writer<'a>) -> Result<Writer<'a>> {
        if let Err(error) = self.finish_purge(&mut writer)
            && let Some(journal) = self.unfinished_purge()?
            && !self.still_to_apply(&journal.removal)?.is_empty()
        {
            return Err(error);
        }
        Ok(writer)
    }

    fn still_to_apply(&self, removal: &Removal) -> Result<Tombstones> {
        Ok(Tombstones::of(removal.tombstones.clone()).beyond(&self.tombstones()?))
    }

    /// Finishes a purge that was interrupted, and returns its plan.
    fn finish_purge(&self, writer: &mut Writer) -> Result<Option<PurgePlan>> {
        let Some(journal) = self.unfinished_purge()? else {
            return Ok(None);
        };
        self.carry_out(writer, journal, |_| Ok(())).map(Some)
    }

    fn spelled_target(&self, target: &PurgeTarget) -> Result<PurgeTarget> {
        let PurgeTarget::Paths(typed) = target else {
            return Ok(target.clone());
        };
        let paths = typed.iter().map(|path| self.folder.memory_path(path));
        paths.collect::<Result<_>>().map(PurgeTarget::Paths)
    }

    fn plan_purge(&self, target: PurgeTarget) -> Result<Journal> {
        let (paths, workspaces) = match target.clone() {
            PurgeTarget::Paths(paths) => (paths, Vec::new()),
            PurgeTarget::Project(workspace) => {
                let catalog = Catalog::load(&self.folder)?;
                (Vec::new(), catalog.parts(catalog.main(&workspace)))
            }
        };
        // A link on the way is refused, since the file would stay.
        for path in &paths {
            paths::on_disk(self.root(), path)?;
        }
        let mut journal = self.journal(Some(target), |survey| {
            survey.condemn(&paths, &workspaces, &self.chats())
        })?;
        if let Some(workspace) = workspaces.first() {
            journal.whole_chats = self.chats_of_project(workspace)?;
            (journal.plan.found).add_whole_chats(&self.chats(), &journal.whole_chats)?;
        }
        Ok(journal)
    }

    fn journal(
        &self,
        target: Option<PurgeTarget>,
        judge: impl FnOnce(&Survey) -> Result<(Removal, Findings)>,
    ) -> Result<Journal> {
        let repository = git::open(self.root())?;
        refuse_unsafe(&repository)?;
        let (removal, found) = judge(&Survey::take(&repository, self.root(), (self.new_id)()?)?)?;
        let remotes = repository.remotes()?;
        let plan = PurgePlan {
            path: match &target {
                Some(PurgeTarget::Paths(paths)) => paths.first().cloned().unwrap_or_default(),
                _ => String::new(),
            },
            found,
            remotes: remotes
                .iter_bytes()
                .map(|name| String::from_utf8_lossy(name).into())
                .collect(),
            work_trees: other_work_trees(&repository)?,
            copies: self.copies()?,
            has_node_index: self.root().join(traces::NODE_INDEX).exists(),
        };
        Ok(Journal {
            version: JOURNAL_VERSION,
            plan,
            removal,
            target,
            whole_chats: BTreeSet::new(),
            has_other_records: self.other_records.is_some(),
        })
    }

    fn start_purge(&self, writer: &mut Writer, journal: Journal) -> Result<PurgePlan> {
        let file = self.folder.private(PURGE_JOURNAL);
        let bytes = serde_json::to_vec(&journal)
            .map_err(std::io::Error::other)
            .at(&file)?;
        self.carry_out(writer, journal, |writer| {
            writer.put_lasting(&file, &bytes)?;
            writer
                .await_git()
                .or_else(|error| disk::remove_if_present(&file).and(Err(error)))
        })
    }

    /// `commit_to_it` runs when the new history is ready, and before anything is changed.
    fn carry_out(
        &self,
        writer: &mut Writer,
        Journal {
            plan,
            removal,
            whole_chats,
            has_other_records,
            ..
        }: Journal,
        commit_to_it: impl FnOnce(&Writer) -> Result<()>,
    ) -> Result<PurgePlan> {
        let tombstones = self.still_to_apply(&removal)?;
        let unfinished = |error: Error| {
            error.hint("The memory is only partly deleted. Clear the cause, and the next use of the store finishes it.")
        };
        if !tombstones.is_empty() {
            let repository = git::open(self.root())?;
            let mut rewrite = Rewrite::new(&repository, &tombstones)?;
            let roots = git::root_ids(&repository)?;
            rewrite.all(&roots)?;
            for id in roots {
                rewrite.object(id)?;
            }
            commit_to_it(writer)?;
            self.swap_history(writer, &mut rewrite, &tombstones, &removal)
                .map_err(unfinished)?;
        }
        writer.prune().map_err(unfinished)?;
        traces::remove(self, &removal, &whole_chats).map_err(unfinished)?;
        if self.other_records.is_some() || !has_other_records {
            disk::remove_if_present(&self.folder.private(PURGE_JOURNAL))?;
        }
        Ok(plan)
    }

    fn swap_history(
        &self,
        writer: &Writer,
        rewrite: &mut Rewrite,
        tombstones: &Tombstones,
        removal: &Removal,
    ) -> Result<()> {
        self.filter_work_tree(writer, &Filter(tombstones.0.values().collect()))?;
        writer.restage(&mut |path, id| rewrite.file(path, id))?;
        let quotes = removal.quotes.finder()?;
        writer.repoint(&mut |line| {
            let reached = line.ids.last().copied();
            for id in &mut line.ids {
                *id = rewrite.object(*id)?;
            }
            if let Some(message) = &mut line.message {
                let text = String::from_utf8_lossy(message);
                let lost = reached.and_then(|id| rewrite.lost_subject(id));
                if lost.is_some_and(|subject| text.contains(subject)) || quotes.finds_in(&text) {
                    *message = NEUTRAL_MESSAGE.into();
                }
            }
            Ok(())
        })?;
        let changes: Vec<_> = tombstones
            .0
            .values()
            .map(|one| FileChange::create(&one.path(), one.text()))
            .collect();
        writer
            .commit(&changes, NEUTRAL_MESSAGE, self.now())
            .map(drop)
    }

    /// Each file is judged as it stands, so edits that are not committed stay.
    fn filter_work_tree(&self, writer: &Writer, filter: &Filter) -> Result<()> {
        for path in work_tree_files(self.root())?
            .iter()
            .filter(|path| Filter::concerns(path))
        {
            let file = self.root().join(path);
            match filter.judge(path, &Filter::read(self.root(), path)?) {
                Verdict::Keep => {}
                Verdict::Edit { text, .. } => writer.put_lasting(&file, text.as_bytes())?,
                Verdict::Remove => disk::remove_if_present(&file)?,
            }
        }
        Ok(())
    }

    fn unfinished_purge(&self) -> Result<Option<Journal>> {
        let file = self.folder.private(PURGE_JOURNAL);
        let Some(bytes) = disk::read_if_present(&file)? else {
            return Ok(None);
        };
        let value = serde_json::from_slice(&bytes).unwrap_or(serde_json::Value::Null);
        versioned::refuse_newer(&file, &value["version"], JOURNAL_VERSION)?;
        // A journal that does not parse never reached the disk, and nothing is touched before it has.
        match serde_json::from_value(value) {
            Ok(journal) => Ok(Some(journal)),
            Err(_) => fs::remove_file(&file).at(&file).map(|()| None),
        }
    }
}

fn other_work_trees(repository: &Repository) -> Result<Vec<String>> {
    let mut found = Vec::new();
    for folder in git::git_folders(repository)? {
        if let Some(pointer) = disk::read_if_present(&folder.join("gitdir"))? {
            let pointer = String::from_utf8_lossy(&pointer);
            found.push(pointer.trim().trim_end_matches("/.git").to_owned());
        }
    }
    Ok(found)
}

/// Refuses a repository whose history cannot be rewritten whole.
fn refuse_unsafe(repository: &Repository) -> Result<()> {
    git::branch(repository)?;
    for folder in git::git_folders(repository)? {
        if ["rebase-merge", "rebase-apply", "sequencer"]
            .iter()
            .any(|name| folder.join(name).exists())
        {
            let message = "A git rebase is unfinished in one of the store's work trees.";
            return Err(Error::new(ErrorKind::Unfinished, message)
                .hint("Finish or abort it, then try again."));
        }
    }
    let objects = repository.commondir().join("objects");
    let is_promised = |file: &PathBuf| file.extension().is_some_and(|ending| ending == "promisor");
    if objects.join("info/alternates").exists()
        || disk::listing(&objects.join("pack"))?
            .iter()
            .any(is_promised)
    {
        let message = "Some of the store's history is kept in another repository, where it cannot be deleted.";
        return Err(Error::new(ErrorKind::Git, message)
            .hint("Make a full clone of the store, and use that."));
    }
    Ok(())
}
