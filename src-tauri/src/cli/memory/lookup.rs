//! The commands that find and read memories.

use clap::Subcommand;
use clap::builder::PossibleValuesParser;
use memhtml_app::memories::{ListQuery, MEMORY_RELS, Store};

use super::flags::{PageFlags, ProvenanceFlags, ScopeFlags};
use crate::cli::output::{BOLD, DIM, printable};
use crate::cli::{Failure, Reply};

#[derive(Subcommand)]
pub enum Command {
    /// Read one memory
    Read {
        /// The memory's path
        path: String,
        #[command(flatten)]
        provenance: ProvenanceFlags,
    },
    /// Search the memories
    #[command(after_help = "Example:\n  memhtml search 'how do we deploy?' --workspace billing")]
    Search {
        /// A question or keywords
        query: String,
        #[command(flatten)]
        scope: ScopeFlags,
        /// How many hits, up to 500
        #[arg(long, default_value_t = 10)]
        limit: usize,
    },
    /// Get the best matches within a size
    Recall {
        /// A question or keywords
        query: String,
        #[command(flatten)]
        scope: ScopeFlags,
        /// The most characters of memory text
        #[arg(long, default_value_t = 16_000)]
        budget: usize,
    },
    /// List memories by path
    List {
        #[command(flatten)]
        scope: ScopeFlags,
        /// Only this top folder
        #[arg(long, value_parser = ["projects", "areas", "resources", "archive"])]
        para: Option<String>,
        #[command(flatten)]
        page: PageFlags,
    },
    /// List the memories linked to or from one
    Neighbors {
        /// The memory's path
        path: String,
        /// How many links to follow: 1 or 2
        #[arg(long, default_value = "1")]
        depth: Option<usize>,
        /// How many to list, up to 200
        #[arg(long, default_value = "200")]
        limit: Option<usize>,
        /// Only links of this kind; repeatable
        #[arg(long, value_parser = PossibleValuesParser::new(MEMORY_RELS))]
        rel: Vec<String>,
    },
    /// Follow an old path to the memory that holds today
    Resolve {
        /// A path that may have been archived or corrected
        path: String,
    },
}

impl Command {
    pub fn run(self, store: &Store) -> Result<Reply, Failure> {
        Ok(match self {
            Self::Read { path, provenance } => {
                let detail = store.read(&path, &provenance.into())?;
                let text = listing([[&detail.title, &detail.body, &detail.path]]);
                Reply::new("memory.detail", detail).with_text(text)
            }
            Self::Search {
                query,
                scope,
                limit,
            } => {
                let found = store.search(&query, &scope.into(), limit)?;
                let text = listing(
                    found
                        .hits
                        .iter()
                        .map(|hit| [&hit.title, &hit.gist, &hit.path]),
                );
                Reply::new("memory.hits", found).with_text(text)
            }
            Self::Recall {
                query,
                scope,
                budget,
            } => {
                let pack = store.recall(&query, &scope.into(), budget)?;
                let entries = [&pack.arcs, &pack.memories]
                    .into_iter()
                    .flat_map(|part| part.disclosed.iter().chain(&part.index_lines));
                let text = listing(entries.map(|entry| {
                    [
                        &entry.title,
                        entry.body.as_ref().unwrap_or(&entry.gist),
                        &entry.path,
                    ]
                }));
                Reply::new("recall.pack", pack).with_text(text)
            }
            Self::List { scope, para, page } => {
                let found = store.list(&ListQuery {
                    scope: scope.into(),
                    para,
                    limit: page.limit,
                    cursor: page.cursor,
                })?;
                let mut text = listing(
                    found
                        .files
                        .iter()
                        .map(|file| [&file.title, &file.gist, &file.path]),
                );
                text.extend(
                    found
                        .next_cursor
                        .iter()
                        .map(|cursor| format!("\nFor more, add --cursor {}", printable(cursor))),
                );
                Reply::new("memory.list", found).with_text(text)
            }
            Self::Neighbors {
                path,
                depth,
                limit,
                rel,
            } => Reply::new(
                "memory.neighbors",
                store.neighbors(&path, depth, limit, &rel)?,
            ),
            Self::Resolve { path } => Reply::new("memory.resolved", store.resolve(&path)?),
        })
    }
}

/// A title, a text and a path for each memory.
fn listing<'a>(memories: impl IntoIterator<Item = [&'a String; 3]>) -> String {
    let show = |memory: [&String; 3]| {
        let [title, text, path] = memory.map(|part| printable(part));
        format!("{BOLD}{title}{BOLD:#}  {DIM}{path}{DIM:#}\n  {text}\n")
    };
    let text: String = memories.into_iter().map(show).collect();
    if text.is_empty() {
        "No memories found.".into()
    } else {
        text
    }
}
