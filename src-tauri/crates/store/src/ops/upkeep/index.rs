//! Bringing the index up to date.

use std::time::Instant;

use crate::error::{Error, Result};
use crate::git;
use crate::index::{self, Index, IndexReport, LookAt, Skipped};
use crate::store::Store;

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
        match self.repair(&writer) {
            Ok(repaired) => {
                report.head_sha = repaired.commit.or(report.head_sha);
                report.duplicates_archived = repaired.archived;
                report.skipped.extend(repaired.refused);
            }
            Err(cause) => report.skipped.extend(self.repeats_left(&cause)?),
        }
        Ok(report)
    }

    fn repeats_left(&self, cause: &Error) -> Result<Vec<Skipped>> {
        let reason = format!("It repeats another memory, and could not be archived. {cause}");
        self.with_index(|index| {
            let mut left = Vec::new();
            for hash in index.repeated_hashes()? {
                let copies = index.facts_with_hash(&hash)?.into_iter().skip(1);
                left.extend(copies.map(|copy| Skipped {
                    path: copy.path,
                    reason: reason.clone(),
                }));
            }
            Ok(left)
        })
    }
}
