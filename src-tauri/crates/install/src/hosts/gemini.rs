//! Gemini CLI.

mod chats;

use std::path::{Path, PathBuf};

use memhtml_base::paths;
use memhtml_edit::{Quirk, Syntax};
use serde_json::{Value, json};

use crate::host::check::Check;
use crate::host::command::{self, ALWAYS_SUCCEED};
use crate::host::dialect::{self, string};
use crate::host::permissions::HARMLESS;
use crate::host::spec::{
    At, Commands, Folder, Hooks, Host, Instructions, Off, Server, Signs, Switch,
};
use crate::host::switches::{Config, MCP_ENABLED, PROJECT_TRUST, Row};
use crate::host::untyped::Untyped::{Between, Notice, Placeholder};
use crate::host::{Dialect, HookEvent, Keeps, Payload, Site, policy};
use crate::pieces::artifact::{Artifact, Role};

pub(super) const HOST: Host = Host {
    id: "gemini",
    name: "Gemini CLI",
    is_tested: true,
    folder: Folder::MovableHome(".gemini"),
    signs: Signs {
        foreign: super::antigravity::kept_with_gemini,
        ..Signs::USUAL
    },
    profile_variable: Some("GEMINI_CLI_HOME"),
    project: Ok(".gemini"),
    mangles: command::has_variable,
    server: Server {
        rejects: REJECTED,
        ..Server::json(At::Own("settings.json"))
    },
    hooks: Hooks::Commands(Commands {
        handler: |site, event, _| {
            let (line, timeout) = (hook_line(site, event), dialect::timeout(event) * 1000);
            Ok(json!({ "type": "command", "name": "memhtml", "command": line, "timeout": timeout }))
        },
        rejects: REJECTED,
        ..Commands::json(At::Own("settings.json"))
    }),
    dialect: Dialect {
        events: EVENTS,
        read,
        keeps: Keeps::ForAWhile,
        render: |event, text| dialect::hook_specific(EVENTS, event, text).to_string(),
        message: chats::message,
        chats: chats::CHATS,
        untyped: &[
            Notice("<session_context>"),
            Between("<hook_context>", "</hook_context>"),
            Between(
                "--- Content from referenced files ---",
                "--- End of content ---",
            ),
            Placeholder("[Pasted Text: "),
        ],
        marks_commands_with: Some("GEMINI_CLI"),
        ..Dialect::COMMON
    },
    instructions: Instructions::Block(At::Top("GEMINI.md")),
    skills: Some(At::By(|site| {
        site.folder_here().with_file_name(".agents").join("skills")
    })),
    permissions: Some(policy),
    settings: Some(settings),
    switches: &[
        Switch::hooks(&["hooksConfig", "enabled"], Off::When(false)),
        Switch::hooks(&["hooksConfig", "disabled"], Off::Lists("memhtml")),
        Switch::server(&["mcp", "excluded"], Off::Lists("memhtml")),
        Switch::server(&["mcp", "allowed"], Off::OmitsUs),
    ],
    checks: |site, layers| {
        let trust = site.project.map(|root| project_trust(site, root, layers));
        [server_enabled(site)].into_iter().chain(trust).collect()
    },
    status_command: &["gemini", "mcp", "list"],
    notes: |site| Vec::from_iter(site.project.map(|_| ONLY_AT_THE_TOP.into())),
    further_steps: |_| vec![TRUST.into()],
    ..Host::USUAL
};

/// Not `PreCompress`, which fires before every request to the model.
const EVENTS: &[(HookEvent, &str)] = &[
    (HookEvent::SessionStart, "SessionStart"),
    (HookEvent::UserPromptSubmit, "BeforeAgent"),
    (HookEvent::Stop, "AfterAgent"),
    (HookEvent::SessionEnd, "SessionEnd"),
];

const REJECTED: &[Quirk] = &[Quirk::Bom, Quirk::TrailingComma];
const ONLY_AT_THE_TOP: &str =
    "Gemini CLI uses these settings only when it is started in the project's top folder.";
