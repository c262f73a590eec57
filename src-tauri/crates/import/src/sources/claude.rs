//! Claude Code: `projects/<key>/memory`, with one fact in each file and `MEMORY.md` as the index.

use std::path::{Path, PathBuf};

use super::claude_key;
use crate::computer::{self, Computer};
use crate::markdown::{self, Page};
use crate::reader::{Note, Reader};
use crate::{Fact, Kind, Place};

/// A longer description sums up the bullets, and does not head them.
const MAX_TOPIC: usize = 80;

pub(super) fn find(computer: &Computer, reader: &mut Reader) {
    let mut folders: Vec<(PathBuf, Option<Place>)> = Vec::new();
    for home in computer.folders_of("claude") {
        let projects = reader.folders(&home.join("projects")).into_iter();
        let projects = projects.filter(|project| !claude_key::is_barred(computer, project));
        folders.extend(projects.map(|project| (project.join("memory"), None)));
        let moved = moved_to(computer, &home.join("settings.json"));
        folders.extend(moved.map(|folder| (folder, Some(Place::Everywhere))));
    }
    for project in computer.projects() {
        let moved = moved_to(computer, &project.join(".claude/settings.local.json"));
        folders.extend(moved.map(|folder| (folder, Some(computer.place(project)))));
    }
    for (folder, place) in folders {
        let files = reader.markdown_files(&folder, &["logs"]);
        let Some(project) = folder.parent().filter(|_| !files.is_empty()) else {
            continue;
        };
        let (place, within) = match place {
            Some(place) => (place.clone(), place),
            None => places(computer, project),
        };
        for file in files {
            if let Some(note) = reader.note(&file) {
                reader.add(facts(
                    &note.placed(&within).loaded_by("claude").placed(&place),
                ));
            }
        }
    }
}

/// Where a key's facts belong, and where Claude Code loads them. Those differ for the home folder.
fn places(computer: &Computer, project: &Path) -> (Place, Place) {
    match claude_key::folder(computer, project) {
        Some(folder) => (computer.place(&folder), Place::Folder(folder)),
        None => {
            let key = project.file_name().unwrap_or_default().to_string_lossy();
            let named = Place::Named(key.trim_matches('-').into());
            (named.clone(), named)
        }
    }
}

fn moved_to(computer: &Computer, settings: &Path) -> Option<PathBuf> {
    let settings = computer::glance(settings)?;
    let typed = settings["autoMemoryDirectory"]
        .as_str()
        .filter(|typed| !typed.is_empty())?;
    Some(computer.env.absolute(typed))
}

pub(crate) fn is_its_format(page: &Page) -> bool {
    let is_typed = matches!(
        page.field("type"),
        Some("user" | "feedback" | "project" | "reference")
    );
    page.field("name").is_some() && (is_typed || page.field("description").is_some())
}

/// A file without front matter is the index, or an older note on a whole topic.
pub(crate) fn facts(note: &Note) -> Vec<Fact> {
    let page = Page::of(note);
    if ["name", "description", "type"]
        .iter()
        .all(|name| page.field(name).is_none())
    {
        return markdown::facts(note);
    }
    let title = page.field("description").map(String::from);
    let body = Some(markdown::whole(&page.body)).filter(|body| !body.is_empty());
    let (kind, place) = match page.field("type").map(str::to_lowercase).as_deref() {
        Some("user") => (Kind::Preference, Place::Everywhere),
        Some("feedback") => (Kind::Preference, page.common.place.clone()),
        _ => (Kind::Fact, page.common.place.clone()),
    };
    if markdown::is_list(&page.body) {
        let short = title.as_deref().filter(|text| text.len() <= MAX_TOPIC);
        let items = page.items_under(short.or(page.field("name")).unwrap_or(note.name()));
        let common = Fact {
            kind,
            place,
            ..page.common
        };
        return items
            .into_iter()
            .map(|item| item.into_fact(&common))
            .collect();
    }
    vec![Fact {
        body: body.or(title.clone()).unwrap_or_default(),
        title: title.or_else(|| Some(page.field("name")?.replace(['-', '_'], " "))),
        kind,
        place,
        ..page.common
    }]
}
