//! Saving several memories in one commit.

use std::collections::BTreeSet;

use memhtml_app::memories::{BatchOptions, OpResult};
use memhtml_base::{Error, ErrorKind};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::call::{Outcome, Run, Turn};
use super::writing::{ABOUT_RIVALS, Rival, Write};
use crate::mcp::bounds::{self, Bounded};
use crate::mcp::schema::one_of;
use crate::mcp::view::View;

one_of!(Consolidation, ["last-wins"]);

#[derive(Deserialize, JsonSchema)]
pub struct WriteBatch {
    ops: Vec<Write>,
    #[serde(default)]
    continue_on_error: bool,
    /// Report claims that give another value for the same thing.
    #[serde(default)]
    detect_conflicts: bool,
    /// Report memories that say nearly the same.
    #[serde(default)]
    detect_near_duplicates: bool,
    /// Of conflicting claims keep the last, and archive the stored one.
    consolidate: Option<Consolidation>,
    #[serde(flatten)]
    turn: Turn,
}

#[derive(Serialize, JsonSchema)]
pub struct Batch {
    results: Vec<Op>,
    applies: BTreeSet<String>,
    summary: Summary,
    commit_sha: Option<String>,
    near_duplicates_degraded: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    next: Option<&'static str>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Op {
    index: usize,
    ok: bool,
    path: Option<String>,
    deduped: bool,
    existing_path: Option<String>,
    code: Option<&'static str>,
    error: Option<String>,
    skipped: bool,
    conflict: Option<Conflict>,
    near_duplicates: Option<Vec<NearDuplicate>>,
    consolidated_into: Option<usize>,
    superseded_path: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    rivals: Vec<Rival>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
}

#[derive(Serialize, JsonSchema)]
struct Conflict {
    path: Option<String>,
    batch_index: Option<usize>,
    claim: String,
}

#[derive(Serialize, JsonSchema)]
struct NearDuplicate {
    path: Option<String>,
    batch_index: Option<usize>,
    similarity: f64,
    claim: String,
}

#[derive(Serialize, JsonSchema)]
struct Summary {
    total: usize,
    written: usize,
    deduped: usize,
    failed: usize,
    skipped: usize,
    consolidated: usize,
}

impl Run for WriteBatch {
    type Result = Batch;

    fn run(self, view: &View) -> Outcome<Batch> {
        let options = BatchOptions {
            continue_on_error: self.continue_on_error,
            detect_conflicts: self.detect_conflicts,
            detect_near_duplicates: self.detect_near_duplicates,
            last_wins: self.consolidate.is_some_and(|rule| rule.0 == "last-wins"),
            provenance: self.turn.into(),
        };
        // One op must not speak for the credentials in another.
        let store = view
            .store
            .clone()
            .keeping_guesses(self.ops.iter().all(Write::insists));
        let drafts = self.ops.into_iter().map(Write::into_draft).collect();
        let done = store.write_batch(drafts, &options)?;
        if !options.continue_on_error
            && let Some(error) = done.results.iter().find_map(failure)
        {
            return Err(error);
        }
        let mut results: Vec<_> = done.results.into_iter().map(Op::from).collect();
        // If not all can be listed, those that need attention are.
        results.sort_by_key(|op| {
            (
                op.ok,
                op.conflict.is_none(),
                op.warnings.is_empty(),
                op.rivals.is_empty(),
                op.near_duplicates.is_none(),
            )
        });
        let left_out = bounds::keep_first(&mut results);
        results.sort_by_key(|op| op.index);
        let paths = results.iter().filter_map(|op| op.path.as_deref());
        let applies = paths
            .map(|path| view.store.describe_reach(path))
            .collect::<Result<_, _>>()?;
        let counts = done.summary;
        let batch = Batch {
            next: results
                .iter()
                .any(|op| !op.rivals.is_empty())
                .then_some(ABOUT_RIVALS),
            results,
            applies,
            summary: Summary {
                total: counts.total,
                written: counts.written,
                deduped: counts.deduped,
                failed: counts.failed,
                skipped: counts.skipped,
                consolidated: counts.consolidated,
            },
            commit_sha: done.commit_sha,
            near_duplicates_degraded: done.near_duplicates_degraded,
            warnings: done.warnings,
        };
        let advice = "Every op was run and is counted in summary; memory_list gives the paths.";
        Ok(Bounded::without(batch, left_out, advice))
    }
}

fn failure(op: &OpResult) -> Option<Error> {
    let (kind, why) = (op.code?, op.error.as_ref()?);
    let message = format!("ops[{}]: {why} Nothing was written.", op.index);
    Some(Error::new(kind, message))
}

impl From<OpResult> for Op {
    fn from(op: OpResult) -> Self {
        Self {
            index: op.index,
            ok: op.ok,
            path: op.path,
            deduped: op.deduped,
            existing_path: op.existing_path,
            code: op.code.map(ErrorKind::code),
            error: op.error,
            skipped: op.skipped,
            conflict: op.conflict.map(|other| Conflict {
                path: other.path,
                batch_index: other.batch_index,
                claim: other.claim,
            }),
            near_duplicates: op
                .near_duplicates
                .map(|found| found.into_iter().map(NearDuplicate::from).collect()),
            consolidated_into: op.consolidated_into,
            superseded_path: op.superseded_path,
            rivals: op.rivals.into_iter().map(Rival::from).collect(),
            warnings: op.warnings,
        }
    }
}

impl From<memhtml_app::memories::NearDuplicate> for NearDuplicate {
    fn from(near: memhtml_app::memories::NearDuplicate) -> Self {
        Self {
            path: near.path,
            batch_index: near.batch_index,
            similarity: near.similarity,
            claim: near.claim,
        }
    }
}
