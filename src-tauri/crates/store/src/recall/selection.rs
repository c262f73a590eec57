//! Choosing memories, and only then putting them into words.

use std::cell::{Cell, OnceCell};

use jiff::Timestamp;

use super::chosen::Choosing;
use super::given::{self, Giving, Occasion};
use super::loaded::OwnNotes;
use super::passage::{SHORT, question_terms};
use super::shown::{Delivery, Shown};
use super::text::{self, Fitted};
use super::{HookOptions, Injected, Injection, Recalled, Section, Silence, chat_start, passage};
use super::{Place, Wording};
use crate::credentials::Credentials;
use crate::error::Result;
use crate::folder::Folder;
use crate::git::Writer;
use crate::index::{self, Freshness, Index, IndexReport, IndexedMemory, LookAt};
use crate::injected::strip_injected;
use crate::projects::View;
use crate::rank::{self, Purpose, Topic};

/// The memories chosen for a prompt or a new chat. None counts as given until it is delivered.
#[derive(Debug, Clone)]
pub struct Selection {
    header: &'static str,
    now: Timestamp,
    occasion: Occasion,
    sections: Vec<Section>,
    /// The reason to give if no memory is left.
    silence: Silence,
    index_behind: bool,
}

impl Selection {
    /// Best first within each section, and before any size limit.
    pub fn memories(&self) -> Vec<Injected> {
        self.sections
            .iter()
            .flat_map(|section| &section.entries)
            .map(brief)
            .collect()
    }

    /// Keeps the memories whose path `keep` accepts. The others count as given earlier.
    pub fn retain(&mut self, mut keep: impl FnMut(&str) -> bool) {
        for section in &mut self.sections {
            section.entries.retain(|entry| keep(&entry.path));
        }
    }

    pub(crate) fn for_prompt(
        folder: &Folder,
        now: Timestamp,
        view: &View,
        prompt: &str,
        options: &HookOptions,
        is_carried: &dyn Fn(&str) -> bool,
    ) -> Result<Self> {
        let prompt = strip_injected(prompt);
        let wall = view.unasked(&prompt)?;
        let chat = options.session_id.filter(|id| !id.is_empty());
        let is_follow_up = rank::is_follow_up(&prompt);
        let after = chat.filter(|_| is_follow_up);
        let purpose = Purpose::Prompt {
            workspaces: &view.own,
            after: &after.map_or_else(Topic::default, |id| Topic::of_chat(folder, id)),
        };
        let (shown, any_given) = (OnceCell::new(), Cell::new(false));
        // What the chat has already does not use up the limit.
        let is_new = |entry: &IndexedMemory, wording: &Wording| {
            let shown = shown.get_or_init(|| Shown::of_chat(folder, options));
            let is_given = shown.has(entry, wording) || is_carried(&entry.path);
            any_given.set(any_given.get() || is_given);
            !is_given
        };
        let occasion = Occasion::of_prompt(&question_terms(&prompt));
        let selection = Self::choose(
            folder,
            (now, &occasion),
            options,
            text::PROMPT_HEADER,
            LookAt::Commits,
            |index| {
                let found = rank::retrieve(index, folder, now, &prompt, &purpose, &wall)?;
                if let Some(id) = chat.filter(|_| !is_follow_up) {
                    // At worst the next follow-up is judged by itself.
                    _ = found.topic.keep(folder, id);
                }
                let entries = found.memories.into_iter().map(|(entry, _)| entry);
                let entries = OwnNotes::new(index, view).others(entries)?;
                if entries.is_empty() {
                    return Ok(Vec::new());
                }
                let word = |entry: &IndexedMemory| {
                    let closest = found.passages.get(&entry.id).copied();
                    passage::wording(index, folder, entry, SHORT, Some((&prompt, closest)))
                };
                let choosing = Choosing::new(index, folder, now, &wall, &occasion)?;
                Ok(vec![choosing.section(
                    entries,
                    options.limit,
                    &word,
                    &is_new,
                )?])
            },
        )?;
        Ok(match any_given.get() {
            true => Self {
                silence: Silence::AlreadyShown,
                ..selection
            },
            false => selection,
        })
    }

