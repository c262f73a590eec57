//! Works out what a purge removes, and the plan that it shows first.

use std::collections::{BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::filter::{Filter, Verdict};
use super::lineage::{Lineage, Versions, grouped};
use super::quotes::{Finder, Quotes, plain};
use super::rewrite::only_counts;
use super::survey::{Step, Survey, work_tree_files};
use super::tombstone::{Mark, Tombstone, Tombstones};
use super::turns::{ChatTurn, Saving, Turns};
use super::version::Version;
use crate::chats::Chats;
use crate::credentials::Credentials;
use crate::error::{Error, ErrorKind, Result};
use crate::format::Memory;
use crate::paths;
use crate::text::{cut, one_line};

const EXCERPT: usize = 200;

/// What someone has asked to delete for good.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "camelCase")]
pub enum PurgeTarget {
    /// Each may be archived, or left only in the history.
    Paths(Vec<String>),
    /// All the memories of the project with this workspace.
    Project(String),
}

/// Enough to finish a purge from any point.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Removal {
    pub tombstones: Vec<Tombstone>,
    /// The paths that no other memory has had, each also with its credentials masked.
    pub paths: BTreeSet<String>,
    pub hashes: BTreeSet<String>,
    pub quotes: Quotes,
    /// The titles and file names. A tag that holds one loses its message, but a chat does not go.
    #[serde(default)]
    pub names: Quotes,
    /// The rows of saved chats that go.
    #[serde(default)]
    pub turns: Vec<i64>,
}

/// What goes and what stays, with any credential masked.
#[derive(Debug, Clone, Default, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "camelCase", default)]
#[ts(rename = "PurgeFindings")]
pub struct Findings {
    /// Of the first memory that was asked for.
    pub title: String,
    /// The files that go: the memories, those that they replaced, and listings that name them.
    pub files: Vec<String>,
    /// How many states of them the files and the history hold.
    pub versions: usize,
    /// Each wording among those states that is then nowhere in the store, the oldest first.
    pub wordings: Vec<Wording>,
    /// The other wordings. They go from these memories, and stay in another or in its history.
    pub wordings_kept: Vec<Wording>,
    /// The subjects of the commits and tags that lose their message.
    pub messages: Vec<String>,
    /// The turns of saved chats that go.
    pub chats: Vec<ChatTurn>,
    /// Turns that may be about it, and stay.
    pub chats_kept: Vec<ChatTurn>,
    /// The files that only lose a link to it.
    pub unlinked: Vec<String>,
    /// The files that stay, though they say what it says or share its past.
    pub also_in: Vec<String>,
}

#[derive(Debug, Clone, Serialize, Deserialize, ts_rs::TS)]
#[ts(rename = "PurgedWording")]
pub struct Wording {
    pub at: String,
    pub title: String,
    /// How it begins.
    pub text: String,
    /// The memories that say it too, or once did, and stay.
    #[serde(default, rename = "staysIn")]
    pub stays_in: Vec<String>,
}

/// What is gathered from the versions that go.
#[derive(Default)]
struct Draft {
    removal: Removal,
    findings: Findings,
    /// Paths and credentials. A message or a chat that holds one always goes.
    always: Quotes,
    /// Sentences and codes. These count as quotations only if no remaining memory has them too.
    telling: Quotes,
    savings: Vec<Saving>,
}

