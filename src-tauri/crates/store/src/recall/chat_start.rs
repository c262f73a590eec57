//! What a new chat is given.

use std::collections::HashSet;

use jiff::Timestamp;

use super::loaded::OwnNotes;
use super::text::{CHAT_START_HEADER, Fitted};
use super::{HookOptions, Section, passage};
use crate::folder::Folder;
use crate::index::{Index, IndexedMemory};
use crate::projects::View;
use crate::terms::{lexicon, terms_of};
use crate::{MemoryType, Result, rank};

const PROJECT_MEMORIES: usize = 20;
/// More than the largest text that a tool takes has room for.
const PREFERENCES: usize = 250;
const TASKS: usize = 5;

pub fn sections(index: &Index, folder: &Folder, view: &View) -> Result<Vec<Section>> {
    let own_notes = OwnNotes::new(index, view);
    let spare = own_notes.count()?;
    let memories = index.project_facts(&view.own, PROJECT_MEMORIES + spare)?;
    let mut memories = own_notes.others(memories, PROJECT_MEMORIES)?;
    let filed_elsewhere = naming(index, view.project_name())?;
    for entry in own_notes.others(filed_elsewhere, PROJECT_MEMORIES)? {
        if memories.len() < PROJECT_MEMORIES && !memories.iter().any(|known| known.id == entry.id) {
            memories.push(entry);
        }
    }
    let is_outside = !view.is_in_a_project();
    let preferences = index.preferences(&view.own, is_outside, PREFERENCES + spare)?;
    let preferences = own_notes.others(preferences, PREFERENCES)?;
    let tasks = index.open_tasks(&view.own, is_outside, TASKS)?;
    let section = |label: String, entries| Section {
        label: Some(label),
        entries,
        ..Section::default()
    };
    Ok(vec![
        section(format!("This project ({}):", view.project_name()), memories),
        of_preferences(index, folder, preferences)?,
        section("Open tasks:".into(), tasks),
    ])
}

fn of_preferences(index: &Index, folder: &Folder, entries: Vec<IndexedMemory>) -> Result<Section> {
    Ok(Section {
        label: Some("The user's preferences:".into()),
        details: passage::whole_texts(index, folder, &entries)?,
        entries,
        comes_first: true,
    })
}

/// The paths of the preferences that a new chat in these workspaces has no room for.
pub fn crowded_out(
    index: &Index,
    folder: &Folder,
    now: Timestamp,
    workspaces: &[String],
    options: &HookOptions,
) -> Result<Vec<String>> {
    let mut all = index.preferences(workspaces, workspaces.is_empty(), u32::MAX as usize)?;
    all.retain(|entry| entry.holds_at(now));
    let first = all.iter().take(PREFERENCES).cloned().collect();
    let sections = [of_preferences(index, folder, first)?];
    let fitted = Fitted::fit(CHAT_START_HEADER, &sections, options);
    let given = fitted.into_iter().flat_map(|fitted| fitted.entries);
    let given: HashSet<_> = given.map(|entry| entry.id).collect();
    all.retain(|entry| !given.contains(&entry.id));
    Ok(all.into_iter().map(|entry| entry.path).collect())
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
    entries.sort_by(|a, b| (b.importance, &b.updated_at).cmp(&(a.importance, &a.updated_at)));
    Ok(entries)
}
