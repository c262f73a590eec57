//! Checks that a memory can really reach the model. Row names and order follow the Node tool's.

mod ask;
mod probes;

use std::path::{Path, PathBuf};

pub use ask::{Printed, StatusCommand, status_command};
use memhtml_base::Environment;
pub use probes::DOCTOR_CLIENT;
use probes::Prober;

use crate::computer::disk::Disk;
use crate::computer::lists::extend_unique;
use crate::computer::problem::ProblemKind;
use crate::computer::settings::Settings;
use crate::connection::inspection::{Condition, Inspection};
use crate::connection::receipt::Receipt;
use crate::connection::resolved::Connection;
use crate::connection::status::{HookEventStatus, HookState};
use crate::host::HookEvent;
use crate::host::check::{Check, Fix};
use crate::pieces::artifact::{Piece, Role};
use crate::pieces::hook_command;
use crate::plan::warnings;
use crate::request::{Mode, Target};

/// Hands each row to `each` as it finishes, and returns them all.
pub fn doctor(env: &Environment, target: &Target, each: &mut dyn FnMut(&Check)) -> Vec<Check> {
    let mut checks = Vec::new();
    let mut add = |check: Check| {
        each(&check);
        checks.push(check);
    };
    let disk = Disk::default();
    match Connection::open(env, &disk, target) {
        Ok(connection) => match (&connection.receipt, &connection.receipt_problem) {
            (Some(receipt), _) => examine(&connection, receipt, &mut add),
            (None, Some(problem)) => add(Check::fail("receipt", &problem.message)
                .suggest(&problem.hint)
                .fixed_by(Fix::Repair)),
            (None, None) => add(Check::fail(
                "receipt",
                format!("{} is not connected.", connection.host.name),
            )
            .fixed_by(Fix::Repair)),
        },
        Err(problem) => add(Check::fail("receipt", problem.message)),
    }
    checks
}

fn examine(connection: &Connection, receipt: &Receipt, add: &mut dyn FnMut(Check)) {
    let inspection = Inspection::of(connection);
    let status = inspection.status(connection);
    let prober = Prober {
        connection,
        receipt,
    };
    let store = connection.env.shorten(&receipt.memhtml_root);

    add(Check::pass(
        "receipt",
        format!("It was connected by memhtml {}.", receipt.version),
    ));
    let binary = &receipt.binary;
    for (name, path) in [
        ("binary-node", &binary.node),
        ("binary-cli", &binary.cli),
        ("binary-mcp", &binary.mcp),
    ] {
        add(program_row(connection, receipt, name, path));
    }
    add(prober.version());
    add(if status.store_missing {
        Check::fail(
            "store-root",
            format!("The memory folder is no longer at {store}."),
        )
        .fixed_by(Fix::ChooseStore)
    } else {
        Check::pass("store-root", format!("The memory folder is at {store}."))
    });
    entry_rows(connection, &inspection)
        .into_iter()
        .for_each(&mut *add);
    add(presence_row(
        &inspection,
        "hooks",
        &[Role::Hooks, Role::Plugin],
        "Automatic recall",
    ));
    add(presence_row(
        &inspection,
        "instruction-block",
        &[Role::InstructionBlock, Role::Rules],
        "The note in its instructions",
    ));
    add(presence_row(
        &inspection,
        "skill",
        &[Role::Skill],
        "The memhtml skill",
    ));
    trace_root_row(connection, &inspection)
        .into_iter()
        .for_each(&mut *add);
    // Starting the Node tool's server would create a store.
    let untried = |name| {
        Check::fail(name, "Not tried, because the memory folder is missing.")
            .fixed_by(Fix::ChooseStore)
    };
    add(if status.store_missing {
        untried("mcp-handshake")
    } else {
        prober.handshake()
    });
    connection
        .at_recorded_site(|site| site.host.all_checks(site))
        .into_iter()
        .for_each(&mut *add);
    status
        .hook_events
        .iter()
        .for_each(|hook| add(event_row(connection, hook)));
    syntax_rows(connection, &inspection)
        .into_iter()
        .for_each(&mut *add);
    if receipt.hooks != Mode::None {
        add(if status.store_missing {
            untried("hook-run")
        } else {
            prober.hook(&inspection)
        });
    }
    settings_row(connection, receipt)
        .into_iter()
        .for_each(&mut *add);
    if let Some(problem) = &inspection.refusal {
        add(Check::fail("up-to-date", &problem.message)
            .suggest(&problem.hint)
            .fixed_by(Fix::Repair));
    }
    if let Some(reason) = status
        .outdated_because
        .filter(|_| !status.store_missing && !status.program_missing)
    {
        add(Check::warn("up-to-date", reason).fixed_by(Fix::Repair));
    }
}

