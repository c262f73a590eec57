//! What a new chat is given: a share each for what is pinned, the project's memories, preferences and tasks.

use std::collections::HashSet;

use super::chosen::Choosing;
use super::text::{CHAT_START_HEADER, Fitted, MAX_DETAIL};
use super::{HookOptions, Section, Wording, passage};
use crate::format::{PERSONS_WEIGHT, PINNED_WEIGHT, SPREAD, Spread};
use crate::index::{Index, IndexedMemory, Label, Opening};
use crate::terms::{lexicon, terms_of};
use crate::usage::Usage;
use crate::{MemoryType, Result, rank};

const PROJECT_MEMORIES: usize = 20;
/// More than the largest text that a tool takes has room for.
const PREFERENCES: usize = 250;
const PINNED: usize = 50;
const TASKS: usize = 5;
/// What a memory gains in weight once a tool has found it useful, or has read it again.
const HELPED: i64 = 60;
const READ_AGAIN: i64 = 30;

/// Where a chat is held.
pub struct Place<'a> {
    pub workspaces: &'a [String],
    pub name: &'a str,
    pub is_outside: bool,
    /// The most memories that `others` can leave out.
    pub spare: usize,
    /// The memories that the chat's tool does not get by other means.
    pub others: &'a dyn Fn(Vec<IndexedMemory>) -> Result<Vec<IndexedMemory>>,
}

pub(super) fn sections(choosing: &Choosing, place: &Place) -> Result<Vec<Section>> {
    let (index, usage) = (choosing.index, Usage::open(choosing.folder));
    let useful = usage.useful();
    let read = |opening, limit: usize| {
        // Twice as many, since some will be restatements or expired.
        index.opening(
            opening,
            place.workspaces,
            place.is_outside,
            2 * limit + place.spare,
            &useful,
        )
    };
    let weighed = |mut entries: Vec<IndexedMemory>| {
        // A tool's signal does not silence what the person wrote.
        entries.retain(|entry| entry.weight >= PERSONS_WEIGHT || usage.of(&entry.path).1 >= 0.0);
        entries.sort_by_cached_key(|entry| match usage.of(&entry.path) {
            (_, outcome) if outcome > 0.0 => -entry.weight - HELPED,
            (2.., _) => -entry.weight - READ_AGAIN,
            _ => -entry.weight,
        });
        entries
    };
    let section = |label: &str, share, entries, limit, longest| -> Result<Section> {
        let word = |entry: &IndexedMemory| wording(choosing, entry, longest);
        Ok(Section {
            label: Some(label.into()),
            share,
            is_preferences: limit == PREFERENCES,
            ..choosing.section((place.others)(entries)?, limit, &word, &|_, _| true)?
        })
    };
    let facts = [
        read(Opening::ProjectFacts, PROJECT_MEMORIES)?,
        naming(index, place.name)?,
    ];
    let project = format!("This project ({}):", place.name);
    let preferences = weighed(read(Opening::Preferences, PREFERENCES)?);
    let mut sections = vec![
        section(
            "Pinned by the user:",
            3,
            read(Opening::Pinned, PINNED)?,
            PINNED,
            MAX_DETAIL,
        )?,
        section(
            &project,
            4,
            weighed(facts.concat()),
            PROJECT_MEMORIES,
            passage::SHORT,
        )?,
        section(
            "The user's preferences:",
            4,
            preferences,
            PREFERENCES,
            MAX_DETAIL,
        )?,
        section(
            "Open tasks:",
            1,
            read(Opening::Tasks, TASKS)?,
            TASKS,
            passage::SHORT,
        )?,
    ];
    // A newer rival may have been brought into a section that is not its own.
    let mut seen = HashSet::new();
    for section in &mut sections {
        section.entries.retain(|entry| seen.insert(entry.id));
    }
    Ok(sections)
}

fn wording(choosing: &Choosing, entry: &IndexedMemory, longest: usize) -> Result<Wording> {
    let Choosing { index, folder, .. } = choosing;
    let mut wording = passage::wording(index, folder, entry, longest, None)?;
    if wording.whole.is_none() && longest == MAX_DETAIL {
        wording.excerpt = passage::opening(index, folder, entry)?;
    }
    Ok(wording)
}

/// The paths of the preferences and pinned memories that a new chat in this place has no room for.
pub fn crowded_out(
    choosing: &Choosing,
    place: &Place,
    options: &HookOptions,
) -> Result<Vec<String>> {
    let sections = sections(choosing, place)?;
    let fitted = Fitted::fit(CHAT_START_HEADER, &sections, options, choosing.now);
    let given = fitted.into_iter().flat_map(|fitted| fitted.given);
    let given: HashSet<_> = given.map(|given| given.entry.id).collect();
    let all = choosing.index.opening(
        Opening::Preferences,
        place.workspaces,
        place.is_outside,
        u32::MAX as usize,
        &[],
    )?;
    let unread = all
        .into_iter()
        .skip(PREFERENCES)
        .filter(|entry| choosing.may_give(entry));
    let chosen = sections
        .iter()
        .flat_map(|section| section.entries.iter().cloned());
    let is_meant = |entry: &IndexedMemory| {
        entry.memory_type == MemoryType::UserPreference || entry.weight >= PINNED_WEIGHT
    };
    let left = chosen
        .chain(unread)
        .filter(|entry| is_meant(entry) && !given.contains(&entry.id));
    Ok(left.map(|entry| entry.path).collect())
}

/// Memories of no project that name this one. A name such as `src` names nothing.
fn naming(index: &Index, name: &str) -> Result<Vec<IndexedMemory>> {
    let terms = terms_of(name);
    if terms.iter().all(|term| lexicon::is_everyday(term)) {
        return Ok(Vec::new());
    }
    let mut ids = Vec::new();
    index.postings(
        &terms.iter().map(String::as_str).collect::<Vec<_>>(),
        Some(200),
        &mut |id| ids.push(id),
    )?;
    ids.retain(|id| id.is_active_fact());
    let mut entries = ids
        .into_iter()
        .map(|id| index.entry(id))
        .collect::<Result<Vec<_>>>()?;
    entries.retain(|entry| {
        entry.workspace.is_none()
            && entry.memory_type != MemoryType::UserPreference
            && rank::is_about(entry, &terms)
    });
    // A tool that says "everywhere" reaches the prompts that a memory is about, and opens no chat.
    let by_a_tool = format!("{SPREAD}={}", Spread::Everywhere.as_str());
    let mut kept = Vec::new();
    for entry in entries {
        if !index.labels_of(entry.id, Label::Note)?.contains(&by_a_tool) {
            kept.push(entry);
        }
    }
    kept.sort_by(|a, b| b.updated_at.cmp(&a.updated_at));
    Ok(kept)
}
