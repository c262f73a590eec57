//! Claude Code, which is also the Code tab of Claude Desktop.

mod chats;
mod checks;
mod files;
mod managed;

use std::path::Path;

use files::{hooks_file, http_port, servers_file};
use memhtml_base::text::without_mark;
use memhtml_edit::{Quirk, Syntax};
use serde_json::{Value, json};

use crate::computer::problem::Problem;
use crate::host::dialect::{self, PASCAL_CASE_EVENTS};
use crate::host::instructions::{self, Placement};
use crate::host::permissions;
use crate::host::spec::{At, Commands, Folder, Hooks, Host, Instructions, Server};
use crate::host::switches::Config;
use crate::host::untyped::Untyped::{Between, Notice, Placeholder};
use crate::host::{Dialect, Hiding, HookEvent, Site, http_key, http_probe, parts};
use crate::pieces::artifact::Artifact;

pub(super) const HOST: Host = Host {
    id: "claude",
    name: "Claude Code",
    is_tested: true,
    folder: Folder::Home(".claude"),
    profile_variable: Some("CLAUDE_CONFIG_DIR"),
    project: Ok(".claude"),
    server: Server {
        rejects: REJECTED,
        ..Server::json(At::By(servers_file))
    },
    hooks: Hooks::Commands(Commands {
        handler,
        rejects: REJECTED,
        ..Commands::json(At::By(hooks_file))
    }),
    dialect: Dialect {
        events: PASCAL_CASE_EVENTS,
        message: chats::message,
        chats: chats::CHATS,
        untyped: &[
            Between("<system-reminder>", "</system-reminder>"),
            Between("<ide_opened_file>", "</ide_opened_file>"),
            Between("<ide_selection>", "</ide_selection>"),
            Notice("<task-notification>"),
            Notice("<teammate-message"),
            Notice("<cross-session-message"),
            Notice("<command-"),
            Notice("<local-command-"),
            Notice("<bash-"),
            Notice("[Request interrupted"),
            Placeholder("[Image #"),
            Placeholder("[Image: source"),
            Placeholder("[Pasted text #"),
            Placeholder("[...Truncated text #"),
        ],
        http_client: Some("claude-code"),
        marks_commands_with: Some("CLAUDE_CODE_CHILD_SESSION"),
        ..Dialect::COMMON
    },
    instructions: Instructions::BlockBy(placement),
    skills: Some(At::Own("skills")),
    permissions: Some(|site| permissions::allow_list(site, At::By(hooks_file), REJECTED)),
    loads_note,
    amend: |site, all| {
        all[0].locked_by_host = site.project.is_none();
        all.extend(import(site, &placement(site)));
        Ok(())
    },
    hiding,
    settings: Some(checks::layers),
    switches: checks::SWITCHES,
    checks: checks::others,
    status_command: &["claude", "mcp", "list"],
    notes,
    reload: Some("Start a new chat in Claude Code."),
    trust: Some(checks::APPROVE),
    further_steps,
    can_use_http: true,
    has_indexable_transcripts: true,
    ..Host::USUAL
};

const REJECTED: &[Quirk] = &[Quirk::Comment, Quirk::TrailingComma];
const IMPORT: &str = "@AGENTS.md";

fn handler(site: &Site, event: HookEvent, _: &str) -> Result<Value, Problem> {
    // Claude Code skips an HTTP hook at chat start, so only the prompt can use one.
    let port = http_port(site).filter(|_| event == HookEvent::UserPromptSubmit);
    let mut handler = if let Some(port) = port {
        http_handler(site, port)?
    } else if site.is_for_windows() {
        // A string would run in Git Bash or in PowerShell, and no quoting suits both.
        let words = site.hook_words(event);
        json!({ "type": "command", "command": words[0], "args": words[1..] })
    } else {
        parts::usual_handler(site, event)
    };
    handler["timeout"] = dialect::timeout(event).into();
    Ok(handler)
}

