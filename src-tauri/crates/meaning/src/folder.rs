//! The installed model: three converted files, and a manifest that is written last.
//!
//! Summing the weights would take longer than a prompt, so a file whose size and date are those in the
//! manifest is trusted. Any other is summed once, and the verdict is kept.

use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

use serde::{Deserialize, Serialize};

use crate::commonplace::Commonplace;
use crate::convert::{self, Converted};
use crate::error::{Error, Result};
use crate::kind::Kind;
use crate::model::Model;
use crate::source::{Source, sha256};

const FORMAT: u64 = 2;
const MANIFEST: &str = "manifest.json";
const FILES_OF_FORMAT_1: [&str; 4] = [
    "graph.onnx",
    "weights.data",
    "vocabulary.bin",
    "commonplace.bin",
];

/// Each model has its own names, so that the one in use stays whole until the manifest changes.
fn files(kind: Kind) -> [&'static str; 3] {
    match kind {
        Kind::English => ["english.weights", "english.pieces", "english.commonplace"],
        Kind::Multilingual => [
            "multilingual.weights",
            "multilingual.pieces",
            "multilingual.commonplace",
        ],
    }
}

#[derive(Debug, Clone)]
pub struct ModelFolder(PathBuf);

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Condition {
    Absent,
    Ready(Kind),
    /// Of that kind, if the manifest still tells.
    Damaged(Option<Kind>),
    /// Installed by a later memhtml.
    Newer,
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Manifest {
    format: u64,
    #[serde(default)]
    model: Kind,
    /// In the order of `names`.
    files: Vec<Seen>,
}

impl Manifest {
    fn names(&self) -> Vec<&'static str> {
        match self.format {
            FORMAT => files(self.model).into(),
            _ => FILES_OF_FORMAT_1.into(),
        }
    }
}

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Seen {
    sha256: String,
    /// When `intact` was found out.
    stamp: Option<(u64, Duration)>,
    intact: bool,
}

impl ModelFolder {
    pub fn new(path: PathBuf) -> Self {
        Self(path)
    }

    pub fn path(&self) -> &Path {
        &self.0
    }

    /// Quick, unless a file was touched.
    pub fn condition(&self) -> Condition {
        self.inspect(false).0
    }

    /// Reads every byte, and so also finds damage that left a file's date alone.
    pub fn verify(&self) -> Condition {
        self.inspect(true).0
    }

    /// `None` if the model is not ready. A folder of format 1 is converted first, which takes a second.
    pub fn load(&self) -> Result<Option<Model>> {
        let (Condition::Ready(kind), format) = self.inspect(false) else {
            return Ok(None);
        };
        if format < FORMAT {
            let converted = self.convert_format_1();
            // Another process may have got there first, and taken the old files away.
            if self.inspect(false).1 < FORMAT {
                converted?;
            }
        }
        let [.., commonplace] = files(kind);
        self.map(kind, &self.read(commonplace)?).map(Some)
    }

    /// Takes the place of any other model.
    pub fn install(&self, source: &Source) -> Result<()> {
        match self.verify() {
            Condition::Ready(kind) if kind == source.kind => Ok(()),
            Condition::Newer => Err(Error::NewerFormat(self.0.clone())),
            _ => self.keep(&convert::published(source)?),
        }
    }

    fn convert_format_1(&self) -> Result<()> {
        let [graph, data, vocabulary, _] = FILES_OF_FORMAT_1.map(|name| self.read(name));
        self.keep(&convert::format_1(&graph?, &data?, &vocabulary?)?)
    }

    fn keep(&self, model: &Converted) -> Result<()> {
        fs::create_dir_all(&self.0).map_err(Error::at(&self.0))?;
        let keep = |name, bytes: &[u8]| -> Result<Seen> {
            self.replace(name, bytes)?;
            Ok(Seen {
                sha256: sha256(bytes).map_err(Error::at(&self.0))?,
                stamp: self.stamp(name),
                intact: true,
            })
        };
        let names @ [weights, vocabulary, commonplace] = files(model.kind);
        let mut kept = vec![
            keep(weights, &model.weights)?,
            keep(vocabulary, &model.vocabulary)?,
        ];
        // This also shows that the model runs here, before any prompt depends on it.
        let examples = self.map(model.kind, &[])?.embed_examples()?;
        kept.push(keep(commonplace, &Commonplace::bytes_of(&examples))?);
        self.save(&Manifest {
            format: FORMAT,
            model: model.kind,
            files: kept,
        })?;
        let all = Kind::ALL.into_iter().flat_map(files);
        for other in all
            .chain(FILES_OF_FORMAT_1)
            .filter(|it| !names.contains(it))
        {
            // Most are not there, and one that stays only takes room.
            _ = fs::remove_file(self.0.join(other));
        }
        Ok(())
    }

