//! The doctor's checks, and the report that someone can paste into a request for help.

use memhtml_app::connections::without_secrets;
use memhtml_base::log;
use memhtml_install::{Check, CheckStatus, Fix, Status, Target};

use super::state::WindowState;

const LOG_LINES: usize = 30;

pub fn check(state: &WindowState, target: Target, mut each: impl FnMut(&Check)) -> Vec<Check> {
    let checks = memhtml_app::health::check(&state.env, &target, &mut |check| {
        if let Some(Fix::ShowFile { path }) = &check.fix {
            state.files.allow([path]);
        }
        each(check);
    });
    let mut latest = state.checks();
    latest.retain(|(checked, _)| *checked != target);
    latest.push((target, checks.clone()));
    checks
}

/// The latest checks of every connection and the end of the log, with no secrets and no home path.
pub fn report(state: &WindowState) -> String {
    let env = &state.env;
    let connections = memhtml_install::connections(env);
    let mut lines = vec![format!(
        "memhtml {} on {} {}",
        memhtml_base::release::version(),
        std::env::consts::OS,
        std::env::consts::ARCH
    )];
    for (target, checks) in state.checks().iter() {
        if let Some(status) = connections.iter().find(|status| status.target == *target) {
            lines.push(format!("\n{}", heading(status)));
            lines.extend(checks.iter().map(row));
        }
    }
    let logged = log::latest(env, LOG_LINES);
    if !logged.is_empty() {
        lines.push("\nLog".into());
        lines.extend(logged);
    }
    without_secrets(env, &(lines.join("\n") + "\n"))
}

fn heading(status: &Status) -> String {
    let Target {
        project, profile, ..
    } = &status.target;
    match project.as_ref().or(profile.as_ref()) {
        Some(folder) => format!("{} in {}", status.name, folder.display()),
        None => status.name.clone(),
    }
}

fn row(check: &Check) -> String {
    let status = match check.status {
        CheckStatus::Pass => "pass",
        CheckStatus::Warn => "warn",
        CheckStatus::Fail => "FAIL",
        CheckStatus::Unknown => "unknown",
    };
    format!("  {status:<8}{:<20} {}", check.name, check.detail)
}
