//! A memory's file was deleted outside memhtml, perhaps by accident.

use memhtml_base::Result;

use super::question::{paths_of, them};
use super::{Answered, Asking, Kind, Question, Shown};

pub(super) const KIND: Kind = Kind {
    name: "missing",
    list,
    answer,
};

fn list(asking: &Asking) -> Result<Vec<Question>> {
    let questions = asking.store.missing_files()?.into_iter().map(|missing| {
        let mut question =
            Question::new("This memory’s file was deleted outside memhtml. Bring it back?")
                .detail("No chat on this computer is given it meanwhile.")
                .subject(&missing.path)
                .answer("restore", "Bring it back")
                .answer("forget", "Forget it")
                .group("missing");
        question.memories.push(Shown {
            path: missing.path,
            title: missing.title,
            text: missing.text,
            applies: "Deleted".into(),
            author: missing.author,
            at: missing.updated_at,
            ..Shown::default()
        });
        question
    });
    Ok(questions.collect())
}

fn answer(asking: &Asking, questions: &[Question], answer: &str) -> Result<Answered> {
    let paths = paths_of(questions);
    asking.store.bring_back(&paths)?;
    Ok(match answer {
        "restore" => Answered::new(format!("Brought {} back.", them(&paths)), None),
        _ => Answered::new(
            format!("Put {} in the archive.", them(&paths)),
            asking.store.forget(&paths)?.commit_sha,
        ),
    })
}