impl Survey<'_> {
    /// `workspaces` are those of a project that is the target.
    pub fn condemn(
        &self,
        paths: &[String],
        workspaces: &[String],
        chats: &Chats,
    ) -> Result<(Removal, Findings)> {
        let lineage = Lineage::trace(self);
        let by_path = grouped(&self.versions, |one| Some(&one.path));
        let mut chosen = Vec::new();
        for path in paths {
            chosen.extend(lineage.at(path, by_path.get(path).map_or(&[], Vec::as_slice))?);
        }
        if !workspaces.is_empty() {
            chosen.extend(lineage.within(workspaces));
        }
        let Some(&first) = chosen.first() else {
            return Err(Error::new(
                ErrorKind::NotFound,
                "There is no memory to delete.",
            ));
        };
        let doomed = lineage.doomed(&chosen)?;
        let mut draft = self.describe(&doomed, &lineage)?;
        let mut tombstone = self.tombstone(&doomed, &lineage, &draft.removal, &Versions::new());
        self.weigh(&Filter(vec![&tombstone]), chats, &mut draft)?;
        self.check_exact(&chosen, &draft.findings)?;
        for statement in self.statements(&doomed, &mut draft)? {
            tombstone.add(Mark::Statement(&statement));
        }
        draft.removal.tombstones.push(tombstone);
        draft.findings.title = self.masked(first)?.1;
        Ok((draft.removal, draft.findings))
    }

    /// Applies purges that another computer made. If such a memory was edited here meanwhile, those
    /// edits get a tombstone of their own.
    pub fn adopt(&self, tombstones: &Tombstones, chats: &Chats) -> Result<(Removal, Findings)> {
        let (mut draft, further) = self.follow_up(tombstones)?;
        let filter = Filter(tombstones.0.values().chain(&further).collect());
        self.weigh(&filter, chats, &mut draft)?;
        let all = further.into_iter().chain(tombstones.0.values().cloned());
        draft.removal.tombstones.extend(all);
        Ok((draft.removal, draft.findings))
    }

    /// The tombstone that the sender of this history would add in `adopt`. We add it for the sender,
    /// which may never sync again, or may have been restored from a backup.
    pub fn further(&self, tombstones: &Tombstones) -> Result<Tombstones> {
        let known = Filter(tombstones.0.values().collect());
        let takes_more = |further: &Tombstone| {
            let (further, mut all) = (Filter(vec![further]), self.versions.iter());
            all.any(|one| further.condemns(one) && !known.condemns(one))
        };
        Ok(Tombstones::of(
            self.follow_up(tombstones)?.1.filter(takes_more),
        ))
    }

    fn follow_up(&self, tombstones: &Tombstones) -> Result<(Draft, Option<Tombstone>)> {
        let (filter, lineage) = (
            Filter(tombstones.0.values().collect()),
            Lineage::trace(self),
        );
        let all = 0..self.versions.len();
        let condemned = Versions::from_iter(all.filter(|at| filter.condemns(&self.versions[*at])));
        let mut doomed = condemned.clone();
        for tombstone in tombstones.0.values() {
            let is_not_spared = |at: usize| !tombstone.has(Mark::Spared(&self.versions[at].traits));
            let own = Filter(vec![tombstone]);
            let known = condemned.iter().copied();
            // A grafted history may hold only a later edit of the purged memory. The id alone is no
            // proof, since a copy at another path may have become another memory.
            let is_edit =
                |one: &Version| own.has(Mark::Id(&one.traits.id)) && knows_place(&own, one);
            let known =
                known.filter(|at| own.knows(&self.versions[*at]) || is_edit(&self.versions[*at]));
            let (own_line, shared): (Vec<_>, Vec<_>) = known.partition(|at| is_not_spared(*at));
            doomed.extend(lineage.made_of(own_line, &is_not_spared));
            // From a version that a remaining memory shares, follow only unchanged text. An edit may
            // have been meant for the memory that remains.
            let hash = |at: usize| &self.versions[at].traits.hash;
            let texts: HashSet<_> = shared.iter().copied().map(hash).collect();
            doomed.extend(lineage.made_of(shared, &|at| texts.contains(hash(at))));
        }
        let draft = self.describe(&doomed, &lineage)?;
        // A path that it had only here must not be given to another memory either.
        let has_moved = doomed
            .iter()
            .map(|at| &self.versions[*at])
            .any(|one| draft.removal.paths.contains(&one.path) && !knows_place(&filter, one));
        let further = (doomed != condemned || has_moved)
            .then(|| self.tombstone(&doomed, &lineage, &draft.removal, &condemned));
        Ok((draft, further))
    }

    fn others<'a>(&'a self, doomed: &'a Versions) -> impl Iterator<Item = &'a Version> {
        let all = self.versions.iter().enumerate();
        all.filter(|(at, _)| !doomed.contains(at))
            .map(|(_, version)| version)
    }

    fn masked(&self, at: usize) -> Result<(String, String)> {
        let version = &self.versions[at];
        let (mut path, mut title) = (version.path.clone(), version.traits.title.clone());
        if let Ok(memory) = Memory::parse(&self.text_of(at)?) {
            Credentials::in_memory(&path, &memory).mask(&mut path, &mut title);
        }
        Ok((path, title))
    }

    /// The files that these versions have become, or else the paths that the history has them at.
    fn homes_of(
        &self,
        versions: impl Iterator<Item = usize>,
        doomed: &Versions,
        lineage: &Lineage,
    ) -> Result<Vec<String>> {
        let mut homes = lineage.made_of(versions, &|at| !doomed.contains(&at));
        if homes.iter().any(|at| self.on_disk.contains(at)) {
            homes.retain(|at| self.on_disk.contains(at));
        }
        let paths = homes.into_iter().map(|at| Ok(self.masked(at)?.0));
        Ok(Vec::from_iter(paths.collect::<Result<BTreeSet<_>>>()?))
    }

    fn describe(&self, doomed: &Versions, lineage: &Lineage) -> Result<Draft> {
        let (mut draft, mut worded) = (Draft::default(), HashSet::new());
        let Draft {
            removal,
            findings,
            always,
            telling,
            savings,
        } = &mut draft;
        let by_text = grouped(&self.versions, |one| Some(&one.traits.hash));
        for &at in doomed {
            let Version { path, traits, .. } = &self.versions[at];
            let (masked_path, title) = self.masked(at)?;
            removal.paths.extend([path.clone(), masked_path]);
            removal.hashes.insert(traits.hash.clone());
            removal.names.add_name(&traits.title);
            removal.names.add_name(paths::split(path).1);
            let Ok(memory) = Memory::parse(&self.text_of(at)?) else {
                continue;
            };
            let mut credentials = Credentials::in_memory(path, &memory);
            credentials.values().for_each(|one| always.add(one));
            if worded.insert((&traits.title, &traits.hash)) {
                let mut text = memory.article.laid_out();
                telling.add_codes(&format!("{} {text}", memory.title));
                telling.add_sentences(&text);
                savings.extend(Saving::of(&memory));
                credentials.clean(&mut text);
                let (at, text) = (traits.updated.clone(), cut(&one_line(&text), EXCERPT));
                let sayers = by_text.get(&traits.hash).into_iter().flatten();
                let sayers = sayers.filter(|at| !doomed.contains(at));
                let stays_in = self.homes_of(sayers.copied(), doomed, lineage)?;
                let list = match stays_in.is_empty() {
                    true => &mut findings.wordings,
                    false => &mut findings.wordings_kept,
                };
                list.push(Wording {
                    at,
                    title,
                    text,
                    stays_in,
                });
            }
        }
        let names = removal.names.finder()?;
        for Version { path, traits, .. } in self.others(doomed) {
            removal.paths.remove(path);
            removal.paths.remove(&traits.home);
            let name = plain(&format!("{} {path}", traits.title));
            removal.names.spare(&names, &name);
        }
        removal.paths.iter().for_each(|one| always.add(one));
        findings.versions = doomed.len();
        let kin = lineage.spared(doomed).into_iter();
        let kin = kin.filter(|at| self.on_disk.contains(at) && !doomed.contains(at));
        findings.also_in = kin.map(|at| self.versions[at].path.clone()).collect();
        Ok(draft)
    }

    /// `decided` are versions that an earlier tombstone takes. Their ids are not marked again, since
    /// that tombstone may have left one out to spare a memory which has not arrived here yet.
    fn tombstone(
        &self,
        doomed: &Versions,
        lineage: &Lineage,
        removal: &Removal,
        decided: &Versions,
    ) -> Tombstone {
        let mut tombstone = Tombstone::blank(self.salt.clone());
        let going = doomed.iter().filter(|at| self.on_disk.contains(at));
        let going: HashSet<_> = going.map(|at| &self.versions[*at].traits.hash).collect();
        for at in lineage.spared(doomed) {
            let traits = &self.versions[at].traits;
            if !doomed.contains(&at) || !going.contains(&traits.hash) {
                tombstone.add(Mark::Spared(traits));
            }
        }
        let decided = decided.iter().map(|at| &self.versions[*at]);
        let others = self.others(doomed).chain(decided);
        let shared_ids: HashSet<_> = others.map(|one| &one.traits.id).collect();
        let shared_words: HashSet<_> = self.others(doomed).map(Version::wording).collect();
        for one in doomed.iter().map(|at| &self.versions[*at]) {
            if !shared_ids.contains(&one.traits.id) {
                tombstone.add(Mark::Id(&one.traits.id));
            }
            // Any two spoiled files may be equal, as empty ones are.
            let is_telling = !one.traits.created.is_empty() || shared_ids.contains(&one.traits.id);
            if is_telling && !shared_words.contains(&one.wording()) {
                tombstone.add(one.exact());
            }
            if !removal.paths.contains(&one.traits.home) {
                tombstone.add(Mark::SharedPath(&one.traits.home));
            }
            tombstone.add(Mark::Text {
                workspace: one.workspace(),
                hash: &one.traits.hash,
            });
        }
        // A folder may be named after its tag, and the listing above names that folder.
        let in_use: HashSet<_> = self
            .others(doomed)
            .flat_map(|one| folders(&one.path).chain(folders(&one.traits.home)))
            .collect();
        for path in &removal.paths {
            tombstone.add(Mark::Path(path));
            for folder in folders(path).filter(|folder| !in_use.contains(folder)) {
                tombstone.add(Mark::Path(&format!("{folder}/index.html")));
            }
        }
        tombstone
    }

    /// Judges the work tree and the saved chats, by the phrases that no remaining memory has.
    fn weigh(&self, filter: &Filter, chats: &Chats, draft: &mut Draft) -> Result<()> {
        let Draft {
            removal, findings, ..
        } = draft;
        let (always, telling) = (draft.always.finder()?, draft.telling.finder()?);
        let names = removal.names.finder()?;
        // The databases are cleaned by other means.
        let is_database = |path: &String| path.starts_with(".memhtml/") && path.contains(".db");
        let Some(root) = self.root() else {
            return Ok(());
        };
        let files = work_tree_files(root)?.into_iter();
        for path in files.filter(|path| !is_database(path)) {
            let bytes = Filter::read(root, &path)?;
            let text = match filter.judge(&path, &bytes) {
                Verdict::Remove => {
                    findings.files.push(path);
                    continue;
                }
                Verdict::Edit { text, .. } => {
                    findings.unlinked.push(path.clone());
                    text
                }
                Verdict::Keep => String::from_utf8_lossy(&bytes).into(),
            };
            let text = text.replace("&lt;", "<").replace("&gt;", ">");
            let text = plain(&text.replace("&amp;", "&"));
            if paths::is_memory(&path) {
                draft.telling.spare(&telling, &text);
                removal.names.spare(&names, &text);
            }
            if always.finds_in(&text) || telling.finds_in(&text) {
                findings.also_in.push(path);
            }
        }
        findings.also_in.sort();
        findings.also_in.dedup();
        removal.quotes.extend(&draft.always);
        removal.quotes.extend(&draft.telling);
        let turns = Turns::find(chats, &draft.savings, &removal.quotes.finder()?, &names)?;
        (removal.turns, findings.chats) = turns.going.into_iter().unzip();
        findings.chats_kept = turns.staying;
        Ok(())
    }

    /// A copy may have both the id and the words of another file, and nothing tells them apart.
    fn check_exact(&self, chosen: &[usize], findings: &Findings) -> Result<()> {
        let files = chosen.iter().filter(|at| self.on_disk.contains(at));
        let mut paths = files.map(|at| &self.versions[*at].path);
        match paths.find(|path| findings.files.binary_search(path).is_err()) {
            None => Ok(()),
            Some(path) => {
                let message =
                    format!("{path} cannot be told from another memory, so nothing was deleted.");
                Err(Error::new(ErrorKind::Conflict, message).hint("Delete the two together."))
            }
        }
    }

    /// Adds the commits and tags that lose their message to the plan. Returns those that quote the
    /// memory, which the tombstone must name because their changes alone do not give them away.
    fn statements(&self, doomed: &Versions, draft: &mut Draft) -> Result<Vec<String>> {
        let Draft {
            removal, findings, ..
        } = draft;
        let mentions = |versions: &[usize]| {
            let names = versions.iter().flat_map(|at| &self.versions[*at].names);
            names.filter(|path| removal.paths.contains(*path)).count()
        };
        let changes_it = |step: &Step| {
            let mut touched = step.gone.iter().chain(&step.come);
            touched.any(|at| doomed.contains(at)) || mentions(&step.come) != mentions(&step.gone)
        };
        let (quotes, names) = (removal.quotes.finder()?, removal.names.finder()?);
        let (mut subjects, mut quoting) = (HashSet::new(), Vec::new());
        let mut credentials = Credentials::default();
        for step in &self.steps {
            let Some(record) = &step.record else { continue };
            let (mut subject, is_tag) = (record.subject(), record.tree().is_none());
            let says =
                |phrases: &Finder| phrases.finds_in(&String::from_utf8_lossy(&record.message));
            let is_quoting = says(&quotes)
                || is_tag && says(&names)
                || stashed_on(&subject).is_some_and(|base| subjects.contains(base));
            quoting.extend(is_quoting.then(|| record.statement()));
            if is_quoting || changes_it(step) && !only_counts(record) {
                subjects.insert(subject.clone());
                credentials.clean(&mut subject);
                findings.messages.push(subject);
            }
        }
        Ok(quoting)
    }
}

fn knows_place(filter: &Filter, Version { traits, .. }: &Version) -> bool {
    filter.has(Mark::Path(&traits.home)) || filter.has(Mark::SharedPath(&traits.home))
}

/// A stash repeats the subject of the commit that it was made on: "WIP on main: 1a2b3c4 SUBJECT".
fn stashed_on(subject: &str) -> Option<&str> {
    let starts = ["WIP on ", "index on ", "untracked files on "];
    let rest = starts
        .iter()
        .find_map(|start| subject.strip_prefix(start))?;
    Some(rest.split_once(": ")?.1.split_once(' ')?.1)
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(end, _)| &path[..end])
}
