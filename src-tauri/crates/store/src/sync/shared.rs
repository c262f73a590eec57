//! The files in a shared folder. Each computer has `memhtml-sync/<its id>/`.

use std::fs::{self, Metadata};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::key::{Key, Keys, read_code, where_the_code_is};
use crate::disk;
use crate::error::{At, Error, ErrorKind, Result};
use crate::git;

pub const SYNC_FOLDER: &str = "memhtml-sync";
pub const CARD: &str = "computer.age";
/// What a plain folder has in place of a card.
const PLAIN_NAME: &str = "name.txt";
pub const UNFINISHED: &str = "unfinished.tmp";
pub const RETIRED: &[u8] = b"This key has been replaced.\n";
const MAX_ENTRIES: usize = 10_000;
const MAX_SMALL_BYTES: u64 = 64 << 10;
/// Trying a key's file takes a tenth of a second.
const MAX_KEY_FILES: usize = 100;

#[derive(Debug, Clone, PartialEq)]
pub enum Role {
    Bundle {
        counter: u32,
        /// The SHA-256 of the whole file.
        digest: String,
        is_sealed: bool,
    },
    /// The key with this label, under its code.
    Key(String),
    /// Says, under the key with this label, that there is a newer one.
    Retired(String),
    Card,
    PlainName,
    Unfinished,
}

pub struct SharedFile {
    pub computer: String,
    /// For a placeholder, the name of the file that it stands for.
    pub name: String,
    pub role: Role,
    pub path: PathBuf,
    pub is_placeholder: bool,
    pub about: Metadata,
}

/// One look at the folder. Files that are not ours are left out.
pub struct Shared {
    pub(super) root: PathBuf,
    pub(super) files: Vec<SharedFile>,
}

impl Role {
    /// A cloud client's second copy of a bundle has more words in its name, and counts too.
    fn of(name: &str) -> Option<Self> {
        let label = |start| Some(name.strip_prefix(start)?.strip_suffix(".age")?.to_owned());
        let bundle = || {
            let (counter, rest) = name.split_once('-')?;
            let (digest, ending) = rest.split_at_checked(64)?;
            Some(Self::Bundle {
                counter: counter.parse().ok()?,
                digest: digest.into(),
                is_sealed: ending.split_once(".bundle")?.1.contains(".age"),
            })
        };
        match name {
            CARD => Some(Self::Card),
            PLAIN_NAME => Some(Self::PlainName),
            UNFINISHED => Some(Self::Unfinished),
            _ => bundle()
                .or_else(|| label("key-").map(Self::Key))
                .or_else(|| label("retired-").map(Self::Retired)),
        }
    }
}

impl SharedFile {
    pub fn at(computer: &str, path: PathBuf) -> Option<Self> {
        let listed = path.file_name()?.to_str()?;
        let evicted = listed
            .strip_prefix('.')
            .and_then(|name| name.strip_suffix(".icloud"));
        let name = evicted.unwrap_or(listed).to_owned();
        Some(Self {
            computer: computer.into(),
            role: Role::of(&name)?,
            is_placeholder: evicted.is_some(),
            // Its writer may have removed it meanwhile.
            about: path.symlink_metadata().ok().filter(Metadata::is_file)?,
            name,
            path,
        })
    }

    /// Changes with the file.
    pub fn stamp(&self) -> String {
        format!("{} {:?}", self.about.len(), self.about.modified().ok())
    }

    /// The start of a small file. `None` while it cannot be read, as when it is not downloaded.
    pub fn read(&self) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        let file = fs::File::open(&self.path).ok()?;
        file.take(MAX_SMALL_BYTES).read_to_end(&mut bytes).ok()?;
        (!self.is_placeholder).then_some(bytes)
    }
}

impl Shared {
    /// Lists the files, and opens none.
    pub fn list(folder: &Path) -> Result<Self> {
        if !folder.is_dir() {
            let message = format!("The shared folder {} is not there.", folder.display());
            return Err(Error::new(ErrorKind::Storage, message)
                .hint("Connect its drive, or choose another folder."));
        }
        let (root, mut files) = (folder.join(SYNC_FOLDER), Vec::new());
        for own in entries(&root)? {
            let id = own.file_name().unwrap_or_default().to_string_lossy();
            if id.len() == 16 && id.bytes().all(|byte| byte.is_ascii_hexdigit()) {
                let all = entries(&own)?.into_iter();
                files.extend(all.filter_map(|file| SharedFile::at(&id, file)));
            }
        }
        Ok(Self { root, files })
    }

