//! Exports as they are downloaded: zipped, gzipped, or unpacked into a folder.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::pattern::pattern;
use crate::reader::read_within_limit;

pattern!(
    /// Claude's data export and OpenMemory's, and engram's chunks.
    MEMORIES = r"(?:\A|/)(?:memories\.json|memories/[^/]+\.json|memories-\d+\.zip|[^/]+\.jsonl\.gz)\z"
);
pattern!(CHATS = r"(?:\A|/)conversations(?:-\d+)?(?: ?\(\d+\))?\.(?:json|zip)\z");

fn spelled(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/")
}

pub(crate) fn holds_memories(path: &Path) -> bool {
    MEMORIES.is_match(&spelled(path))
}

pub(crate) fn holds_chats(path: &Path) -> bool {
    CHATS.is_match(&spelled(path))
}

pub(crate) struct Archive(zip::ZipArchive<File>);

impl Archive {
    pub fn open(path: &Path) -> io::Result<Self> {
        zip::ZipArchive::new(File::open(path)?)
            .map(Self)
            .map_err(io::Error::other)
    }

    /// The places of the JSON files whose names `is_wanted` takes.
    pub fn entries(&mut self, is_wanted: fn(&Path) -> bool) -> Vec<usize> {
        let all = 0..self.0.len();
        all.filter(|at| {
            let name = self
                .0
                .by_index_raw(*at)
                .ok()
                .and_then(|entry| entry.enclosed_name());
            name.is_some_and(|name| {
                is_wanted(&name)
                    && !name.starts_with("__MACOSX")
                    && name.extension().is_some_and(|end| end == "json")
            })
        })
        .collect()
    }

    pub fn entry(&mut self, at: usize) -> io::Result<impl io::Read> {
        self.0.by_index(at).map_err(io::Error::other)
    }
}

pub(super) fn gunzip(path: &Path) -> io::Result<Vec<u8>> {
    read_within_limit(flate2::read::MultiGzDecoder::new(File::open(path)?))
}
