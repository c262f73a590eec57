//! The path of this program that goes into people's configs. It has to outlive upgrades, because
//! a stale path breaks every hook and a changed one revokes a host's approval.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::process::Command;
use std::time::Duration;

use memhtml_base::durable::{self, Access, Staged};
use memhtml_base::{Environment, Os, paths, program_file, release};
use semver::Version;

use crate::computer::child::Running;
use crate::computer::problem::{Problem, ProblemKind};

/// A virus scanner may read the whole program before it lets it start.
const ANSWER_LIMIT: Duration = Duration::from_secs(30);

/// Folders whose contents come and go.
const PASSING: &[&str] = &[
    "downloads",
    "desktop",
    "tmp",
    "temp",
    "target",
    "build",
    "dist",
    ".cache",
    "caches",
    "node_modules",
    "apptranslocation",
    "volumes",
    "media",
    "folders",
];

/// Folders that installers put programs under.
const INSTALLED: &[&str] = &[
    "usr",
    "opt",
    "applications",
    "program files",
    "program files (x86)",
    "programs",
];

/// Where version managers and package managers put programs, below the home folder.
const TOOL_FOLDERS: &[&str] = &[
    ".local/bin",
    "bin",
    ".cargo/bin",
    ".bun/bin",
    ".volta/bin",
    ".npm-global/bin",
    ".asdf/shims",
    ".local/share/mise/shims",
    ".local/share/pnpm",
    ".nix-profile/bin",
    "AppData/Roaming/npm",
    "scoop/shims",
];
const VERSIONED_TOOL_FOLDERS: &[(&str, &str)] = &[
    (".nvm/versions/node", "bin"),
    (".local/share/fnm/node-versions", "installation/bin"),
];
const SYSTEM_TOOL_FOLDERS: &[&str] = &[
    "/opt/homebrew/bin",
    "/usr/local/bin",
    "/usr/bin",
    "/snap/bin",
];

/// The path to record: as it was invoked if that is an installed place, else our own copy's.
pub(crate) fn lasting_path(env: &Environment) -> Result<PathBuf, Problem> {
    let invoked = as_invoked(env);
    if let Some(installed) = [&invoked, &env.executable]
        .into_iter()
        .find(|path| is_installed(env, path))
    {
        return Ok(installed.clone());
    }
    if env.os == Os::MacOs && env.executable.to_string_lossy().contains(".app/Contents/") {
        let message = "memhtml is running from outside the Applications folder, so AI tools would lose track of it.";
        return Err(Problem::new(
            ProblemKind::MoveApp,
            message,
            "Drag memhtml into Applications, then open it from there.",
        ));
    }
    Ok(env.program_copy())
}

fn as_invoked(env: &Environment) -> PathBuf {
    let candidates = if env.invoked_as.components().count() > 1 {
        vec![env.absolute(&env.invoked_as)]
    } else {
        env.search_path()
            .into_iter()
            .map(|folder| paths::normalize(&folder.join(&env.invoked_as)))
            .collect()
    };
    let running = paths::real(&env.executable);
    candidates
        .into_iter()
        .find(|path| paths::real(path) == running)
        .unwrap_or_else(|| env.executable.clone())
}

fn is_installed(env: &Environment, path: &Path) -> bool {
    let (Some(folder), Some(file)) = (path.parent(), path.file_name()) else {
        return false;
    };
    let names: Vec<String> = folder
        .strip_prefix(&env.home)
        .unwrap_or(folder)
        .components()
        .filter(|part| matches!(part, Component::Normal(_)))
        .map(|part| part.as_os_str().to_string_lossy().to_lowercase())
        .collect();
    let is_versioned = |name: &str| {
        name.as_bytes()
            .windows(3)
            .any(|run| run[0].is_ascii_digit() && run[1] == b'.' && run[2].is_ascii_digit())
    };
    let is_passing = names.iter().any(|name| {
        PASSING.contains(&name.as_str()) || name.starts_with(".mount_") || is_versioned(name)
    });
    let is_usual = folder.ends_with("bin")
        || names.iter().any(|name| INSTALLED.contains(&name.as_str()))
        || (env.os == Os::Windows && folder.starts_with(env.local_app_data()))
        || env.search_path().iter().any(|listed| listed == folder);
    // Our hooks are recognised by the program's name.
    is_usual && !is_passing && file.to_string_lossy().to_lowercase().contains("memhtml")
}

/// The folder that, on `PATH`, makes `memhtml` mean this program.
pub(crate) fn folder_for_path(env: &Environment) -> Result<PathBuf, Problem> {
    let mut program = lasting_path(env)?;
    if !program.ends_with(program_file(env.os)) {
        program = env.program_copy();
    }
    program.pop();
    Ok(program)
}

/// Whether our copy is this program, or a later version of it.
pub(crate) fn copy_is_current(env: &Environment) -> bool {
    copies(env).iter().all(|copy| is_current(env, copy))
}

/// On Windows hooks may name a copy in the earlier place and one in today's.
fn copies(env: &Environment) -> Vec<PathBuf> {
    let mut copies = vec![env.program_copy()];
    let usual = env.usual_program_copy();
    if usual != copies[0] && usual.exists() {
        copies.push(usual);
    }
    copies
}

