//! `memhtml import`: what other tools remember, or what a file holds.

use std::io::Read;
use std::path::PathBuf;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use memhtml_app::import::{Applied, ImportPlan, MAX_FILE_BYTES, Plan, SOURCES, Source, Wanted};
use memhtml_app::{history, memories};
use memhtml_base::ErrorKind;
use serde_json::{Value, json};

use super::meter::Meter;
use super::reply::to_value;
use super::{Context, Failure, Reply};

pub const TYPE: &str = "import.report";

#[derive(Args)]
pub struct ImportCommand {
    /// Only this source; repeatable. With --file, whose the file is [default: all that the window ticks]
    #[arg(long, value_name = "SOURCE", value_parser = source())]
    from: Vec<&'static Source>,
    /// Markdown, text, a JSON export or a folder of notes; repeatable. - is stdin
    #[arg(long)]
    file: Vec<PathBuf>,
    /// Show what would be added, and write nothing
    #[arg(long)]
    dry_run: bool,
}

fn source() -> impl TypedValueParser<Value = &'static Source> {
    PossibleValuesParser::new(SOURCES.iter().map(|source| source.id))
        .try_map(|id| Source::named(&id).ok_or("there is no such source"))
}

impl ImportCommand {
    pub fn run(self, context: &Context) -> Result<Reply, Failure> {
        super::memory::root(context)?;
        let wanted = self.wanted(context)?;
        let meter = Meter::new();
        let watch = |progress| meter.show(progress);
        let plan = Plan::new(&context.env, &context.store, &wanted, &watch)?;
        let applied = match self.dry_run {
            true => Applied::default(),
            false => plan.apply(&context.env, &plan.usual_choice(), &watch)?,
        };
        let shown = &plan.shown;
        let (mut data, mut text) = (self.data(shown, &applied), self.text(shown, &applied));
        if shown.has_chats && self.dry_run {
            text += "\nIt holds chats, which would be added to chat history.";
        } else if shown.has_chats {
            let store = memories::open_or_create(&context.env, &context.store)?;
            match history::import_exports(&context.env, &store, plan.chat_exports(), &watch) {
                Ok(report) => {
                    data["chats"] = report.sessions_written.into();
                    text += &format!("\nAdded {} chats to history.", report.sessions_written);
                }
                Err(error) if shown.facts.is_empty() && shown.known == 0 => {
                    return Err(error.into());
                }
                Err(error) => {
                    text += &format!("\nIts chats were left out: {}", error.message);
                    data["warnings"] =
                        json!([format!("Its chats were left out: {}", error.message)]);
                }
            }
        }
        // Among sources that were only looked for, one that cannot be read is no failure.
        let got_nothing = shown.facts.is_empty() && shown.known == 0;
        match shown
            .unread
            .first()
            .filter(|_| got_nothing && !matches!(wanted, Wanted::Found))
        {
            Some(unread) => {
                Err(Failure::new(ErrorKind::Invalid, &unread.message).despite(data, String::new()))
            }
            None => Ok(Reply::new(TYPE, data).with_text(text)),
        }
    }

    fn wanted(&self, context: &Context) -> Result<Wanted, Failure> {
        let usage = |code, message: String| Err(Failure::new(code, message));
        let is_stdin = |file: &PathBuf| file.as_os_str() == "-";
        match (&self.from[..], &self.file[..]) {
            ([], []) => Ok(Wanted::Found),
            (sources, []) => match sources.iter().find(|source| !source.is_found()) {
                Some(source) => usage(
                    ErrorKind::MissingArgument,
                    format!("--from {} needs --file.", source.id),
                ),
                None => Ok(Wanted::Sources(sources.into())),
            },
            ([_, _, ..], _) => usage(
                ErrorKind::InvalidFlag,
                "With --file, give --from only once.".into(),
            ),
            (_, [only]) if is_stdin(only) => {
                let mut bytes = Vec::new();
                match std::io::stdin()
                    .take(MAX_FILE_BYTES as u64 + 1)
                    .read_to_end(&mut bytes)
                {
                    Ok(_) => Ok(Wanted::Pasted(bytes)),
                    Err(error) => usage(
                        ErrorKind::InvalidFlag,
                        format!("Cannot read stdin: {error}."),
                    ),
                }
            }
            (whose, files) => {
                let files = files.iter().map(|file| context.env.absolute(file));
                Ok(Wanted::Files(files.collect(), whose.first().copied()))
            }
        }
    }

    fn data(&self, plan: &ImportPlan, applied: &Applied) -> Value {
        let ticked = plan.facts.iter().filter(|fact| fact.ticked);
        let facts = ticked.enumerate().map(|(at, fact)| {
            json!({
                "text": fact.text,
                "type": fact.kind,
                "workspace": fact.project,
                "date": fact.date,
                "source": fact.source,
                "origin": fact.origin,
                "secretRemoved": fact.secret_removed,
                "path": applied.paths().get(at),
            })
        });
        let facts: Vec<_> = facts.collect();
        json!({
            "dryRun": self.dry_run,
            "added": applied.added(),
            "known": plan.known,
            "replaced": applied.followed().0,
            "withdrawn": applied.followed().1,
            "unticked": plan.facts.len() - facts.len(),
            "sources": to_value(&plan.sources),
            "facts": facts,
            "unread": to_value(&plan.unread),
            "commitSha": applied.commit_sha(),
        })
    }

    fn text(&self, plan: &ImportPlan, applied: &Applied) -> String {
        let mut lines = Vec::new();
        for source in &plan.sources {
            lines.push(match source.doubt {
                Some(_) => format!(
                    "{}: left out; take them with --from {}",
                    source.name, source.id
                ),
                None => format!("{}: {} new", source.name, source.ticked),
            });
            let own = plan
                .facts
                .iter()
                .filter(|fact| fact.ticked && fact.source == source.id);
            lines.extend(own.filter(|_| self.dry_run).map(|fact| {
                let project = fact.project.as_ref().map(|name| format!("[{name}] "));
                format!(
                    "  {}{}",
                    project.unwrap_or_default(),
                    fact.text.replace(char::is_control, " ")
                )
            }));
        }
        lines.extend(plan.unread.iter().map(|unread| unread.message.clone()));
        let ticked = plan.facts.iter().filter(|fact| fact.ticked);
        let secrets = ticked.clone().filter(|fact| fact.secret_removed).count();
        if secrets > 0 {
            lines.push(format!("Secrets are taken out of {secrets} of them."));
        }
        let (replaced, withdrawn) = applied.followed();
        if replaced + withdrawn > 0 {
            lines.push(format!("Rewritten notes replaced {replaced} memories; {withdrawn} whose notes are gone are in To check."));
        }
        let (known, unticked) = (plan.known, plan.facts.len() - ticked.clone().count());
        let done = match self.dry_run {
            true => format!("Would add {}", ticked.count()),
            false => format!("Added {}", applied.added()),
        };
        lines.push(format!(
            "{done}; {known} known already; {unticked} left out."
        ));
        lines.join("\n")
    }
}
