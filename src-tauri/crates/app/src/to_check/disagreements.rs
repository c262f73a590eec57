//! Two computers changed one memory in different ways, and a sync kept both.

use memhtml_base::Result;
use memhtml_store::Origin;

use super::{Answered, Asking, Kind, Question};

pub(super) const KIND: Kind = Kind {
    name: "disagreement",
    list,
    answer,
};

const MAX_PAIRS: usize = 1000;
/// Tracing a version reads history, so only the pairs at the top of the list get it.
const MAX_TRACED: usize = 25;

fn list(asking: &Asking) -> Result<Vec<Question>> {
    let pairs = asking.store.disagreements(MAX_PAIRS)?.into_iter();
    let questions = pairs.enumerate().map(|(at, [one, other])| {
        let origin = |path| match at < MAX_TRACED {
            true => asking.store.origin(path),
            false => Ok(None),
        };
        let (first, second) = (origin(&one.path)?, origin(&other.path)?);
        Ok(
            Question::new("These two versions disagree. Which one holds?")
                .detail("Your tools are given both until you choose.")
                .memory(&one.path, Some(&caption("First", &first, &second)))
                .memory(&other.path, Some(&caption("Second", &second, &first)))
                .answer("first", "Keep the first")
                .answer("second", "Keep the second")
                .answer("both", "Keep both"),
        )
    });
    questions.collect()
}

/// The card itself gives each memory's author and date.
fn caption(place: &str, own: &Option<Origin>, other: &Option<Origin>) -> String {
    let order = match own.as_ref().zip(other.as_ref()) {
        Some((own, other)) if own.at < other.at => " earlier",
        Some((own, other)) if own.at > other.at => " later",
        _ => "",
    };
    match own.as_ref().and_then(|own| own.computer.as_deref()) {
        Some(computer) => format!("{place}, written{order} on {computer}"),
        None if order.is_empty() => place.into(),
        None => format!("{place}, written{order}"),
    }
}

fn answer(asking: &Asking, questions: &[Question], answer: &str) -> Result<Answered> {
    let (pair, kept) = (&questions[0].subjects, usize::from(answer == "second"));
    let commit =
        asking
            .store
            .settle_disagreement(&pair[kept], &pair[1 - kept], answer == "both")?;
    let said = if answer == "both" {
        "Kept both."
    } else {
        "Kept that one, and forgot the other."
    };
    Ok(Answered::new(said, commit))
}
