//! Cleans a purged memory out of each of our own files that can quote one.

use std::path::Path;

use memhtml_base::{Environment, OwnFile, Result, disk, text};
use memhtml_store::OtherRecords;
use serde_json::Value;

use crate::activity;
use crate::library::drafts;

type NamesIt<'a> = &'a dyn Fn(&str) -> bool;

#[derive(Debug)]
pub(crate) struct StateFolder(pub Environment);

impl OtherRecords for StateFolder {
    fn forget(&self, names_it: NamesIt) -> Result<(), String> {
        OwnFile::quoting_memories()
            .try_for_each(|file| forget(&self.0, file, names_it))
            .map_err(|error| error.message)
    }
}

/// A file goes whole, unless it has a finer rule here.
fn forget(env: &Environment, file: OwnFile, names_it: NamesIt) -> Result<()> {
    let path = file.path(env);
    match file {
        OwnFile::ActivityLog | OwnFile::OlderActivityLog => activity::forget(&path, names_it),
        // A damaged file holds up no purge that does not concern it.
        OwnFile::Drafts if !quotes(&path, names_it)? => Ok(()),
        OwnFile::Drafts => drafts::forget(env, names_it),
        _ if path.is_dir() => disk::files_under(&path)?
            .iter()
            .try_for_each(|path| remove_if_quoting(path, names_it)),
        _ => remove_if_quoting(&path, names_it),
    }
}

fn remove_if_quoting(path: &Path, names_it: NamesIt) -> Result<()> {
    match quotes(path, names_it)? {
        true => disk::remove_if_present(path),
        false => Ok(()),
    }
}

fn quotes(path: &Path, names_it: NamesIt) -> Result<bool> {
    let Some(bytes) = disk::read_if_present(path)? else {
        return Ok(false);
    };
    let text = text::decode_lossy(&bytes);
    Ok(match serde_json::from_str(&text) {
        Ok(value) => holds(&value, names_it),
        Err(_) => names_it(&text),
    })
}

fn holds(value: &Value, names_it: NamesIt) -> bool {
    match value {
        Value::String(text) => names_it(text),
        Value::Array(items) => items.iter().any(|item| holds(item, names_it)),
        Value::Object(members) => members
            .iter()
            .any(|(key, member)| names_it(key) || holds(member, names_it)),
        _ => false,
    }
}
