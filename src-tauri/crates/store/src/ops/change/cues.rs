//! Giving cues to memories that are already there.

use serde::Serialize;

use super::route::Message;
use crate::error::{Error, Result};
use crate::format::{CUE, HeadEdit, checked_cues};
use crate::paths;
use crate::store::Store;

#[derive(Debug, Clone, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Cued {
    /// `None` when all was as asked already.
    pub commit_sha: Option<String>,
    /// What was replaced as a credential.
    pub warnings: Vec<String>,
}

impl Store {
    pub fn cues_of(&self, path: &str) -> Result<Vec<String>> {
        Ok(self.load_readable(path)?.memory.cues())
    }

    /// Replaces the cues of each memory, in one commit. What they say and their dates stay as they are.
    pub fn set_cues(&self, wanted: &[(String, Vec<String>)]) -> Result<Cued> {
        let (warnings, commit_sha) = self.change(|change| {
            let (mut changed, mut warnings) = (Vec::new(), Vec::new());
            // If a memory is named twice, the later cues win.
            for (typed, cues) in wanted.iter().rev() {
                let old = change.load(typed)?;
                if paths::is_archived(&old.path) {
                    let message = format!("{} is in the archive, so it was not changed.", old.path);
                    return Err(Error::invalid(message).hint("Restore it first."));
                }
                let screened = |cue: &String| self.screen(cue, &old, &mut warnings);
                let cues = checked_cues(&Vec::from_iter(cues.iter().map(screened)))?;
                if cues != old.memory.cues() && !changed.contains(&old.path) {
                    let mut head = HeadEdit::new(&old.source);
                    head.unset(CUE);
                    // In reverse, since `note` puts each before those that are there.
                    cues.iter().rev().for_each(|cue| _ = head.note(CUE, cue));
                    change.files.replace(&old, &mut head)?;
                    changed.push(old.path);
                }
            }
            let subject = match changed.as_slice() {
                [only] => only.clone(),
                many => format!("{} memories", many.len()),
            };
            Ok((warnings, Message::new("cues", subject)))
        })?;
        Ok(Cued {
            commit_sha,
            warnings,
        })
    }
}
