//! A stored memory seems to hold a password or a key.

use std::collections::HashSet;

use memhtml_base::Result;
use memhtml_store::{DISPUTED, Exposed, NO_SECRET};

use super::question::paths_of;
use super::{Answered, Asking, Kind, Question};

pub(super) const KIND: Kind = Kind {
    name: "password",
    list,
    answer,
};

/// The person knows, and wants it kept. It stays masked in what chats are given.
const KEPT: &str = "memory-secret-kept";

const SAID_TO_BE_NONE: &str =
    "This looks like a password or a key, but the tool that saved it says it is none.";
const WHO_CAN_READ_IT: &str = "It is hidden from what chats are given, but a tool that opens the \
    memory can read it. Editing or forgetting the memory leaves the secret in its history.";

fn list(Asking { store, .. }: &Asking) -> Result<Vec<Question>> {
    let kept: HashSet<_> = store.noted(KEPT)?.into_iter().map(|one| one.path).collect();
    let disputed: HashSet<_> = store
        .noted(DISPUTED)?
        .into_iter()
        .map(|one| one.path)
        .collect();
    let exposed = store.memories_with_credentials()?.into_iter();
    let open = exposed.filter(|one| !kept.contains(&one.path));
    let questions = open.map(|one| question(&one, disputed.contains(&one.path)));
    Ok(questions.collect())
}

fn question(one: &Exposed, is_disputed: bool) -> Question {
    let kinds = one.kinds.join(", ");
    let text = match kinds.as_str() {
        _ if is_disputed => SAID_TO_BE_NONE.into(),
        "password" => "A memory holds a password.".into(),
        _ => format!("A memory holds a password or a key ({kinds})."),
    };
    let question = Question::new(text)
        .detail(WHO_CAN_READ_IT)
        .memory(&one.path, None)
        .or_delete(&one.path);
    // Only an active memory's metas are looked up, and a forgotten one has no use left.
    match one.path.starts_with("archive/") {
        true => question,
        false if is_disputed => question.answer("none", "It is no secret"),
        false => question.answer("keep", "Keep it"),
    }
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
