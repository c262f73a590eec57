//! The page's commands for the To check list.

use memhtml_app::to_check::{self, Answered, ToCheck};

use super::work::{Reply, Shared, work};

#[tauri::command]
pub async fn list_to_check(state: Shared<'_>) -> Reply<ToCheck> {
    work(state, |s| {
        let list = to_check::list(&s.env, &s.store())?;
        s.files
            .allow(list.questions.iter().flat_map(|question| &question.file));
        Ok(list)
    })
    .await
}

#[tauri::command]
pub async fn answer_question(
    state: Shared<'_>,
    id: String,
    answer: String,
    alike: bool,
) -> Reply<Answered> {
    work(state, move |s| {
        let answered = to_check::answer(&s.env, &s.store(), &id, &answer, alike)?;
        s.files.allow(&answered.file);
        Ok(answered)
    })
    .await
}

#[tauri::command]
pub async fn undo_answer(state: Shared<'_>, commits: Vec<String>) -> Reply<()> {
    work(state, move |s| to_check::undo(&s.env, &s.store(), &commits)).await
}
