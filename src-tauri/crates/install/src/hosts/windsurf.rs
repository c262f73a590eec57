//! Windsurf, now Devin Desktop. Its default agent shares these files with Devin's command line.

use std::path::PathBuf;

use memhtml_edit::Syntax;

use crate::host::dialect;
use crate::host::places::below;
use crate::host::spec::{
    At, Commands, Folder, Hooks, Host, Instructions, Loads, Server, ServerFolder, Signs, Switch,
};
use crate::host::switches::Config;
use crate::host::{Borrower, Dialect, HookEvent, Keeps, Site, loads, parts, switches};

pub(super) const HOST: Host = Host {
    id: "windsurf",
    name: "Windsurf",
    server_folder: ServerFolder::Unknown,
    folder: Folder::ConfigOrRoaming("devin", "devin"),
    signs: Signs::or_in(|site| vec![cascade_folder(site)]),
    variables: &["XDG_CONFIG_HOME"],
    project: Ok(".devin"),
    server: SERVER,
    hooks: Hooks::Commands(Commands::for_any_shell(At::Each(
        "config.json",
        ".devin/hooks.v1.json",
    ))),
    dialect: Dialect {
        events: &[
            (HookEvent::SessionStart, "SessionStart"),
            (HookEvent::UserPromptSubmit, "UserPromptSubmit"),
            (HookEvent::Stop, "Stop"),
        ],
        render: dialect::pascal_case_json,
        keeps: Keeps::ForAWhile,
        borrower: Some(Borrower {
            from: "claude",
            // Claude Code always names a transcript, also where it has inherited the variable.
            is_calling: |env, payload| {
                env.var(PROJECT_VARIABLE).is_some() && payload["transcript_path"].is_null()
            },
            own_hooks: "config.json",
        }),
        folder_variable: Some(PROJECT_VARIABLE),
        ..Dialect::COMMON
    },
    instructions: Instructions::Among(Loads::AGENTS, Loads::AGENTS),
    also_loads,
    amend: |site, all| {
        let cascade = cascade_folder(site);
        if site.project.is_some() {
            parts::drop_outer_key(all);
        } else if cascade.is_dir() {
            all.push(SERVER.artifact_in(site, cascade.join(SERVERS_FILE)));
        }
        Ok(())
    },
    switches: &[Switch::DISABLED],
    checks: |site, _| switches::unseen_trust(site, TRUST),
    mode_note: Some(CASCADE),
    notes: |site| Vec::from_iter(site.events().first().map(|_| CASCADE.into())),
    reload: Some("Start a new chat in Windsurf."),
    trust: Some(TRUST),
    ..Host::USUAL
};

const SERVERS_FILE: &str = "mcp_config.json";
const SERVER: Server = Server::json(At::Own(SERVERS_FILE));
const PROJECT_VARIABLE: &str = "DEVIN_PROJECT_DIR";
const CASCADE: &str = "Windsurf's older agent, Cascade, recalls only when asked.";
const TRUST: &str =
    "Trust the folder in Windsurf. In Restricted Mode it recalls nothing by itself.";

fn also_loads(site: &Site) -> Vec<PathBuf> {
    let read = |folder: PathBuf| Config::read(site, folder.join("config.json"), Syntax::Json);
    let layers = [site.folder_here(), site.folder()].map(read);
    match switches::layer_with(&layers, &["read_config_from", "claude"], false) {
        Some(_) => Vec::new(),
        None => loads::each(site, &["~/.claude/CLAUDE.md"], &["CLAUDE.md"]),
    }
}

fn cascade_folder(site: &Site) -> PathBuf {
    below(&site.env.home, ".codeium/windsurf")
}
