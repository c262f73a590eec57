//! The `PATH` that a new terminal gets, and the one folder that we may have added to it: by a line
//! in the shell's start-up file, or on Windows in the user's `Path` in the registry.

use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Os, OwnFile, durable, versioned};
use serde::{Deserialize, Serialize};

use crate::computer::disk::{self, Disk};
use crate::computer::problem::Problem;
use crate::computer::program;
use crate::computer::registry::{self, expand, has_registry};
use crate::computer::shells::{End, Shell};

pub(crate) const FORMAT: u64 = 1;
pub(crate) const REGISTRY_NAME: &str = r"HKEY_CURRENT_USER\Environment\Path";

/// What we added, kept so that exactly this can be taken away.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Addition {
    pub folder: PathBuf,
    /// Tells an entry that was put back from the one that went missing.
    pub added_at: jiff::Timestamp,
    /// `None` when it is in the registry.
    pub line: Option<Line>,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) struct Line {
    pub file: PathBuf,
    pub text: String,
    /// The file's last line had no ending, so we gave it one.
    pub ended_last_line: bool,
    pub created_file: bool,
    /// Outermost first.
    pub created_folders: Vec<PathBuf>,
}

pub(crate) fn record_path(env: &Environment) -> PathBuf {
    OwnFile::PathAddition.path(env)
}

pub(crate) fn recorded(env: &Environment, disk: &Disk) -> Result<Option<Addition>, Problem> {
    let path = record_path(env);
    disk.read(&path)?
        .map(|bytes| Ok(versioned::decode(&path, FORMAT, &bytes)?))
        .transpose()
}

/// The folders that a terminal opened now would search. No start-up file is run to find out.
pub(crate) fn in_new_terminal(env: &Environment, disk: &Disk) -> Vec<PathBuf> {
    if has_registry(env) {
        let values = [registry::machine_path(), registry::user_path()];
        let entries = values.iter().flatten().flat_map(|value| value.split(';'));
        return entries
            .map(|entry| PathBuf::from(expand(env, entry.trim_matches('"'))))
            .filter(|folder| folder.is_absolute())
            .collect();
    }
    let mut folders = env.search_path();
    // Only a line of ours puts this there, and the line may be gone by now.
    folders.retain(|folder| Some(folder.as_path()) != env.program_copy().parent());
    if env.os != Os::Windows {
        folders.extend(["/usr/local/bin", "/usr/bin", "/bin"].map(PathBuf::from));
    }
    let holds = |file: &Path, line: &str| matches!(disk.read(file), Ok(Some(bytes)) if find_line(&bytes, line).is_some());
    if let Ok(Some(Addition {
        folder,
        line: Some(line),
        ..
    })) = recorded(env, disk)
        && holds(&line.file, &line.text)
    {
        folders.push(folder);
    }
    // The lines of `integrations shell --write`.
    let shell = Shell::of(env);
    folders.extend(program::folder_for_path(env).ok().filter(|folder| {
        holds(
            &shell.first_file(env),
            &shell.add_to_path(env, folder, End::Front),
        )
    }));
    folders
}

/// Where `line` is in `bytes`, with its indentation and ending. The file may be in any encoding
/// that a shell reads.
pub(crate) fn find_line(bytes: &[u8], line: &str) -> Option<std::ops::Range<usize>> {
    let mut start = 0;
    bytes
        .split_inclusive(|&byte| byte == b'\n')
        .find_map(|found| {
            let span = start..start + found.len();
            start = span.end;
            (found.trim_ascii() == line.as_bytes()).then_some(span)
        })
}

/// The user's `Path` now, and once `from` has given way to `to`, for a review: one folder a line.
pub(crate) fn preview(from: Option<&Addition>, to: Option<&Addition>) -> [String; 2] {
    let now = registry::user_path();
    let mut then = now.clone();
    if let Some(from) = from {
        then = then.and_then(|value| without(&value, &from.folder.to_string_lossy()));
    }
    if let Some(to) = to {
        then = Some(with(then.as_deref(), &to.folder.to_string_lossy()));
    }
    [now, then].map(|value| {
        let entries = value.iter().flat_map(|value| value.split(';'));
        entries.flat_map(|entry| [entry, "\n"]).collect()
    })
}

/// Makes the registry agree with the record. The journal covers the record, so a step that is
/// rolled back or undone takes the registry with it. The caller holds the transaction's lock.
pub(crate) fn settle(env: &Environment) -> Result<(), Problem> {
    if !has_registry(env) {
        return Ok(());
    }
    let (record, applied_path) = (record_path(env), OwnFile::PathApplied.path(env));
    let (wanted, applied) = (disk::read(&record)?, disk::read(&applied_path)?);
    if wanted == applied {
        return Ok(());
    }
    let edit = |path, bytes: &[u8], change: fn(Option<&str>, &str) -> Option<String>| {
        let addition: Addition = versioned::decode(path, FORMAT, bytes)?;
        registry::edit_user_path(|value| change(value, &addition.folder.to_string_lossy()))
            .map_err(|error| Problem::io("change", Path::new(REGISTRY_NAME), &error))
    };
    if let Some(applied) = &applied {
        edit(&applied_path, applied, |value, folder| {
            without(value?, folder)
        })?;
        durable::remove(&applied_path)?;
    }
    if let Some(wanted) = &wanted {
        // Noted first, so that a kill cannot leave an entry that nothing takes away.
        durable::write_private(&applied_path, wanted)?;
        edit(&record, wanted, |value, folder| Some(with(value, folder)))?;
    }
    Ok(())
}

/// A value that ends in a semicolon, as Windows's own does, still ends in one.
fn with(value: Option<&str>, folder: &str) -> String {
    match value {
        None => folder.into(),
        Some(value) if value.is_empty() || value.ends_with(';') => format!("{value}{folder};"),
        Some(value) => format!("{value};{folder}"),
    }
}

/// The reverse of `with`. `None` when the folder was the whole value.
fn without(value: &str, folder: &str) -> Option<String> {
    let mut entries: Vec<_> = value.split(';').collect();
    let is_ours = |entry: &&str| entry.trim_end_matches('\\').eq_ignore_ascii_case(folder);
    if let Some(index) = entries.iter().rposition(is_ours) {
        entries.remove(index);
    }
    (!entries.is_empty()).then(|| entries.join(";"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_folder_leaves_the_value_as_it_was() {
        for value in [None, Some(""), Some(";"), Some("a"), Some(r"%A%\b;;c;")] {
            let longer = with(value, r"C:\m");
            assert!(longer.split(';').any(|entry| entry == r"C:\m"));
            assert_eq!(without(&longer, r"C:\m").as_deref(), value);
        }
        assert_eq!(without(r"a;c:\M\;later", r"C:\m").unwrap(), "a;later");
        assert_eq!(without(r"C:\more", r"C:\m").unwrap(), r"C:\more");
    }
}
