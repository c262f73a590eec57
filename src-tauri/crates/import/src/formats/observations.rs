//! One observation of claude-mem or engram, from its database or from an export.

use std::path::Path;

use serde_json::Value;

use crate::reader::tidy;
use crate::{Fact, Kind, Place, dates, markdown, marks};

/// These say what was done in a session, of which there are thousands, and not what is so.
const ACTIVITY: &[&str] = &[
    "change",
    "feature",
    "refactor",
    "session_summary",
    "tool_use",
    "file_change",
    "file_read",
    "command",
    "search",
];

/// `None` if it has no member that could hold a text.
pub(crate) fn facts(row: &Value, common: &Fact) -> Option<Vec<Fact>> {
    ["facts", "narrative", "content", "text"]
        .iter()
        .find_map(|key| row.get(key))?;
    let text = |key: &str| {
        row[key]
            .as_str()
            .map(str::trim)
            .filter(|text| !text.is_empty())
    };
    let kind = text("type").unwrap_or_default();
    let is_deleted = text("deleted_at").is_some() || row["deleted_at"].is_number();
    if is_deleted || ACTIVITY.contains(&kind) {
        return Some(Vec::new());
    }
    let is_personal = matches!(text("scope"), Some("personal" | "global"));
    let mut common = Fact {
        kind: Kind::named(kind).unwrap_or_default(),
        date: dates::first(row, &["created_at", "created_at_epoch"]).or(common.date),
        place: match text("merged_into_project").or(text("project")) {
            Some(name) if !is_personal && Path::new(name).is_absolute() => {
                Place::Folder(name.into())
            }
            // claude-mem calls a worktree's project `parent/worktree`.
            Some(name) if !is_personal => {
                Place::Named(name.split('/').next().unwrap_or(name).into())
            }
            _ => Place::Everywhere,
        },
        ..common.clone()
    };
    marks::take(&mut common, row);
    let title = text("title").map(|title| title[..title.floor_char_boundary(200)].to_owned());
    let listed = listed(&row["facts"]);
    if !listed.is_empty() {
        let single = |body| Fact {
            headings: title.iter().cloned().collect(),
            body,
            ..common.clone()
        };
        return Some(listed.into_iter().map(single).collect());
    }
    let body = ["narrative", "content", "text", "title"]
        .into_iter()
        .find_map(text);
    let body = markdown::whole(&tidy(body.unwrap_or_default()));
    Some(vec![Fact {
        title,
        body: body.strip_prefix("What: ").unwrap_or(&body).into(),
        ..common
    }])
}

/// A list, or a list as JSON text.
fn listed(facts: &Value) -> Vec<String> {
    let parsed = facts
        .as_str()
        .and_then(|text| serde_json::from_str::<Value>(text).ok());
    let items = parsed
        .as_ref()
        .unwrap_or(facts)
        .as_array()
        .into_iter()
        .flatten();
    let texts = items
        .filter_map(Value::as_str)
        .map(|text| tidy(text.trim()));
    texts.filter(|text| !text.is_empty()).collect()
}
