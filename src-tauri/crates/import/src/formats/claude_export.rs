//! The memories in Claude's data export, in its older form and its present one.

use std::path::PathBuf;

use serde_json::Value;

use crate::reader::{Note, tidy};
use crate::sources::basic_memory;
use crate::{Fact, Place, dates, markdown};

pub(super) fn is_its_format(record: &Value) -> bool {
    let members = ["conversations_memory", "project_memories", "memory_files"];
    members.iter().any(|member| record.get(member).is_some())
}

/// The present export starts as a list of links, which only the user can open.
pub(super) fn refusal_of_manifest(record: &Value) -> Option<&'static str> {
    let files = record["data_files"].as_array()?;
    files.iter().any(|file| file["export_url"].is_string()).then_some(
        "it only lists the links of Claude's export. Open it, download the link beside \
         memories-000.zip for your memories or conversations-000.zip for your chats, and choose that file",
    )
}

pub(super) fn facts(record: &Value, note: &Note) -> Vec<Fact> {
    let part = |path: PathBuf, text: &str, place: Place| {
        Note {
            path,
            text: tidy(text),
            common: note.common.clone(),
        }
        .placed(&place)
    };
    let of_projects = record["project_memories"].as_object().into_iter().flatten();
    let summaries = [(Place::Everywhere, &record["conversations_memory"])]
        .into_iter()
        .chain(of_projects.map(|(id, prose)| (project(id), prose)))
        .filter_map(|(place, prose)| Some(part(PathBuf::new(), prose.as_str()?, place)));
    let files = record["memory_files"]
        .as_array()
        .into_iter()
        .flatten()
        .filter_map(|file| {
            let path = file["path"]
                .as_str()
                .unwrap_or_default()
                .trim_start_matches('/');
            let of_project = path
                .strip_prefix("projects/")
                .and_then(|rest| rest.split_once('/'));
            let place = of_project.map_or(Place::Everywhere, |(id, _)| project(id));
            let mut part = part(path.into(), file["content"].as_str()?, place);
            part.common.date = dates::from_value(&file["updated_at"]).or(part.common.date);
            Some(part)
        });
    let from_files = files.flat_map(|file| basic_memory::facts(&file, true));
    summaries
        .flat_map(|part| markdown::facts(&part))
        .chain(from_files)
        .collect()
}

/// The export names a project only by its id, which the user can change to a name.
fn project(id: &str) -> Place {
    Place::Named(format!(
        "Claude project {}",
        &id[..id.floor_char_boundary(8)]
    ))
}
