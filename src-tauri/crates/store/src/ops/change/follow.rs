//! Keeping imported memories in step with their sources: a rewritten note replaces its older copy,
//! and a removed one is marked for the user to decide.
//!
//! The record of what each source said is this computer's own, as the sources are. It holds digests
//! and the notes' file names, and none of their text.

use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use memhtml_base::{lock, versioned};
use serde::{Deserialize, Serialize};

use super::import::Incoming;
use super::pending::Successor;
use super::route::Message;
use crate::error::Result;
use crate::folder::Loaded;
use crate::format::{HeadEdit, IMPORTED_FROM, Memory};
use crate::git::{self, Snapshot};
use crate::index::Index;
use crate::ledger::{self, digests};
use crate::store::Store;
use crate::{paths, terms};

/// Names the source that no longer has the memory's note.
pub const WITHDRAWN: &str = "memory-withdrawn-by";
const FILE: &str = "followed.json";
const FORMAT: u64 = 1;
/// In a file of many facts, this share of common words makes one a rewording of another.
const ALIKE: f64 = 0.5;
/// Past this many pairs in one file, it was replaced rather than reworded.
const MAX_PAIRS: usize = 250_000;

#[derive(Default, Serialize, Deserialize)]
struct Record {
    sources: BTreeMap<String, Vec<Note>>,
}

#[derive(Clone, Serialize, Deserialize)]
struct Note {
    origin: String,
    /// None for a note that an earlier release imported, until its source is read.
    marks: Vec<String>,
    /// Its memory's content hash, which an edit by the user changes. It is theirs from then on.
    memory: Option<String>,
    state: State,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum State {
    Present,
    Replaced,
    Withdrawn,
}

/// All that one source says now.
pub struct Reading<'a> {
    pub source: &'a str,
    /// Each fact, with the path of its memory if this import has just added it.
    pub facts: Vec<(&'a Incoming, Option<&'a str>)>,
    /// Some of it could not be read, so what is missing may only be unseen.
    pub is_partial: bool,
}

#[derive(Debug, Clone, Default)]
pub struct Followed {
    pub replaced: usize,
    pub withdrawn: usize,
    /// For `Store::undo`.
    pub commit_sha: Option<String>,
}

/// What is to be done to the memories, by their paths.
#[derive(Default)]
struct Steps {
    replace: Vec<(String, String)>,
    /// Each memory with the source that withdrew its note, or `None` if the note is back.
    mark: Vec<(String, Option<String>)>,
}

fn file(root: &Path) -> PathBuf {
    root.join(crate::folder::PRIVATE).join(FILE)
}

fn origin_in(source: &str) -> Option<String> {
    let page = scraper::Html::parse_document(source);
    let mut all = page.root_element().descendent_elements();
    let meta = all.find(|element| element.attr("name") == Some(IMPORTED_FROM))?;
    meta.attr("content").map(String::from)
}

impl Store {
    /// Whether there may be a source to follow. It costs two looks at the disk.
    pub fn follows_any(root: &Path) -> bool {
        file(root).exists() || root.join(ledger::FOLDER).exists()
    }

    /// Starts the record, once, from the imports that an earlier release made on this computer.
    /// `still_there` is given their sources, and says which files those have now.
    pub fn follow_earlier_imports(
        &self,
        still_there: impl FnOnce(&BTreeSet<String>) -> Result<HashSet<String>>,
    ) -> Result<()> {
        let (file, _lock) = (file(self.root()), self.lock_record()?);
        if file.exists() {
            return Ok(());
        }
        let notes = self.imported_here()?;
        let source = |note: &Note| Some(note.origin.split_once(": ")?.0.to_owned());
        let origins = still_there(&notes.iter().filter_map(source).collect())?;
        let mut record = Record::default();
        for note in notes.into_iter().filter(|it| origins.contains(&it.origin)) {
            let source = source(&note).unwrap_or_default();
            record.sources.entry(source).or_default().push(note);
        }
        versioned::save(&file, FORMAT, &record)
    }