const TRUST: &str = "Trust your folder when Gemini CLI asks. It has no memory in any other.";

/// The status of a missing program, 127, would block every prompt.
fn hook_line(site: &Site, event: HookEvent) -> String {
    let line = site.shell_line(&site.hook_words(event));
    if site.is_portable() {
        // Gemini shows a silent hook's stderr, so a teammate without memhtml would see the shell's
        // complaint on each prompt. To bash this is /dev/null; to PowerShell, an unset variable.
        format!("{line} 2>${{memhtml_unset-/dev/null}}{ALWAYS_SUCCEED}")
    } else if site.is_for_windows() {
        line + ALWAYS_SUCCEED
    } else {
        line + " || true"
    }
}

fn settings(site: &Site) -> Vec<Config> {
    let folder = policy::folder(
        site,
        "/etc/gemini-cli",
        "/Library/Application Support/GeminiCli",
        r"C:\ProgramData\gemini-cli",
    );
    let placed = |variable, usual: PathBuf| site.env.var(variable).map_or(usual, PathBuf::from);
    let system = placed(
        "GEMINI_CLI_SYSTEM_SETTINGS_PATH",
        folder.join("settings.json"),
    );
    let defaults = placed(
        "GEMINI_CLI_SYSTEM_DEFAULTS_PATH",
        system.with_file_name("system-defaults.json"),
    );
    let own = |folder: PathBuf| Config::read(site, folder.join("settings.json"), Syntax::Json);
    let mut layers = vec![policy::file(site, system, Syntax::Json)];
    layers.extend(site.project.map(|_| own(site.folder_here())));
    layers.extend([
        own(site.folder()),
        policy::file(site, defaults, Syntax::Json),
    ]);
    layers
}

fn server_enabled(site: &Site) -> Check {
    let path = site.folder().join("mcp-server-enablement.json");
    let enablement = Config::read(site, path, Syntax::Json);
    let mut row = Row::new(site, MCP_ENABLED, [&enablement]);
    if enablement.get(&["memhtml", "enabled"]) == false {
        row.off(&enablement, "memhtml.enabled");
    }
    row.finish()
}

fn project_trust(site: &Site, project: &Path, layers: &[Config]) -> Check {
    let path = site.folder().join("trustedFolders.json");
    let trust = Config::read(site, path, Syntax::Json);
    let mut row = Row::new(site, PROJECT_TRUST, [&trust]);
    let rules = trust.get(&[]);
    let covers = |(folder, level): &(&String, &Value)| {
        let folder = paths::real(Path::new(folder));
        let parent = folder.parent().filter(|_| *level == "TRUST_PARENT");
        project.starts_with(parent.unwrap_or(&folder))
    };
    let nearest = rules.as_object().into_iter().flatten().filter(covers);
    let is_trusted = nearest
        .max_by_key(|(folder, _)| folder.len())
        .is_some_and(|(_, level)| level != "DO_NOT_TRUST");
    // A project cannot switch the question off for itself.
    let asks = !layers.iter().any(|layer| {
        !layer.path.starts_with(project)
            && layer.get(&["security", "folderTrust", "enabled"]) == false
    });
    if asks && !is_trusted {
        let detail = "Gemini CLI ignores this project's settings until you trust the folder.";
        row.needs_approval(detail, TRUST);
    }
    row.or_pass("Gemini CLI trusts this project.")
}

fn read(value: &Value) -> Payload<'_> {
    Payload {
        answer: string(value, &["/prompt_response"]).map(String::from),
        ..dialect::common(value)
    }
}

/// It reads policies only from the user's own folder.
fn policy(site: &Site) -> Vec<Artifact> {
    let rule = |tool| {
        format!(
            "[[rule]]\nmcpName = \"memhtml\"\ntoolName = \"{tool}\"\ndecision = \"allow\"\npriority = 100\n"
        )
    };
    let file = Artifact::file(
        Role::Permissions,
        site.folder().join("policies/memhtml.toml"),
        HARMLESS.map(rule).join("\n"),
    );
    Vec::from_iter(site.project.is_none().then_some(file))
}