fn http_handler(site: &Site, port: u16) -> Result<Value, Problem> {
    let key = match site.project {
        Some(_) => format!("${}", http_key::VARIABLE),
        None => http_key::for_site(site)?,
    };
    let mut handler = json!({
        "type": "http",
        "url": http_probe::prompt_url(port),
        // Other programs serve the same route, so the second header marks the hook as ours.
        "headers": { "Authorization": format!("Bearer {key}"), "X-Memhtml-Host": site.host.id },
    });
    if site.project.is_some() {
        handler["allowedEnvVars"] = json!([http_key::VARIABLE]);
    }
    Ok(handler)
}

fn hiding(site: &Site) -> Vec<Hiding> {
    let in_project = |project: &Path| Hiding {
        by: ["CLAUDE.md", "CLAUDE.local.md", ".claude/CLAUDE.md"]
            .map(|name| project.join(name))
            .into(),
        hidden: vec![project.join("AGENTS.md"), site.folder().join("AGENTS.md")],
    };
    site.project.map(in_project).into_iter().collect()
}

fn placement(site: &Site) -> Placement {
    let Some(project) = site.project else {
        return instructions::choose(site, &[site.folder().join("CLAUDE.md")]);
    };
    let (own, shared) = (project.join("CLAUDE.md"), project.join("AGENTS.md"));
    // A block that is in place stays there when another tool later creates AGENTS.md.
    let stays_in_own = instructions::known_block(site, &own)
        .is_some_and(|body| body.trim() != IMPORT)
        && !instructions::is_same_file(&own, &shared);
    let has_shared =
        site.disk.has_file(&shared) || instructions::known_block(site, &shared).is_some();
    if has_shared && !stays_in_own {
        instructions::choose(site, &[shared])
    } else {
        instructions::choose(site, &[own, shared])
    }
}

/// The line in CLAUDE.md that brings in AGENTS.md. Without a CLAUDE.md, that file is read anyway.
fn import(site: &Site, placement: &Placement) -> Option<Artifact> {
    let project = site.project?;
    let (own, shared) = (project.join("CLAUDE.md"), project.join("AGENTS.md"));
    let is_needed = placement.file.as_ref() == Some(&shared)
        && !instructions::is_same_file(&own, &shared)
        && !instructions::users_text(site, &own).is_some_and(|text| imports_shared(&text))
        && instructions::would_hide(site, &own, Some(&shared)).is_none();
    is_needed.then(|| Artifact::block(own, IMPORT.into()))
}

/// An import counts anywhere in the text, except inside a code fence.
fn imports_shared(text: &str) -> bool {
    let outside_fences = without_mark(text).split("```").step_by(2);
    outside_fences
        .flat_map(str::split_whitespace)
        .any(|word| word == IMPORT || word == "@./AGENTS.md")
}

fn notes(site: &Site) -> Vec<String> {
    let mut notes = Vec::new();
    if site.indexes_transcripts() {
        notes.push(
            "Claude Code's past chats become searchable on this computer, with passwords and keys removed."
                .into(),
        );
    }
    if site.is_portable() && !site.events().is_empty() {
        notes.push(
            "Claude Code recalls by itself only when it is started in the project's top folder."
                .into(),
        );
    }
    if http_port(site).is_some() && site.project.is_none() {
        let file = site.env.shorten(&hooks_file(site));
        notes.push(format!(
            "{file} will hold the key to the local memory server. Do not share that file."
        ));
    }
    notes
}

fn further_steps(site: &Site) -> Vec<String> {
    let mut steps = Vec::new();
    if let Some(port) = http_port(site) {
        steps.push(http_probe::start_step(site, port));
        if site.project.is_some() {
            steps.push(format!(
                "Give Claude Code and the server the same key, in the variable {}.",
                http_key::VARIABLE
            ));
        }
    }
    steps
}

/// Its automatic memory can be switched off, which leaves `CLAUDE.md` in use.
fn loads_note(file: &Path) -> bool {
    let memory = file.ancestors().find(|folder| folder.ends_with("memory"));
    let projects = memory
        .and_then(|folder| folder.ancestors().nth(2))
        .filter(|folder| folder.ends_with("projects"));
    projects.is_none_or(|projects| {
        let settings = Config::at(projects.with_file_name("settings.json"), Syntax::Json);
        settings.get(&["autoMemoryEnabled"]) != false
    })
}
