//! `memhtml manifest`: the command line described as data, read off its own parser.

use clap::{Arg, ArgAction, Command};
use memhtml_base::ErrorKind;
use serde_json::{Value, json};

use super::reply::API_VERSION;

pub const TYPE: &str = "cli.manifest";

/// The envelope's `type` for each command that prints one.
const RESPONSE_TYPES: &[(&str, &str)] = &[
    ("manifest", TYPE),
    ("integrations install", "integrations.report"),
    ("integrations uninstall", "integrations.report"),
    ("integrations repair", "integrations.report"),
    ("integrations undo", "integrations.report"),
    ("integrations list", "integrations.list"),
    ("integrations doctor", "integrations.doctor"),
    ("integrations ask", "integrations.answer"),
    ("integrations shell", "integrations.shell"),
    ("model install", "model.status"),
    ("model status", "model.status"),
    ("model remove", "model.status"),
    ("settings", "settings.report"),
    ("check list", "check.list"),
    ("check answer", "check.answered"),
    ("check undo", "check.undone"),
    ("projects list", "projects.list"),
    ("projects assign", "projects.list"),
    ("projects rename", "projects.list"),
    ("projects merge", "projects.list"),
    ("projects set", "projects.list"),
    ("pause", "recall.pause"),
    ("resume", "recall.pause"),
    ("activity", "recall.activity"),
    ("try", "recall.trial"),
    ("init", "repo.init"),
    ("write", "memory.written"),
    ("apply", "batch.applied"),
    ("import", super::import::TYPE),
    ("sync", super::sync::TYPE),
    ("folder move", super::backup::MOVED),
    ("folder backup", super::backup::SAVED),
    ("folder restore", super::backup::SAVED),
    ("folder export", super::backup::SAVED),
    ("read", "memory.detail"),
    ("search", "memory.hits"),
    ("recall", "recall.pack"),
    ("list", "memory.list"),
    ("correct", "memory.corrected"),
    ("edit", "memory.edited"),
    ("versions", "memory.versions"),
    ("restore", "memory.restored"),
    ("link", "memory.linked"),
    ("neighbors", "memory.neighbors"),
    ("resolve", "memory.resolved"),
    ("archive", "memory.archived"),
    ("purge", "memory.purged"),
    ("reinforce", "memory.reinforced"),
    ("task add", "task.written"),
    ("task status", "task.updated"),
    ("task list", "task.list"),
    ("index update", "index.report"),
    ("index rebuild", "index.report"),
    ("trace index", "trace.report"),
    ("trace search", "trace.sessions"),
    ("trace clear", "trace.cleared"),
    ("status", "status.health"),
    ("mend", "repo.mended"),
];

const VARIABLES: &[(&str, &str)] = &[
    (
        "MEMHTML_ROOT",
        "The memory folder, when --repo is not given.",
    ),
    (
        "MEMHTML_REFUSE_ENV_ROOT",
        "When set, memory commands need --repo.",
    ),
    (
        "MEMHTML_TRACE_ROOT",
        "Where transcripts are, when not in the tool's usual folder.",
    ),
    (
        "MEMHTML_MCP_BIN",
        "Another MCP server for an install to record.",
    ),
    (
        "MEMHTML_ALL_CHATS",
        "When 1, an agent that also answers other people recalls and saves in their chats too.",
    ),
    (
        "MEMHTML_HOST",
        "The tool that starts `serve mcp`, which then keeps to the chat's project.",
    ),
    (
        "MEMHTML_HOOK_EXTRA_SECONDS",
        "Added to each of the hook's time limits, up to 255, for a slow computer.",
    ),
    (
        "HF_ENDPOINT",
        "A mirror of huggingface.co for `model install`.",
    ),
    (
        "MEMHTML_HTTP_KEY",
        "The bearer key of `serve http`, instead of the stored one.",
    ),
];

const GUIDE: &[(&str, &str)] = &[
    (
        "output",
        "Piped or with --json, a command prints one JSON envelope: `type` and `data`, or `error`, `code` and `suggestions`.",
    ),
    (
        "exit-status",
        "0 is success, 2 a usage error and 1 any other failure. `hook` always exits 0.",
    ),
    (
        "flags",
        "A value is `--k v` or `--k=v`. A switch is `--k`, `--no-k` or `--k=false`.",
    ),
];

pub fn describe(root: &Command) -> Value {
    let mut commands = Vec::new();
    for command in root.get_subcommands() {
        collect(command, command.get_name().into(), &mut commands);
    }
    let mut response_types: Vec<_> = RESPONSE_TYPES.iter().map(|(_, name)| name).collect();
    response_types.dedup();
    let pairs = |rows: &[(&str, &str)], first: &str, second: &str| -> Vec<Value> {
        rows.iter()
            .map(|(a, b)| json!({ first: a, second: b }))
            .collect()
    };
    json!({
        "name": "memhtml",
        "version": root.get_version(),
        "summary": about(root),
        "apiVersion": API_VERSION,
        "guide": pairs(GUIDE, "topic", "body"),
        "globalFlags": root.get_arguments().map(argument).collect::<Vec<_>>(),
        "errorCodes": ErrorKind::CODES,
        "config": pairs(VARIABLES, "name", "description"),
        "responseTypes": response_types,
        "commands": commands,
    })
}

fn collect(command: &Command, name: String, found: &mut Vec<Value>) {
    if command.is_hide_set() {
        return;
    }
    if command.has_subcommands() {
        for inner in command.get_subcommands() {
            collect(inner, format!("{name} {}", inner.get_name()), found);
        }
        return;
    }
    let types: Vec<_> = RESPONSE_TYPES
        .iter()
        .filter(|(of, _)| *of == name)
        .map(|(_, type_name)| type_name)
        .collect();
    let (args, flags): (Vec<_>, Vec<_>) = command
        .get_arguments()
        .partition(|argument| argument.is_positional());
    let examples = command
        .get_after_help()
        .map(ToString::to_string)
        .unwrap_or_default();
    found.push(json!({
        "name": name,
        "summary": about(command),
        "args": args.into_iter().map(argument).collect::<Vec<_>>(),
        "flags": flags.into_iter().map(argument).collect::<Vec<_>>(),
        "responseTypes": types,
        "examples": examples.lines().map(str::trim).filter(|line| line.starts_with("memhtml ")).collect::<Vec<_>>(),
        "supportsJson": !types.is_empty(),
        "supportsDense": !types.is_empty(),
    }));
}

fn about(command: &Command) -> String {
    command
        .get_about()
        .map(ToString::to_string)
        .unwrap_or_default()
}

fn argument(argument: &Arg) -> Value {
    let takes_value = argument.get_action().takes_values();
    let mut described = json!({
        "name": argument.get_long().unwrap_or(argument.get_id().as_str()),
        "type": if takes_value { "string" } else { "boolean" },
        "description": argument.get_help().map(ToString::to_string),
        "required": argument.is_required_set(),
        "repeatable": matches!(argument.get_action(), ArgAction::Append),
    });
    let values = argument.get_possible_values();
    if takes_value && !values.is_empty() {
        described["values"] = values.iter().map(|value| value.get_name()).collect();
    }
    if let Some(default) = argument.get_default_values().first() {
        described["default"] = default.to_string_lossy().into();
    }
    described
}
