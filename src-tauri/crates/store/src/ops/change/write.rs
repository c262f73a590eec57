//! Writing new memories, one or many to a commit.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::Serialize;

use super::additions::{Placed, Ready};
use super::pending::Successor;
use super::route::{Change, Message};
use crate::credentials::Credentials;
use crate::format::{HeadEdit, Memory};
use crate::ops::find::rivals::Rival;
use crate::projects::workspace_for;
use crate::text::given;
use crate::{Draft, Error, ErrorKind, Provenance, Result, Store, paths};

/// A larger batch is an import in all but name. To check finds its rivals later.
const MOST_COMPARED: usize = 50;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Written {
    pub path: String,
    pub created: bool,
    pub deduped: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub existing_path: Option<String>,
    pub commit_sha: Option<String>,
    pub content_hash: String,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<Rival>,
    /// What was replaced as a credential.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default)]
pub struct BatchOptions {
    pub continue_on_error: bool,
    pub detect_conflicts: bool,
    /// Without a language model, asking only sets `near_duplicates_degraded`.
    pub detect_near_duplicates: bool,
    /// Of claims that conflict, keep the latest and archive the stored one.
    pub last_wins: bool,
    /// For drafts that carry none of their own.
    pub provenance: Provenance,
}

#[derive(Debug, Clone, Serialize)]
pub struct Batch {
    pub results: Vec<OpResult>,
    pub summary: BatchSummary,
    pub commit_sha: Option<String>,
    pub near_duplicates_degraded: bool,
    /// The warnings of all results, each once.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Default, Serialize)]
pub struct OpResult {
    pub index: usize,
    pub ok: bool,
    pub path: Option<String>,
    pub deduped: bool,
    pub existing_path: Option<String>,
    pub code: Option<ErrorKind>,
    pub error: Option<String>,
    pub skipped: bool,
    pub conflict: Option<Conflict>,
    /// `None` unless some were asked for and found.
    pub near_duplicates: Option<Vec<crate::ops::find::similar::NearDuplicate>>,
    pub consolidated_into: Option<usize>,
    pub superseded_path: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub rivals: Vec<Rival>,
    /// What was replaced as a credential.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub warnings: Vec<String>,
}

#[derive(Debug, Clone, Serialize)]
pub struct Conflict {
    pub path: Option<String>,
    pub batch_index: Option<usize>,
    pub claim: String,
}

#[derive(Debug, Clone, Serialize)]
pub struct BatchSummary {
    pub total: usize,
    pub written: usize,
    pub deduped: usize,
    pub failed: usize,
    pub skipped: usize,
    pub consolidated: usize,
}

impl Store {
    /// Writes nothing if an active memory has the same content.
    pub fn write(&self, draft: &Draft) -> Result<Written> {
        let ready = Ready::new(self, draft.clone())?;
        let draft = &ready.draft;
        let close = self.close_in_meaning([&ready.memory])?.concat();
        let ((Placed { path, hash, source }, rivals), commit_sha) = self.add(|change| {
            let message = Message::new("write", &draft.title).in_chat(&draft.provenance);
            let placed = change.add(&ready)??;
            let rivals = match placed.source {
                Some(_) => change.note_rivals(&ready, &placed.path, &close)?,
                None => {
                    change.release_if_chosen(draft, &placed.path)?;
                    Vec::new()
                }
            };
            Ok(((placed, rivals), message))
        })?;
        let deduped = source.is_none();
        if !deduped {
            self.link_session(std::slice::from_ref(&path), "wrote", &draft.provenance);
        }
        Ok(Written {
            existing_path: deduped.then(|| path.clone()),
            path,
            created: !deduped,
            deduped,
            commit_sha,
            content_hash: hash,
            rivals,
            warnings: ready.warnings,
        })
    }

    /// One commit for all. A draft that the caller could not build is passed as its error.
    pub fn write_batch(&self, drafts: Vec<Result<Draft>>, options: &BatchOptions) -> Result<Batch> {
        let prepare = |draft: Result<Draft>| Ready::new(self, inherit(draft?, &options.provenance));
        let mut ops: Vec<Result<Ready>> = drafts.into_iter().map(prepare).collect();
        let merged = if options.last_wins {
            keep_last(&mut ops)
        } else {
            HashMap::new()
        };
        let (near, near_duplicates_degraded) = match options.detect_near_duplicates {
            true => self.near_duplicates(&ops)?,
            false => (Vec::new(), false),
        };
        let mut from = options.provenance.clone();
        Credentials::default().clean_provenance(&mut from);
        let compared = ops.iter().flatten().filter(|_| ops.len() <= MOST_COMPARED);
        let close = self.close_in_meaning(compared.map(|ready| &ready.memory))?;
        let (mut results, commit_sha) = self.add(|change| {
            let mut results = change.plan_batch(&ops, &merged, options)?;
            if !options.continue_on_error && results.iter().any(|result| result.code.is_some()) {
                change.files.discard();
                let sound = results.iter_mut().filter(|result| result.code.is_none());
                sound.for_each(OpResult::skip);
            } else if options.last_wins {
                change.supersede_conflicts(&ops, &mut results)?;
            }
            let sound = results
                .iter_mut()
                .zip(&ops)
                .filter_map(|(result, op)| Some((result, op.as_ref().ok()?)));
            for ((result, ready), close) in sound.zip(&close) {
                if let Some(path) = result.path.as_ref().filter(|_| !result.deduped) {
                    result.rivals = change.note_rivals(ready, path, close)?;
                }
            }
            let text = match Vec::from_iter(written(&results, &ops)).as_slice() {
                [(_, only)] => only.title.clone(),
                all => format!("{} memories", all.len()),
            };
            Ok((results, Message::new("batch", text).in_chat(&from)))
        })?;
        let links = written(&results, &ops).map(|(path, draft)| (path, &draft.provenance));
        self.link_sessions(links, "wrote");
        for (result, near) in results.iter_mut().zip(near) {
            result.near_duplicates = (result.was_written() && !near.is_empty()).then_some(near);
        }
        let count =
            |test: fn(&OpResult) -> bool| results.iter().filter(|result| test(result)).count();
        let summary = BatchSummary {
            total: results.len(),
            written: count(OpResult::was_written),
            deduped: count(|result| result.deduped),
            failed: count(|result| result.code.is_some()),
            skipped: count(|result| result.skipped),
            consolidated: count(|result| result.consolidated_into.is_some()),
        };
        let warnings: BTreeSet<_> = results
            .iter()
            .flat_map(|result| result.warnings.clone())
            .collect();
        Ok(Batch {
            warnings: warnings.into_iter().collect(),
            results,
            summary,
            commit_sha,
            near_duplicates_degraded,
        })
    }
}

impl Change<'_> {
    fn plan_batch(
        &mut self,
        ops: &[Result<Ready>],
        merged: &HashMap<usize, usize>,
        options: &BatchOptions,
    ) -> Result<Vec<OpResult>> {
        let mut earlier: HashMap<_, Conflict> = HashMap::new();
        let mut results = Vec::new();
        for (at, op) in ops.iter().enumerate() {
            let mut result = OpResult {
                index: at,
                ok: true,
                ..OpResult::default()
            };
            match (op, merged.get(&at)) {
                (_, Some(into)) => result.consolidated_into = Some(*into),
                (Err(error), _) => result.fail(error),
                (Ok(ready), _) => match self.add(ready)? {
                    Err(error) => result.fail(&error),
                    Ok(Placed { path, source, .. }) => {
                        let deduped = source.is_none();
                        if let Some(key) = ready
                            .claim_key()
                            .filter(|_| options.detect_conflicts && !deduped)
                        {
                            let stored = self.with_claim_key(&key, &path)?.into_iter().next();
                            let key = (key, paths::workspace(&path).map(String::from));
                            let stored = stored.map(|entry| Conflict {
                                path: Some(entry.path),
                                batch_index: None,
                                claim: entry.gist,
                            });
                            result.conflict = stored.or_else(|| earlier.get(&key).cloned());
                            let claim = ready.memory.article.gist.clone();
                            earlier.entry(key).or_insert(Conflict {
                                path: None,
                                batch_index: Some(at),
                                claim,
                            });
                        }
                        result.warnings.clone_from(&ready.warnings);
                        result.existing_path = deduped.then(|| path.clone());
                        (result.path, result.deduped) = (Some(path), deduped);
                    }
                },
            }
            results.push(result);
        }
        Ok(results)
    }

    /// Has the same commit archive the stored memories whose claims the new ones replace.
    fn supersede_conflicts(
        &mut self,
        ops: &[Result<Ready>],
        results: &mut [OpResult],
    ) -> Result<()> {
        let mut replaced = HashSet::new();
        for (result, op) in results.iter_mut().zip(ops) {
            let key = op.as_ref().ok().and_then(Ready::claim_key);
            let Some((path, key)) = result.path.as_ref().zip(key).filter(|_| !result.deduped)
            else {
                continue;
            };
            let (rivals, edit) = (self.with_claim_key(&key, path)?, &mut self.files);
            for rival in rivals
                .into_iter()
                .filter(|rival| replaced.insert(rival.path.clone()))
            {
                let Some(old) = self.store.folder.load_if_valid(&rival.path)? else {
                    continue;
                };
                let source = edit.created(path)?.clone();
                let new = Memory::parse_file(path, &source)?;
                let successor = Successor {
                    path,
                    valid_from: Some(new.valid_from()),
                };
                let archived = edit.archive(&old, HeadEdit::new(&old.source), Some(successor))?;
                self.gone.insert(old.path.clone());
                let mut head = HeadEdit::new(&source);
                head.set("valid-from", new.valid_from())
                    .link("supersedes", &archived);
                *edit.created(path)? = head.finish(path)?;
                result.superseded_path.get_or_insert(archived);
            }
        }
        Ok(())
    }
}

impl OpResult {
    fn was_written(&self) -> bool {
        self.path.is_some() && !self.deduped
    }

    fn skip(&mut self) {
        *self = Self {
            index: self.index,
            skipped: true,
            ..Self::default()
        };
    }

    fn fail(&mut self, error: &Error) {
        (self.ok, self.code, self.error) = (false, Some(error.kind()), Some(error.to_string()));
    }
}

/// The path and the draft of each memory that a batch adds.
fn written<'a>(
    results: &'a [OpResult],
    ops: &'a [Result<Ready>],
) -> impl Iterator<Item = (&'a str, &'a Draft)> {
    let new = results.iter().zip(ops).filter(|one| one.0.was_written());
    new.filter_map(|(result, op)| Some((result.path.as_deref()?, &op.as_ref().ok()?.draft)))
}

