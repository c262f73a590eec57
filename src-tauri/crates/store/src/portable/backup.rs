//! A backup: a zip of the store's files and history, which any system can open without us.

use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};

use memhtml_base::paths::GitFolders;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

use super::walk;
use crate::disk;
use crate::error::{At, Error, ErrorKind, Result};
use crate::folder::PRIVATE;
use crate::git::{self, MAX_FILES};

pub(super) const LABEL: &str = "memhtml-backup.json";
pub(super) const FORMAT: u64 = 1;
const MAX_MB: u64 = 4000;

/// Of git's files, only the history. Its settings and hooks can name programs to run.
pub(super) fn is_history(name: &str) -> bool {
    let is_hex = |word: &str| word.bytes().all(|byte| byte.is_ascii_hexdigit());
    match name.split('/').collect::<Vec<_>>()[..] {
        ["HEAD" | "packed-refs" | "shallow"] => true,
        ["refs", .., last] => !last.ends_with(".lock"),
        ["objects", "pack", pack] => pack.ends_with(".pack") || pack.ends_with(".idx"),
        ["objects", first, rest] => is_hex(first) && is_hex(rest),
        _ => false,
    }
}

/// Caches, locks, counts of use and chat history belong to one computer.
pub(super) fn is_local(path: &Path) -> bool {
    let path = PathBuf::from(path.to_string_lossy().to_lowercase());
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    path.starts_with(PRIVATE)
        || path.parent() == Some(Path::new(".memhtml")) && name.contains(".db")
}

/// Whether every part stays inside the folder, and none opens `.git` on any system.
pub(super) fn is_plain(name: &str) -> bool {
    name.split('/').all(|part| {
        let ascii: String = part.chars().filter(char::is_ascii).collect();
        let bare = ascii.trim_end_matches(['.', ' ']).to_lowercase();
        let is_odd_here =
            cfg!(windows) && (part.contains(['\\', ':']) || part.ends_with(['.', ' ']));
        !matches!(part, "" | "." | "..") && !matches!(&*bare, ".git" | "git~1") && !is_odd_here
    })
}

/// The same for a backup and a restore, so that every backup can be restored.
pub(super) fn check_size(what: &Path, files: usize, bytes: u64) -> Result<()> {
    if files <= MAX_FILES && bytes <= MAX_MB << 20 {
        return Ok(());
    }
    let what = what.display();
    let message = format!("{what} is past a backup's limit of {MAX_FILES} files and {MAX_MB} MB.");
    Err(Error::new(ErrorKind::Storage, message))
}

/// Gives the links and oddly named files that it left out. It replaces no file.
pub fn write(root: &Path, target: &Path) -> Result<Vec<PathBuf>> {
    let git = GitFolders::of(root);
    let mut files = Vec::new();
    let (mut left_out, mut bytes) = (Vec::new(), 0);
    for (path, found) in walk(root, |path| path != Path::new(".git") && !is_local(path))? {
        match zip_name(&path).filter(|name| found.is_file() && is_plain(name)) {
            Some(name) => {
                bytes += found.len();
                files.push((name, root.join(path)));
            }
            None if found.is_dir() => {}
            None => left_out.push(path),
        }
    }
    for (path, found) in walk(&git.common, |path| path != Path::new("HEAD"))? {
        if let Some(name) = zip_name(&path).filter(|name| found.is_file() && is_history(name)) {
            bytes += found.len();
            files.push((format!(".git/{name}"), git.common.join(path)));
        }
    }
    check_size(root, files.len() + 2, bytes + 4096)?;

    let parent = target.parent().unwrap_or(target);
    let staged = tempfile::Builder::new()
        .prefix(".memhtml-partial")
        .tempfile_in(parent);
    let staged = staged.at(parent)?;
    let mut zip = ZipWriter::new(BufWriter::new(staged.as_file()));
    let label = serde_json::json!({ "format": FORMAT }).to_string();
    add(&mut zip, LABEL, label.as_bytes()).at(target)?;
    // A restore repairs one that is lost.
    let head = disk::read_if_present(&git.own.join("HEAD"))?.unwrap_or_default();
    add(&mut zip, ".git/HEAD", &head[..]).at(target)?;
    for (name, file) in files.iter().filter(|(name, _)| name != LABEL) {
        add(&mut zip, name, File::open(file).at(file)?).at(target)?;
    }
    let finished = zip.finish().map_err(io::Error::other);
    finished.and_then(|mut file| file.flush()).at(target)?;
    staged.as_file().sync_all().at(target)?;
    match git::place_new(staged, target)? {
        Some(_) => Err(taken(target)),
        None => git::sync_files(&[target.into()]).map(|()| left_out),
    }
}

pub fn taken(target: &Path) -> Error {
    let message = format!(
        "{} exists already, and was left as it is.",
        target.display()
    );
    Error::new(ErrorKind::Conflict, message).hint("Choose another name.")
}

fn add(
    zip: &mut ZipWriter<impl Write + io::Seek>,
    name: &str,
    mut content: impl io::Read,
) -> io::Result<()> {
    // Git has compressed its objects already.
    let method = match name.starts_with(".git/objects/") {
        true => CompressionMethod::Stored,
        false => CompressionMethod::Deflated,
    };
    let options = SimpleFileOptions::default().compression_method(method);
    zip.start_file(name, options).map_err(io::Error::other)?;
    io::copy(&mut content, zip).map(drop)
}

fn zip_name(path: &Path) -> Option<String> {
    let parts: Option<Vec<_>> = path.iter().map(|part| part.to_str()).collect();
    Some(parts?.join("/"))
}
