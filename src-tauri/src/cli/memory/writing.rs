//! The commands that add or change memories.

use clap::builder::PossibleValuesParser;
use clap::{Args, Subcommand};
use memhtml_app::memories::{
    Correction, Draft, MEMORY_RELS, MemoryType, Provenance, Signal, Store, TASK_RELS, Written,
};

use super::apply::Apply;
use super::flags::{LabelFlags, ProvenanceFlags, SecretFlag, TextFlags, one_of};
use crate::cli::{Failure, Reply};

#[derive(Subcommand)]
pub enum Command {
    /// Save one memory
    #[command(
        after_help = "Example:\n  memhtml write --title 'Deploy order' --type procedural --claim 'Drain the queue before a deploy.'"
    )]
    Write(Box<Write>),
    /// Save many memories in one commit, from JSON Lines
    Apply(Apply),
    /// Replace a memory, and archive the old one
    Correct {
        /// The path of the memory to replace
        target: String,
        /// The new memory's title
        #[arg(long, allow_hyphen_values = true)]
        title: String,
        #[command(flatten)]
        text: TextFlags,
        /// The new memory's type [default: the old one's]
        #[arg(long = "type", value_name = "TYPE", value_parser = one_of::<MemoryType>(MemoryType::NAMES))]
        memory_type: Option<MemoryType>,
        /// A short request in which it will matter [default: the old one's]
        #[arg(long = "cue", value_name = "REQUEST")]
        cues: Vec<String>,
        /// The last day on which it holds, such as 2026-01-31
        #[arg(long, value_name = "DATE")]
        valid_until: Option<String>,
        /// What showed the old one to be wrong
        #[arg(long)]
        reason: Option<String>,
        #[command(flatten)]
        provenance: ProvenanceFlags,
        #[command(flatten)]
        secrets: SecretFlag,
    },
    /// Link one memory or task to another
    Link {
        /// The path that the link starts from
        src: String,
        /// How the first bears on the second
        #[arg(value_parser = PossibleValuesParser::new(MEMORY_RELS.iter().chain(TASK_RELS)))]
        rel: String,
        /// The path that it points to
        dst: String,
    },
    /// Move a memory to the archive
    Archive {
        /// The memory's path
        path: String,
        /// Why it no longer applies
        #[arg(long)]
        reason: String,
        #[command(flatten)]
        secrets: SecretFlag,
    },
    /// Say whether memories helped or misled
    Reinforce {
        /// The memories' paths
        #[arg(required = true)]
        paths: Vec<String>,
        /// Positive if they helped, negative if they misled
        #[arg(long, default_value = "neutral", value_parser = one_of::<Signal>(Signal::NAMES))]
        signal: Signal,
    },
}

#[derive(Args)]
pub struct Write {
    /// A few words that someone would search for
    #[arg(long, allow_hyphen_values = true)]
    title: String,
    /// What kind of memory it is
    #[arg(long = "type", value_name = "TYPE", value_parser = one_of::<MemoryType>(MemoryType::NAMES))]
    memory_type: MemoryType,
    #[command(flatten)]
    text: TextFlags,
    /// Where to put it [default: by its type, workspace and first tag]
    #[arg(long)]
    path: Option<String>,
    /// Refuse an unusable --path instead of choosing another
    #[arg(long)]
    strict_path: bool,
    #[command(flatten)]
    labels: LabelFlags,
    /// A short request in which it will matter. Give three to five
    #[arg(long = "cue", value_name = "REQUEST")]
    cues: Vec<String>,
    /// The last day on which it holds, such as 2026-01-31
    #[arg(long, value_name = "DATE")]
    valid_until: Option<String>,
    /// From 1 to 10 [default: 5]
    #[arg(long)]
    importance: Option<i64>,
    /// From 0 to 1 [default: 1]
    #[arg(long)]
    confidence: Option<f64>,
    #[command(flatten)]
    provenance: ProvenanceFlags,
    #[command(flatten)]
    secrets: SecretFlag,
}

impl Command {
    pub fn run(self, store: &Store) -> Result<Reply, Failure> {
        Ok(match self {
            Self::Write(write) => {
                let written = write.secrets.on(store).write(&write.into_draft())?;
                Reply::new("memory.written", &written).with_text(sentence(&written))
            }
            Self::Apply(apply) => apply.run(store)?,
            Self::Correct {
                target,
                title,
                text,
                memory_type,
                cues,
                valid_until,
                reason,
                provenance,
                secrets,
            } => {
                let correction = Correction {
                    title,
                    text: text.into(),
                    memory_type,
                    valid_until,
                    reason,
                    provenance: provenance.into(),
                };
                Reply::new(
                    "memory.corrected",
                    secrets
                        .on(store)
                        .correct_with_cues(&target, &correction, &cues)?,
                )
            }
            Self::Link { src, rel, dst } => {
                Reply::new("memory.linked", store.link(&src, &rel, &dst)?)
            }
            Self::Archive {
                path,
                reason,
                secrets,
            } => Reply::new(
                "memory.archived",
                secrets.on(store).archive(&path, &reason)?,
            ),
            Self::Reinforce { paths, signal } => Reply::new(
                "memory.reinforced",
                store.reinforce(&paths, signal, &Provenance::default())?,
            ),
        })
    }
}

impl Write {
    fn into_draft(self) -> Draft {
        Draft {
            path: self.path,
            strict_path: self.strict_path,
            workspace: self.labels.workspace,
            tags: self.labels.tag,
            entities: self.labels.entity,
            cues: self.cues,
            valid_until: self.valid_until,
            importance: self.importance,
            confidence: self.confidence,
            provenance: self.provenance.into(),
            ..Draft::new(&self.title, self.memory_type, self.text.into())
        }
    }
}

pub fn sentence(written: &Written) -> String {
    let verb = if written.deduped {
        "Already saved as"
    } else {
        "Saved"
    };
    let mut lines = vec![format!("{verb} {}", written.path)];
    lines.extend(
        written
            .warnings
            .iter()
            .map(|warning| format!("{warning} --allow-secret keeps it.")),
    );
    let rivals = written.rivals.iter();
    lines.extend(
        rivals.map(|old| format!("It may replace {} ({}): {}", old.path, old.age, old.claim)),
    );
    crate::cli::output::printable(&lines.join("\n"))
}
