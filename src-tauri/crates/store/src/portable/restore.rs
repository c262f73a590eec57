//! Making a store from a backup, which may have come from anywhere.

use std::fs::{self, File};
use std::io::{self, BufReader, Read};
use std::path::Path;

use memhtml_base::versioned;
use zip::ZipArchive;

use super::backup::{FORMAT, LABEL, check_size, is_history, is_local, is_plain};
use super::staged::Staged;
use crate::error::{At, Error, ErrorKind, Result};
use crate::git::{self, Remedy};

type Archive = ZipArchive<BufReader<File>>;

/// The store, checked and ready to be put at `target`.
pub fn unpack(backup: &Path, target: &Path) -> Result<Staged> {
    let mut archive = open(backup)?;
    let staged = Staged::beside(target)?;
    git::create_repository(&staged.path)?;
    let head = staged.path.join(".git/HEAD");
    fs::remove_file(&head).at(&head)?;
    for at in 0..archive.len() {
        let mut entry = archive.by_index(at).map_err(|why| unusable(backup, why))?;
        let name = entry
            .name()
            .map_err(|why| unusable(backup, why))?
            .into_owned();
        if entry.is_dir() || name == LABEL {
            continue;
        }
        let of_git = name.strip_prefix(".git/");
        let is_expected = is_plain(of_git.unwrap_or(&name))
            && of_git.is_none_or(is_history)
            && !is_local(Path::new(&name));
        if !is_expected || entry.is_symlink() {
            return Err(unusable(
                backup,
                format!("it holds {name:?}, which no backup does"),
            ));
        }
        let (file, size) = (staged.path.join(&name), entry.size());
        let parent = file.parent().unwrap_or(&file);
        fs::create_dir_all(parent).at(parent)?;
        // One byte more, so that the end is reached and its checksum compared.
        let mut content = entry.by_ref().take(size + 1);
        match io::copy(&mut content, &mut File::create_new(&file).at(&file)?) {
            Ok(copied) if copied == size => {}
            Err(error) if error.raw_os_error().is_some() => return Err(error).at(target),
            _ => return Err(unusable(backup, format!("{name} is damaged in it"))),
        }
    }
    if !head.exists() {
        return Err(unusable(backup, "its history is damaged"));
    }
    check_out(&staged.path).map_err(|why| {
        unusable(
            backup,
            format!(
                "its history is damaged ({})",
                why.to_string().trim_end_matches('.')
            ),
        )
    })?;
    Ok(staged)
}

fn open(backup: &Path) -> Result<Archive> {
    if !backup.metadata().at(backup)?.is_file() {
        return Err(unusable(backup, "it is not a file"));
    }
    let file = BufReader::new(File::open(backup).at(backup)?);
    let mut archive =
        ZipArchive::new(file).map_err(|_| unusable(backup, "it is not a whole zip file"))?;
    let label: Option<serde_json::Value> = archive
        .by_name(LABEL)
        .ok()
        .and_then(|label| serde_json::from_reader(label.take(4096)).ok());
    let format = &label.unwrap_or_default()["format"];
    versioned::refuse_newer(backup, format, FORMAT)?;
    if *format != FORMAT {
        return Err(unusable(backup, "it is not a backup that memhtml made"));
    }
    let mut bytes = 0_u64;
    for at in 0..archive.len() {
        let entry = archive
            .by_index_raw(at)
            .map_err(|why| unusable(backup, why))?;
        bytes = bytes.saturating_add(entry.size());
    }
    check_size(backup, archive.len(), bytes)?;
    Ok(archive)
}

/// Makes git's index. A history that was damaged when the backup was made is repaired first.
fn check_out(root: &Path) -> Result<()> {
    if git::is_damaged(root)? {
        git::mend(root, &Remedy::RepairHistory)?;
    }
    let repository = git::open(root)?;
    let mut index = repository.index()?;
    index.read_tree(&repository.head()?.peel_to_tree()?)?;
    Ok(index.write()?)
}

fn unusable(backup: &Path, why: impl std::fmt::Display) -> Error {
    let message = format!("{} cannot be restored: {why}.", backup.display());
    Error::new(ErrorKind::Storage, message).hint("Choose another backup.")
}
