//! `memhtml index`, `trace` and `status`.

use clap::{Args, Subcommand};
use memhtml_app::history;
use memhtml_app::memories::{SessionQuery, Store};
use memhtml_base::{Environment, ErrorKind};
use serde_json::json;

use crate::cli::{Failure, Reply};

#[derive(Subcommand)]
pub enum IndexCommand {
    /// Index what has changed, hand edits included, and report malformed files
    Update(IndexFlags),
    /// Make the index again from the files
    Rebuild(IndexFlags),
}

#[derive(Args)]
pub struct IndexFlags {
    /// Fail if there is no language model to make vectors with
    #[arg(long, overrides_with = "no_embed")]
    embed: bool,
    /// Do not wait for the vectors
    #[arg(long)]
    no_embed: bool,
}

#[derive(Subcommand)]
pub enum TraceCommand {
    /// Read what is new in Claude Code's transcripts
    Index,
    /// Search past chats
    Search {
        /// Words that were said
        query: String,
        /// Only chats in this folder
        #[arg(long, value_name = "DIR")]
        cwd: Option<String>,
        /// Only chats since this time
        #[arg(long, value_name = "TIME")]
        since: Option<String>,
        /// How many chats, up to 200
        #[arg(long, default_value = "20")]
        limit: Option<usize>,
    },
    /// Delete all session history; memories stay
    Clear {
        /// Only this chat, by its `sessionId`
        #[arg(long, value_name = "ID")]
        chat: Option<String>,
    },
}

impl IndexCommand {
    pub fn run(self, store: &Store) -> Result<Reply, Failure> {
        let (Self::Update(flags) | Self::Rebuild(flags)) = &self;
        if flags.embed && !store.has_model() {
            let failure = Failure::new(
                ErrorKind::ModelUnavailable,
                "--embed needs the language model.",
            );
            return Err(failure.suggest("Run `memhtml model install`."));
        }
        let (mode, mut report) = match self {
            Self::Update(_) => ("update", store.update_index()?),
            Self::Rebuild(_) => ("rebuild", store.rebuild_index()?),
        };
        if !flags.no_embed {
            report.embeddings_written = store.fill_vectors()?;
        }
        let mut data = json!(report);
        data["mode"] = mode.into();
        // The index follows files, not commits: a move is a removal and an addition, committed or not.
        data["renamed"] = 0.into();
        data["dirty"] = 0.into();
        if mode == "rebuild" {
            data["filesIndexed"] = report.added.into();
        }
        Ok(Reply::new("index.report", data))
    }
}

impl TraceCommand {
    pub fn run(self, store: &Store, env: &Environment) -> Result<Reply, Failure> {
        Ok(match self {
            Self::Index => {
                let meter = crate::cli::meter::Meter::new();
                Reply::new(
                    "trace.report",
                    history::index(env, store, &|progress| meter.show(progress))?,
                )
            }
            Self::Search {
                query,
                cwd,
                since,
                limit,
            } => {
                let sessions = store.search_sessions(&SessionQuery {
                    text: query,
                    cwd,
                    since,
                    limit,
                })?;
                Reply::new(
                    "trace.sessions",
                    json!({ "sessions": sessions, "degraded": false }),
                )
            }
            Self::Clear { chat } => {
                let sessions = match chat {
                    Some(id) if store.delete_chat(&id)? => 1,
                    Some(id) => {
                        return Err(Failure::new(
                            memhtml_base::ErrorKind::NotFound,
                            format!("History has no chat {id}."),
                        ));
                    }
                    None => store.clear_history()?,
                };
                Reply::new("trace.cleared", json!({ "sessions": sessions }))
                    .with_text(format!("Cleared the history of {sessions} chats."))
            }
        })
    }
}

pub fn status(store: &Store) -> Result<Reply, Failure> {
    Ok(Reply::new("status.health", store.status()?))
}
