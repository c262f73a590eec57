//! Why memories were not given: those nearest to a prompt, and preferences that found no room.

use std::collections::{BTreeSet, HashSet};

use crate::error::Result;
use crate::format::MemoryType;
use crate::index::{IndexedMemory, Label, Scope, Wall};
use crate::projects::Catalog;
use crate::rank::{self, Purpose, Topic};
use crate::recall::given::{NotRelevant, Occasion};
use crate::recall::{self, Choosing, HookOptions, Place};
use crate::store::Store;
use crate::terms::languages::is_foreign;
use crate::terms::terms_of;

const LOOKED_AT: usize = 20;
const SHOWN: usize = 5;

#[derive(Debug, Clone)]
pub struct NearMiss {
    pub path: String,
    pub title: String,
    pub why: LeftOut,
    /// The prompt's words that it holds.
    pub shared: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum LeftOut {
    Archived,
    OtherProject,
    Task,
    Expired,
    OnlyWhenAsked,
    /// Someone said so of a prompt like this one.
    NotRelevant,
    /// The calling tool loads the note that it was imported from.
    OwnNote,
    /// A correction takes its place in this project.
    Overridden,
    /// It is relevant, but better ones used up the limit or the budget.
    NoRoom,
    TooWeak,
}

impl Store {
    /// The nearest memories that this prompt would not be given.
    pub fn near_misses(&self, prompt: &str, options: &HookOptions) -> Result<Vec<NearMiss>> {
        let given = self.recall_for_prompt(prompt, options)?.outcome;
        let given: Vec<_> = given.into_iter().flat_map(|given| given.memories).collect();
        let unlimited = HookOptions {
            limit: LOOKED_AT,
            ..*options
        };
        let relevant = self.select_for_prompt(prompt, &unlimited)?.memories();
        let view = self.view_from(options.cwd)?;
        let wall = view.unasked(prompt)?;
        let everything = Scope {
            types: (MemoryType::NAMES.iter().map(|name| name.parse())).collect::<Result<_>>()?,
            include_archived: true,
            ..Scope::default()
        };
        let mut hits = self.search(prompt, &everything, LOOKED_AT)?.hits;
        hits.retain(|hit| given.iter().all(|given| given.path != hit.path));
        let not_relevant = NotRelevant::load(&self.folder)?;
        let occasion = Occasion::of_prompt(&recall::question_terms(prompt));
        let why = |entry: &IndexedMemory| match entry {
            _ if entry.id.is_archived() => LeftOut::Archived,
            _ if !wall.admits(entry.workspace.as_deref()) => LeftOut::OtherProject,
            _ if entry.task_status.is_some() => LeftOut::Task,
            _ if !entry.holds_at(self.now()) => LeftOut::Expired,
            _ if entry.is_only_when_asked => LeftOut::OnlyWhenAsked,
            _ if not_relevant.covers(&entry.memory_id, &entry.terms, &occasion) => {
                LeftOut::NotRelevant
            }
            _ if relevant.iter().any(|one| one.path == entry.path) => LeftOut::NoRoom,
            _ => LeftOut::TooWeak,
        };
        self.with_index(|index| {
            let overridden = index.overridden(&view.own, !view.is_in_a_project())?;
            let purpose = Purpose::Prompt {
                workspaces: &view.own,
                after: &Topic::default(),
            };
            let admitted =
                rank::retrieve(index, &self.folder, self.now(), prompt, &purpose, &wall)?;
            let mut misses = Vec::new();
            for hit in hits.iter().take(SHOWN) {
                let Some(entry) = index.entry_at(&hit.path)? else {
                    continue;
                };
                let is_own_note = admitted.memories.iter().any(|(it, _)| it.id == entry.id)
                    && !index.labels_of(entry.id, Label::LoadedBy)?.is_empty();
                misses.push(NearMiss {
                    why: match why(&entry) {
                        LeftOut::TooWeak if overridden.contains(&entry.id) => LeftOut::Overridden,
                        LeftOut::TooWeak if is_own_note => LeftOut::OwnNote,
                        other => other,
                    },
                    shared: shared_words(prompt, &entry),
                    path: entry.path,
                    title: entry.title,
                });
            }
            Ok(misses)
        })
    }

    /// Whether the prompt's language keeps it from being read for its meaning.
    pub fn lacks_language_of(&self, prompt: &str) -> bool {
        is_foreign(prompt) && !self.folder.meaning().is_some_and(|it| it.is_multilingual())
    }

    /// The paths of the preferences that a new chat, in any project, has no room for.
    pub fn crowded_out(&self, options: &HookOptions) -> Result<Vec<String>> {
        let catalog = Catalog::load(&self.folder)?;
        self.with_index(|index| {
            let holding = index.workspaces_with_preferences()?;
            let projects: BTreeSet<_> = holding.iter().map(|one| catalog.main(one)).collect();
            let mut paths = BTreeSet::new();
            for own in (projects.iter().map(|main| catalog.parts(main))).chain([Vec::new()]) {
                let (wall, is_outside) =
                    (Wall::around(own.to_vec()).with_unfiled(), own.is_empty());
                let place = Place {
                    workspaces: &own,
                    name: "",
                    is_outside,
                    spare: 0,
                    others: &Ok,
                };
                let choosing =
                    Choosing::new(index, &self.folder, self.now(), &wall, &Occasion::ChatStart)?;
                let left = recall::crowded_out(&choosing, &place, options)?;
                paths.extend(left);
            }
            Ok(paths.into_iter().collect())
        })
    }
}

fn shared_words(prompt: &str, entry: &IndexedMemory) -> Vec<String> {
    let mut held: HashSet<_> = entry.terms.split_ascii_whitespace().collect();
    let words = prompt.split(|c: char| !c.is_alphanumeric());
    let shared = words.filter(|word| terms_of(word).iter().any(|term| held.remove(&**term)));
    shared.take(SHOWN).map(String::from).collect()
}
