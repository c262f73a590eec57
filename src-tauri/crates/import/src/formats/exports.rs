//! JSON that other products write: mem0, OpenMemory, Claude's data export, claude-mem, engram and
//! the MCP memory server.

use serde_json::Value;

use super::{claude_export, observations};
use crate::pattern::pattern;
use crate::reader::{Note, Reader, tidy};
use crate::{Fact, dates, marks};

pattern!(
    /// As copied from a chat.
    FENCED = r"(?s)\A\s*```\w*(.*)```\s*\z"
);
const LISTS: &[&str] = &[
    "results",
    "memories",
    "observations",
    "entities",
    "relations",
];

pub(crate) fn read(reader: &mut Reader, note: &Note) {
    let (mut unknown, mut undated, mut total) = (0, 0, 0);
    for value in values(reader, note) {
        for record in records(&value) {
            if let Some(why) = claude_export::refusal_of_manifest(record) {
                return reader.refuse_file(&note.path, why);
            }
            total += 1;
            let date = record["created_at"]
                .as_str()
                .filter(|date| !date.is_empty());
            undated += usize::from(date.is_some_and(|date| dates::parse(date).is_none()));
            match facts(record, note) {
                _ if reader.is_stopped() => return,
                Some(facts) => reader.add(facts),
                None => unknown += 1,
            }
        }
    }
    if undated > 0 {
        let what = format!(
            "The date in {undated} of the records in {}",
            note.common.origin
        );
        reader.refuse(
            &what,
            "it is not written as 2026-03-31, so the file's own date stands in",
        );
    }
    let why = "it has none of the shapes that memhtml knows, which are those of mem0, OpenMemory, \
               the exports of Claude and ChatGPT, claude-mem, engram and the MCP memory server";
    match unknown {
        0 => {}
        _ if unknown == total => reader.refuse_file(&note.path, why),
        _ => reader.refuse(
            &format!(
                "Part of {} ({unknown} of {total} records)",
                note.common.origin
            ),
            why,
        ),
    }
}

/// One value, several in a row, or one on each line. A damaged line costs only itself.
fn values(reader: &mut Reader, note: &Note) -> Vec<Value> {
    let text = FENCED.captures(&note.text).and_then(|found| found.get(1));
    let text = text.map_or(note.text.as_str(), |inside| inside.as_str());
    let stream = serde_json::Deserializer::from_str(text).into_iter();
    let error = match stream.collect() {
        Ok(values) => return values,
        Err(error) => error,
    };
    let lines = text.lines().filter(|line| !line.trim().is_empty());
    let has_a_value_a_line = lines.clone().all(|line| line.starts_with('{'));
    let values: Vec<Value> = match has_a_value_a_line {
        true => lines
            .filter_map(|line| serde_json::from_str(line).ok())
            .collect(),
        false => Vec::new(),
    };
    let part = if values.is_empty() { "" } else { "Part of " };
    let why = format!("it is not valid JSON ({error})");
    reader.refuse(&format!("{part}{}", note.common.origin), &why);
    values
}

/// A list may hold the pages of an export, each with a list of its own.
fn records(value: &Value) -> Vec<&Value> {
    if let Some(items) = value.as_array() {
        return items.iter().flat_map(records).collect();
    }
    let is_entity = value["name"].is_string();
    let lists: Vec<_> = LISTS
        .iter()
        .filter_map(|key| value[key].as_array())
        .collect();
    match is_entity || lists.is_empty() {
        true => vec![value],
        false => lists.into_iter().flatten().collect(),
    }
}

/// `None` for a record of no known shape.
fn facts(record: &Value, note: &Note) -> Option<Vec<Fact>> {
    let text = |key: &str| record[key].as_str().map(str::trim);
    let has = |key: &str| record.get(key).is_some();
    let mut common = note.common.clone();
    marks::take(&mut common, record);
    let fact = |body: &str| Fact {
        body: tidy(body.trim()),
        date: dates::first(record, &["created_at", "createdAt", "updated_at"]).or(common.date),
        ..common.clone()
    };
    if let (Some(name), true) = (text("name"), has("observations") || has("entityType")) {
        let observed = record["observations"].as_array().into_iter().flatten();
        let about = |body| Fact {
            headings: Vec::from_iter(
                (!name.is_empty()).then(|| name[..name.floor_char_boundary(200)].into()),
            ),
            ..fact(body)
        };
        Some(observed.filter_map(Value::as_str).map(about).collect())
    } else if let (Some(from), Some(to), Some(how)) =
        (text("from"), text("to"), text("relationType"))
    {
        Some(vec![fact(&format!(
            "{from} {} {to}.",
            how.replace('_', " ")
        ))])
    } else if claude_export::is_its_format(record) {
        Some(claude_export::facts(record, note))
    } else if ["title", "facts", "narrative", "project"]
        .into_iter()
        .any(has)
        && !has("memory")
    {
        observations::facts(record, &note.common)
    } else {
        let body = record
            .as_str()
            .or(text("memory"))
            .or(text("content"))
            .or(text("text"))?;
        let is_active = text("state").is_none_or(|state| state.eq_ignore_ascii_case("active"));
        Some(is_active.then(|| fact(body)).into_iter().collect())
    }
}
