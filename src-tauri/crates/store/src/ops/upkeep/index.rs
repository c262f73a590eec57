//! Looking after the store: its index, and the duplicates that other writers leave.

use std::time::Instant;

use crate::error::Result;
use crate::folder::Loaded;
use crate::format::HeadEdit;
use crate::git::{self, Writer};
use crate::index::{self, Index, IndexReport, LookAt, Skipped};
use crate::ops::change::pending::{PendingCommit, Successor};
use crate::paths;
use crate::projects::set_apart;
use crate::store::Store;

/// The copies that one commit would archive.
struct Duplicates<'a> {
    edit: PendingCommit<'a>,
    paths: Vec<String>,
    refused: Vec<Skipped>,
}

impl Store {
    /// Tidies after a killed writer and indexes every change. It never makes a commit.
    pub fn refresh_index(&self) -> Result<IndexReport> {
        self.tidy()?;
        let _scanning = self.folder.lock(index::SCAN_LOCK, Some(Instant::now()))?;
        let mut report = IndexReport::default();
        index::consult(&self.folder, LookAt::Files, None, &mut report, |_| Ok(()))?;
        self.complete(report)
    }

    /// `refresh_index`, and then archives exact duplicates.
    pub fn update_index(&self) -> Result<IndexReport> {
        self.archive_duplicates(self.refresh_index()?)
    }

    pub fn rebuild_index(&self) -> Result<IndexReport> {
        self.tidy()?;
        let mut report = IndexReport::default();
        index::rebuild(&self.folder, &mut report)?;
        self.archive_duplicates(self.complete(report)?)
    }

    /// Takes the write lock, and first mends what would stop the Node tool from indexing.
    pub(crate) fn begin(&self) -> Result<Writer<'_>> {
        let writer = self.writer()?;
        let Duplicates { edit, paths, .. } = self.duplicates(&writer)?;
        edit.commit(&writer, &duplicates_message(&paths))?;
        Ok(writer)
    }

    /// The active facts that hold this content, oldest first. The files are read, since a write
    /// must never be dropped on the word of a stale row.
    pub(crate) fn holding(&self, index: &Index, hash: &str) -> Result<Vec<Loaded>> {
        let mut files = Vec::new();
        for entry in index.facts_with_hash(hash)? {
            files.extend(self.folder.load_if_valid(&entry.path)?);
        }
        files.retain(|file| file.memory.article.hash() == hash && !file.memory.is_task());
        Ok(files)
    }

    fn complete(&self, report: IndexReport) -> Result<IndexReport> {
        Ok(IndexReport {
            skipped: self.with_index(Index::skipped)?,
            head_sha: git::head(self.root()),
            unchanged: report.added + report.modified + report.removed == 0,
            ..report
        })
    }

    /// A repository in mid-merge cannot take the repair. That fails no update, but is reported in it.
    fn archive_duplicates(&self, mut report: IndexReport) -> Result<IndexReport> {
        let Some(writer) = self.writer_if_free()? else {
            return Ok(report);
        };
        let Duplicates {
            edit,
            paths,
            refused,
        } = self.duplicates(&writer)?;
        report.skipped.extend(refused);
        match edit.commit(&writer, &duplicates_message(&paths)) {
            Ok(commit) => {
                report.head_sha = commit.or(report.head_sha);
                report.duplicates_archived = paths;
            }
            Err(error) => report
                .skipped
                .extend(paths.iter().map(|path| not_archived(path, &error))),
        }
        Ok(report)
    }

    /// Keeps the oldest of each set of equal memories, and one for each other project. A copy that is not committed is left alone,
    /// since someone may be about to edit it.
    fn duplicates(&self, writer: &Writer) -> Result<Duplicates<'_>> {
        let sets: Vec<Vec<Loaded>> = self.with_index(|index| {
            let hashes = index.repeated_hashes()?;
            hashes
                .iter()
                .map(|hash| self.holding(index, hash))
                .collect()
        })?;
        let mut found = Duplicates {
            edit: PendingCommit::new(&self.folder, self.now()),
            paths: Vec::new(),
            refused: Vec::new(),
        };
        for set in sets {
            let mut oldest = None;
            for file in &set {
                if !writer.is_committed(&file.path, &file.source)? {
                    continue;
                }
                let Some(path) = oldest else {
                    oldest = Some(file.path.as_str());
                    continue;
                };
                if paths::workspace(path) != paths::workspace(&file.path) {
                    let (apart, _) = set_apart(&file.source, paths::workspace(&file.path))?;
                    found.edit.replace(file, &HeadEdit::new(&apart))?;
                    continue;
                }
                let original = Successor {
                    path,
                    valid_from: None,
                };
                match found
                    .edit
                    .archive(file, HeadEdit::new(&file.source), Some(original))
                {
                    Ok(_) => found.paths.push(file.path.clone()),
                    Err(error) => found.refused.push(not_archived(&file.path, &error)),
                }
            }
        }
        Ok(found)
    }
}

fn duplicates_message(paths: &[String]) -> String {
    match paths {
        [] => git::message("edit", "keep equal memories of two projects apart", &[]),
        _ => git::message("archive", &format!("{} — duplicate", paths.join(", ")), &[]),
    }
}

fn not_archived(path: &str, cause: &crate::error::Error) -> Skipped {
    Skipped {
        path: path.into(),
        reason: format!("It repeats another memory, and could not be archived. {cause}"),
    }
}
