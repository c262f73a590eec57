//! Runs requests, or only plans them, and reports what came of each.

use memhtml_app::connections;
use memhtml_base::ErrorKind;
use memhtml_install::{Action, Outcome, Plan, ProblemKind, Request, Target, Way};
use serde_json::{Map, Value, json};

use super::{Selected, command_for, text};
use crate::cli::{Context, Failure, Reply};

pub struct Run<'a> {
    pub verb: &'static str,
    pub context: &'a Context,
    pub selected: &'a Selected,
    pub dry_run: bool,
}

impl Run<'_> {
    pub fn requests(&self, requests: &[Request]) -> Result<Reply, Failure> {
        let (plan, outcomes) = self.execute(requests)?;
        self.report(&plan, &outcomes, |target| {
            let choices = requests
                .iter()
                .find(|request| request.target == *target)
                .and_then(|request| request.choices.as_ref());
            json!({ "memhtmlRoot": choices.map(|choices| &choices.store) })
        })
    }

    pub fn execute(&self, requests: &[Request]) -> Result<(Plan, Vec<Outcome>), Failure> {
        let env = &self.context.env;
        if !self.dry_run {
            return Ok(connections::run(env, requests)?);
        }
        let plan = connections::preview(env, requests)?;
        let outcomes = plan.outcomes();
        Ok((plan, outcomes))
    }

    /// `extra` gives the members that only this command's rows have.
    pub fn report(
        &self,
        plan: &Plan,
        outcomes: &[Outcome],
        extra: impl Fn(&Target) -> Value,
    ) -> Result<Reply, Failure> {
        let (data, text) = self.describe(plan, outcomes, extra);
        self.reply(outcomes, data, text)
    }

    pub fn describe(
        &self,
        plan: &Plan,
        outcomes: &[Outcome],
        extra: impl Fn(&Target) -> Value,
    ) -> (Value, String) {
        let env = &self.context.env;
        let mut data = json!({ "action": self.verb, "scope": self.selected.scope(), "root": env.text(self.selected.root(env)) });
        if self.verb == "install" {
            data["memhtmlRoot"] = env.text(&self.context.store).into();
        }
        data["dryRun"] = self.dry_run.into();
        data["changed"] = outcomes.iter().any(|outcome| outcome.changed).into();
        data["hosts"] = outcomes
            .iter()
            .map(|outcome| self.row(plan, outcome, extra(&outcome.target)))
            .collect();
        // A diff of a large config is too costly to make for nobody.
        let text = if self.context.terminal {
            text::report(&plan.review(env), outcomes, self.dry_run)
        } else {
            String::new()
        };
        (data, text)
    }

    pub fn reply(&self, outcomes: &[Outcome], data: Value, text: String) -> Result<Reply, Failure> {
        match self.failure(outcomes) {
            Some(failure) => Err(failure.despite(data, text)),
            None => Ok(Reply::new("integrations.report", data).with_text(text)),
        }
    }

    fn row(&self, plan: &Plan, outcome: &Outcome, extra: Value) -> Value {
        let target = &outcome.target;
        let mut row = Map::from_iter([
            ("host".into(), json!(target.host)),
            ("changed".into(), json!(outcome.changed)),
        ]);
        row.extend(extra.as_object().cloned().unwrap_or_default());
        let rest = [
            ("entries", json!(outcome.entries)),
            ("backups", json!(outcome.backups)),
            (
                "receiptPath",
                json!(
                    self.context
                        .env
                        .text(&memhtml_install::receipt_path(&self.context.env, target))
                ),
            ),
            ("nextSteps", json!(outcome.next_steps)),
            ("notes", json!(outcome.notes)),
            ("warnings", json!(outcome.warnings)),
            ("kept", json!(outcome.kept)),
            ("problems", crate::cli::reply::to_value(&outcome.problems)),
        ];
        row.extend(rest.map(|(name, value)| (name.into(), value)));
        if self.dry_run && outcome.problems.is_empty() {
            // A program gets the exact text. A screen may be shared, so it gets no secrets.
            let shown = |text: String, syntax| {
                if self.context.terminal {
                    memhtml_edit::mask(&text, syntax)
                } else {
                    text
                }
            };
            let contents = plan
                .contents(target)
                .into_iter()
                .map(|(path, text, syntax)| (self.context.env.text(&path), shown(text, syntax)));
            row.insert("contents".into(), contents.collect());
        }
        row.into()
    }

    fn failure(&self, outcomes: &[Outcome]) -> Option<Failure> {
        let mut problems = outcomes
            .iter()
            .flat_map(|outcome| {
                outcome
                    .problems
                    .iter()
                    .map(move |problem| (outcome, problem))
            })
            .peekable();
        let &(first_outcome, first) = problems.peek()?;
        let mut failure = Failure {
            suggestions: Vec::new(),
            ..first.clone().into()
        };
        // Like an edit, this is something that --force gets past.
        if first.kind == ProblemKind::BadReceipt && first_outcome.action != Action::Disconnect {
            failure.kind = ErrorKind::IntegrationModified;
        }
        let mut lines = Vec::new();
        for (outcome, problem) in problems {
            lines.push(format!(
                "{} was left as it was. {}",
                outcome.name, problem.message
            ));
            let is_leaving = outcome.action == Action::Disconnect;
            let command = command_for(
                &self.context.env,
                if is_leaving {
                    "uninstall"
                } else if self.verb == "install" {
                    "install"
                } else {
                    "repair"
                },
                &outcome.target,
            );
            let retries = problem.ways.iter().map(|way| worded(way, &command));
            let paste = problem
                .paste
                .iter()
                .map(|paste| format!("To add it by hand:\n{paste}"));
            for suggestion in [problem.hint.clone()]
                .into_iter()
                .chain(retries)
                .chain(paste)
            {
                if !failure.suggestions.contains(&suggestion) {
                    failure.suggestions.push(suggestion);
                }
            }
        }
        Some(Failure {
            message: lines.join("\n"),
            ..failure
        })
    }
}

/// A way past a problem, as a command that retries `command`.
fn worded(way: Way, command: &str) -> String {
    let flag = match way {
        Way::FollowLink => "--follow-symlinks",
        Way::Restore => "--restore",
        Way::KeepEdit | Way::KeepTheirs | Way::AddByHand | Way::LeaveFile => "--keep-modified",
        Way::Replace => "--force",
        Way::Remove => "--remove-modified",
        Way::MendSettings => return "memhtml settings --mend".into(),
    };
    format!("{command} {flag}")
}
