//! Prints a reply: text for a person, the envelope for a program.

use std::ffi::OsString;
use std::fmt::Write as _;
use std::io::{IsTerminal, Write};
use std::process::ExitCode;

use anstyle::{AnsiColor, Style};
use serde_json::{Value, json};

use super::reply::{API_VERSION, Failure, Reply};

pub const BOLD: Style = Style::new().bold();
pub const DIM: Style = Style::new().dimmed();
pub const RED: Style = AnsiColor::Red.on_default();

pub struct Output {
    pub terminal: bool,
    envelope: bool,
    dense: bool,
}

impl Output {
    /// Reads the flags itself, because a usage error is printed without a parsed command.
    pub fn for_arguments(arguments: &[OsString]) -> Self {
        let given = |flag: &str| {
            arguments
                .iter()
                .take_while(|word| *word != "--")
                .any(|word| word == flag)
        };
        let terminal = std::io::stdout().is_terminal();
        let dense = given("--dense");
        Self {
            terminal,
            envelope: !terminal || dense || given("--json"),
            dense,
        }
    }

    pub fn print(&self, result: Result<Reply, Failure>) -> ExitCode {
        match result {
            Ok(Reply {
                typed: Some((name, data)),
                ..
            }) if self.envelope => {
                let mut envelope = json!({ "apiVersion": API_VERSION, "type": name });
                envelope["data"] = data;
                self.print_json(envelope);
            }
            Ok(Reply {
                text: Some(text), ..
            }) => print_text(&text),
            Ok(Reply {
                typed: Some((_, data)),
                ..
            }) => print_text(&outline(&data)),
            Ok(_) => {}
            Err(failure) => {
                self.print_failure(&failure);
                return failure.exit_status().into();
            }
        }
        ExitCode::SUCCESS
    }

    fn print_failure(&self, failure: &Failure) {
        if self.envelope {
            return self.print_json(failure.envelope());
        }
        if let Some(partial) = &failure.partial {
            print_text(&partial.1);
        }
        let mut text = format!("{RED}error{RED:#}: {}\n", printable(&failure.message));
        for suggestion in &failure.suggestions {
            _ = writeln!(text, "  {DIM}hint:{DIM:#} {}", printable(suggestion));
        }
        _ = anstream::stderr().write_all(text.as_bytes());
    }

    fn print_json(&self, mut envelope: Value) {
        let text = if self.dense {
            drop_nulls(&mut envelope);
            format!("{envelope}\n")
        } else {
            format!("{envelope:#}\n")
        };
        // A reader that has gone, such as `head`, is no failure of the command.
        _ = std::io::stdout().write_all(text.as_bytes());
    }
}

fn print_text(text: &str) {
    _ = writeln!(anstream::stdout(), "{}", text.trim_end());
}

/// Someone else's text, made unable to steer the terminal.
pub fn printable(text: &str) -> String {
    text.replace('\r', "").replace(
        |c: char| c.is_control() && !matches!(c, '\n' | '\t'),
        "\u{fffd}",
    )
}

fn drop_nulls(value: &mut Value) {
    match value {
        Value::Object(members) => {
            members.retain(|_, member| !member.is_null());
            members.values_mut().for_each(drop_nulls);
        }
        Value::Array(items) => items.iter_mut().for_each(drop_nulls),
        _ => {}
    }
}

/// Any data as indented lines, for commands that have no wording of their own.
fn outline(value: &Value) -> String {
    let hang = |text: String| text.replace('\n', "\n  ");
    let lines: Vec<String> = match value {
        Value::Object(members) => members
            .iter()
            .map(|(name, member)| (printable(name), member, outline(member)))
            .filter(|(.., text)| !text.is_empty())
            .map(|(name, member, text)| {
                let gap = if member.is_object() || member.is_array() {
                    "\n  "
                } else {
                    " "
                };
                format!("{BOLD}{name}{BOLD:#}:{gap}{}", hang(text))
            })
            .collect(),
        Value::Array(items) => items
            .iter()
            .map(|item| format!("- {}", hang(outline(item))))
            .collect(),
        Value::String(text) => vec![printable(text)],
        Value::Null => Vec::new(),
        other => vec![other.to_string()],
    };
    lines.join("\n")
}
