//! A file's way back to its bytes from before we touched it, valid while nobody else has.
//! Only the differing middle is stored, so a 50 MB config costs a few hundred bytes.

use std::path::{Path, PathBuf};

use memhtml_base::digest::sha256;
use memhtml_base::{Environment, ErrorKind, OwnFile, versioned};
use serde::{Deserialize, Serialize};

use super::{Change, FileKind, content};
use crate::computer::disk::Disk;
use crate::computer::problem::Problem;

const FORMAT: u64 = 1;

#[derive(Serialize, Deserialize)]
struct Baseline {
    /// The hash of the file as we last wrote it.
    written: String,
    /// Bytes at each end that are the same as before.
    head: usize,
    tail: usize,
    /// `None` when there was no file.
    middle: Option<String>,
}

/// A file's earlier text.
pub(super) enum Earlier {
    NoFile,
    Text(String),
}

impl Earlier {
    pub fn into_text(self) -> Option<String> {
        match self {
            Earlier::NoFile => None,
            Earlier::Text(text) => Some(text),
        }
    }
}

fn location(env: &Environment, file: &Path) -> PathBuf {
    OwnFile::Baselines
        .path(env)
        .join(format!("{}.json", sha256(&*file.to_string_lossy())))
}

/// What `file` held before us, if `current` is exactly what we left there.
pub(super) fn recall(
    env: &Environment,
    disk: &Disk,
    file: &Path,
    current: &str,
) -> Result<Option<Earlier>, Problem> {
    let path = location(env, file);
    let Some(bytes) = disk.read(&path)? else {
        return Ok(None);
    };
    match versioned::decode::<Baseline>(&path, FORMAT, &bytes) {
        Ok(baseline) if baseline.written == sha256(current) => Ok(baseline.restore(current)),
        Err(error) if error.kind() == ErrorKind::NewerFormat => Err(error.into()),
        _ => Ok(None),
    }
}

/// Whether someone has written to `file` since we did, if we still know what we wrote.
pub(super) fn is_touched(
    env: &Environment,
    disk: &Disk,
    file: &Path,
) -> Result<Option<bool>, Problem> {
    let (Some(_), Some(text)) = (disk.read(&location(env, file))?, disk.text(file)?) else {
        return Ok(None);
    };
    Ok(Some(recall(env, disk, file, &text)?.is_none()))
}

pub(super) fn remember(
    env: &Environment,
    disk: &Disk,
    file: &Path,
    earlier: Option<&str>,
    written: &str,
) -> Result<Change, Problem> {
    let path = location(env, file);
    let bytes = versioned::encode(&path, FORMAT, &Baseline::between(earlier, written))?;
    Change::new(disk, FileKind::Baseline, &path, content(bytes))
}

pub(super) fn forget(env: &Environment, disk: &Disk, file: &Path) -> Result<Change, Problem> {
    Change::new(disk, FileKind::Baseline, &location(env, file), None)
}

impl Baseline {
    fn between(earlier: Option<&str>, written: &str) -> Self {
        let old = earlier.unwrap_or_default();
        let head = old.floor_char_boundary(
            old.bytes()
                .zip(written.bytes())
                .take_while(|(a, b)| a == b)
                .count(),
        );
        let same_tail = old[head..]
            .bytes()
            .rev()
            .zip(written[head..].bytes().rev())
            .take_while(|(a, b)| a == b)
            .count();
        let end = old.ceil_char_boundary(old.len() - same_tail);
        Self {
            written: sha256(written),
            head,
            tail: old.len() - end,
            middle: earlier.map(|_| old[head..end].into()),
        }
    }

    fn restore(&self, written: &str) -> Option<Earlier> {
        let Some(middle) = &self.middle else {
            return Some(Earlier::NoFile);
        };
        let tail = written.get(written.len().checked_sub(self.tail)?..)?;
        Some(Earlier::Text(
            [written.get(..self.head)?, middle, tail].concat(),
        ))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

        // These letters share their first or last byte, so a cut by bytes would split them.
        #[test]
        fn restores_the_earlier_text(earlier in proptest::option::of("[aéèĩ日旦]{0,8}"), written in "[aéèĩ日旦]{0,8}") {
            let restored = Baseline::between(earlier.as_deref(), &written).restore(&written).unwrap();
            prop_assert_eq!(restored.into_text(), earlier);
        }
    }
}
