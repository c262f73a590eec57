//! Cursor's chats: the editor's in its database, and the command line's in files. Cursor documents
//! neither, so this follows what other readers have found.

use std::path::{Path, PathBuf};

use crate::host::chats::{self, Chats, Form, Layout, Transcript};
use memhtml_base::{Environment, Os};

pub(super) const CHATS: Chats = Chats {
    find,
    ..Chats::USUAL
};

const LAYOUTS: &[Layout] = &[Layout {
    chats: "SELECT substr(key, 14), CAST(value AS TEXT) ->> '$.workspaceIdentifier.uri.fsPath',
          CAST(value AS TEXT) ->> 'name', 0, length(value) || ' ' || ifnull(CAST(value AS TEXT) ->> 'lastUpdatedAt', '')
        FROM cursorDiskKV WHERE key > 'composerData:' AND key < 'composerData;' AND json_valid(CAST(value AS TEXT))",
    messages: "SELECT key, CAST(value AS TEXT) ->> 'createdAt',
          iif(CAST(value AS TEXT) ->> 'type' = 1, 'user', 'assistant'), CAST(value AS TEXT) ->> 'text'
        FROM cursorDiskKV WHERE key > 'bubbleId:' || ?1 || ':' AND key < 'bubbleId:' || ?1 || ';'
          AND json_valid(CAST(value AS TEXT))
        ORDER BY 2, rowid",
}];

fn find(env: &Environment, folder: &Path) -> Vec<Transcript> {
    let named = |variable, usual| {
        env.var(variable)
            .map_or(env.home.join(usual), |typed| env.absolute(typed))
    };
    let settings = match env.os {
        Os::Linux => named("XDG_CONFIG_HOME", ".config"),
        Os::MacOs => env.home.join("Library/Application Support"),
        Os::Windows => named("APPDATA", "AppData/Roaming"),
    };
    let database =
        Some(settings.join("Cursor/User/globalStorage/state.vscdb")).filter(|file| file.is_file());
    let mut found =
        Vec::from_iter(database.map(|file| Transcript::new(file, Form::Database(LAYOUTS))));
    for project in chats::entries(&folder.join("projects")) {
        let files = chats::logs(&project.join("agent-transcripts"), 2);
        let key = chats::name(project.file_name());
        let root = env.home.ancestors().last().filter(|_| !files.is_empty());
        let folder = root.and_then(|root| decode(root, &key));
        found.extend(files.into_iter().map(|file| {
            Transcript {
                folder: folder.clone(),
                is_aside: file
                    .parent()
                    .is_some_and(|parent| parent.ends_with("subagents")),
                ..Transcript::lines(file)
            }
        }));
    }
    found
}

/// The one folder below `from` whose path Cursor spells as `key`.
fn decode(from: &Path, key: &str) -> Option<PathBuf> {
    let spelled = |path: &Path| {
        let text = path.to_string_lossy().to_ascii_lowercase();
        let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
        words
            .filter(|word| !word.is_empty())
            .map(|word| format!("{word}-"))
            .collect::<String>()
    };
    let key = spelled(Path::new(key));
    let (mut pending, mut matches) = (vec![from.to_owned()], Vec::new());
    while let Some(folder) = pending.pop() {
        let so_far = spelled(&folder).len();
        if so_far == key.len() {
            matches.push(folder);
            continue;
        }
        let leads_there = |inner: &PathBuf| {
            let name = spelled(inner);
            name.len() > so_far && key.starts_with(&name) && inner.is_dir()
        };
        pending.extend(chats::entries(&folder).filter(leads_there));
    }
    matches.pop().filter(|_| matches.is_empty())
}
