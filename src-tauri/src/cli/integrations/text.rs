//! The `integrations` commands as a person reads them.

use anstyle::{AnsiColor, Style};
use memhtml_base::Environment;
use memhtml_edit::{Diff, LineChange};
use memhtml_install::{
    Action, Check, CheckStatus, FileChange, Outcome, Review, State, Status, ToolReview,
};

use crate::cli::output::{BOLD, DIM, RED, printable};

const GREEN: Style = AnsiColor::Green.on_default();
const YELLOW: Style = AnsiColor::Yellow.on_default();

/// Our own new files are long and always the same, so a finished run only names them.
pub fn report(review: &Review, outcomes: &[Outcome], dry_run: bool) -> String {
    if outcomes.is_empty() {
        return "There is nothing to do. `memhtml integrations list` shows the tools and their states.".into();
    }
    let mut lines = review.setup.clone();
    for (tool, outcome) in review
        .tools
        .iter()
        .zip(outcomes)
        .filter(|(_, outcome)| outcome.problems.is_empty())
    {
        lines.push(String::new());
        describe(tool, outcome, dry_run, &mut lines);
    }
    for problem in outcomes.iter().flat_map(|outcome| &outcome.problems) {
        if let (Some(path), Some(diff)) = (&problem.path, &problem.diff) {
            lines.push(format!(
                "\n{BOLD}{}{BOLD:#} {DIM}(ours, then theirs){DIM:#}",
                printable(&path.to_string_lossy())
            ));
            add_diff(diff, &mut lines);
        }
    }
    if dry_run {
        lines.push("\nThis was a dry run: nothing was written.".into());
    }
    lines.join("\n").trim_start().into()
}

fn describe(tool: &ToolReview, outcome: &Outcome, dry_run: bool, lines: &mut Vec<String>) {
    let result = match outcome.action {
        Action::Connect => "connected",
        Action::Update => "updated",
        Action::Disconnect => "disconnected",
        Action::Nothing => {
            return lines.push(format!("{BOLD}{}{BOLD:#}: nothing to change", tool.name));
        }
    };
    lines.push(format!(
        "{BOLD}{}{BOLD:#}: {}{result}",
        tool.name,
        if dry_run { "would be " } else { "" }
    ));
    lines.extend(
        tool.sentences
            .iter()
            .map(|sentence| format!("  {}", printable(sentence))),
    );
    for file in &tool.files {
        let change = match file.change {
            FileChange::New => "new",
            FileChange::Changed => "changed",
            FileChange::Removed => "removed",
        };
        let target = file
            .link_target
            .as_ref()
            .map(|target| format!(" -> {target}"))
            .unwrap_or_default();
        lines.push(format!(
            "  {BOLD}{}{BOLD:#} {DIM}({change}){DIM:#}",
            printable(&format!("{}{target}", file.shown))
        ));
        if dry_run || file.change == FileChange::Changed {
            add_diff(&file.diff, lines);
        }
    }
    let kept: Vec<_> = outcome
        .kept
        .iter()
        .map(|path| path.display().to_string())
        .collect();
    let no_steps = Vec::new();
    let next_steps = if dry_run {
        &no_steps
    } else {
        &outcome.next_steps
    };
    for (label, style, texts) in [
        ("kept", YELLOW, &kept),
        ("warning", YELLOW, &outcome.warnings),
        ("note", DIM, &outcome.notes),
        ("next", GREEN, next_steps),
    ] {
        lines.extend(
            texts
                .iter()
                .map(|text| format!("  {style}{label}:{style:#} {}", printable(text))),
        );
    }
}

fn add_diff(diff: &Diff, lines: &mut Vec<String>) {
    for hunk in &diff.hunks {
        if hunk.lines_before > 0 {
            lines.push(format!(
                "  {DIM}     … {} unchanged{DIM:#}",
                hunk.lines_before
            ));
        }
        for line in &hunk.lines {
            let (sign, style) = match line.change {
                LineChange::Added => ('+', GREEN),
                LineChange::Removed => ('-', RED),
                LineChange::Context => (' ', Style::new()),
            };
            let number = line.new_number.or(line.old_number).unwrap_or_default();
            lines.push(format!(
                "  {DIM}{number:>6}{DIM:#} {style}{sign} {}{style:#}",
                printable(&line.text)
            ));
        }
    }
}

pub fn list(env: &Environment, statuses: &[Status]) -> String {
    let line = |status: &Status| {
        let (state, style) = match status.state {
            State::NotInstalled if !status.detected => ("not found", DIM),
            State::NotInstalled => ("not connected", Style::new()),
            State::Modified if status.problems.is_empty() && status.missing.is_empty() => {
                ("edit kept", YELLOW)
            }
            State::Modified => ("modified", RED),
            State::Installed if status.outdated => ("outdated", YELLOW),
            State::Installed if status.needs_approval => ("needs approval", YELLOW),
            State::Installed => ("connected", GREEN),
        };
        let place = status
            .target
            .project
            .as_ref()
            .or(status.target.profile.as_ref())
            .map_or_else(|| "everywhere".into(), |folder| env.shorten(folder));
        let detail = status
            .detail
            .as_ref()
            .map(|detail| format!("\n    {DIM}{}{DIM:#}", printable(detail)))
            .unwrap_or_default();
        format!(
            "{BOLD}{:<16}{BOLD:#}{:<18}{style}{state:<16}{style:#}{}{detail}",
            status.target.host,
            status.name,
            printable(&place)
        )
    };
    statuses.iter().map(line).collect::<Vec<_>>().join("\n")
}

pub fn checks(name: &str, checks: &[Check]) -> String {
    let verdict = if checks.iter().all(|check| check.ok) {
        "healthy"
    } else {
        "not healthy"
    };
    let mut lines = vec![format!("{BOLD}{name}{BOLD:#}: {verdict}")];
    for check in checks {
        let (word, style) = match check.status {
            CheckStatus::Pass => ("pass", GREEN),
            CheckStatus::Warn => ("warn", YELLOW),
            CheckStatus::Fail => ("FAIL", RED),
            CheckStatus::Unknown => ("unknown", YELLOW),
        };
        lines.push(format!(
            "  {style}{word:<8}{style:#}{:<25}{}",
            printable(&check.name),
            printable(&check.detail)
        ));
        lines.extend(
            check
                .suggestions
                .iter()
                .map(|step| format!("{:35}{DIM}{}{DIM:#}", "", printable(step))),
        );
    }
    lines.join("\n") + "\n"
}
