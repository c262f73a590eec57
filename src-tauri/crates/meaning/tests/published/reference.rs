//! The tokenizers and the encoder against the models as their makers publish them.
//!
//! The `.jsonl` files hold what Hugging Face's tokenizers and the float models give for a few texts, with
//! each vector in thousandths.

use memhtml_meaning::{Kind, ModelFolder, Source};
use serde::Deserialize;

use crate::{Outcome, published};

#[derive(Deserialize)]
struct Reference {
    text: String,
    tokens: Vec<u32>,
    vector: String,
}

fn agrees(kind: Kind, tool: &str, references: &str) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let folder = ModelFolder::new(scratch.path().into());
    folder.install(&Source::in_folder(kind, &published(tool)?)?)?;
    let model = folder.load()?.ok_or("it is not ready")?;
    for line in references.lines() {
        let Reference {
            text,
            tokens,
            vector,
        } = serde_json::from_str(line)?;
        assert_eq!(model.tokens(&text), Some(tokens), "{text}");
        let found = model.plain(&text)?.ok_or("it was not read")?;
        let expected: Vec<f32> = vector
            .split(' ')
            .map(str::parse)
            .collect::<Result<_, _>>()?;
        let dot = |other: &[f32]| expected.iter().zip(other).map(|(a, b)| a * b).sum::<f32>();
        let cosine = dot(&found) / dot(&expected).sqrt();
        assert!(cosine > 0.995, "{cosine} for {text}");
    }
    Ok(())
}

#[test]
#[ignore = "it needs the published model: run scripts/test-encoder"]
fn the_english_model_agrees() -> Outcome {
    agrees(Kind::English, "model", include_str!("english.jsonl"))
}

#[test]
#[ignore = "it needs the published model: run scripts/test-encoder"]
fn the_multilingual_model_agrees() -> Outcome {
    let references = include_str!("multilingual.jsonl");
    agrees(Kind::Multilingual, "multilingual-model", references)
}
