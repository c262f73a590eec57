//! Text to a vector.

use std::fs::File;
use std::path::Path;

use memmap2::Mmap;

use crate::commonplace::{self, Commonplace};
use crate::encoder::{Encoder, Pooling};
use crate::error::{Error, Result};
use crate::kind::Kind;
use crate::tokens::Vocabulary;
use crate::vector::{Vector, unit};

pub struct Sense {
    /// Of length one.
    pub vector: Vector,
    /// How much it sounds like small talk or general knowledge.
    pub commonplace: f32,
}

pub struct Model {
    kind: Kind,
    commonplace: Commonplace,
    encoder: Encoder,
    vocabulary: Vocabulary<Mmap>,
}

impl Model {
    /// The caller has checked the files.
    #[allow(unsafe_code)]
    pub(crate) fn map(
        kind: Kind,
        weights: &Path,
        vocabulary: &Path,
        commonplace: Commonplace,
    ) -> Result<Self> {
        // SAFETY: a mapped file must not change. This one is ours, and is only replaced by renaming.
        let table = File::open(vocabulary).and_then(|file| unsafe { Mmap::map(&file) });
        Ok(Self {
            kind,
            commonplace,
            encoder: Encoder::map(weights)?,
            vocabulary: Vocabulary::new(table.map_err(Error::at(vocabulary))?)?,
        })
    }

    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// Of the first 96 tokens. `None` if the model cannot read the text.
    pub fn embed(&self, text: &str) -> Result<Option<Sense>> {
        let Some(plain) = self.plain(&in_first_person(text))? else {
            return Ok(None);
        };
        Ok(Some(Sense {
            vector: unit(self.commonplace.taken_from(&plain))?,
            commonplace: self.commonplace.likeness(&plain),
        }))
    }

    pub fn tokens(&self, text: &str) -> Option<Vec<u32>> {
        self.vocabulary.tokens(self.kind, text)
    }

    /// The vector as the model's makers define it.
    pub fn plain(&self, text: &str) -> Result<Option<Vector>> {
        let pooling = match self.kind {
            Kind::English => Pooling::Mean,
            Kind::Multilingual => Pooling::First,
        };
        let run = |tokens: Vec<u32>| unit(self.encoder.run(&tokens, pooling)?);
        self.tokens(text).map(run).transpose()
    }

    pub(crate) fn embed_examples(&self) -> Result<Vec<Vector>> {
        let examples = commonplace::examples(self.kind);
        examples
            .filter_map(|line| self.plain(line).transpose())
            .collect()
    }
}

/// Memories say "The user" of someone who says "I". The model would take it to be about software.
fn in_first_person(text: &str) -> String {
    let mut said = String::new();
    let mut words = text.split_inclusive(' ').peekable();
    while let Some(mut word) = words.next() {
        let is_user = |word: &&str| ["user ", "user's ", "user’s "].contains(word);
        if let Some(user) = words.next_if(|next| word == "The " && is_user(next)) {
            word = if user == "user " { "I " } else { "My " };
        }
        said += match word {
            // Before a verb, and not in "User table".
            "User " if words.peek().is_some_and(|next| next.ends_with("s ")) => "I ",
            "User's " | "User’s " => "My ",
            other => other,
        };
    }
    said
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_person_becomes_i() {
        for (text, said) in [
            ("Tea: The user hates milk.", "Tea: I hates milk."),
            ("The user’s dog. User has a cat", "My dog. I has a cat"),
            ("User table of the user ids", "User table of the user ids"),
            ("The username is root", "The username is root"),
        ] {
            assert_eq!(in_first_person(text), said);
        }
    }
}
