//! A tool saved a preference. Only the person puts one into every chat.

use memhtml_base::Result;
use memhtml_store::{Applies, Proposal};

use super::question::{paths_of, them};
use super::{Answered, Asking, Kind, Question};

pub(super) const KIND: Kind = Kind {
    name: "preference",
    list,
    answer,
};

fn list(asking: &Asking) -> Result<Vec<Question>> {
    Ok(asking.store.proposals()?.iter().map(ask).collect())
}

fn ask(
    Proposal {
        path,
        project,
        corrects,
    }: &Proposal,
) -> Question {
    let place = project
        .as_ref()
        .map_or("outside projects".into(), |name| format!("in {name}"));
    let question = match corrects {
        Some(old) => Question::new("Should this replace your preference in every chat?")
            .memory(path, Some("New"))
            .memory(old, Some("Now in every chat")),
        None => Question::new("Should every chat start with this?").memory(path, None),
    };
    question
        .detail(format!("For now it opens only chats {place}."))
        .answer("every-chat", "Every chat")
        .answer("here", format!("Only {place}"))
        .answer("forget", "Forget")
}

fn answer(Asking { store, .. }: &Asking, questions: &[Question], answer: &str) -> Result<Answered> {
    let paths = paths_of(questions);
    let (said, done) = match answer {
        "every-chat" => (
            format!("Every chat now starts with {}.", them(&paths)),
            store.move_memories(&paths, &Applies::EveryChat)?,
        ),
        "forget" => (format!("Forgot {}.", them(&paths)), store.forget(&paths)?),
        _ => (
            "It stays where it was saved.".into(),
            store.confirm_spread(&paths)?,
        ),
    };
    Ok(Answered::new(said, done.commit_sha))
}
