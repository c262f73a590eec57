//! The Node tool's spellings of flags, and its codes for usage errors, on top of clap.

use std::ffi::OsString;

use clap::error::{ContextKind, ErrorKind as ClapKind};
use clap::{ArgAction, Command};
use memhtml_base::{Environment, ErrorKind};
use serde_json::json;

use super::manifest;
use super::reply::{Failure, Reply};

/// The Node tool's doctor runs a receipt's `node` on its script, and in our receipts both are this
/// program. Alone, the script is the MCP server.
pub fn without_script(env: Option<&Environment>, mut arguments: Vec<OsString>) -> Vec<OsString> {
    if env.is_some_and(|env| {
        arguments
            .first()
            .is_some_and(|first| env.invoked_as.is_absolute() && env.invoked_as == *first)
    }) {
        arguments.remove(0);
        if arguments.is_empty() {
            return vec!["serve".into(), "mcp".into()];
        }
    }
    arguments
}

/// Rewrites `--no-k`, `--k=false` and `--k=true` for every switch; the last mention wins.
pub fn normalize(root: impl FnOnce() -> Command, arguments: Vec<OsString>) -> Vec<OsString> {
    let is_respelled = |word: &OsString| {
        word.to_str()
            .is_some_and(|word| word.starts_with("--no-") || word.contains('='))
    };
    if !arguments.iter().any(is_respelled) {
        return arguments;
    }
    let mut root = root();
    root.build();
    let mut command = &root;
    let mut words: Vec<OsString> = Vec::new();
    let mut rest = arguments.into_iter();
    while let Some(word) = rest.next() {
        let text = word.to_str().unwrap_or_default();
        if text == "--" {
            words.push(word);
            break;
        }
        let Some(flag) = text.strip_prefix("--") else {
            command = command.find_subcommand(text).unwrap_or(command);
            words.push(word);
            continue;
        };
        if let Some((name, on)) = switch(command, flag) {
            let plain = OsString::from(format!("--{name}"));
            words.retain(|earlier| *earlier != plain);
            words.extend(on.then_some(plain));
        } else {
            let takes_value = action(command, flag).is_some_and(ArgAction::takes_values);
            words.push(word);
            words.extend(rest.by_ref().take(takes_value.into()));
        }
    }
    words.extend(rest);
    words
}

fn action<'a>(command: &'a Command, name: &str) -> Option<&'a ArgAction> {
    command
        .get_arguments()
        .find(|argument| argument.get_long() == Some(name))
        .map(clap::Arg::get_action)
}

fn switch<'a>(command: &Command, flag: &'a str) -> Option<(&'a str, bool)> {
    let is_switch = |name: &str| matches!(action(command, name), Some(ArgAction::SetTrue));
    let (name, on) = match flag.split_once('=') {
        Some((name, "true")) => (name, true),
        Some((name, "false")) => (name, false),
        Some(_) => return None,
        None if is_switch(flag) => (flag, true),
        None => (flag.strip_prefix("no-")?, false),
    };
    is_switch(name).then_some((name, on))
}

/// clap reports `--help` and `--version` as errors too.
pub fn explain(root: &Command, error: &clap::Error) -> Result<Reply, Failure> {
    let is_flag = error
        .get(ContextKind::InvalidArg)
        .is_some_and(|word| word.to_string().starts_with('-'));
    let code = match error.kind() {
        ClapKind::DisplayHelp => {
            let mut data = manifest::describe(root);
            data["usage"] = error.render().to_string().into();
            return Ok(
                Reply::new(manifest::TYPE, data).with_text(error.render().ansi().to_string())
            );
        }
        ClapKind::DisplayVersion => {
            let data = json!({ "name": root.get_name(), "version": root.get_version() });
            return Ok(Reply::new(manifest::TYPE, data).with_text(error.to_string()));
        }
        ClapKind::MissingSubcommand | ClapKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            return Err(
                Failure::new(ErrorKind::UnknownCommand, "The command is incomplete.").suggest(HELP),
            );
        }
        ClapKind::InvalidSubcommand => ErrorKind::UnknownCommand,
        ClapKind::MissingRequiredArgument => ErrorKind::MissingArgument,
        ClapKind::UnknownArgument | ClapKind::TooManyValues if !is_flag => {
            ErrorKind::UnexpectedArgument
        }
        _ => ErrorKind::InvalidFlag,
    };
    let rendered = error.render().to_string();
    let cause = rendered
        .split("\n\n")
        .next()
        .unwrap_or_default()
        .trim_start_matches("error: ");
    let tips = rendered
        .lines()
        .filter_map(|line| line.trim().strip_prefix("tip: "));
    let failure = Failure::new(code, cause.split_whitespace().collect::<Vec<_>>().join(" "));
    Err(tips.fold(failure, Failure::suggest).suggest(HELP))
}

const HELP: &str = "Add --help to see what a command takes.";
