//! Codex: `memories/MEMORY.md` by task group, and `memory_summary.md`, which repeats some of it.

use std::collections::HashSet;
use std::path::Path;

use memhtml_base::Environment;

use crate::computer::Computer;
use crate::markdown::{Item, Layout, Page};
use crate::pattern::pattern;
use crate::reader::{Note, Reader};
use crate::{Fact, Kind, Place};

pattern!(GROUP = r"(?mi)^[ \t]*#[ \t]+Task Group\b:?");
pattern!(FOLDER = r"(?mi)^\W*applies_to\W.*?\bcwd\s*=\s*([^;\n]*)");
pattern!(SETTING = r"(?i)\A(?:(?:scope|applies_to)\s*:|v\d+\z)");
pattern!(SKIPPED = r"(?i)^(?:Task\s+\d|What.s in Memory)");
pattern!(CITATION = r"(?i)\s*\[Tasks?\s+\d+(?:[\s,&–-]+(?:and\s+)?(?:Task\s+)?\d+)*\]");

pub(super) fn find(computer: &Computer, reader: &mut Reader) {
    let homes = computer.folders_of("codex").into_iter();
    for folder in homes.flat_map(|home| ["memories", "memories_v2"].map(|name| home.join(name))) {
        let mut note = |name| Some(reader.note(&folder.join(name))?.loaded_by("codex"));
        let mut groups =
            note("MEMORY.md").map_or_else(Vec::new, |note| task_groups(computer.env, &note));
        let mut summary =
            note("memory_summary.md").map_or_else(Vec::new, |note| facts(&Page::of(&note)));
        // Of what both files say, a preference holds everywhere and the rest stays in its project.
        let preferences = summary.iter().filter(|fact| fact.kind == Kind::Preference);
        let general: HashSet<_> = preferences.map(|fact| fact.body.clone()).collect();
        groups.retain(|fact| !general.contains(&fact.body));
        let particular: HashSet<_> = groups.iter().map(|fact| fact.body.clone()).collect();
        summary.retain(|fact| !particular.contains(&fact.body));
        reader.add(summary.into_iter().chain(groups));
    }
}

pub(crate) fn is_its_format(text: &str) -> bool {
    pattern!(SUMMARY = r"\A\s*v\d+\s+## User Profile");
    GROUP.is_match(text) || SUMMARY.is_match(text)
}

pub(crate) fn task_groups(env: &Environment, note: &Note) -> Vec<Fact> {
    let page = Page::of(note);
    let groups = GROUP.split(&page.body).enumerate().flat_map(|(at, text)| {
        let place = FOLDER
            .captures(text)
            .and_then(|found| folder(env, &found[1]));
        facts(&Page {
            fields: serde_json::Value::Null,
            body: format!("{}{text}", if at == 0 { "" } else { "# " }),
            common: Fact {
                place: place.unwrap_or_default(),
                ..page.common.clone()
            },
        })
    });
    groups.collect()
}

fn facts(page: &Page) -> Vec<Fact> {
    let is_kept = |item: &Item| {
        let is_skipped = item
            .trail
            .at(2)
            .is_some_and(|section| SKIPPED.is_match(section));
        !is_skipped && !SETTING.is_match(&item.text)
    };
    let items = page.items(Layout::Document).into_iter().filter(is_kept);
    let facts = items.map(|item| {
        let section = item.trail.at(2).unwrap_or_default().to_lowercase();
        let mut fact = item.into_fact(&page.common);
        fact.body = CITATION.replace_all(&fact.body, "").into();
        fact.headings
            .retain(|heading| !heading.to_lowercase().starts_with("failures and how"));
        fact.kind = Kind::named(&section).unwrap_or_default();
        fact
    });
    facts.collect()
}

/// The folder in what a model wrote after `cwd=`, which may have words around it, or be only words.
fn folder(env: &Environment, said: &str) -> Option<Place> {
    pattern!(PATH = r#"(?:^|[\s`"'(])((?:~?/|[A-Za-z]:[\\/])[^`"']{0,1000})"#);
    pattern!(WORDS = r",| [(/~]| (?:and|or|plus|with|for|when|only|in|on)\b");
    let from_path = PATH.captures(said)?.get(1)?.as_str().trim();
    let up_to = |end: usize| {
        env.absolute(Path::new(
            from_path[..end].trim_end_matches(['.', ',', ')', '*']),
        ))
    };
    let ends = from_path.match_indices([' ', ',']).map(|(at, _)| at);
    let existing = ends
        .chain([from_path.len()])
        .rev()
        .map(up_to)
        .find(|one| one.is_dir());
    let words = WORDS
        .find(from_path)
        .map_or(from_path.len(), |found| found.start());
    let folder = existing.unwrap_or_else(|| up_to(words));
    (folder != env.home && folder.parent().is_some()).then_some(Place::Folder(folder))
}
