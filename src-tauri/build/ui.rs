//! Builds `ui/` into `ui/dist`, which Tauri embeds, so that plain `cargo build` gives a whole app.

use std::fs::{self, File};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::io::{Read, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use crate::tool::{self, Result};

const UI: &str = "../ui";
const PAGE: &str = "../ui/dist/index.html";
/// Help shows the manual's guide, with its pictures.
const GUIDE: [&str; 2] = ["../docs/using-the-app.md", "../docs/images"];
/// Holds the digest of the sources that `ui/dist` was built from.
const STAMP: &str = "gen/ui-sources";

pub fn build() -> Result<()> {
    println!("cargo::rerun-if-changed={PAGE}");
    let digest = watch_sources()?;

    // Every profile and target shares `ui/dist`: they take turns, and only the first one builds.
    fs::create_dir_all("gen")?;
    let mut stamp = File::options()
        .read(true)
        .write(true)
        .create(true)
        .truncate(false)
        .open(STAMP)?;
    stamp.lock()?;
    let mut built = String::new();
    stamp.read_to_string(&mut built)?;
    if built == digest && Path::new(PAGE).exists() {
        return Ok(());
    }
    stamp.set_len(0)?;

    require_node()?;
    let lock_file = modified("package-lock.json");
    if modified("node_modules/.package-lock.json") < lock_file {
        npm(&["ci", "--include=dev", "--no-audit", "--no-fund"])?;
    }
    npm(&["run", "build"])?;

    // Cargo watches the page so as to notice its deletion. Left newer than the start of this run,
    // it would count as changed, and the next build would compile the program again.
    if let Some(earlier) = lock_file {
        File::options()
            .write(true)
            .open(PAGE)?
            .set_modified(earlier)?;
    }
    stamp.rewind()?;
    Ok(stamp.write_all(digest.as_bytes())?)
}

/// Tells Cargo to watch the UI's sources, and returns their digest.
fn watch_sources() -> Result<String> {
    let mut hasher = DefaultHasher::new();
    let names = visible_names(Path::new(UI))?;
    let own = names
        .iter()
        .filter(|name| *name != "node_modules" && *name != "dist")
        .map(|name| Path::new(UI).join(name));
    for path in own.chain(GUIDE.map(PathBuf::from)) {
        println!("cargo::rerun-if-changed={}", path.display());
        hash_tree(&path, &mut hasher)?;
    }
    Ok(format!("{:016x}", hasher.finish()))
}

fn hash_tree(path: &Path, hasher: &mut DefaultHasher) -> Result<()> {
    path.hash(hasher);
    if path.is_dir() {
        for name in visible_names(path)? {
            hash_tree(&path.join(name), hasher)?;
        }
    } else {
        fs::read(path)?.hash(hasher);
    }
    Ok(())
}

/// Sorted, and without the hidden files that editors and tools leave about.
fn visible_names(folder: &Path) -> Result<Vec<std::ffi::OsString>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let name = entry?.file_name();
        if !name.as_encoded_bytes().starts_with(b".") {
            names.push(name);
        }
    }
    names.sort();
    Ok(names)
}

fn modified(in_ui: &str) -> Option<SystemTime> {
    fs::metadata(Path::new(UI).join(in_ui))
        .ok()?
        .modified()
        .ok()
}

/// Vite sets the versions.
fn require_node() -> Result<()> {
    let found = match tool::output(Command::new("node").arg("--version")) {
        Ok(version) => {
            let mut parts = version.trim_start_matches('v').split('.');
            let mut number = || parts.next().and_then(|part| part.parse::<u32>().ok());
            if let (Some(20), Some(19..)) | (Some(22), Some(12..)) | (Some(23..), _) =
                (number(), number())
            {
                return Ok(());
            }
            format!("this is Node.js {version}")
        }
        Err(_) => "there is no `node` on PATH".to_owned(),
    };
    Err(format!(
        "Building the window needs Node.js 20.19, or 22.12 or later, with npm, but {found}.\n\
         Install it (`scripts/run` does, on Debian and Ubuntu), or pass --no-default-features \
         to build memhtml without its window."
    )
    .into())
}

fn npm(arguments: &[&str]) -> Result<()> {
    let program = if cfg!(windows) { "npm.cmd" } else { "npm" };
    tool::output(Command::new(program).args(arguments).current_dir(UI)).map(drop)
}
