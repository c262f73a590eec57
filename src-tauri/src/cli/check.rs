//! `memhtml check`: what memhtml is unsure of, and the person's answers.

use clap::Subcommand;
use memhtml_app::to_check::{self, Question};
use serde_json::json;

use super::output::printable;
use super::{Context, Failure, Reply};

#[derive(Subcommand)]
pub enum CheckCommand {
    /// List the open questions. None is urgent
    List,
    /// Answer a question
    Answer {
        /// As `check list` shows it
        id: String,
        /// One of that question's answers
        answer: String,
        /// Give the same answer to the others like it
        #[arg(long)]
        all: bool,
    },
    /// Take an answer back
    Undo {
        /// As `check answer` gave them
        #[arg(required = true)]
        commits: Vec<String>,
    },
}

pub fn run(command: CheckCommand, context: &Context) -> Result<Reply, Failure> {
    let (env, root) = (&context.env, super::memory::root(context)?);
    Ok(match command {
        CheckCommand::List => {
            let list = to_check::list(env, root)?;
            let mut parts = Vec::from_iter(list.questions.iter().map(describe));
            parts.extend(list.problems.iter().cloned());
            parts.push(match list.total {
                0 => "Nothing to check.".into(),
                total => format!(
                    "{} of {total} shown. Answer with: memhtml check answer ID ANSWER",
                    list.questions.len()
                ),
            });
            Reply::new("check.list", list).with_text(printable(&parts.join("\n\n")))
        }
        CheckCommand::Answer { id, answer, all } => {
            let done = to_check::answer(env, root, &id, &answer, all)?;
            let text = match done.undo.join(" ").as_str() {
                "" => done.said.clone(),
                commits => format!(
                    "{}\nTo take that back: memhtml check undo {commits}",
                    done.said
                ),
            };
            Reply::new("check.answered", done).with_text(printable(&text))
        }
        CheckCommand::Undo { commits } => {
            to_check::undo(env, root, &commits)?;
            Reply::new("check.undone", json!({ "commits": commits })).with_text("Undone.".into())
        }
    })
}

fn describe(question: &Question) -> String {
    let mut lines = vec![question.text.clone()];
    lines.extend(question.detail.clone());
    for memory in &question.memories {
        let caption = memory
            .caption
            .as_ref()
            .map(|caption| format!("{caption}: "));
        lines.push(format!(
            "{}{} [{}]",
            caption.unwrap_or_default(),
            memory.title,
            memory.path
        ));
        lines.extend((!memory.text.is_empty()).then(|| format!("  {}", memory.text)));
        let about = [
            memory.author.as_deref(),
            memory.saved_in.as_deref(),
            memory.at.get(..10),
        ];
        lines.push(format!(
            "  {}",
            Vec::from_iter(about.into_iter().flatten()).join(", ")
        ));
    }
    lines.extend(
        question
            .answers
            .iter()
            .map(|answer| format!("{} {}  ({})", question.id, answer.id, answer.label)),
    );
    lines.extend(
        (question.alike > 0).then(|| format!("With --all, {} others like it too.", question.alike)),
    );
    lines.join("\n    ")
}
