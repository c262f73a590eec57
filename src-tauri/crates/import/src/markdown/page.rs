//! A note's front matter, and its text without what other programs put there.

use std::path::Path;

use memhtml_secrets::Doubt;
use serde_json::{Map, Value};

use super::split::{self, Item, Layout};
use super::{blocks, machinery};
use crate::pattern::pattern;
use crate::reader::Note;
use crate::{Fact, computer, dates, marks};

pattern!(
    FRONT_MATTER = r"(?s)\A\s*---[ \t]*\n((?:\s*#[^\n]*\n)*\s*[\w-]+[ \t]*:.*?)\n[ \t]*(?:---|\.\.\.)[ \t]*(?:\n|\z)"
);
pattern!(FIELD = r#"(?m)^\s*([\w-]+)[ \t]*:[ \t]*["']?(.*?)["']?[ \t]*$"#);
pattern!(
    /// Our own instructions, and claude-mem's log. Each marker has a line to itself.
    GENERATED = r"(?ms)^[ \t]*<!--\s*MEMHTML:START\s*-->.*?<!--\s*MEMHTML:END\s*-->|^[ \t]*<claude-mem-context>.*?(?:</claude-mem-context>|\z)"
);
pattern!(
    /// As a word processor or a web page gives a list.
    TYPED_BULLET = r"(?m)^([ \t]*)[•◦▪‣●–][ \t]+"
);

pub(crate) struct Page {
    /// With the members of `metadata` at the top level.
    pub fields: Value,
    pub body: String,
    /// The note's, with the date and the tags of the front matter.
    pub common: Fact,
}

impl Page {
    pub fn of(note: &Note) -> Self {
        let (fields, body) = match FRONT_MATTER.captures(&note.text) {
            Some(found) => (fields(&found[1]), &note.text[found[0].len()..]),
            None => (Value::Null, note.text.as_str()),
        };
        let mut common = note.common.clone();
        common.date = dates::first(&fields, &["created", "date", "modified", "updated"])
            .or_else(|| dates::leading(note.name()))
            .or(common.date);
        common.tags = tags(&fields["tags"]);
        marks::take(&mut common, &fields);
        let body = GENERATED.replace_all(body, "");
        // Once split, a key of many lines or a list under "Passwords" would no longer be known.
        // The file's name may be that heading.
        let named = format!("# {}\n{body}", note.name().replace(['-', '_', '\n'], " "));
        let named = memhtml_secrets::redact(&named, Doubt::Keep);
        let body = named.split_once('\n').map_or("", |(_, body)| body);
        Self {
            body: TYPED_BULLET.replace_all(body, "$1- ").into(),
            fields,
            common,
        }
    }

    pub fn field(&self, name: &str) -> Option<&str> {
        let value = self.fields[name].as_str().map(str::trim);
        value.filter(|value| !value.is_empty())
    }

    pub fn items(&self, layout: Layout) -> Vec<Item> {
        split::items(
            &blocks::parse(&machinery::without_markup(&self.body)),
            layout,
        )
    }

    /// As `items`, under the note's title, or else under `name`.
    pub fn items_under(&self, name: &str) -> Vec<Item> {
        let name = self.field("title").unwrap_or(name);
        let mut items = self.items(Layout::Document);
        items.iter_mut().for_each(|item| item.name_after(name));
        items
    }
}

/// A model often writes a colon into a plain value, which YAML forbids. Then each line counts alone.
fn fields(yaml: &str) -> Value {
    let parsed = computer::parse(Path::new("front.yaml"), format!("{yaml}\n"));
    let Ok(Value::Object(mut fields)) = parsed else {
        let lines = FIELD.captures_iter(yaml);
        let pairs = lines.map(|line| (line[1].to_owned(), Value::from(&line[2])));
        return pairs.collect::<Map<_, _>>().into();
    };
    if let Some(Value::Object(nested)) = fields.remove("metadata") {
        fields.extend(nested);
    }
    fields.into()
}

/// From a list, or from a string with commas.
fn tags(value: &Value) -> Vec<String> {
    let listed = value.as_array().into_iter().flatten();
    let all = listed.chain([value]).filter_map(Value::as_str);
    all.flat_map(|text| text.split(','))
        .map(|tag| tag.trim_matches([' ', '#', '[', ']']).to_owned())
        .filter(|tag| !tag.is_empty() && tag.len() <= 80)
        .take(20)
        .collect()
}
