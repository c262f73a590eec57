//! basic-memory: Markdown notes, in which an observation is `- [category] text #tag (why)`.

use std::collections::BTreeSet;

use crate::computer::{self, Computer};
use crate::markdown::Page;
use crate::pattern::pattern;
use crate::reader::{Note, Reader};
use crate::{Fact, Kind};

pattern!(CATEGORY = r"\A\[(\p{L}[\p{L} _-]{1,30})\]\s+");
pattern!(
    /// A tag inside the sentence is one of its words.
    LAST_TAGS = r"(?:\s#\p{L}[\w/-]{0,60})+(\s\(.*\))?\z"
);
pattern!(TAG = r"\s#(\p{L}[\w/-]{0,60})");
const NEUTRAL: &[&str] = &[
    "fact",
    "note",
    "observation",
    "stated",
    "rule",
    "info",
    "tip",
    "preference",
];

pub(super) fn find(computer: &Computer, reader: &mut Reader) {
    let usual = computer
        .folder("BASIC_MEMORY_CONFIG_DIR", ".basic-memory")
        .join("config.json");
    let is_named = computer.env.var("BASIC_MEMORY_CONFIG_DIR").is_some();
    let moved = computer
        .folder("XDG_CONFIG_HOME", ".config")
        .join("basic-memory/config.json");
    let is_moved = !is_named && computer.env.var("XDG_CONFIG_HOME").is_some() && moved.is_file();
    let config = computer::settings(reader, if is_moved { &moved } else { &usual });
    let mut folders = BTreeSet::from([computer.folder("BASIC_MEMORY_HOME", "basic-memory")]);
    // Its projects are notebooks, which say nothing of where a note applies.
    for (_, project) in config["projects"].as_object().into_iter().flatten() {
        let typed = project["path"].as_str().or(project.as_str());
        folders.extend(
            typed
                .filter(|typed| !typed.is_empty())
                .map(|typed| computer.env.absolute(typed)),
        );
    }
    // A checkout of the program itself has the same name as its notes.
    folders.retain(|folder| !folder.join("pyproject.toml").exists());
    let files = folders
        .iter()
        .flat_map(|folder| reader.markdown_files(folder, &["node_modules"]));
    for file in files.collect::<BTreeSet<_>>() {
        if let Some(note) = reader.note(&file) {
            reader.add(facts(&note, false));
        }
    }
}

/// Any chosen Markdown is read this way.
pub(crate) fn facts(note: &Note, is_chosen: bool) -> Vec<Fact> {
    let page = Page::of(note);
    let mut items = page.items_under(note.name());
    items.retain(|item| is_chosen || !item.is_task);
    let facts = items.into_iter().map(|item| {
        let mut fact = item.into_fact(&page.common);
        if let Some(found) = CATEGORY
            .captures(&fact.body)
            .filter(|found| &found[1] != "redacted")
        {
            let rest = &fact.body[found[0].len()..];
            // "[rejected] Use FTP" must not become "Use FTP".
            if !NEUTRAL.contains(&&*found[1].to_lowercase()) {
                fact.headings.push(found[1].into());
            }
            fact.kind = Kind::named(&found[1]).unwrap_or(fact.kind);
            fact.tags
                .extend(TAG.captures_iter(rest).map(|tag| tag[1].to_owned()));
            fact.body = LAST_TAGS.replace(rest, "$1").into();
        }
        fact
    });
    facts.collect()
}
