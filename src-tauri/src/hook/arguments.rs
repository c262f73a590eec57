//! The hook's command line. Read by hand, because a word from a later release must not stop it.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use memhtml_install::hosts::{self, HookEvent, Host};

const TAKES_VALUE: [&str; 5] = ["--host", "--repo", "--trace-root", "--limit", "--budget"];

/// The same arguments, for `--help`, the manifest and completions.
#[derive(clap::Args)]
pub struct Usage {
    /// The moment in the chat
    #[arg(value_parser = HookEvent::ALL.map(HookEvent::name))]
    event: String,
    /// The tool that the hook was installed for
    #[arg(long, value_parser = hosts::HOSTS.iter().map(|host| host.id).collect::<Vec<_>>())]
    host: String,
    /// Transcripts to index at pre-compact and session-end
    #[arg(long, value_name = "DIR")]
    trace_root: Option<PathBuf>,
    /// The most memories to give for a prompt [default: 5]
    #[arg(long)]
    limit: Option<usize>,
    /// The most characters of memories to give [default: 3000]
    #[arg(long)]
    budget: Option<usize>,
    /// Save the turn to session history, as `stop` always does
    #[arg(long)]
    capture: bool,
    /// Begin a chat with instructions on using the memory
    #[arg(long)]
    guidance: bool,
}

pub struct Arguments {
    pub event: HookEvent,
    pub host: &'static Host,
    pub repo: Option<PathBuf>,
    pub trace_root: Option<PathBuf>,
    pub limit: Option<usize>,
    pub budget: Option<usize>,
    pub capture: bool,
    pub guidance: bool,
}

/// Whether these words run the hook, as opposed to another command or a request for its help.
pub fn is_requested(words: &[OsString]) -> bool {
    let (positional, flags) = split(words);
    positional.first().is_some_and(|&first| first == "hook")
        && !flags
            .iter()
            .any(|(name, _)| matches!(*name, "--help" | "-h"))
}

type Flag<'a> = (&'a str, Option<&'a OsStr>);

fn split(words: &[OsString]) -> (Vec<&OsStr>, Vec<Flag<'_>>) {
    let (mut positional, mut flags) = (Vec::new(), Vec::new());
    let mut rest = words.iter().map(OsString::as_os_str);
    while let Some(word) = rest.next() {
        match word.to_str().filter(|word| word.starts_with('-')) {
            None => positional.push(word),
            Some(flag) => flags.push(match flag.split_once('=') {
                Some((name, value)) => (name, Some(OsStr::new(value))),
                None if TAKES_VALUE.contains(&flag) => (flag, rest.next()),
                None => (flag, None),
            }),
        }
    }
    (positional, flags)
}

impl Arguments {
    pub fn new(event: HookEvent, host: &'static Host, repo: Option<PathBuf>) -> Self {
        Self {
            event,
            host,
            repo,
            trace_root: None,
            limit: None,
            budget: None,
            capture: false,
            guidance: false,
        }
    }

    pub(super) fn parse(words: &[OsString]) -> Result<Self, String> {
        let (positional, flags) = split(words);
        let last = |wanted: &str| flags.iter().rfind(|(name, _)| *name == wanted);
        let value = |name| last(name)?.1.filter(|value| !value.is_empty());
        let text = |name| value(name)?.to_str();
        let is_on = |name| last(name).is_some() && text(name) != Some("false");

        let event = positional
            .iter()
            .find_map(|word| HookEvent::named(word.to_str()?))
            .ok_or("name one of the events that `memhtml hook --help` lists.")?;
        let host = text("--host")
            .and_then(hosts::find)
            .ok_or("give --host one of the tools that `memhtml hook --help` lists.")?;
        Ok(Self {
            trace_root: value("--trace-root").map(PathBuf::from),
            limit: text("--limit").and_then(|number| number.parse().ok()),
            budget: text("--budget").and_then(|number| number.parse().ok()),
            capture: is_on("--capture"),
            guidance: is_on("--guidance"),
            ..Self::new(event, host, value("--repo").map(PathBuf::from))
        })
    }
}
