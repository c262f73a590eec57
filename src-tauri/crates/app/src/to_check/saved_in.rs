//! A memory that was saved in one project applies in all, and nobody chose that, or the project has
//! been made private since.

use memhtml_base::Result;
use memhtml_store::{Applies, Stray};

use super::question::{paths_of, them};
use super::{Answered, Asking, Kind, Question};

pub(super) const KIND: Kind = Kind {
    name: "saved-in",
    list,
    answer,
};

/// Comes before a workspace, in the id of the answer that moves the memory there.
const MOVE: &str = "move:";

fn list(asking: &Asking) -> Result<Vec<Question>> {
    let strays = asking.store.strays()?;
    if strays.is_empty() {
        return Ok(Vec::new());
    }
    let known = asking.store.projects()?;
    let ask = |Stray {
                   path,
                   saved_in,
                   projects,
               }: Stray| {
        let mut projects =
            Vec::from_iter(known.iter().filter(|one| projects.contains(&one.workspace)));
        projects.sort_by_key(|project| !project.private);
        let mut question = match projects.as_slice() {
            [only] if only.private => Question::new(format!(
                "This was saved in {}, which is private. Keep it there?",
                only.label
            )),
            [only] => Question::new(format!(
                "This was saved in {}. Does it hold only there?",
                only.label
            )),
            _ => Question::new(format!(
                "This was saved in a project called {saved_in}. Does it hold only there?"
            )),
        };
        for project in &projects {
            question = question.answer(
                &format!("{MOVE}{}", project.workspace),
                format!("Only in {}", project.label),
            );
        }
        if projects.is_empty() {
            question = question.answer("move", format!("Only in {saved_in}"));
        }
        let group = Vec::from_iter(projects.iter().map(|project| &*project.workspace)).join(" ");
        question
            .detail("For now chats in other projects can be given it.")
            .answer("everywhere", "It holds everywhere")
            .group(format!(
                "saved-in {}",
                if group.is_empty() { &saved_in } else { &group }
            ))
            .memory(&path, None)
            .subject(saved_in)
    };
    Ok(strays.into_iter().map(ask).collect())
}

fn answer(Asking { store, .. }: &Asking, questions: &[Question], answer: &str) -> Result<Answered> {
    let paths = paths_of(questions);
    let workspace = match answer.strip_prefix(MOVE) {
        Some(workspace) => workspace.into(),
        None if answer == "move" => store.project_named(&questions[0].subjects[1])?,
        None => {
            let said = format!("Left {} for every project.", them(&paths));
            return Ok(Answered::new(
                said,
                store.confirm_spread(&paths)?.commit_sha,
            ));
        }
    };
    let moved = store.move_memories(&paths, &Applies::Project(workspace))?;
    Ok(Answered::new(
        format!("Moved {} to the project.", them(&paths)),
        moved.commit_sha,
    ))
}
