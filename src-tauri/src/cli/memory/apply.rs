//! `memhtml apply`: a batch of writes, read as JSON Lines.

use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::PathBuf;

use clap::Args;
use memhtml_app::memories::{BatchOptions, Draft, MemoryType, Provenance, Store, Text};
use memhtml_base::ErrorKind;
use memhtml_base::text::{decode, without_mark};
use serde::Deserialize;

use super::flags::{ProvenanceFlags, SecretFlag};
use crate::cli::{Failure, Reply};

const MAX_MB: u64 = 256;
const EXAMPLE: &str =
    r#"Each line is like {"op":"write","title":"…","type":"semantic","body":"…"}."#;

#[derive(Args)]
pub struct Apply {
    /// The file to read [default: stdin]
    #[arg(long)]
    file: Option<PathBuf>,
    /// Write the valid lines even if others fail
    #[arg(long)]
    continue_on_error: bool,
    /// Report claims that give another value for the same thing
    #[arg(long)]
    detect_conflicts: bool,
    /// Report memories that say nearly the same. It needs the language model
    #[arg(long)]
    detect_near_duplicates: bool,
    /// Of conflicting claims keep the last, and archive the stored one
    #[arg(long, value_parser = ["last-wins"])]
    consolidate: Option<String>,
    #[command(flatten)]
    provenance: ProvenanceFlags,
    #[command(flatten)]
    secrets: SecretFlag,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Line {
    op: Op,
    title: String,
    #[serde(rename = "type")]
    memory_type: String,
    body: Option<String>,
    article_html: Option<String>,
    path: Option<String>,
    strict_path: Option<bool>,
    workspace: Option<String>,
    tag: Option<Names>,
    tags: Option<Names>,
    entity: Option<Names>,
    entities: Option<Names>,
    cues: Option<Names>,
    importance: Option<i64>,
    confidence: Option<f64>,
    session_id: Option<String>,
    prompt_id: Option<String>,
    turn_uuid: Option<String>,
    status: Option<String>,
    due: Option<String>,
    valid_until: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Op {
    Write,
}

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "tags, entities and cues must be a string or a list of strings"
)]
enum Names {
    One(String),
    Many(Vec<String>),
}

impl Apply {
    pub fn run(self, store: &Store) -> Result<Reply, Failure> {
        let mut drafts = Vec::new();
        // Files that were joined keep a byte order mark each.
        for (at, line) in self.input()?.lines().map(without_mark).enumerate() {
            if line.trim().is_empty() {
                continue;
            }
            let line: Line = serde_json::from_str(line).map_err(|error| {
                let why = error.to_string().replace(" at line 1 column", " at column");
                Failure::new(
                    ErrorKind::InvalidFlag,
                    format!("Nothing was written: line {}: {why}.", at + 1),
                )
                .suggest(EXAMPLE)
            })?;
            drafts.push(line.into_draft());
        }
        if drafts.is_empty() {
            return Err(
                Failure::new(ErrorKind::MissingArgument, "There were no lines to apply.")
                    .suggest(EXAMPLE),
            );
        }
        let options = BatchOptions {
            continue_on_error: self.continue_on_error,
            detect_conflicts: self.detect_conflicts,
            detect_near_duplicates: self.detect_near_duplicates,
            last_wins: self.consolidate.is_some(),
            provenance: self.provenance.into(),
        };
        Ok(Reply::new(
            "batch.applied",
            self.secrets.on(store).write_batch(drafts, &options)?,
        ))
    }

    fn input(&self) -> Result<String, Failure> {
        let (name, read) = match self.file.as_ref().filter(|file| file.as_os_str() != "-") {
            Some(file) => (
                file.display().to_string(),
                File::open(file).and_then(read_text),
            ),
            None if io::stdin().is_terminal() => return Ok(String::new()),
            None => ("stdin".into(), read_text(io::stdin())),
        };
        read.map_err(|error| {
            Failure::new(
                ErrorKind::InvalidFlag,
                format!("Cannot read {name}: {error}."),
            )
        })
    }
}

/// UTF-8, or the UTF-16 with a byte order mark that Windows PowerShell's `>` writes.
fn read_text(source: impl Read) -> io::Result<String> {
    let mut bytes = Vec::new();
    source.take((MAX_MB << 20) + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_MB << 20 {
        return Err(io::Error::other(format!(
            "it is larger than the limit of {MAX_MB} MB, so split it"
        )));
    }
    Ok(decode(&bytes)?.into_owned())
}

impl Line {
    fn into_draft(self) -> memhtml_base::Result<Draft> {
        let Op::Write = self.op;
        let memory_type = self.memory_type.parse()?;
        let text = match (self.body, self.article_html) {
            (None, None) if memory_type == MemoryType::Task => Text::Claim {
                claim: self.title.clone(),
                body: Vec::new(),
            },
            (body, markup) => Text::one_of(body, markup)?,
        };
        Ok(Draft {
            path: self.path,
            strict_path: self.strict_path == Some(true),
            workspace: self.workspace,
            tags: Names::join([self.tag, self.tags]),
            entities: Names::join([self.entity, self.entities]),
            cues: Names::join([self.cues, None]),
            importance: self.importance,
            confidence: self.confidence,
            provenance: Provenance {
                session_id: self.session_id,
                prompt_id: self.prompt_id,
                turn_uuid: self.turn_uuid,
            },
            task_status: self.status.map(|status| status.parse()).transpose()?,
            due: self.due,
            valid_until: self.valid_until,
            ..Draft::new(&self.title, memory_type, text)
        })
    }
}

impl Names {
    fn join(both: [Option<Self>; 2]) -> Vec<String> {
        let list = |names| match names {
            Self::One(name) => vec![name],
            Self::Many(names) => names,
        };
        both.into_iter().flatten().flat_map(list).collect()
    }
}
