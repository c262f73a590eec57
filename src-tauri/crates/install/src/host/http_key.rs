//! The one bearer key of `memhtml serve http`.

use std::path::{Path, PathBuf};

use memhtml_base::digest::random_id;
use memhtml_base::{Environment, OwnFile, lock, versioned};
use serde::{Deserialize, Serialize};

use crate::computer::problem::{Problem, ProblemKind};
use crate::host::Site;
use crate::pieces::artifact::{Artifact, Piece};

pub const DEFAULT_PORT: u16 = 7419;
pub const VARIABLE: &str = "MEMHTML_HTTP_KEY";
/// The `WWW-Authenticate` header of a refusal, by which the doctor knows our server.
pub const CHALLENGE: &str = r#"Bearer realm="memhtml""#;

const FORMAT: u64 = 1;
/// Stands in a preview made before there is a key.
const NOT_YET_MADE: &str = "KEY-TO-BE-GENERATED";

#[derive(Serialize, Deserialize)]
struct Stored {
    key: String,
}

/// Beside our state rather than our settings, which people keep in a dotfiles repository.
pub fn path(env: &Environment) -> PathBuf {
    OwnFile::HttpKey.path(env)
}

/// The key in `MEMHTML_HTTP_KEY`, else the stored one, which is generated the first time.
pub fn ensure(env: &Environment) -> Result<String, Problem> {
    if let Some(key) = current(env)? {
        return Ok(key);
    }
    let path = path(env);
    let _lock = lock::wait(&path.with_extension("lock"))?;
    if let Some(key) = current(env)? {
        return Ok(key);
    }
    let stored = Stored {
        key: random_id(32)?,
    };
    versioned::save(&path, FORMAT, &stored)?;
    Ok(stored.key)
}

fn current(env: &Environment) -> Result<Option<String>, Problem> {
    let (key, source) = match env.var(VARIABLE) {
        Some(key) => (Some(key.to_owned()), VARIABLE.to_owned()),
        None => {
            let stored: Option<Stored> = versioned::load(&path(env), FORMAT)?;
            (stored.map(|stored| stored.key), env.shorten(&path(env)))
        }
    };
    // A header holds only ASCII, and a host takes `$` in one for a variable.
    let is_fit = |key: &String| {
        !key.is_empty()
            && key
                .bytes()
                .all(|byte| byte.is_ascii_graphic() && byte != b'$')
    };
    if key.iter().all(is_fit) {
        return Ok(key);
    }
    Err(Problem::new(
        ProblemKind::Unsupported,
        format!("The key in {source} cannot be sent in a request."),
        "Use ASCII letters, digits and punctuation other than $, with no spaces.",
    ))
}

/// The key to write into the user's own settings. One that came from a variable which this process
/// lacks is kept.
pub(crate) fn for_site(site: &Site) -> Result<String, Problem> {
    let key = current(site.env)?.or_else(|| installed(site));
    Ok(key.unwrap_or_else(|| NOT_YET_MADE.into()))
}

/// The key that the installed hook sends.
pub(crate) fn installed(site: &Site) -> Option<String> {
    site.claimed
        .iter()
        .find_map(|(_, piece)| key_in(piece))
        .map(String::from)
}

fn key_in(piece: &Piece) -> Option<&str> {
    let Piece::Hook { handler, .. } = piece else {
        return None;
    };
    handler["headers"]["Authorization"]
        .as_str()?
        .strip_prefix("Bearer ")
}

/// A warning, if one of these puts the key itself into a file that other people can read.
pub(crate) fn exposure(env: &Environment, artifacts: &[Artifact]) -> Option<String> {
    let exposed = artifacts.iter().find(|artifact| {
        key_in(&artifact.piece).is_some_and(|key| !key.starts_with('$'))
            && is_readable_by_others(env, &artifact.path)
    })?;
    Some(format!(
        "Other people on this computer may be able to read {}, and the key in it opens your memories. Let only yourself read that file.",
        env.shorten(&exposed.path)
    ))
}

/// A settings file that we create is private.
#[cfg(unix)]
fn is_readable_by_others(_: &Environment, file: &Path) -> bool {
    use std::os::unix::fs::PermissionsExt;
    std::fs::metadata(file).is_ok_and(|found| found.permissions().mode() & 0o044 != 0)
}

/// Windows keeps other people out of the user's own folder, and of no other.
#[cfg(not(unix))]
fn is_readable_by_others(env: &Environment, file: &Path) -> bool {
    !memhtml_base::paths::real(file).starts_with(&env.home)
}
