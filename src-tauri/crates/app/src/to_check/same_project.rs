//! A folder may be a project that is known already. They are kept apart until the person says.

use memhtml_base::Result;
use memhtml_store::{Kin, Kinship};

use super::{Answered, Asking, Kind, Question};

pub(super) const KIND: Kind = Kind {
    name: "same-project",
    list,
    answer,
};

fn list(asking: &Asking) -> Result<Vec<Question>> {
    asking.store.learn_projects()?;
    let all = asking.store.kin()?;
    if all.is_empty() {
        return Ok(Vec::new());
    }
    let labels = asking.labels()?;
    let ask = |Kin {
                   folder,
                   workspace,
                   kinship,
               }: Kin| {
        let (place, project) = (
            asking.env.shorten(&folder),
            labels.get(&workspace).unwrap_or(&workspace),
        );
        let why = match kinship {
            Kinship::History => {
                "They share their past, so one may be a copy of the other, or the same one renamed"
            }
            Kinship::Name => "They have one name, and that project has no folder on this computer",
            Kinship::Within => "It lies within that project’s folder",
        };
        Question::new(format!("Is {place} part of the project {project}?"))
            .detail(format!("{why}. For now each keeps its own memories."))
            .answer("join", "Join them")
            .answer("apart", "Keep them apart")
            .subject(folder.to_string_lossy())
            .subject(workspace)
    };
    Ok(all.into_iter().map(ask).collect())
}

fn answer(asking: &Asking, questions: &[Question], answer: &str) -> Result<Answered> {
    let (subjects, is_same) = (&questions[0].subjects, answer == "join");
    let commit = asking
        .store
        .settle_kin(subjects[0].as_ref(), &subjects[1], is_same)?;
    let said = if is_same {
        "They are one project now."
    } else {
        "They stay apart."
    };
    Ok(Answered::new(said, commit))
}
