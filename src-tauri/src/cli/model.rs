//! `memhtml model`.

use std::io::stdin;
use std::path::PathBuf;

use clap::Subcommand;
use memhtml_app::{memories, model};
use memhtml_base::ErrorKind;

use super::meter::Meter;
use super::{Context, Failure, Reply};

/// The memories past these are seldom given.
const WEIGHED: usize = 15;

#[derive(Subcommand)]
pub enum ModelCommand {
    /// Download a model from huggingface.co, or take it from a folder
    Install {
        /// The model for many languages (223 MB), in place of the English one
        #[arg(long)]
        multilingual: bool,
        /// The English model (23 MB), in place of the multilingual one. It is the first by default
        #[arg(long, conflicts_with = "multilingual")]
        english: bool,
        /// A folder with the model's published files, bare or in the hub's layout
        #[arg(long, value_name = "DIR")]
        from: Option<PathBuf>,
    },
    /// Say whether the model is ready, and how many memories are ready for it
    Status,
    /// Delete the model. Recall goes on by words
    Remove,
    /// For fitting the floor: reads a JSON array of prompts, and prints what it would know for each
    #[command(hide = true)]
    Evidence,
}

impl ModelCommand {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        let (env, store) = (&context.env, &context.store);
        match self {
            Self::Install {
                multilingual,
                english,
                from,
            } => {
                let choice = (multilingual || english).then_some(multilingual);
                let meter = Meter::new();
                model::install(env, choice, from.as_deref(), store, &|step| {
                    meter.show(step)
                })?;
            }
            Self::Evidence => return evidence(context),
            Self::Status => _ = model::state(env),
            Self::Remove => model::remove(env)?,
        }
        let status = model::status(env, store)?;
        let mut text = status.summary.clone();
        if let Some(share) = status.vector_coverage.filter(|share| *share < 1.0) {
            let percent = (100.0 * share).floor();
            text += &format!(
                "\n{percent}% of the memories are ready. `memhtml index update` waits for the rest."
            );
        }
        if status.memories_need_multilingual && !status.multilingual {
            text += "\nSome memories are not in English. `memhtml model install --multilingual` reads those too.";
        }
        Ok(Reply::new("model.status", status).with_text(text))
    }
}

fn evidence(context: &Context) -> Result<Reply, Failure> {
    let prompts: Vec<String> = serde_json::from_reader(stdin().lock()).map_err(|cause| {
        Failure::new(
            ErrorKind::InvalidFlag,
            format!("The prompts cannot be read: {cause}."),
        )
    })?;
    let store = memories::open(&context.env, &context.store)?;
    let mut all = Vec::new();
    for prompt in prompts {
        let mut weighed = store.weigh_prompt(&prompt)?;
        weighed.truncate(WEIGHED);
        all.push(weighed);
    }
    Ok(Reply::new("model.evidence", all))
}
