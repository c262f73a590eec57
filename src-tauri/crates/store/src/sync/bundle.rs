//! Git's bundle format, version 2, in a file named `<counter>-<SHA-256 of the file>.bundle.age`.

use std::collections::{BTreeSet, HashSet};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use git2::{Oid, Repository};
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::key::Key;
use super::quarantine::Quarantine;
use super::shared::UNFINISHED;
use crate::error::{At, Result};
use crate::git::{LastingNames, Objects};
use crate::{disk, git};

const SIGNATURE: &str = "# v2 git bundle";
pub const MAX_BYTES: u64 = 2 << 30;
const MAX_HEADER_BYTES: u64 = 1 << 20;

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(
    into = "(String, Option<String>)",
    try_from = "(String, Option<String>)"
)]
pub struct Header {
    pub tip: Oid,
    /// The commit that it builds on. A full bundle has none.
    pub after: Option<Oid>,
}

/// A commit that a bundle builds on.
pub struct Base {
    pub id: Oid,
    /// Its lasting name, which git reads as a comment. A plain bundle has none.
    pub name: String,
}

pub struct Opened {
    pub header: Header,
    /// The first is the header's `after`, and the others are in its history.
    pub bases: Vec<Base>,
    pub pack: Box<dyn BufRead>,
}

impl From<Header> for (String, Option<String>) {
    fn from(Header { tip, after }: Header) -> Self {
        (tip.to_string(), after.map(|id| id.to_string()))
    }
}

impl TryFrom<(String, Option<String>)> for Header {
    type Error = git2::Error;

    fn try_from((tip, after): (String, Option<String>)) -> Result<Self, Self::Error> {
        Ok(Self {
            tip: Oid::from_str(&tip)?,
            after: after.as_deref().map(Oid::from_str).transpose()?,
        })
    }
}

/// By this a file is known to have arrived whole.
pub fn digest(file: &Path) -> io::Result<String> {
    let mut reader = BufReader::with_capacity(1 << 16, File::open(file)?);
    let mut hasher = Sha256::new();
    while let chunk @ [_, ..] = reader.fill_buf()? {
        hasher.update(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
    let bytes = hasher.finalize();
    Ok(bytes.iter().map(|byte| format!("{byte:02x}")).collect())
}

/// `None` unless it is a bundle written with `key`.
pub fn open(file: &Path, key: Option<&Key>) -> io::Result<Option<Opened>> {
    let plain = BufReader::new(File::open(file)?).take(MAX_BYTES);
    let mut reader: Box<dyn BufRead> = match key {
        None => Box::new(plain),
        Some(key) => match key.opening(plain)? {
            Some(opened) => Box::new(BufReader::new(opened)),
            None => return Ok(None),
        },
    };
    let lines = (&mut reader).take(MAX_HEADER_BYTES).lines();
    let lines = lines.map_while(|line| line.ok());
    let lines: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    Ok(parse(&lines).map(|(header, bases)| Opened {
        header,
        bases,
        pack: reader,
    }))
}

fn parse(lines: &[String]) -> Option<(Header, Vec<Base>)> {
    let id = |line: &str| Oid::from_str(line.get(..40)?).ok();
    let (first, rest) = lines.split_first()?;
    let bases = rest
        .iter()
        .map_while(|line| line.strip_prefix('-'))
        .map(|line| {
            let name = line.get(41..).unwrap_or_default().into();
            id(line).map(|id| Base { id, name })
        });
    let bases: Vec<_> = bases.collect::<Option<_>>()?;
    let (tip, after) = (id(rest.get(bases.len())?)?, bases.first().map(|it| it.id));
    (first == SIGNATURE).then_some((Header { tip, after }, bases))
}

/// The header's lines for `after`, and for each other commit that the new ones build on.
fn bases(repository: &Repository, tip: Oid, after: Oid) -> Result<String> {
    let mut walk = repository.revwalk()?;
    walk.push(tip)?;
    walk.hide(after)?;
    let (new, mut others) = (walk.collect::<Result<HashSet<_>, _>>()?, BTreeSet::new());
    for id in &new {
        others.extend(repository.find_commit(*id)?.parent_ids());
    }
    others.retain(|id| *id != after && !new.contains(id));
    let (objects, mut names) = (Objects::new(repository)?, LastingNames::default());
    let line = |id| Ok(format!("-{id} {}\n", names.of(&objects, id)?));
    [after].into_iter().chain(others).map(line).collect()
}

/// The file gets its name only when it is whole and on the disk.
pub fn write(
    quarantine: &Quarantine,
    Header { tip, after }: Header,
    key: &Key,
    folder: &Path,
    counter: u32,
) -> Result<PathBuf> {
    let pack = quarantine.pack(tip, after)?;
    let bases = after.map(|after| bases(&quarantine.repository, tip, after));
    let bases = bases.transpose()?.unwrap_or_default();
    let header = format!("{SIGNATURE}\n{bases}{tip} refs/heads/main\n{tip} HEAD\n\n");
    let staged = folder.join(UNFINISHED);
    fs::create_dir_all(folder).at(folder)?;
    disk::remove_if_present(&staged)?;
    let written = File::create_new(&staged).and_then(|file| {
        let mut sealed = key.sealing(BufWriter::new(file))?;
        sealed.write_all(header.as_bytes())?;
        pack.copy_to(&mut sealed)?;
        sealed.finish()?.flush()
    });
    let digest = written.and_then(|()| digest(&staged)).at(&staged)?;
    let file = folder.join(format!("{counter:06}-{digest}.bundle.age"));
    git::sync_files(std::slice::from_ref(&staged))?;
    disk::rename(&staged, &file)?;
    Ok(file)
}
