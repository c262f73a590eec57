//! What a vault's programs put into its notes: templates, queries, embeds and links to other days.

use std::path::{Path, PathBuf};

use crate::computer;
use crate::pattern::pattern;

pattern!(
    /// Obsidian's comments, which also hold plugins' settings, and what it shows in a link's place.
    UNSEEN = r"(?ms)(?:^|[ \t])%%(?:\s.*?\s|[^%\n]{1,200})%%[ \t]*$|!\[\[[^\]\n]*\]\]|[ \t]\^[a-z0-9]{6}$"
);
pattern!(CALLOUT = r"(?m)^((?:[ \t]*>)+[ \t]*)\[!(\w+)\][+-]?[ \t]*");
pattern!(CODE_SPAN = r"(?s)```.*?```|`[^`\n]*`");
pattern!(
    /// Outside code, where a note may be about such a thing.
    BLANK = r"<%[^=]|\{\{\s*(?i:date|time|title|value|name)\b[^}]*\}\}"
);
pattern!(INLINE_QUERY = r"`\$?=\s*(?:this\.|dv\.|date\(|\[\[)");
pattern!(ONLY_TAGS = r"(?i)\A(?:tags?::?\s*)?(?:#[\p{L}][\w/-]*[\s,]*)+\z");
pattern!(
    TEMPLATES =
        r"(?i)\A[\W\d_]*(?:z+[\W_]+)?(?:templates?|templater|vorlagen|plantillas|modèles|模板)\z"
);

const QUERIES: &[&str] = &[
    "dataview",
    "dataviewjs",
    "tasks",
    "query",
    "base",
    "button",
    "meta-bind",
    "meta-bind-button",
    "tracker",
    "toc",
    "table-of-contents",
    "compressed-json",
    "ccard",
    "folder-overview",
];

pub fn without_markup(text: &str) -> String {
    CALLOUT
        .replace_all(&UNSEEN.replace_all(text, ""), "$1$2: ")
        .into()
}

pub fn is_query(language: &str) -> bool {
    QUERIES.contains(&language.trim())
}

/// A passage that a program fills in, or that only files its note.
pub fn is_filled_in(text: &str) -> bool {
    BLANK.is_match(&CODE_SPAN.replace_all(text, ""))
        || INLINE_QUERY.is_match(text)
        || ONLY_TAGS.is_match(text)
}

/// Tells the templates and drawings of the vault that holds `folder`. Outside a vault there are none.
pub fn in_vault(folder: &Path) -> impl Fn(&Path) -> bool {
    let vault = folder
        .ancestors()
        .find(|at| at.join(".obsidian").is_dir())
        .map(PathBuf::from);
    let settings = [
        ("templates.json", "folder"),
        ("plugins/templater-obsidian/data.json", "templates_folder"),
    ];
    let named = |(file, key): (&str, &str)| {
        let settings = computer::glance(&vault.as_ref()?.join(".obsidian").join(file))?;
        Some(PathBuf::from(settings[key].as_str()?.trim_matches('/')))
            .filter(|path| path != Path::new(""))
    };
    let folders: Vec<_> = settings.into_iter().filter_map(named).collect();
    move |file| {
        let inside = vault
            .as_ref()
            .and_then(|vault| file.strip_prefix(vault).ok());
        inside.is_some_and(|inside| {
            folders.iter().any(|folder| inside.starts_with(folder))
                || inside
                    .iter()
                    .any(|name| TEMPLATES.is_match(&name.to_string_lossy()))
                || inside.to_string_lossy().ends_with(".excalidraw.md")
        })
    }
}