fn is_current(env: &Environment, copy: &Path) -> bool {
    let length = |path: &Path| fs::metadata(path).map(|metadata| metadata.len()).ok();
    paths::real(copy) == paths::real(&env.executable)
        || (length(copy).is_some()
            && length(copy) == length(&env.executable)
            && fs::read(copy).ok() == fs::read(&env.executable).ok())
        || is_newer(env, copy)
}

/// The copy is asked, so that one which no longer starts is replaced whatever its version.
fn is_newer(env: &Environment, copy: &Path) -> bool {
    let mut command = Command::new(copy);
    command.arg("--version").env_clear();
    command.envs([("HOME", &env.home), ("USERPROFILE", &env.home)]);
    command.envs(env.var("SYSTEMROOT").map(|folder| ("SYSTEMROOT", folder)));
    let Ok(answer) = Running::start(command, "", ANSWER_LIMIT).map(Running::finish) else {
        return false;
    };
    let version = || {
        let envelope: serde_json::Value = serde_json::from_str(&answer.stdout).ok()?;
        Version::parse(envelope["data"]["version"].as_str()?).ok()
    };
    matches!((version(), Version::parse(release::version())), (Some(theirs), Ok(ours)) if theirs > ours)
}

/// The caller holds the transaction's lock.
pub(crate) fn write_copy(env: &Environment) -> Result<(), Problem> {
    let bytes =
        fs::read(&env.executable).map_err(|error| Problem::io("read", &env.executable, &error))?;
    for copy in copies(env).iter().filter(|copy| !is_current(env, copy)) {
        durable::create_parents(copy, Access::Private)?;
        let staged = Staged::write(copy, &bytes, Access::Program)?;
        if env.os == Os::Windows && copy.exists() {
            // Windows lets a running program be renamed but not replaced or deleted.
            remove_set_aside(copy);
            let aside = paths::with_suffix(copy, &format!(".old-{}", env.now().as_millisecond()));
            durable::rename(copy, &aside)?;
        }
        staged.publish()?;
    }
    Ok(())
}

fn remove_set_aside(copy: &Path) {
    let neighbours = copy.parent().and_then(|folder| fs::read_dir(folder).ok());
    for entry in neighbours.into_iter().flatten().flatten() {
        if entry.file_name().to_string_lossy().contains(".old-") {
            _ = fs::remove_file(entry.path());
        }
    }
}

/// Looks on `PATH`, then where a desktop launch would miss it.
pub fn find_program(env: &Environment, name: &str) -> Option<PathBuf> {
    let mut folders = env.search_path();
    folders.extend(TOOL_FOLDERS.iter().map(|folder| env.home.join(folder)));
    for (versions, below) in VERSIONED_TOOL_FOLDERS {
        let installed = fs::read_dir(env.home.join(versions))
            .into_iter()
            .flatten()
            .flatten();
        folders.extend(installed.map(|version| version.path().join(below)));
    }
    if env.os != Os::Windows {
        folders.extend(SYSTEM_TOOL_FOLDERS.iter().map(PathBuf::from));
    }
    find_in(env, &folders, name)
}

pub(crate) fn find_in(env: &Environment, folders: &[PathBuf], name: &str) -> Option<PathBuf> {
    let endings: &[&str] = if env.os == Os::Windows {
        &[".exe", ".cmd"]
    } else {
        &[""]
    };
    folders
        .iter()
        .flat_map(|folder| {
            endings
                .iter()
                .map(move |ending| folder.join(format!("{name}{ending}")))
        })
        .find(|path| path.is_file())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recorded(os: Os, executable: &str) -> Result<PathBuf, ProblemKind> {
        let mut env = Environment::new(os, "/home/me");
        env.executable = executable.into();
        env.invoked_as = executable.into();
        lasting_path(&env).map_err(|problem| problem.kind)
    }

    #[test]
    fn an_installed_path_is_recorded_as_it_is() {
        for (os, path) in [
            (Os::Linux, "/usr/bin/memhtml"),
            (Os::Linux, "/opt/memhtml/memhtml"),
            (Os::Linux, "/home/me/.cargo/bin/memhtml"),
            (
                Os::MacOs,
                "/Applications/memhtml.app/Contents/MacOS/memhtml",
            ),
            (Os::Windows, "/home/me/AppData/Local/memhtml/memhtml.exe"),
        ] {
            assert_eq!(recorded(os, path), Ok(path.into()));
        }
    }

    #[test]
    fn any_other_place_gets_a_copy() {
        for path in [
            "/home/me/Downloads/memhtml",
            "/home/me/Téléchargements/memhtml",
            "/home/me/src/memhtml/target/release/memhtml",
            "/tmp/.mount_memhtmAb/usr/bin/memhtml",
            "/opt/homebrew/Cellar/memhtml/0.1.0/bin/memhtml",
            "/usr/bin/mh",
        ] {
            assert_eq!(
                recorded(Os::Linux, path),
                Ok("/home/me/.local/share/memhtml/bin/memhtml".into()),
                "{path}"
            );
        }
    }

    #[test]
    fn a_mac_app_outside_applications_asks_to_be_moved() {
        for folder in [
            "/Volumes/memhtml",
            "/private/var/folders/x/AppTranslocation/y/d",
            "/home/me/Downloads",
        ] {
            let path = format!("{folder}/memhtml.app/Contents/MacOS/memhtml");
            assert_eq!(recorded(Os::MacOs, &path), Err(ProblemKind::MoveApp));
        }
    }
}
