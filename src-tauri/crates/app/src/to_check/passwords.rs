//! A stored memory seems to hold a password or a key.

use std::collections::HashSet;

use memhtml_base::Result;

use super::question::paths_of;
use super::{Answered, Asking, Kind, Question};

pub(super) const KIND: Kind = Kind {
    name: "password",
    list,
    answer,
};

/// The person knows, and wants it kept. It stays masked in what chats are given.
const KEPT: &str = "memory-secret-kept";

fn list(Asking { store, .. }: &Asking) -> Result<Vec<Question>> {
    let kept: HashSet<_> = store.noted(KEPT)?.into_iter().map(|one| one.path).collect();
    let exposed = store.memories_with_credentials()?.into_iter();
    let questions = exposed.filter(|one| !kept.contains(&one.path)).map(|one| {
        let question = Question::new(format!(
            "This memory holds a password or a key ({}).",
            one.kinds.join(", ")
        ))
        .detail(
            "It is hidden from what chats are given, but a tool that opens the memory can read it. \
                 Editing or forgetting the memory leaves the secret in its history.",
        )
        .memory(&one.path, None)
        .or_delete(&one.path);
        // Only an active memory's metas are looked up, and a forgotten one has no use left.
        match one.path.starts_with("archive/") {
            true => question,
            false => question.answer("keep", "Keep it"),
        }
    });
    Ok(questions.collect())
}

fn answer(asking: &Asking, questions: &[Question], _: &str) -> Result<Answered> {
    let kept = asking
        .store
        .set_note(&paths_of(questions), KEPT, Some("yes"))?;
    Ok(Answered::new("Kept it.", kept.commit_sha))
}
