//! The store's folder: its memory files, and the private files and locks that are ours alone.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

use memhtml_base::lock;
use memhtml_base::paths::GitFolders;

use crate::disk::{self, create_private};
use crate::error::{At, Error, ErrorKind, Result};
use crate::format::{MAX_BYTES, Memory};
use crate::meaning::Meaning;
use crate::paths;

/// The index, chat history, locks and the journal. Git never sees it.
pub const PRIVATE: &str = ".memhtml/native";

#[derive(Debug, Clone)]
pub struct Folder {
    pub root: PathBuf,
    /// Whatever reads or changes the folder has its vectors to use or to keep up.
    pub meaning: Option<Arc<dyn Meaning>>,
}

/// A memory file as it is in the work tree.
pub struct Loaded {
    pub path: String,
    pub source: String,
    pub memory: Memory,
}

impl Folder {
    pub fn holds_a_store(root: &Path) -> bool {
        root.join(".git").exists() && root.join(".memhtml").is_dir()
    }

    /// `None` unless a model is ready.
    pub fn meaning(&self) -> Option<&dyn Meaning> {
        self.meaning
            .as_deref()
            .filter(|meaning| meaning.model().is_some())
    }

    /// The path that someone typed, as the disk spells it.
    pub fn memory_path(&self, typed: &str) -> Result<String> {
        self.spelled(&paths::argument(&self.root, typed)?)
    }

    /// On Windows and macOS a name opens in any letter case, but git knows it by one.
    pub fn spelled(&self, path: &str) -> Result<String> {
        let mut parts = path.split('/');
        let mut spelled = String::from(parts.next().unwrap_or(path));
        for part in parts {
            let name = name_on_disk(&self.root.join(&spelled), part)?;
            spelled.extend(["/", name.as_deref().unwrap_or(part)]);
        }
        Ok(spelled)
    }

    pub fn ignores_case(&self) -> bool {
        self.root.join(".MEMHTML").exists()
    }

    pub fn load_typed(&self, typed: &str) -> Result<Loaded> {
        self.load(&self.memory_path(typed)?)
    }

    pub fn load(&self, path: &str) -> Result<Loaded> {
        let source = self.source(path, disk::PATIENCE)?;
        let memory = Memory::parse_file(path, &source)?;
        Ok(Loaded {
            path: path.into(),
            source,
            memory,
        })
    }

    /// For a path from the index, whose file may have gone or been spoiled since.
    pub fn load_if_valid(&self, path: &str) -> Result<Option<Loaded>> {
        match self.load(path) {
            Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::Invalid) => {
                Ok(None)
            }
            other => other.map(Some),
        }
    }

    /// Waits for `patience` on a file that another program holds.
    pub fn source(&self, path: &str, patience: Duration) -> Result<String> {
        let file = paths::on_disk(&self.root, path)?;
        // Only a plain file is opened: reading a pipe would never end.
        let size = file
            .metadata()
            .ok()
            .filter(|found| found.is_file())
            .ok_or_else(|| Error::not_found(path))?
            .len();
        if size > MAX_BYTES as u64 {
            return Err(Error::invalid(format!(
                "{path} is larger than {} MB.",
                MAX_BYTES >> 20
            )));
        }
        match disk::unless_held(&file, patience, || fs::read_to_string(&file))? {
            Err(error) if error.kind() == io::ErrorKind::InvalidData => {
                Err(Error::invalid(format!("{path} is not UTF-8 text.")))
            }
            other => other.at(&file),
        }
    }

    pub fn private(&self, name: &str) -> PathBuf {
        self.root.join(PRIVATE).join(name)
    }

    /// Makes a private folder, having first hidden them all from git.
    pub fn private_folder(&self, name: &str) -> Result<PathBuf> {
        // Half a store must not appear where one has just been moved away, or is being deleted.
        if !Self::holds_a_store(&self.root) {
            let message = format!("There is no memory store at {}.", self.root.display());
            return Err(Error::new(ErrorKind::NoStore, message));
        }
        self.exclude_private_files()?;
        let folder = self.private(name);
        create_private(&folder)?;
        Ok(folder)
    }

    fn exclude_private_files(&self) -> Result<()> {
        let folder = GitFolders::of(&self.root).common.join("info");
        let file = folder.join("exclude");
        let line = format!("/{PRIVATE}/");
        let has_line = |text: Vec<u8>| {
            String::from_utf8_lossy(&text)
                .lines()
                .any(|other| other == line)
        };
        if disk::read_if_present(&file)?.is_some_and(has_line) {
            return Ok(());
        }
        fs::create_dir_all(&folder).at(&folder)?;
        let mut exclude = File::options()
            .create(true)
            .append(true)
            .open(&file)
            .at(&file)?;
        let lines = format!("\n{line}\n/.memhtml/state.db\n/.memhtml/state.db-*\n");
        exclude.write_all(lines.as_bytes()).at(&file)
    }

    /// Takes a lock that ends with the returned file or the process. `None` if it is still held at `until`.
    pub fn lock(&self, name: &str, until: Option<Instant>) -> Result<Option<File>> {
        let path = self.private_folder("")?.join(name);
        match until {
            Some(deadline) => lock::until(&path, deadline),
            None => lock::wait(&path).map(Some),
        }
    }
}

/// How `folder` spells `name`, if that may differ. It is listed only where the name opens in another case too.
fn name_on_disk(folder: &Path, name: &str) -> Result<Option<String>> {
    let flip = |c: char| {
        if c.is_ascii_lowercase() {
            c.to_ascii_uppercase()
        } else {
            c.to_ascii_lowercase()
        }
    };
    if !folder
        .join(name.chars().map(flip).collect::<String>())
        .exists()
        || !folder.join(name).exists()
    {
        return Ok(None);
    }
    let lower = name.to_lowercase();
    let mut found = None;
    for entry in fs::read_dir(folder).at(folder)? {
        match entry.at(folder)?.file_name().into_string() {
            Ok(listed) if listed == name => return Ok(None),
            Ok(listed) if listed.to_lowercase() == lower => found = Some(listed),
            _ => {}
        }
    }
    Ok(found)
}
