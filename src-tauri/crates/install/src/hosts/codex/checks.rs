//! What can turn us off in Codex. It skips a hook that the user has not approved, and says nothing.

use std::path::Path;

use memhtml_base::digest::sha256;
use memhtml_base::{Os, paths};
use memhtml_edit::Syntax;
use serde_json::{Value, json};

use super::{entries, managed};
use crate::host::check::{Check, Fix};
use crate::host::instructions::{self, is_same_file};
use crate::host::switches::{Config, HOOKS_ENABLED, PROJECT_TRUST, Row};
use crate::host::{HookEvent, Site};
use crate::pieces::hook_list::{self, Found};
use crate::pieces::piece::steps;

pub const APPROVE: &str = "Say yes when Codex asks about memhtml as it starts. If it does not ask, type /hooks in a chat.";
pub const TRUST_PROJECT: &str = "Open the project in Codex, and trust it when asked.";

const HOOK_TRUST: &str = "hook-trust";
const INSTRUCTIONS_READ: &str = "instructions-read";
const DEFAULT_INSTRUCTION_BYTES: u64 = 32_768;

pub fn all(site: &Site, layers: &[Config]) -> Vec<Check> {
    let user = managed::users(site);
    let hooks = Config::read(site, entries::HOOKS_FILE.of(site), Syntax::Json);
    let mut rows = Vec::from(managed::findings(site));
    rows.push(hooks_accepted(site, &hooks));
    rows.extend(site.project.map(|root| project_trust(site, root, &user)));
    rows.extend(instructions_read(site, layers));
    rows.push(hook_trust(site, &user, &hooks));
    rows
}

fn hooks_accepted(site: &Site, hooks: &Config) -> Check {
    let mut row = Row::new(site, HOOKS_ENABLED, [hooks]);
    if let Some(why) = voiding_content(&hooks.get(&[])) {
        let file = site.env.shorten(&hooks.path);
        let detail = format!("Codex ignores all of {file}, because it has {why}.");
        let path = hooks.path.clone();
        row.add(Check::fail(HOOKS_ENABLED, detail).fixed_by(Fix::ShowFile { path }));
    }
    row.finish()
}

fn voiding_content(file: &Value) -> Option<&'static str> {
    let is_known = |key: &String| key == "hooks" || key == "description";
    if !file.as_object()?.keys().all(is_known) {
        return Some("a top-level setting other than “hooks” and “description”");
    }
    let lists = file["hooks"].as_object()?.values();
    let groups = lists.filter_map(Value::as_array).flatten();
    let mut handlers = groups
        .filter_map(|group| group["hooks"].as_array())
        .flatten();
    handlers
        .any(|handler| handler["type"] == "http")
        .then_some("an entry of the type “http”")
}

fn project_trust(site: &Site, project: &Path, user: &Config) -> Check {
    let mut row = Row::new(site, PROJECT_TRUST, [user]);
    let projects = user.get(&["projects"]);
    let is_trusted = projects
        .as_object()
        .into_iter()
        .flatten()
        .any(|(path, entry)| {
            entry["trust_level"] == "trusted" && is_same_file(Path::new(path), project)
        });
    if !is_trusted {
        let detail = "Codex ignores this project's settings until you trust the project.";
        row.needs_approval(detail, TRUST_PROJECT);
    }
    row.or_pass("Codex trusts this project.")
}

/// `None` when the block was left out.
fn instructions_read(site: &Site, layers: &[Config]) -> Option<Check> {
    let path = entries::placement(site).file?;
    let file = site.env.shorten(&path);
    let text = site.disk.text(&path).ok().flatten().unwrap_or_default();
    let Some(marker) = text.rfind("<!-- MEMHTML:END -->") else {
        let [_, usual] = entries::instruction_files(site);
        instructions::known_block(site, &usual).filter(|_| usual != path)?;
        let detail = format!("Codex now reads {file}, which lacks the instructions about memory.");
        return Some(Check::warn(INSTRUCTIONS_READ, detail).fixed_by(Fix::Repair));
    };
    let limit = layers
        .iter()
        .find_map(|layer| layer.get(&["project_doc_max_bytes"]).as_u64())
        .unwrap_or(DEFAULT_INSTRUCTION_BYTES);
    Some(if site.project.is_some() && marker as u64 > limit {
        let detail =
            format!("Codex stops reading {file} before the instructions about memory end.");
        Check::warn(INSTRUCTIONS_READ, detail)
            .suggest("Move the part between the MEMHTML lines to the top, or shorten the file.")
            .fixed_by(Fix::ShowFile { path })
    } else {
        let detail = format!("Codex reads the instructions in {file}.");
        Check::pass(INSTRUCTIONS_READ, detail)
    })
}

