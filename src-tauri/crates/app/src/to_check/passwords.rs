//! A stored memory seems to hold a password or a key.

use std::collections::HashSet;

use memhtml_base::Result;
use memhtml_store::{DISPUTED, NO_SECRET};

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
    let disputed: HashSet<_> = store
        .noted(DISPUTED)?
        .into_iter()
        .map(|one| one.path)
        .collect();
    let exposed = store.memories_with_credentials()?.into_iter();
    let questions =
        exposed.filter(|one| !kept.contains(&one.path)).map(|one| {
            let text = match disputed.contains(&one.path) {
            true => {
                "This looks like a password or a key, but the tool that saved it says it is none."
                    .into()
            }
            false if one.kinds == ["password"] => "A memory holds a password.".into(),
            false => format!("A memory holds a password or a key ({}).", one.kinds.join(", ")),
        };
            let question = Question::new(text)
        .detail(
            "It is hidden from what chats are given, but a tool that opens the memory can read it. \
                 Editing or forgetting the memory leaves the secret in its history.",
        )
        .memory(&one.path, None)
        .or_delete(&one.path);
            // Only an active memory's metas are looked up, and a forgotten one has no use left.
            match one.path.starts_with("archive/") {
                true => question,
                false if disputed.contains(&one.path) => question.answer("none", "It is no secret"),
                false => question.answer("keep", "Keep it"),
            }
        });
    Ok(questions.collect())
}

fn answer(asking: &Asking, questions: &[Question], answer: &str) -> Result<Answered> {
    if answer == "none" {
        let cleared = asking
            .store
            .set_note(&paths_of(questions), NO_SECRET, Some("yes"))?;
        return Ok(Answered::new(
            "Chats are given it whole from now on.",
            cleared.commit_sha,
        ));
    }
    let kept = asking
        .store
        .set_note(&paths_of(questions), KEPT, Some("yes"))?;
    Ok(Answered::new("Kept it.", kept.commit_sha))
}
