//! The folders that Windows keeps in its registry: `Path` and Documents.

use std::path::PathBuf;

use memhtml_base::{Environment, Os};

#[cfg_attr(windows, path = "registry/windows.rs")]
#[cfg_attr(not(windows), path = "registry/elsewhere.rs")]
mod stored;

pub(super) use stored::{edit_user_path, machine_path, user_path};

/// An `Environment` with no profile folder describes some other computer than this one.
pub(crate) fn has_registry(env: &Environment) -> bool {
    cfg!(windows) && env.os == Os::Windows && env.var("USERPROFILE").is_some()
}

/// Fills in each `%NAME%` that is set.
pub(super) fn expand(env: &Environment, text: &str) -> String {
    let parts = text
        .split('%')
        .enumerate()
        .map(|(index, part)| match index % 2 {
            0 => part.into(),
            _ => env
                .var(&part.to_uppercase())
                .map_or_else(|| format!("%{part}%"), String::from),
        });
    parts.collect()
}

/// The Documents folder on Windows, which OneDrive often moves.
pub(crate) fn documents(env: &Environment) -> PathBuf {
    has_registry(env)
        .then(stored::documents)
        .flatten()
        .map_or_else(
            || env.home.join("Documents"),
            |text| expand(env, &text).into(),
        )
}