fn hook_trust(site: &Site, user: &Config, hooks: &Config) -> Check {
    let mut row = Row::new(site, HOOK_TRUST, [user, hooks]);
    let states = user.get(&["hooks", "state"]);
    let mut any_found = false;
    for (event, name) in site.events() {
        let list = steps(&hook_list::usual_keys(name));
        let found = hooks
            .document()
            .and_then(|document| hook_list::find(document, &list).ok());
        let mut found = found.unwrap_or_default();
        // Whether a person's own hooks are approved says nothing about ours.
        let ours = entries::handler(site, event);
        if found.iter().any(|hook| hook.is_copy(&ours)) {
            found.retain(|hook| hook.is_copy(&ours));
        }
        for hook in found {
            any_found = true;
            let state = state_of(&states, &hooks.path, event, &hook);
            if state["enabled"] == false {
                let check = Check::fail(HOOK_TRUST, "Automatic recall is switched off in Codex.");
                let step = "Type /hooks in a Codex chat, and switch the memhtml entries on.";
                row.add(check.suggest(step).fixed_by(Fix::Approve));
            } else if state["trusted_hash"] != trust_hash(site.env.os, event, &hook) {
                let detail = match state["trusted_hash"].is_null() {
                    true => "Codex will not recall by itself until you approve it.",
                    false => "The connection changed since you approved it in Codex.",
                };
                row.needs_approval(detail, APPROVE);
            }
        }
    }
    row.or_pass(match any_found {
        true => "You have approved automatic recall in Codex.",
        false => "There is nothing to approve in Codex.",
    })
}

/// Codex keys a state by the file's path as it spelled it, which may pass through a link.
fn state_of<'a>(states: &'a Value, file: &Path, event: HookEvent, hook: &Found) -> &'a Value {
    let index = hook.index.unwrap_or_default();
    let place = format!(":{}:{}:{index}", snake_case(event), hook.group);
    let file = paths::real(file);
    let is_ours = |key: &str| {
        key.strip_suffix(&place)
            .is_some_and(|path| paths::real(Path::new(path)) == file)
    };
    let mut entries = states.as_object().into_iter().flatten();
    entries
        .find(|(key, _)| is_ours(key))
        .map_or(&Value::Null, |(_, state)| state)
}

/// Codex hashes the hook with its defaults filled in, as compact JSON with sorted keys.
fn trust_hash(os: Os, event: HookEvent, hook: &Found) -> String {
    let handler = &hook.handler;
    let command = handler
        .get("commandWindows")
        .filter(|_| os == Os::Windows)
        .unwrap_or(&handler["command"]);
    let timeout = match (event, handler["timeout"].as_u64()) {
        (HookEvent::SessionEnd, seconds) => seconds.unwrap_or(1).clamp(1, 3),
        (_, seconds) => seconds.unwrap_or(600),
    };
    let mut hashed = json!({
        "async": handler["async"] == true,
        "command": command,
        "timeout": timeout,
        "type": "command",
    });
    for key in ["statusMessage", "additionalContextLimit"] {
        if !handler[key].is_null() {
            hashed[key] = handler[key].clone();
        }
    }
    let mut group = json!({ "event_name": snake_case(event), "hooks": [hashed] });
    if let Some(matcher) = hook.matcher.as_ref().filter(|matcher| !matcher.is_null()) {
        group["matcher"] = matcher.clone();
    }
    group.sort_all_objects();
    format!("sha256:{}", sha256(group.to_string()))
}

fn snake_case(event: HookEvent) -> String {
    event.name().replace('-', "_")
}