    /// Only git's log of the branch tells this computer's imports from those that a sync brought.
    fn imported_here(&self) -> Result<Vec<Note>> {
        let (repository, mut notes) = (git::open(self.root())?, Vec::new());
        let held = self.with_index(Index::contents)?.into_iter();
        let held: HashSet<_> = held.map(|(hash, _)| hash).collect();
        for moved in repository.reflog(&git::branch(&repository)?)?.iter() {
            let subject = moved.message_bytes().unwrap_or_default();
            if !subject.starts_with(b"memhtml(import)") {
                continue;
            }
            let [old, new] = [moved.id_old(), moved.id_new()].map(|id| id.to_string());
            let commit = repository.find_commit(moved.id_new())?;
            let mut files = Snapshot::of(&repository, Some(&commit))?;
            for path in git::changed_paths(&repository, &old, &new)? {
                if let Some(text) = files.text(&path)?
                    && let Ok(memory) = Memory::parse(&text)
                    && let Some(origin) = origin_in(&text)
                    && held.contains(&memory.article.hash())
                {
                    notes.push(Note {
                        origin,
                        marks: Vec::new(),
                        memory: Some(memory.article.hash()),
                        state: State::Present,
                    });
                }
            }
        }
        Ok(notes)
    }

    /// Each source that is followed, with the files that memories came from.
    pub fn followed(&self) -> Result<BTreeMap<String, BTreeSet<String>>> {
        let record: Record = versioned::load(&file(self.root()), FORMAT)?.unwrap_or_default();
        let origins = |notes: Vec<Note>| {
            notes
                .into_iter()
                .filter(|note| note.memory.is_some())
                .map(|note| note.origin)
                .collect()
        };
        Ok(record
            .sources
            .into_iter()
            .map(|(source, notes)| (source, origins(notes)))
            .collect())
    }

    pub fn stop_following(&self, sources: &[&str]) -> Result<()> {
        self.change_record(|record| {
            record
                .sources
                .retain(|source, _| !sources.contains(&source.as_str()));
            Ok(())
        })
    }

    /// A source is followed from the first reading in which it has a memory here.
    pub fn follow(&self, readings: &[Reading]) -> Result<Followed> {
        self.change_record(|record| {
            let contents = self.with_index(Index::contents)?;
            let all_marks = readings
                .iter()
                .flat_map(|reading| &reading.facts)
                .flat_map(|(fact, _)| digests(&fact.marks));
            let mut follower = Follower {
                store: self,
                still_said: all_marks.collect(),
                hashes: contents
                    .iter()
                    .map(|(hash, path)| (path.as_str(), hash.as_str()))
                    .collect(),
                // Archived memories go in first, so that an active one with the same text replaces them.
                paths: [true, false]
                    .into_iter()
                    .flat_map(|archived| {
                        contents
                            .iter()
                            .filter(move |(_, path)| paths::is_archived(path) == archived)
                    })
                    .map(|(hash, path)| (hash.as_str(), path.clone()))
                    .collect(),
                steps: Steps::default(),
            };
            for reading in readings {
                let before = record.sources.remove(reading.source);
                let is_followed = before.is_some();
                let notes = follower.compare(reading, before.unwrap_or_default())?;
                if is_followed || notes.iter().any(|note| note.memory.is_some()) {
                    record.sources.insert(reading.source.into(), notes);
                }
            }
            self.take_steps(&follower.steps)
        })
    }

    fn lock_record(&self) -> Result<impl Sized> {
        lock::wait(&self.folder.private_folder("")?.join("followed.lock"))
    }

