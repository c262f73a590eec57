//! The note that a memory was imported from has gone from its source.

use memhtml_base::Result;
use memhtml_import::Source;
use memhtml_store::WITHDRAWN;

use super::question::{paths_of, them};
use super::{Answered, Asking, Kind, Question};

pub(super) const KIND: Kind = Kind {
    name: "withdrawn",
    list,
    answer,
};

fn list(Asking { store, .. }: &Asking) -> Result<Vec<Question>> {
    let questions = store.noted(WITHDRAWN)?.into_iter().map(|noted| {
        let source = Source::named(&noted.value).map_or("its source", |source| source.name);
        Question::new(format!(
            "This note is no longer in {source}. Does it still hold?"
        ))
        .detail("Tools also drop notes to make room, so it is recalled until you say otherwise.")
        .memory(&noted.path, None)
        .answer("keep", "Keep it")
        .answer("forget", "Forget")
        .group(&noted.value)
    });
    Ok(questions.collect())
}

fn answer(Asking { store, .. }: &Asking, questions: &[Question], answer: &str) -> Result<Answered> {
    let paths = paths_of(questions);
    Ok(match answer {
        "forget" => Answered::new(
            format!("Forgot {}.", them(&paths)),
            store.forget(&paths)?.commit_sha,
        ),
        _ => Answered::new(
            format!("Kept {}.", them(&paths)),
            store.set_note(&paths, WITHDRAWN, None)?.commit_sha,
        ),
    })
}
