//! The commands that only look: `list`, `doctor` and `ask`.

use std::path::PathBuf;

use memhtml_app::connections;
use memhtml_base::Environment;
use memhtml_install::hosts::{self, Host};
use memhtml_install::{Check, CheckStatus, Fix, State, Status, StatusCommand, Target};
use serde_json::{Value, json};

use super::{Selected, command_for, text};
use crate::cli::output::printable;
use crate::cli::reply::to_value;
use crate::cli::{Failure, Reply};

pub fn list(env: &Environment, project: Option<PathBuf>) -> Result<Reply, Failure> {
    let project = project
        .map(|folder| memhtml_install::project_root(env, &folder))
        .transpose()?;
    let mut statuses = memhtml_install::statuses(env, None);
    statuses.extend(
        project
            .iter()
            .flat_map(|root| memhtml_install::statuses(env, Some(root))),
    );
    let rows: Vec<_> = statuses.iter().map(|status| row(env, status)).collect();
    let data = json!({ "home": env.text(&env.home), "projectRoot": project.map(|root| env.text(&root)), "rows": rows });
    Ok(Reply::new("integrations.list", data).with_text(text::list(env, &statuses)))
}

fn row(env: &Environment, status: &Status) -> Value {
    let mut row = json!({
        "host": status.target.host,
        "scope": status.target.scope(),
        "root": env.text(&status.root),
        "state": status.state,
        "receiptPath": env.text(&status.receipt_path),
        "version": status.version,
        "memhtmlRoot": status.choices.as_ref().map(|choices| env.text(&choices.store)),
        "detail": status.detail,
        "detected": status.detected,
        "profile": status.target.profile.as_ref().map(|folder| env.text(folder)),
        "hooks": status.choices.as_ref().map(|choices| choices.mode),
        "outdated": (status.state != State::NotInstalled).then_some(status.outdated),
        "kept": (!status.kept.is_empty()).then_some(&status.kept),
        "hookEvents": (status.state != State::NotInstalled).then_some(&status.hook_events),
    });
    // As in the Node tool's rows, what does not apply is absent.
    if let Some(members) = row.as_object_mut() {
        members.retain(|_, member| !member.is_null());
    }
    row
}

pub fn doctor(env: &Environment, selected: &Selected) -> Result<Reply, Failure> {
    let mut rows = Vec::new();
    let mut lines = Vec::new();
    for target in selected.connected(env) {
        let mut checks = memhtml_app::health::check(env, &target, &mut |_| {});
        let is_connected = memhtml_install::receipt_path(env, &target).exists();
        checks
            .iter_mut()
            .for_each(|check| suggest_command(env, check, &target, is_connected));
        let healthy = checks.iter().all(|check| check.ok);
        lines.push(text::checks(
            hosts::find(&target.host).map_or(&target.host, |host| host.name),
            &checks,
        ));
        let profile = target.profile.as_ref().map(|folder| env.text(folder));
        rows.push(json!({ "host": target.host, "profile": profile, "healthy": healthy, "checks": to_value(&checks) }));
    }
    if rows.is_empty() {
        lines.push("No tool is connected. Connect them with: memhtml integrations install".into());
    }
    let healthy = !rows.is_empty() && rows.iter().all(|row| row["healthy"] == true);
    let data = json!({ "scope": selected.scope(), "root": env.text(selected.root(env)), "healthy": healthy, "hosts": rows });
    Ok(Reply::new("integrations.doctor", data).with_text(lines.join("\n")))
}

/// Where the window would show a button.
fn suggest_command(env: &Environment, check: &mut Check, target: &Target, is_connected: bool) {
    let command = match &check.fix {
        _ if check.status == CheckStatus::Pass => return,
        Some(Fix::Repair) => {
            command_for(env, if is_connected { "repair" } else { "install" }, target)
        }
        Some(Fix::ChooseStore) => format!("{} --repo DIR", command_for(env, "repair", target)),
        Some(Fix::MendStore) => "memhtml mend".into(),
        _ => return,
    };
    check.suggestions.push(command);
}

pub fn ask(env: &Environment, host: &Host) -> Result<Reply, Failure> {
    let answer = connections::ask(env, &memhtml_install::current_target(env, host))?;
    let stopped = if answer.timed_out {
        StatusCommand::STOPPED
    } else {
        ""
    };
    let output = [&answer.output, stopped].join("\n").trim().to_owned();
    let data = json!({ "host": host.id, "command": host.status_command, "output": output });
    Ok(Reply::new("integrations.answer", data).with_text(printable(&output)))
}
