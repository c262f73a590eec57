//! Finds what other tools remember, and reads it as single facts. It only reads, and knows no store.
//!
//! `sources` says where each tool keeps its notes, `formats` what a chosen file or a paste holds,
//! and `markdown` how a note falls into facts.

pub mod chats;
mod computer;
mod dates;
mod fact;
mod fence;
mod formats;
mod markdown;
mod marks;
mod pattern;
mod reader;
mod sources;

use std::path::PathBuf;

use memhtml_base::Environment;

use crate::computer::Computer;
pub use crate::fact::{Fact, Kind, Loader, Place};
pub use crate::fence::Fence;
use crate::reader::Reader;
pub use crate::reader::{
    Found, KeepGoing, MAX_FACT_BYTES, MAX_FACTS, MAX_FILE_BYTES, MAX_FILES, Unread,
};
pub use crate::sources::{SOURCES, Source};

/// Reads `sources` from their usual places. `projects` are folders to look in, besides those that
/// the tools themselves list.
pub fn find(
    env: &Environment,
    sources: &[&'static Source],
    projects: &[PathBuf],
    fence: &Fence,
    keep_going: KeepGoing,
) -> Found {
    let computer = Computer::survey(env, projects, fence);
    let mut reader = Reader::new(env, keep_going);
    reader.fence = fence.clone();
    for source in sources {
        if let Some(find) = source.find {
            reader.read_source(source, |reader| find(&computer, reader));
        }
    }
    reader.finish()
}

/// Reads files and folders that the user chose. Their content says which format they have.
pub fn read_files(env: &Environment, paths: &[PathBuf], keep_going: KeepGoing) -> Found {
    let mut reader = Reader::new(env, keep_going);
    reader.read_source(&sources::FILES, |reader| {
        for path in paths {
            formats::read_path(reader, path);
        }
    });
    reader.finish()
}

pub fn read_pasted(env: &Environment, bytes: &[u8]) -> Found {
    let mut reader = Reader::new(env, &|_| true);
    reader.read_source(&sources::PASTED, |reader| {
        formats::read_pasted(reader, bytes);
    });
    reader.finish()
}
