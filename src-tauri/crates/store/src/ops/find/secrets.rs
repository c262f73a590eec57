//! Keeping credentials out of the store, and finding those that are in it.

use serde::Serialize;

use crate::credentials::Credentials;
use crate::error::Result;
use crate::folder::Loaded;
use crate::format::Draft;
use crate::index::Label;
use crate::store::Store;

/// A stored memory that holds a credential.
#[derive(Debug, Clone, Serialize)]
pub struct Exposed {
    pub path: String,
    /// With any credential masked.
    pub title: String,
    /// As in "GitHub token".
    pub kinds: Vec<String>,
}

impl Draft {
    pub fn has_guessed_credential(&self) -> bool {
        Credentials::has_guess(self)
    }

    /// The kinds of credential that writing it would replace, for a caller that asks first.
    pub fn credentials(&self) -> Vec<String> {
        let mut found = Credentials::default();
        found.learn_draft(self);
        found.kinds().into()
    }
}

/// A memory's path and title as they may be shown unasked.
pub fn mask_credentials(path: &mut String, title: &mut String) {
    Credentials::default().mask(path, title);
}

impl Store {
    /// For a tool which insists that what only nearby words suggest is no credential.
    pub fn keeping_guesses(mut self, keeps_guesses: bool) -> Self {
        self.keeps_guesses = keeps_guesses;
        self
    }

    /// Archived ones too, the newest first.
    pub fn memories_with_credentials(&self) -> Result<Vec<Exposed>> {
        let mut exposed = Vec::new();
        for entry in self.with_index(|index| index.labelled(Label::Credential, ""))? {
            if let Some(Loaded { path, memory, .. }) = self.folder.load_if_valid(&entry.path)? {
                let mut found = Credentials::in_memory(&path, &memory);
                let mut title = memory.title;
                found.clean(&mut title);
                let kinds = found.kinds().to_vec();
                exposed.extend((!kinds.is_empty()).then_some(Exposed { path, title, kinds }));
            }
        }
        Ok(exposed)
    }

    /// Takes credentials out of text that goes beside `about`, such as a reason. Adds to `warnings`.
    pub(crate) fn screen(&self, text: &str, about: &Loaded, warnings: &mut Vec<String>) -> String {
        let mut text = text.to_owned();
        if !self.keeps_secrets {
            let mut found = Credentials::in_memory(&about.path, &about.memory);
            found.clean(&mut text);
            let new = found.warnings().into_iter();
            warnings.extend(
                new.filter(|one| !warnings.contains(one))
                    .collect::<Vec<_>>(),
            );
        }
        text
    }
}