    pub(crate) fn for_chat_start(
        folder: &Folder,
        now: Timestamp,
        view: &View,
        options: &HookOptions,
    ) -> Result<Self> {
        Shown::prune(folder);
        let is_unscanned = Cell::new(false);
        // Counts of use are no reason to fail a chat's start.
        _ = given::sum_up_if_long(folder);
        let wall = view.unasked("")?;
        let mut selection = Self::choose(
            folder,
            (now, &Occasion::ChatStart),
            options,
            text::CHAT_START_HEADER,
            LookAt::FilesIfFew,
            |index| {
                is_unscanned.set(!index.is_small()?);
                let own_notes = OwnNotes::new(index, view);
                let place = Place {
                    workspaces: &view.own,
                    name: view.project_name(),
                    is_outside: !view.is_in_a_project(),
                    spare: own_notes.count()?,
                    others: &|entries| own_notes.others(entries),
                };
                chat_start::sections(
                    &Choosing::new(index, folder, now, &wall, &Occasion::ChatStart)?,
                    &place,
                )
            },
        )?;
        // The search of a large store for hand edits is left to the background.
        selection.index_behind |= is_unscanned.get() && !index::is_being_scanned(folder);
        Ok(selection)
    }

    pub(crate) fn into_words(
        mut self,
        folder: &Folder,
        options: &HookOptions,
    ) -> (Recalled, Delivery) {
        let mut delivery = Delivery::default();
        let recalled = Recalled {
            outcome: self.render(folder, options, &mut delivery),
            index_behind: self.index_behind,
        };
        (recalled, delivery)
    }

    fn choose(
        folder: &Folder,
        (now, occasion): (Timestamp, &Occasion),
        options: &HookOptions,
        header: &'static str,
        look: LookAt,
        choose: impl Fn(&Index) -> Result<Vec<Section>>,
    ) -> Result<Self> {
        let read = |index: &Index| {
            let mut sections = choose(index)?;
            for entry in sections.iter_mut().flat_map(|one| &mut one.entries) {
                mask(folder, index, entry)?;
            }
            Ok((index.size()?.0 == 0, sections))
        };
        let (found, mut freshness) = index::consult(
            folder,
            look,
            options.deadline,
            &mut IndexReport::default(),
            read,
        )?;
        if Writer::was_interrupted(folder) {
            freshness = Freshness::Behind;
        }
        let silence = match &found {
            Some((_, sections)) if !is_empty(sections) => Silence::AlreadyShown,
            Some((true, _)) if freshness == Freshness::Current => Silence::EmptyStore,
            Some(_) if freshness == Freshness::Current => Silence::NoMatch,
            _ => Silence::IndexBusy,
        };
        Ok(Self {
            header,
            now,
            occasion: occasion.clone(),
            sections: found.map_or_else(Vec::new, |(_, sections)| sections),
            silence,
            index_behind: freshness == Freshness::Behind,
        })
    }

    fn render(
        &mut self,
        folder: &Folder,
        options: &HookOptions,
        delivery: &mut Delivery,
    ) -> Result<Injection, Silence> {
        if is_empty(&self.sections) {
            return Err(self.silence);
        }
        let shown = Shown::of_chat(folder, options);
        for section in &mut self.sections {
            let wordings = &section.wordings;
            let is_given = |entry: &IndexedMemory| {
                wordings
                    .get(&entry.id)
                    .is_some_and(|one| shown.has(entry, one))
            };
            section.entries.retain(|entry| !is_given(entry));
        }
        if is_empty(&self.sections) {
            return Err(self.silence);
        }
        let fitted = Fitted::fit(self.header, &self.sections, options, self.now);
        let Fitted { text, given } = fitted.ok_or(Silence::NoRoom)?;
        let giving =
            |entry: &IndexedMemory| Giving::once(&entry.memory_id, self.now, &self.occasion);
        *delivery = shown.delivery(&given, given.iter().map(|one| giving(one.entry)).collect());
        Ok(Injection {
            text,
            memories: given.iter().map(|one| brief(one.entry)).collect(),
        })
    }
}

/// Nobody asked for this memory, so no credential of its goes along. This comes before any cutting.
fn mask(folder: &Folder, index: &Index, entry: &mut IndexedMemory) -> Result<()> {
    if !index.holds_credential(entry.id)? {
        return Ok(());
    }
    // Without the file, what the entry itself shows to be a credential is still masked.
    let file = folder.load(&entry.path).ok();
    let mut found = file.map_or_else(Credentials::default, |file| {
        Credentials::in_memory(&file.path, &file.memory)
    });
    found.learn(&entry.gist);
    found.mask(&mut entry.path, &mut entry.title);
    found.clean(&mut entry.gist);
    Ok(())
}

fn is_empty(sections: &[Section]) -> bool {
    sections.iter().all(|section| section.entries.is_empty())
}

fn brief(entry: &IndexedMemory) -> Injected {
    Injected {
        path: entry.path.clone(),
        title: entry.title.clone(),
        gist: entry.gist.clone(),
    }
}