fn inherit(mut draft: Draft, shared: &Provenance) -> Draft {
    let own = &mut draft.provenance;
    for (own, shared) in [
        (&mut own.session_id, &shared.session_id),
        (&mut own.prompt_id, &shared.prompt_id),
        (&mut own.turn_uuid, &shared.turn_uuid),
    ] {
        if given(own).is_none() {
            own.clone_from(shared);
        }
    }
    draft
}

/// Gives the first op with each claim key in a workspace the content of the last, and maps the later ones to it.
fn keep_last(ops: &mut [Result<Ready>]) -> HashMap<usize, usize> {
    let mut first_with = HashMap::new();
    let mut merged = HashMap::new();
    for at in 0..ops.len() {
        let Some((ready, key)) = ops[at]
            .as_ref()
            .ok()
            .and_then(|ready| Some((ready, ready.claim_key()?)))
        else {
            continue;
        };
        let typed = given(&ready.draft.path).map(|path| path.trim_start_matches('/'));
        let workspace = typed
            .and_then(paths::workspace)
            .or(given(&ready.draft.workspace));
        let first = *first_with
            .entry((key, workspace.map(workspace_for)))
            .or_insert(at);
        if first != at {
            ops.swap(first, at);
            merged.insert(at, first);
        }
    }
    merged
}
