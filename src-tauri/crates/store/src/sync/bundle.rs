//! Git's bundle format, version 2, in a file named `<counter>-<SHA-256 of the file>.bundle.age`.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use git2::Oid;
use serde::{Deserialize, Serialize};
use sha2::{Digest, Sha256};

use super::dock::Dock;
use super::key::Key;
use super::shared::UNFINISHED;
use crate::error::{At, Result};
use crate::{disk, git};

const SIGNATURE: &str = "# v2 git bundle";
pub const MAX_BYTES: u64 = 2 << 30;
const MAX_HEADER_BYTES: u64 = 4096;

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

/// The header, and the pack that follows it. `None` unless it is a bundle written with `key`.
pub fn open(file: &Path, key: Option<&Key>) -> io::Result<Option<(Header, Box<dyn BufRead>)>> {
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
    Ok(parse(&lines).map(|header| (header, reader)))
}

fn parse(lines: &[String]) -> Option<Header> {
    let id = |line: &str| Oid::from_str(line.get(..40)?).ok();
    let [first, second, rest @ ..] = lines else {
        return None;
    };
    let (after, tip) = match second.strip_prefix('-') {
        Some(after) => (Some(id(after)?), id(rest.first()?)?),
        None => (None, id(second)?),
    };
    (first == SIGNATURE).then_some(Header { tip, after })
}

/// The file gets its name only when it is whole and on the disk.
pub fn write(
    dock: &Dock,
    Header { tip, after }: Header,
    key: Option<&Key>,
    folder: &Path,
    counter: u32,
) -> Result<PathBuf> {
    let pack = dock.pack(tip, after)?;
    let after = after.map(|id| format!("-{id}\n")).unwrap_or_default();
    let header = format!("{SIGNATURE}\n{after}{tip} refs/heads/main\n{tip} HEAD\n\n");
    let staged = folder.join(UNFINISHED);
    fs::create_dir_all(folder).at(folder)?;
    disk::remove_if_present(&staged)?;
    let fill = |mut target: &mut dyn Write| {
        target.write_all(header.as_bytes())?;
        pack.copy_to(&mut target)
    };
    let written = File::create_new(&staged).and_then(|file| {
        let mut file = BufWriter::new(file);
        match key {
            None => fill(&mut file)?,
            Some(key) => {
                let mut sealed = key.sealing(&mut file)?;
                fill(&mut sealed)?;
                sealed.finish()?;
            }
        }
        file.flush()
    });
    let digest = written.and_then(|()| digest(&staged)).at(&staged)?;
    let ending = if key.is_some() { ".age" } else { "" };
    let file = folder.join(format!("{counter:06}-{digest}.bundle{ending}"));
    git::sync_files(std::slice::from_ref(&staged))?;
    disk::rename(&staged, &file)?;
    Ok(file)
}
