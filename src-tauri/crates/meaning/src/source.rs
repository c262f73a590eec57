//! A model's published files, fetched or found in a folder, and checked.

use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use serde::Deserialize;
use sha2::{Digest, Sha256};

use crate::error::{Error, Result};
use crate::kind::{Kind, Published};

/// It holds the English vocabulary too, and is what many people download instead.
const TOKENIZER: &str = "tokenizer.json";

/// The published files, checked.
pub struct Source {
    pub(crate) kind: Kind,
    pub(crate) network: Vec<u8>,
    pub(crate) vocabulary: Vec<u8>,
}

impl Source {
    /// Asks `fetch` for each file in turn.
    pub fn fetch<E: From<Error>>(
        kind: Kind,
        mut fetch: impl FnMut(&Published) -> std::result::Result<Vec<u8>, E>,
    ) -> std::result::Result<Self, E> {
        let mut checked = |file: &Published| -> std::result::Result<_, E> {
            Ok(file.check(fetch(file)?, &format!("The downloaded {}", file.name()))?)
        };
        let [network, vocabulary] = kind.published();
        Ok(Self {
            kind,
            vocabulary: checked(&vocabulary)?,
            network: checked(&network)?,
        })
    }

    /// From the bare files, a copy of the hub's repository, or its folder in the hub's cache.
    pub fn in_folder(kind: Kind, folder: &Path) -> Result<Self> {
        fs::read_dir(folder).map_err(Error::at(folder))?;
        let snapshots = fs::read_dir(folder.join("snapshots")).into_iter().flatten();
        let roots = snapshots.flatten().map(|entry| entry.path());
        let places: Vec<PathBuf> = std::iter::once(folder.to_owned())
            .chain(roots)
            .flat_map(|root| [root.join("onnx"), root])
            .collect();
        let find = |name: &'static str| {
            let mut files = places.iter().map(|place| place.join(name));
            files.find(|file| file.is_file()).ok_or(Error::NotInFolder {
                name,
                folder: folder.into(),
            })
        };
        let [network, vocabulary] = kind.published();
        let limit = network.bytes;
        let path = find(network.name())?;
        let network = network.check(read(&path, limit)?, &path.display().to_string())?;
        let path = find(vocabulary.name()).or_else(|absent| find(TOKENIZER).or(Err(absent)))?;
        let (mut listed, shown) = (read(&path, limit)?, path.display().to_string());
        if !path.ends_with(vocabulary.name()) {
            listed = vocabulary_in(&listed).ok_or_else(|| Error::WrongFile(shown.clone()))?;
        }
        // Git for Windows checks text out with other line ends.
        listed.retain(|byte| *byte != b'\r');
        Ok(Self {
            kind,
            network,
            vocabulary: vocabulary.check(listed, &shown)?,
        })
    }
}

impl Published {
    fn name(&self) -> &'static str {
        self.path.rsplit('/').next().unwrap_or(self.path)
    }

    fn check(&self, bytes: Vec<u8>, shown: &str) -> Result<Vec<u8>> {
        match sha256(bytes.as_slice()).is_ok_and(|sum| sum == self.sha256) {
            true => Ok(bytes),
            false => Err(Error::WrongFile(shown.into())),
        }
    }
}

/// No more than it takes to see that a file is too long.
fn read(path: &Path, limit: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(limit as u64 + 1).read_to_end(&mut bytes))
        .map_err(Error::at(path))?;
    Ok(bytes)
}

fn vocabulary_in(tokenizer: &[u8]) -> Option<Vec<u8>> {
    #[derive(Deserialize)]
    struct Tokenizer {
        model: Pieces,
    }
    #[derive(Deserialize)]
    struct Pieces {
        vocab: HashMap<String, u32>,
    }
    let tokenizer: Tokenizer = serde_json::from_slice(tokenizer).ok()?;
    let mut pieces: Vec<_> = tokenizer.model.vocab.into_iter().collect();
    pieces.sort_by_key(|(_, id)| *id);
    let lines: String = pieces.into_iter().map(|(piece, _)| piece + "\n").collect();
    Some(lines.into_bytes())
}

pub(crate) fn sha256(mut reader: impl Read) -> io::Result<String> {
    let mut hasher = Sha256::new();
    let mut buffer = vec![0; 64 << 10];
    while let count @ 1.. = reader.read(&mut buffer)? {
        hasher.update(&buffer[..count]);
    }
    let digest = hasher.finalize();
    Ok(digest.iter().map(|byte| format!("{byte:02x}")).collect())
}
