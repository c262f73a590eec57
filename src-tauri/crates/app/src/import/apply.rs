//! Applying a plan as it was ticked and edited, and taking that back.

use std::collections::{BTreeSet, HashMap};
use std::path::PathBuf;

use memhtml_base::{Environment, Error, ErrorKind, Progress, Result, Stage, Watch};
use memhtml_import::{MAX_FACT_BYTES, Source};
use memhtml_store::{Destination, Followed, Imported, Incoming, Reading, Store, Text};
use serde::Deserialize;
use ts_rs::TS;

use super::merge::redacted;
use super::{FactKind, Plan, cancelled, following};
use crate::{memories, projects};

/// Facts are named by their places in the plan.
#[derive(Debug, Clone, Default, Deserialize, TS)]
pub struct ImportChoice {
    pub ticked: BTreeSet<usize>,
    pub edits: Vec<FactEdit>,
}

#[derive(Debug, Clone, Deserialize, TS)]
pub struct FactEdit {
    pub fact: usize,
    pub text: String,
    pub kind: FactKind,
    pub project: Option<String>,
}

#[derive(Default)]
pub struct Applied {
    store: PathBuf,
    imported: Imported,
    followed: Followed,
    /// Those that gave it a memory.
    sources: Vec<&'static str>,
}

impl Plan {
    /// The plan as it is offered.
    pub fn usual_choice(&self) -> ImportChoice {
        let facts = self.shown.facts.iter().enumerate();
        ImportChoice {
            ticked: facts
                .filter(|(_, fact)| fact.ticked)
                .map(|(at, _)| at)
                .collect(),
            edits: Vec::new(),
        }
    }

    /// A fact that was offered ticked and is left out is not ticked the next time.
    pub fn apply(&self, env: &Environment, choice: &ImportChoice, watch: Watch) -> Result<Applied> {
        if !self.sources.is_empty() && Store::follows_any(&self.store) {
            following::begin(env, &memories::open(env, &self.store)?)?;
        }
        let edits: HashMap<_, _> = choice.edits.iter().map(|edit| (edit.fact, edit)).collect();
        let (mut facts, mut declined) = (Vec::new(), Vec::new());
        for (at, (shown, fact)) in self.shown.facts.iter().zip(&self.incoming).enumerate() {
            match (choice.ticked.contains(&at), edits.get(&at)) {
                (true, Some(edit)) => facts.push(self.edited(fact, &shown.text, edit)?),
                (true, None) => facts.push(fact.clone()),
                (false, _) if shown.ticked => declined.extend_from_slice(&fact.marks),
                (false, _) => {}
            }
        }
        if facts.is_empty() && declined.is_empty() {
            return self.follow(env, choice, Imported::default());
        }
        let total = facts.len();
        let proceed = |done| {
            let stage = if done < total {
                Stage::Preparing
            } else {
                Stage::Saving
            };
            watch(Progress { stage, done, total })
        };
        memories::open_or_create(env, &self.store)?;
        let store = projects::as_person(env, &self.store)?;
        let known: Vec<_> = self
            .known
            .iter()
            .flat_map(|(_, fact)| fact.marks.clone())
            .collect();
        let imported = store.import(&facts, &declined, &known, &proceed)?;
        self.follow(env, choice, imported.ok_or_else(cancelled)?)
    }

    /// Notes what each source says now, and deals with what it no longer says.
    fn follow(
        &self,
        env: &Environment,
        choice: &ImportChoice,
        imported: Imported,
    ) -> Result<Applied> {
        let added: HashMap<_, _> = choice
            .ticked
            .iter()
            .zip(&imported.paths)
            .filter_map(|(at, path)| Some((*at, path.as_deref()?)))
            .collect();
        let shown = self.shown.facts.iter().zip(&self.incoming).enumerate();
        let all = shown
            .map(|(at, (shown, fact))| (shown.source, fact, added.get(&at).copied()))
            .chain(
                self.known
                    .iter()
                    .map(|(source, fact)| (*source, fact, None)),
            );
        let reading = |source: &&'static Source| Reading {
            source: source.id,
            facts: all
                .clone()
                .filter(|(own, ..)| *own == source.id)
                .map(|(_, fact, path)| (fact, path))
                .collect(),
            is_partial: self.met_fence
                || self
                    .shown
                    .unread
                    .iter()
                    .any(|unread| unread.source == source.id),
        };
        let readings: Vec<_> = self.sources.iter().map(reading).collect();
        let gave = readings
            .iter()
            .filter(|reading| reading.facts.iter().any(|(_, added)| added.is_some()));
        let sources = gave
            .filter_map(|reading| Some(Source::named(reading.source)?.id))
            .collect();
        let followed = match readings.is_empty() || !Store::exists(&self.store) {
            true => Followed::default(),
            false => projects::as_person(env, &self.store)?.follow(&readings)?,
        };
        Ok(Applied {
            store: self.store.clone(),
            imported,
            followed,
            sources,
        })
    }

    pub fn is_for(&self, store: &std::path::Path) -> bool {
        self.store == store
    }

    fn edited(&self, fact: &Incoming, was: &str, edit: &FactEdit) -> Result<Incoming> {
        let invalid =
            |why: String| Error::new(ErrorKind::Invalid, format!("Nothing was imported: {why}."));
        if edit.text.trim().is_empty() || edit.text.len() > MAX_FACT_BYTES {
            let limit = MAX_FACT_BYTES >> 10;
            return Err(invalid(format!(
                "an edited fact is empty, or longer than {limit} KB"
            )));
        }
        let mut fact = fact.clone();
        fact.draft.memory_type = edit.kind.into();
        fact.draft.everywhere = false;
        fact.destination = match &edit.project {
            None => Destination::Everywhere,
            Some(workspace) => {
                let known = self.destinations.get(workspace).cloned();
                known.ok_or_else(|| invalid(format!("there is no project {workspace}")))?
            }
        };
        if edit.text != was {
            fact.draft.text = Text::Prose(redacted(&edit.text));
            (fact.draft.title, fact.loaded_by) = Default::default();
        }
        Ok(fact)
    }
}

impl Applied {
    /// For each ticked fact, its memory. `None` for one that the store had gained meanwhile.
    pub fn paths(&self) -> &[Option<String>] {
        &self.imported.paths
    }

    pub fn added(&self) -> usize {
        self.paths().iter().flatten().count()
    }

    /// How many memories a rewritten note replaced, and how many lost their note.
    pub fn followed(&self) -> (usize, usize) {
        (self.followed.replaced, self.followed.withdrawn)
    }

    pub fn commit_sha(&self) -> Option<&str> {
        self.imported.commit_sha.as_deref()
    }

    /// Says how many memories it removed. Those that have been changed since stay.
    pub fn undo(&self, env: &Environment) -> Result<usize> {
        if self.commit_sha().is_none() {
            return Ok(0);
        }
        let store = memories::open(env, &self.store)?;
        if let Some(commit) = &self.followed.commit_sha {
            store.undo(commit)?;
        }
        // Or the next chat's start would bring it all back.
        store.stop_following(&self.sources)?;
        store.undo_import(&self.imported)
    }
}