    fn change_record<T>(&self, change: impl FnOnce(&mut Record) -> Result<T>) -> Result<T> {
        let file = file(self.root());
        let _lock = self.lock_record()?;
        let mut record: Record = versioned::load(&file, FORMAT)?.unwrap_or_default();
        let before = versioned::encode(&file, FORMAT, &record)?;
        let value = change(&mut record)?;
        if versioned::encode(&file, FORMAT, &record)? != before {
            versioned::save(&file, FORMAT, &record)?;
        }
        Ok(value)
    }

    fn take_steps(&self, steps: &Steps) -> Result<Followed> {
        if steps.replace.is_empty() && steps.mark.is_empty() {
            return Ok(Followed::default());
        }
        let ((), commit_sha) = self.importing().change(|change| {
            for (old, new) in &steps.replace {
                let (old, new) = (change.load(old)?, change.load(new)?);
                let successor = Successor {
                    path: &new.path,
                    valid_from: Some(&change.files.now.clone()),
                };
                let archived =
                    change
                        .files
                        .archive(&old, HeadEdit::new(&old.source), Some(successor))?;
                change.files.replace(
                    &new,
                    HeadEdit::new(&new.source).link("supersedes", &archived),
                )?;
            }
            for (path, source) in &steps.mark {
                let memory = change.load(path)?;
                let mut head = HeadEdit::new(&memory.source);
                head.unset(WITHDRAWN);
                if let Some(source) = source {
                    head.note(WITHDRAWN, source);
                }
                change.files.replace(&memory, &mut head)?;
            }
            Ok((
                (),
                Message::new("import", "follow rewritten and removed notes"),
            ))
        })?;
        Ok(Followed {
            replaced: steps.replace.len(),
            withdrawn: steps
                .mark
                .iter()
                .filter(|(_, source)| source.is_some())
                .count(),
            commit_sha,
        })
    }
}

struct Follower<'a> {
    store: &'a Store,
    still_said: HashSet<String>,
    hashes: HashMap<&'a str, &'a str>,
    paths: HashMap<&'a str, String>,
    steps: Steps,
}

/// What has changed in one file.
#[derive(Default)]
struct Changes {
    gone: Vec<Note>,
    arrived: Vec<String>,
    facts: usize,
}