    fn map(&self, kind: Kind, commonplace: &[u8]) -> Result<Model> {
        let [weights, vocabulary, _] = files(kind).map(|name| self.0.join(name));
        let commonplace = Commonplace::from_bytes(commonplace);
        Model::map(kind, &weights, &vocabulary, commonplace)
    }

    fn read(&self, name: &str) -> Result<Vec<u8>> {
        let path = self.0.join(name);
        fs::read(&path).map_err(Error::at(&path))
    }

    pub fn remove(&self) -> Result<()> {
        // Without its manifest nobody maps the model again. Windows keeps a file that still is mapped.
        _ = fs::remove_file(self.0.join(MANIFEST));
        let mut tries = if cfg!(windows) { 50 } else { 0 };
        loop {
            match fs::remove_dir_all(&self.0) {
                Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(()),
                Err(_) if tries > 0 => std::thread::sleep(Duration::from_millis(200)),
                other => return other.map_err(Error::at(&self.0)),
            }
            tries -= 1;
        }
    }

    /// With the manifest's format, or else the present one.
    fn inspect(&self, thorough: bool) -> (Condition, u64) {
        #[derive(Deserialize)]
        struct Version {
            format: u64,
        }
        let text = match fs::read(self.0.join(MANIFEST)) {
            Ok(text) => text,
            Err(_) if !self.0.join(MANIFEST).exists() => return (Condition::Absent, FORMAT),
            Err(_) => return (Condition::Damaged(None), FORMAT),
        };
        if serde_json::from_slice::<Version>(&text).is_ok_and(|found| found.format > FORMAT) {
            return (Condition::Newer, FORMAT);
        }
        let Ok(before) = serde_json::from_slice::<Manifest>(&text) else {
            return (Condition::Damaged(None), FORMAT);
        };
        let mut manifest = before.clone();
        for (name, seen) in before.names().into_iter().zip(&mut manifest.files) {
            let stamp = self.stamp(name);
            if thorough || stamp != seen.stamp {
                let sum = || File::open(self.0.join(name)).and_then(sha256);
                seen.intact = stamp.is_some() && sum().is_ok_and(|sum| sum == seen.sha256);
                seen.stamp = stamp;
            }
        }
        if manifest != before {
            // If the verdict cannot be kept, it is only reached again.
            _ = self.save(&manifest);
        }
        let intact = manifest.files.iter().filter(|seen| seen.intact).count();
        let condition = match intact == manifest.names().len() {
            true => Condition::Ready(manifest.model),
            false => Condition::Damaged(Some(manifest.model)),
        };
        (condition, manifest.format)
    }

    /// `None` for anything but a plain file.
    fn stamp(&self, name: &str) -> Option<(u64, Duration)> {
        let file = self
            .0
            .join(name)
            .metadata()
            .ok()
            .filter(|it| it.is_file())?;
        let modified = file.modified().ok()?.duration_since(UNIX_EPOCH);
        Some((file.len(), modified.unwrap_or(Duration::ZERO)))
    }

    fn save(&self, manifest: &Manifest) -> Result<()> {
        self.replace(
            MANIFEST,
            &serde_json::to_vec(manifest).map_err(Error::runtime)?,
        )
    }

    fn replace(&self, name: &str, bytes: &[u8]) -> Result<()> {
        let path = self.0.join(name);
        let write = || {
            let mut file = tempfile::NamedTempFile::new_in(&self.0)?;
            file.write_all(bytes)?;
            file.as_file().sync_all()?;
            Ok(file.persist(&path).map(drop)?)
        };
        write().map_err(Error::at(&path))
    }
}
