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
        // A reason that names HTML elements is for those who edit the files, and the doctor has it.
        let reason = match reason.contains('<') {
            true => "part of it is missing or out of place".into(),
            false => reason
                .replace(&format!("{path} is"), "it is")
                .replace("it is not a valid memory: ", ""),
        };
        let question = Question::new(format!("The file {path} can’t be read as a memory."))
            .detail(format!(
                "No chat is given it, because {}. Setting it aside deletes nothing, and puts back its last good version if there is one.",
                reason.trim_end_matches('.')
            ))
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