    pub fn is_empty(&self) -> bool {
        self.files.iter().all(|file| file.role == Role::Unfinished)
    }

    pub fn is_encrypted(&self) -> bool {
        self.files.iter().any(|file| match file.role {
            Role::Bundle { is_sealed, .. } => is_sealed,
            Role::Key(_) | Role::Retired(_) | Role::Card => true,
            Role::PlainName | Role::Unfinished => false,
        })
    }

    /// Whether a computer here uses `key`, or has.
    pub fn knows(&self, key: &Key) -> bool {
        let roles = [Role::Key, Role::Retired].map(|role| role(key.label()));
        self.files.iter().any(|file| roles.contains(&file.role))
    }

    /// Whether another computer has encrypted the folder, or given it a new code.
    pub fn has_outgrown(&self, keys: &Keys) -> bool {
        match &keys.current {
            Some(key) => self.has_retired(key),
            None => self.is_encrypted(),
        }
    }

    pub(super) fn has_retired(&self, key: &Key) -> bool {
        let role = Role::Retired(key.label());
        let notes = self.files.iter().filter(|file| file.role == role);
        let mut said = notes.filter_map(|file| key.open(&file.read()?));
        said.any(|text| text == RETIRED)
    }

    /// The key that a typed code opens.
    pub fn unlock(&self, typed: &str) -> Result<Key> {
        let code = read_code(typed)?;
        let files = self.files.iter();
        let files = files.filter(|file| matches!(file.role, Role::Key(_)));
        let wrapped = files.filter_map(SharedFile::read);
        let wrapped: Vec<_> = wrapped.filter(|bytes| !bytes.is_empty()).collect();
        let mut tried = wrapped.iter().take(MAX_KEY_FILES);
        let folder = self.root.parent().unwrap_or(&self.root).display();
        let why = match tried.find_map(|file| Key::unwrapped(file, &code)) {
            Some(key) if !self.has_retired(&key) => return Ok(key),
            Some(_) => "That code has been replaced by a new one.".into(),
            None if wrapped.is_empty() => {
                let message = format!(
                    "No other computer's encrypted files have arrived in {folder}. Nothing was changed."
                );
                return Err(Error::new(ErrorKind::Storage, message).hint(
                    "Choose the folder that the other computer uses, and wait until it has been downloaded.",
                ));
            }
            None => format!("That code does not open {folder}."),
        };
        let refusal = Error::invalid(format!("{why} Nothing was changed."));
        Err(where_the_code_is(refusal))
    }

    /// Why a computer without the right key cannot go on.
    pub fn asks_for_the_code(&self, why: &str) -> Error {
        let folder = self.root.parent().unwrap_or(&self.root).display();
        where_the_code_is(Error::new(ErrorKind::Conflict, format!("{folder} {why}.")))
    }

    pub(super) fn find(&self, computer: &str, role: &Role) -> Option<&SharedFile> {
        let mut files = self.files.iter();
        files.find(|file| file.computer == computer && file.role == *role)
    }

    /// A small file in the folder of `computer`, which appears whole.
    pub(super) fn put(&self, computer: &str, name: &str, bytes: io::Result<Vec<u8>>) -> Result<()> {
        let folder = self.root.join(computer);
        let (staged, file) = (folder.join(UNFINISHED), folder.join(name));
        fs::create_dir_all(&folder).at(&folder)?;
        disk::remove_if_present(&staged)?;
        fs::write(&staged, bytes.at(&file)?).at(&staged)?;
        git::sync_files(std::slice::from_ref(&staged))?;
        disk::rename(&staged, &file)
    }
}

fn entries(folder: &Path) -> Result<Vec<PathBuf>> {
    if folder.is_symlink() && !folder.ends_with(SYNC_FOLDER) {
        return Ok(Vec::new());
    }
    let found = disk::listing(folder)?;
    if found.len() > MAX_ENTRIES {
        let what = format!("holds more than {MAX_ENTRIES} files.");
        return Err(Error::in_file(ErrorKind::Invalid, folder, &what));
    }
    Ok(found)
}