fn program_row(connection: &Connection, receipt: &Receipt, name: &str, path: &Path) -> Check {
    let shown = connection.env.shorten(path);
    if path.exists() {
        Check::pass(name, format!("The program is at {shown}."))
    } else if receipt.bare_command {
        Check::pass(
            name,
            "The program is called by name, so its place is not recorded in any config.",
        )
    } else {
        Check::fail(name, format!("The program is no longer at {shown}.")).fixed_by(Fix::Repair)
    }
}

fn entry_rows(connection: &Connection, inspection: &Inspection) -> Vec<Check> {
    let mut entries = Vec::new();
    extend_unique(
        &mut entries,
        inspection
            .claims
            .iter()
            .map(|(claim, _)| (&claim.path, claim.role))
            .chain(inspection.kept.iter().map(|kept| (&kept.path, kept.role))),
    );
    let row = |(path, role): (&PathBuf, Role)| {
        let (name, shown) = (
            format!("entry:{}", role.name()),
            connection.env.shorten(path),
        );
        let mut conditions = inspection
            .claims
            .iter()
            .filter(|(claim, _)| claim.path == *path && claim.role == role)
            .map(|(_, condition)| condition);
        match conditions
            .find(|condition| matches!(condition, Condition::Missing | Condition::Obstructed(_)))
        {
            Some(Condition::Obstructed(problem)) => {
                // The review offers whichever ways past it there are.
                let fix = match problem.kind {
                    ProblemKind::Modified | ProblemKind::Broken => Fix::Repair,
                    _ => Fix::ShowFile { path: path.clone() },
                };
                Check::fail(
                    name,
                    problem.message.replace(&*path.to_string_lossy(), &shown),
                )
                .suggest(&problem.hint)
                .fixed_by(fix)
            }
            Some(_) => Check::fail(name, format!("memhtml's part of {shown} is gone."))
                .fixed_by(Fix::Repair),
            None => kept_row(connection, inspection, path, role).unwrap_or_else(|| {
                Check::pass(
                    name,
                    format!("memhtml's part of {shown} is as it was installed."),
                )
            }),
        }
    };
    entries.into_iter().map(row).collect()
}

fn kept_row(
    connection: &Connection,
    inspection: &Inspection,
    path: &Path,
    role: Role,
) -> Option<Check> {
    let here = inspection
        .kept
        .iter()
        .filter(|kept| kept.path == path && kept.role == role);
    let kept = here.max_by_key(|kept| kept.left_behind.is_some())?;
    let (name, shown) = (
        format!("entry:{}", role.name()),
        connection.env.shorten(path),
    );
    Some(match &kept.left_behind {
        None => Check::pass(
            name,
            format!("memhtml's part of {shown} is your own version, which you chose to keep."),
        ),
        Some(store) => Check::warn(
            name,
            format!(
                "What you kept in {shown} was left behind when the memory folder changed from {}.",
                connection.env.shorten(store)
            ),
        )
        .fixed_by(Fix::Repair),
    })
}

