//! What an administrator set for a host: system files, macOS device profiles and the Windows registry.

use std::path::{Path, PathBuf};

use memhtml_base::Os;
use memhtml_edit::Syntax;
use serde_json::{Value, json};

use super::check::Check;
use super::site::Site;
use super::switches::{self, Config, MCP_ENABLED, Row};

/// A folder that only an administrator writes. Its Windows name starts with the variable that places it.
pub(crate) fn folder(site: &Site, linux: &str, macos: &str, windows: &str) -> PathBuf {
    let placed = |variable: &str, usual: &str| {
        let rest = windows.strip_prefix(&format!("%{variable}%"))?;
        Some(format!("{}{rest}", site.env.var(variable).unwrap_or(usual)))
    };
    match site.env.os {
        Os::Linux => linux.into(),
        Os::MacOs => macos.into(),
        Os::Windows => placed("PROGRAMDATA", r"C:\ProgramData")
            .or_else(|| placed("PROGRAMFILES", r"C:\Program Files"))
            .unwrap_or_else(|| windows.into())
            .into(),
    }
}

pub(crate) fn file(site: &Site, path: PathBuf, syntax: Syntax) -> Config {
    Config::read(site, path, syntax).into_policy()
}

/// `managed-settings.json` and the drop-ins beside it, from the strongest, which is the last by name.
pub(crate) fn managed_settings(site: &Site, folder: &Path) -> Vec<Config> {
    let drop_ins = folder.join("managed-settings.d");
    let mut files = site.disk.files_in(&drop_ins);
    files.retain(|file| {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        name.ends_with(".json") && !name.starts_with('.')
    });
    // A folder that cannot be listed is read as a file, which fails and so counts as unknown.
    if drop_ins.exists() && drop_ins.read_dir().is_err() {
        files.push(drop_ins);
    }
    files.insert(0, folder.join("managed-settings.json"));
    files
        .into_iter()
        .rev()
        .map(|path| file(site, path, Syntax::Json))
        .collect()
}

/// The device profiles of a preference domain: this user's, then the computer's. None but on macOS.
pub(crate) fn profiles(site: &Site, domain: &str) -> Vec<Config> {
    if site.env.os != Os::MacOs {
        return Vec::new();
    }
    let folder = Path::new("/Library/Managed Preferences");
    let user = site.env.var("USER").map(Into::into).or(site
        .env
        .home
        .file_name()
        .map(PathBuf::from));
    let read = |folder: PathBuf| {
        let path = folder.join(format!("{domain}.plist"));
        let text = site.disk.read(&path).ok().and_then(|bytes| match bytes {
            Some(bytes) => plist_as_json(&bytes).map(Some),
            None => Some(None),
        });
        Config::parse(path, Syntax::Json, text).into_policy()
    };
    let folders = user
        .map(|user: PathBuf| folder.join(user))
        .into_iter()
        .chain([folder.into()]);
    folders.map(read).collect()
}

#[cfg(target_os = "macos")]
fn plist_as_json(bytes: &[u8]) -> Option<String> {
    let value = plist::Value::from_reader(std::io::Cursor::new(bytes)).ok()?;
    serde_json::to_string(&value).ok()
}

#[cfg(not(target_os = "macos"))]
fn plist_as_json(_: &[u8]) -> Option<String> {
    None
}

#[derive(Debug, Clone, Copy)]
pub(crate) enum Hive {
    Machine,
    User,
}

/// The values of `SOFTWARE\Policies\<name>`. It has none but on Windows.
pub(crate) fn registry(hive: Hive, name: &str) -> Config {
    let key = format!(r"SOFTWARE\Policies\{name}");
    let root = match hive {
        Hive::Machine => "HKEY_LOCAL_MACHINE",
        Hive::User => "HKEY_CURRENT_USER",
    };
    let text = match registry_values(hive, &key) {
        Ok(values) => Some(Some(values.to_string())),
        Err(error) => (error.kind() == std::io::ErrorKind::NotFound).then_some(None),
    };
    Config::parse(format!(r"{root}\{key}").into(), Syntax::Json, text).into_policy()
}

