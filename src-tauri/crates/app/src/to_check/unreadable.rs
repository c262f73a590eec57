//! A file among the memories is never recalled: a conflicted copy, or one that cannot be read.

use memhtml_base::Result;
use memhtml_store::Skipped;

use super::question::paths_of;
use super::{Answered, Asking, Kind, Question};

pub(super) const KIND: Kind = Kind {
    name: "unreadable",
    list,
    answer,
};

fn list(Asking { store, .. }: &Asking) -> Result<Vec<Question>> {
    let ask = |Skipped { path, reason }: Skipped| {
        let reason = reason.replace(&format!("{path} is"), "it is");
        let question = Question::new(format!("No chat is given {path}: {}.", reason.trim_end_matches('.')))
            .detail("Setting it aside deletes nothing, and puts back its last sound version if there is one.")
            .answer("set-aside", "Set aside")
            .group("unreadable");
        Question {
            file: Some(store.root().join(&path)),
            ..question.subject(path)
        }
    };
    Ok(store.unreadable_files()?.into_iter().map(ask).collect())
}

fn answer(asking: &Asking, questions: &[Question], _: &str) -> Result<Answered> {
    let folder = asking.store.set_aside(&paths_of(questions))?;
    let said = format!("Set aside in {}.", asking.env.shorten(&folder));
    Ok(Answered {
        file: Some(folder),
        ..Answered::new(said, None)
    })
}
