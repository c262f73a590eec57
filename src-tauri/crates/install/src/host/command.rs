//! A hook's argument list as the one string that a host hands to a shell.

use std::borrow::Cow;
use std::path::Path;

use memhtml_base::Os;

use super::{HookEvent, Site};
use crate::computer::problem::{Problem, ProblemKind};

/// Ends a command well where the program is missing, in `sh` and in both PowerShells.
pub(crate) const ALWAYS_SUCCEED: &str = " ; exit 0";

/// The Node tool's quoting, by which it recognises the command.
pub(crate) fn posix(words: &[String]) -> String {
    let quoted: Vec<Cow<str>> = words
        .iter()
        .map(|word| match is_plain(word, "_./:=@%+-") {
            true => word.into(),
            false => format!("'{}'", word.replace('\'', r#"'"'"'"#)).into(),
        })
        .collect();
    quoted.join(" ")
}

/// A quoted program needs the call operator. `cmd` rejects that, so it is left out where it can be.
pub(crate) fn powershell(words: &[String]) -> String {
    let quoted: Vec<Cow<str>> = words
        .iter()
        .map(|word| match is_plain(word, r"_.:\-") {
            true => word.into(),
            false => format!("'{}'", double_quotes(word)).into(),
        })
        .collect();
    let line = quoted.join(" ");
    if line.starts_with('\'') {
        format!("& {line}")
    } else {
        line
    }
}

/// A command for a person to paste into this system's usual terminal.
pub fn typed_command(os: Os, words: &[String]) -> String {
    match os {
        Os::Windows => powershell(words),
        Os::Linux | Os::MacOs => posix(words),
    }
}

/// For a host that may hand the line to either shell. Both take a word whose spaces alone are
/// quoted; any other punctuation leaves a line for PowerShell only.
pub(crate) fn powershell_or_cmd(words: &[String]) -> String {
    let is_safe = |letter: char| letter.is_alphanumeric() || r"_.:\- ".contains(letter);
    let suits_both = |word: &String| {
        // A backslash would escape the quote that follows it.
        let has_bare_edges = word.split(' ').all(|part| !part.is_empty()) && !word.contains(r"\ ");
        has_bare_edges && word.chars().all(is_safe)
    };
    if !words.iter().all(suits_both) {
        return powershell(words);
    }
    let quoted: Vec<_> = words
        .iter()
        .map(|word| word.replace(' ', r#"" ""#))
        .collect();
    quoted.join(" ")
}

pub(crate) fn cmd(words: &[String]) -> String {
    let quoted = |word: &String| match is_plain(word, r"_.:\-") {
        true => word.clone(),
        false => format!("\"{word}\""),
    };
    words.iter().map(quoted).collect::<Vec<_>>().join(" ")
}

/// PowerShell also ends a string at a typographic single quote.
fn double_quotes(word: &str) -> String {
    let times = |letter| 1 + usize::from(matches!(letter, '\'' | '\u{2018}'..='\u{201b}'));
    word.chars()
        .flat_map(|letter| std::iter::repeat_n(letter, times(letter)))
        .collect()
}

fn is_plain(word: &str, punctuation: &str) -> bool {
    let is_safe = |letter: char| letter.is_ascii_alphanumeric() || punctuation.contains(letter);
    !word.is_empty() && word.chars().all(is_safe)
}

/// Whether a host that fills in `$NAME` as well as `${NAME}` would change this text.
pub(crate) fn has_variable(text: &str) -> bool {
    let starts_name = |letter: char| letter.is_ascii_alphanumeric() || "_{".contains(letter);
    let mut after_dollars = text.split('$').skip(1);
    after_dollars.any(|rest| rest.starts_with(starts_name))
}

pub(crate) fn has_braced_variable(text: &str) -> bool {
    text.contains("${")
}

impl Site<'_> {
    /// These words for this system's usual shell.
    pub(crate) fn shell_line(&self, words: &[String]) -> String {
        match self.env.os {
            Os::Windows => powershell(words),
            Os::Linux | Os::MacOs => posix(words),
        }
    }

    pub(crate) fn hook_line(&self, event: HookEvent) -> String {
        let line = self.shell_line(&self.hook_words(event));
        if self.is_portable() {
            line + ALWAYS_SUCCEED
        } else {
            line
        }
    }

    /// For a host that names no shell for Windows, and goes on when the program is missing.
    pub(crate) fn hook_line_for_any_shell(&self, event: HookEvent) -> String {
        let words = self.hook_words(event);
        match self.is_for_windows() {
            // Bash would drop the backslashes, and Windows takes either kind.
            true => powershell_or_cmd(&words).replace('\\', "/"),
            false => posix(&words),
        }
    }

    /// The hook must be spelled for Windows. One shared with a team suits every system as it is.
    pub(crate) fn is_for_windows(&self) -> bool {
        self.env.os == Os::Windows && !self.is_portable()
    }

    /// Refuses a path that we would write and that the host would not read back as written.
    pub(crate) fn require_literal_paths(&self, mangles: fn(&str) -> bool) -> Result<(), Problem> {
        if self.is_portable() {
            return Ok(());
        }
        let trace_root = self.trace_root();
        let written = [
            Some(self.choices.store.as_path()),
            (!self.choices.bare).then_some(self.program),
            self.choices.mcp_program.as_deref(),
            trace_root.as_deref(),
        ];
        let refuse = |path: &Path, why: &str| {
            let what = format!(
                "cannot be written into {}'s settings: {why}.",
                self.host.name
            );
            let hint = "Rename the folder, or choose one with a plainer name.";
            Problem::with_file(ProblemKind::Unsupported, path, &what, hint)
        };
        for path in written.into_iter().flatten() {
            let text = self.env.text(path);
            if path.to_str().is_none() || text.contains(char::is_control) {
                return Err(refuse(path, "the name has a character that is not text"));
            }
            if mangles(&text) {
                let why = "it would take part of the name for a variable or a comment";
                return Err(refuse(path, why));
            }
        }
        Ok(())
    }
}
