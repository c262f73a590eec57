//! A newer memory seems to replace an older one, or to say the same.

use memhtml_base::Result;

use super::{Answered, Asking, Kind, Question};

pub(super) const KIND: Kind = Kind {
    name: "rival",
    list,
    answer,
};

fn list(asking: &Asking) -> Result<Vec<Question>> {
    let questions = asking.store.rival_pairs()?.into_iter().map(|pair| {
        let (text, detail) = match pair.is_repeat {
            true => ("Do these two say the same?", "A chat is given only one of two that do."),
            false => ("Does the newer one replace the older?", "Until you choose, a chat gets the newer first, and is told that the other is older."),
        };
        Question::new(text)
            .detail(detail)
            .memory(&pair.newer, Some("Newer"))
            .memory(&pair.older, Some("Older"))
            .answer("replace", "The newer replaces the older")
            .answer("same", "They say the same")
            .answer("both", "Both are true")
    });
    Ok(questions.collect())
}

fn answer(asking: &Asking, questions: &[Question], answer: &str) -> Result<Answered> {
    let (store, pair) = (&asking.store, &questions[0].subjects);
    let (newer, older) = (&pair[0], &pair[1]);
    let (said, commit) = match answer {
        "both" => ("Kept both.", store.settle_disagreement(newer, older, true)?),
        "same" => (
            "Kept one, and forgot the other.",
            store.keep_one_of(newer, older)?,
        ),
        _ => (
            "Kept the newer, and forgot the older.",
            store.settle_disagreement(newer, older, false)?,
        ),
    };
    Ok(Answered::new(said, commit))
}