impl Follower<'_> {
    fn path_of(&self, note: &Note) -> Option<String> {
        self.paths.get(note.memory.as_deref()?).cloned()
    }

    fn compare(&mut self, reading: &Reading, before: Vec<Note>) -> Result<Vec<Note>> {
        let by_mark: HashMap<_, _> = before
            .iter()
            .flat_map(|note| note.marks.iter().map(move |mark| (mark, note)))
            .collect();
        let unrecorded = reading.facts.iter().filter(|(fact, added)| {
            added.is_none() && !digests(&fact.marks).any(|mark| by_mark.contains_key(&mark))
        });
        let mut held = self
            .store
            .imported_as(unrecorded.map(|(fact, _)| *fact).collect())?
            .into_iter();
        let (mut notes, mut files) = (Vec::new(), BTreeMap::<String, Changes>::new());
        for (fact, added) in &reading.facts {
            let marks: Vec<_> = digests(&fact.marks).collect();
            let changes = files.entry(fact.origin.clone()).or_default();
            changes.facts += 1;
            let memory = match (added, marks.iter().find_map(|mark| by_mark.get(mark))) {
                (Some(path), _) => {
                    changes.arrived.push((*path).into());
                    self.hashes.get(path).map(|hash| (*hash).to_owned())
                }
                (None, Some(known)) => {
                    changes.arrived.extend(self.welcome_back(known)?);
                    known.memory.clone()
                }
                (None, None) => held.next().flatten(),
            };
            notes.push(Note {
                origin: fact.origin.clone(),
                marks,
                memory,
                state: State::Present,
            });
        }
        // A note from an earlier release has no marks. It counts as gone only if every other note
        // of its file was matched.
        let held: HashSet<_> = notes.iter().map(|note| note.memory.clone()).collect();
        let unsure = notes.iter().filter(|note| note.memory.is_none());
        let unsure: HashSet<_> = unsure.map(|note| note.origin.clone()).collect();
        let is_gone = |note: &&Note| match &note.marks[..] {
            [] => !held.contains(&note.memory) && !unsure.contains(&note.origin),
            marks => !marks.iter().any(|mark| self.still_said.contains(mark)),
        };
        for note in before.iter().filter(is_gone) {
            match self.path_of(note) {
                None => {}
                Some(_) if note.state != State::Present => notes.push(note.clone()),
                Some(path) if paths::is_archived(&path) => {}
                Some(_) => files
                    .entry(note.origin.clone())
                    .or_default()
                    .gone
                    .push(note.clone()),
            }
        }
        for changes in files
            .into_values()
            .filter(|changes| !changes.gone.is_empty())
        {
            notes.extend(self.settle(reading, changes)?);
        }
        Ok(notes)
    }

    /// A note that was rewritten or removed says its old words again. Gives its memory if that returns.
    fn welcome_back(&mut self, note: &Note) -> Result<Option<String>> {
        let Some(path) = self.path_of(note) else {
            return Ok(None);
        };
        match (note.state, paths::is_archived(&path)) {
            (State::Replaced, true) => Ok(self
                .store
                .restore(&[path])?
                .memories
                .pop()
                .map(|back| back.path)),
            (State::Withdrawn, false) => {
                self.steps.mark.push((path, None));
                Ok(None)
            }
            _ => Ok(None),
        }
    }

    fn settle(
        &mut self,
        reading: &Reading,
        Changes {
            mut gone,
            arrived,
            facts,
        }: Changes,
    ) -> Result<Vec<Note>> {
        let old: Vec<_> = gone.iter().filter_map(|note| self.path_of(note)).collect();
        let successors = match (&old[..], &arrived[..]) {
            ([_], [_, ..]) if arrived.len() == facts => vec![Some(0)],
            _ => self.rewordings(&old, &arrived)?,
        };
        for ((note, path), successor) in gone.iter_mut().zip(old).zip(successors) {
            if let Some(at) = successor {
                note.state = State::Replaced;
                self.steps.replace.push((path, arrived[at].clone()));
            } else if !reading.is_partial {
                note.state = State::Withdrawn;
                self.steps.mark.push((path, Some(reading.source.into())));
            }
        }
        Ok(gone)
    }

    /// For each of `old`, the one of `new` that is most like it and not taken.
    fn rewordings(&self, old: &[String], new: &[String]) -> Result<Vec<Option<usize>>> {
        let mut successors = vec![None; old.len()];
        if new.is_empty() || old.len() * new.len() > MAX_PAIRS {
            return Ok(successors);
        }
        let words = |path: &String| -> Result<HashSet<String>> {
            let Loaded { memory, .. } = self.store.folder.load(path)?;
            // Without the headings, which all the facts of a file may share.
            let text = &memory.article.text;
            Ok(
                terms::terms_of(text.split_once(": ").map_or(text, |(_, rest)| rest))
                    .into_iter()
                    .collect(),
            )
        };
        let old = old.iter().map(words).collect::<Result<Vec<_>>>()?;
        let new = new.iter().map(words).collect::<Result<Vec<_>>>()?;
        let mut pairs = Vec::new();
        for (from, before) in old.iter().enumerate() {
            let share = |after: &HashSet<String>| {
                2.0 * before.intersection(after).count() as f64
                    / (before.len() + after.len()).max(1) as f64
            };
            pairs.extend(
                new.iter()
                    .map(share)
                    .enumerate()
                    .filter(|(_, share)| *share >= ALIKE)
                    .map(|(to, share)| (share, from, to)),
            );
        }
        pairs.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut taken = HashSet::new();
        for (_, from, to) in pairs {
            if successors[from].is_none() && taken.insert(to) {
                successors[from] = Some(to);
            }
        }
        Ok(successors)
    }
}