fn presence_row(inspection: &Inspection, name: &str, roles: &[Role], what: &str) -> Check {
    let conditions: Vec<_> = inspection
        .claims
        .iter()
        .filter(|(claim, _)| roles.contains(&claim.role))
        .map(|(_, condition)| condition)
        .collect();
    if conditions.is_empty() {
        Check::pass(name, format!("{what} is not part of this connection."))
    } else if conditions
        .iter()
        .any(|condition| matches!(condition, Condition::Missing))
    {
        Check::fail(name, format!("{what} is missing.")).fixed_by(Fix::Repair)
    } else {
        Check::pass(name, format!("{what} is in place."))
    }
}

fn trace_root_row(connection: &Connection, inspection: &Inspection) -> Option<Check> {
    let named = inspection
        .claims
        .iter()
        .find_map(|(claim, _)| match &claim.piece {
            Piece::Hook { handler, .. } => {
                hook_command::flag(handler, "--trace-root").map(PathBuf::from)
            }
            _ => None,
        });
    let folder = named.or_else(|| connection.at_recorded_site(|site| site.trace_root()))?;
    let shown = connection.env.shorten(&folder);
    Some(match std::fs::read_dir(&folder) {
        Ok(_) => Check::pass(
            "trace-root",
            format!("Past chats can be read from {shown}."),
        ),
        Err(error) => Check::fail(
            "trace-root",
            format!(
                "Past chats cannot be read from {shown}: {}.",
                memhtml_base::error::cause(&error)
            ),
        )
        .suggest(format!(
            "Start {} once, so that it creates the folder.",
            connection.host.name
        )),
    })
}

fn event_row(connection: &Connection, hook: &HookEventStatus) -> Check {
    let name = format!("hook:{}", hook.event);
    let event = connection
        .host
        .dialect
        .events
        .iter()
        .find(|(_, called)| *called == hook.event);
    let what = match event.map(|(event, _)| event) {
        Some(HookEvent::SessionStart) => "Recall at chat start",
        Some(HookEvent::UserPromptSubmit) => "Recall on each prompt",
        Some(HookEvent::Stop) => "Saving each turn",
        Some(HookEvent::PreCompact) => "Saving history before a chat is shortened",
        Some(HookEvent::SessionEnd) => "Saving history when a chat ends",
        None => "An earlier version's command",
    };
    match hook.state {
        HookState::Current => Check::pass(name, format!("{what} is current.")),
        HookState::Stale => Check::warn(
            name,
            format!("{what} is out of date: it no longer matches what memhtml would set up."),
        )
        .fixed_by(Fix::Repair),
        HookState::Missing => {
            Check::fail(name, format!("{what} is missing.")).fixed_by(Fix::Repair)
        }
    }
}

fn syntax_rows(connection: &Connection, inspection: &Inspection) -> Vec<Check> {
    let mut strict: Vec<_> = inspection
        .today
        .iter()
        .filter(|artifact| !artifact.rejects.is_empty())
        .collect();
    strict.dedup_by_key(|artifact| &artifact.path);
    let row = |artifact: &crate::Artifact| {
        let detail = warnings::rejected_syntax(
            connection,
            artifact,
            &mut connection.open_file(&artifact.path).ok()?,
        )?;
        Some(
            Check::fail("config-syntax", detail).fixed_by(Fix::ShowFile {
                path: artifact.path.clone(),
            }),
        )
    };
    strict.into_iter().filter_map(row).collect()
}

fn settings_row(connection: &Connection, receipt: &Receipt) -> Option<Check> {
    match Settings::load(connection.env) {
        Ok(settings) => (receipt.hooks != Mode::None
            && settings.is_paused(connection.target.project.as_deref()))
        .then(|| Check::warn("paused", "Automatic recall is paused.")),
        Err(problem) => Some(
            Check::fail("settings", problem.message)
                .suggest(problem.hint)
                .fixed_by(Fix::ShowFile {
                    path: Settings::path(connection.env),
                }),
        ),
    }
}
