//! Our own JSON files. Each has a `format` number, and a newer one is refused by name.

use std::path::Path;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

use crate::{Error, ErrorKind, Result, disk, durable, lock, text};

const MAX_BYTES: usize = 64 << 20;

/// `None` if there is no such file.
pub fn load<T: DeserializeOwned>(path: &Path, known: u64) -> Result<Option<T>> {
    disk::read_within(path, MAX_BYTES)?
        .map(|bytes| decode(path, known, &bytes))
        .transpose()
}

/// Writes a private file. The caller holds a lock that covers it.
pub fn save(path: &Path, format: u64, value: &impl Serialize) -> Result<()> {
    durable::write_private(path, &encode(path, format, value)?)
}

/// Reads, changes and saves a private file under its own lock. Nothing is written if nothing
/// changed, and a file that is left with only the default is removed.
pub fn update<T: DeserializeOwned + Serialize + Default, R>(
    path: &Path,
    format: u64,
    change: impl FnOnce(&mut T) -> R,
) -> Result<R> {
    let _lock = lock::wait(&path.with_extension("lock"))?;
    let mut value: T = load(path, format)?.unwrap_or_default();
    let before = encode(path, format, &value)?;
    let result = change(&mut value);
    match encode(path, format, &value)? {
        after if after == before => {}
        after if after == encode(path, format, &T::default())? => durable::remove(path)?,
        after => durable::write_private(path, &after)?,
    }
    Ok(result)
}

/// `T` has no `format` member of its own.
pub fn decode<T: DeserializeOwned>(path: &Path, known: u64, bytes: &[u8]) -> Result<T> {
    // serde's own message can quote a value, so only the place is passed on.
    let damaged = |what: &str| {
        Error::in_file(ErrorKind::Damaged, path, what)
            .hint("Mend the file, or delete it to start afresh.")
    };
    let text = text::decode(bytes).map_err(|cause| damaged(&format!("is damaged: {cause}.")))?;
    let mut members: Map<String, Value> = serde_json::from_str(&text).map_err(|error| {
        let (line, column) = (error.line(), error.column());
        damaged(&format!("is damaged at line {line}, column {column}."))
    })?;
    refuse_newer(path, &members.shift_remove("format").into(), known)?;
    serde_json::from_value(members.into()).map_err(|_| damaged("has a missing or mistyped member."))
}

/// `format` is the member that gives the number, for a file that is read in a way of its own.
pub fn refuse_newer(path: &Path, format: &Value, known: u64) -> Result<()> {
    match format.as_u64() {
        Some(found) if found > known => Err(Error::newer_format(path, found, known)),
        _ => Ok(()),
    }
}

pub fn encode(path: &Path, format: u64, value: &impl Serialize) -> Result<Vec<u8>> {
    #[derive(Serialize)]
    struct Versioned<T> {
        format: u64,
        #[serde(flatten)]
        value: T,
    }
    let mut bytes = serde_json::to_vec_pretty(&Versioned { format, value })
        .map_err(|error| Error::io("write", path, &error.into()))?;
    bytes.push(b'\n');
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    type Counts = BTreeMap<String, u32>;

    #[test]
    fn updates_at_once_lose_nothing_and_the_default_leaves_no_file() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("counts.json");
        let add = |counts: &mut Counts| *counts.entry("n".into()).or_default() += 1;
        std::thread::scope(|scope| {
            for _ in 0..8 {
                scope.spawn(|| update(&path, 1, add).unwrap());
            }
        });
        assert_eq!(load::<Counts>(&path, 1).unwrap().unwrap()["n"], 8);
        let newer = load::<Counts>(&path, 0).unwrap_err();
        assert_eq!(newer.kind(), ErrorKind::NewerFormat);
        update(&path, 1, Counts::clear).unwrap();
        assert!(!path.exists());
    }
}
