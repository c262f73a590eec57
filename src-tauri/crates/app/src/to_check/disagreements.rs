//! Two computers changed one memory in different ways, and a sync kept both.

use memhtml_base::Result;

use super::{Answered, Asking, Kind, Question};

pub(super) const KIND: Kind = Kind {
    name: "disagreement",
    list,
    answer,
};

const MAX_PAIRS: usize = 1000;

fn list(asking: &Asking) -> Result<Vec<Question>> {
    let pairs = asking.store.disagreements(MAX_PAIRS)?.into_iter();
    let questions = pairs.map(|[one, other]| {
        Question::new("These two versions disagree. Which one holds?")
            .detail("Your tools are given both until you choose.")
            .memory(&one.path, Some("First"))
            .memory(&other.path, Some("Second"))
            .answer("first", "Keep the first")
            .answer("second", "Keep the second")
            .answer("both", "Keep both")
    });
    Ok(questions.collect())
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