#[cfg(windows)]
fn registry_values(hive: Hive, key: &str) -> std::io::Result<Value> {
    use winreg::enums::{HKEY_CURRENT_USER, HKEY_LOCAL_MACHINE};
    let root = match hive {
        Hive::Machine => HKEY_LOCAL_MACHINE,
        Hive::User => HKEY_CURRENT_USER,
    };
    let key = winreg::RegKey::predef(root).open_subkey(key)?;
    let mut values = json!({});
    for listed in key.enum_values() {
        let (name, _) = listed?;
        if let Ok(text) = key.get_value::<String, _>(&name) {
            values[name] = text.into();
        } else if let Ok(number) = key.get_value::<u32, _>(&name) {
            values[name] = number.into();
        }
    }
    Ok(values)
}

#[cfg(not(windows))]
fn registry_values(_: Hive, _: &str) -> std::io::Result<Value> {
    Err(std::io::ErrorKind::NotFound.into())
}

/// The settings that `outer` holds as text under `key`. `decode` gives `None` for text that is damaged.
pub(crate) fn embedded(
    outer: Config,
    key: &str,
    syntax: Syntax,
    decode: fn(&str) -> Option<String>,
) -> Config {
    if outer.document().is_none() {
        return outer;
    }
    let text = match outer.get(&[key]) {
        Value::Null => Some(None),
        value => value.as_str().and_then(decode).map(Some),
    };
    Config::parse(outer.path, syntax, text).into_policy()
}

/// The entries of a list, which the registry and device profiles hold as JSON text.
pub(crate) fn entries(layer: &Config, key: &str) -> Option<Vec<Value>> {
    match layer.get(&[key]) {
        Value::Null => None,
        Value::Array(items) => Some(items),
        // A host takes a list that it cannot read for an empty one.
        other => Some(
            other
                .as_str()
                .and_then(|text| serde_json::from_str(text).ok())
                .unwrap_or_default(),
        ),
    }
}

/// An allow list that adds up over these layers, and the strongest layer that has it.
pub(crate) fn allow_list<'a>(
    layers: impl IntoIterator<Item = &'a Config>,
    key: &str,
) -> Option<(&'a Config, Vec<Value>)> {
    let mut lists = layers
        .into_iter()
        .filter_map(|layer| Some((layer, entries(layer, key)?)));
    let (strongest, mut all) = lists.next()?;
    all.extend(lists.flat_map(|(_, items)| items));
    Some((strongest, all))
}

/// `allowedMcpServers` and `deniedMcpServers`, whose entries name a server, its command or its URL.
/// Ours has no URL.
pub(crate) fn server_lists(site: &Site, layers: &[Config]) -> Check {
    let mut row = Row::new(site, MCP_ENABLED, layers);
    let command = json!(site.server_arguments());
    let by_name = |entry: &Value| entry["serverName"] == "memhtml";
    let by_command = |entry: &Value| filled_in(site, &entry["serverCommand"]) == command;
    for layer in layers {
        let denied = entries(layer, "deniedMcpServers").unwrap_or_default();
        if denied
            .iter()
            .any(|entry| by_name(entry) || by_command(entry))
        {
            row.off(layer, "deniedMcpServers");
        }
    }
    let policies = layers.iter().filter(|layer| layer.is_policy);
    let only_managed =
        switches::layer_with(policies, &["allowManagedMcpServersOnly"], true).is_some();
    let counted = layers
        .iter()
        .filter(|layer| layer.is_policy || !only_managed);
    if let Some((layer, allowed)) = allow_list(counted, "allowedMcpServers") {
        // Once the list has a command, a name alone no longer admits a local server.
        let is_allowed = match allowed
            .iter()
            .any(|entry| entry["serverCommand"].is_array())
        {
            true => allowed.iter().any(by_command),
            false => allowed.iter().any(by_name),
        };
        if !is_allowed {
            row.off(layer, "allowedMcpServers");
        }
    }
    row.finish()
}

/// A command's words with each `${NAME}` replaced.
fn filled_in(site: &Site, command: &Value) -> Value {
    let fill = |word: &str| {
        let variables = site.env.vars.iter();
        variables.fold(word.to_owned(), |word, (name, value)| {
            word.replace(&format!("${{{name}}}"), value)
        })
    };
    let words = command.as_array().into_iter().flatten();
    words.filter_map(Value::as_str).map(fill).collect()
}
