//! The files of standing orders that tools load into every chat.

use std::collections::HashSet;
use std::path::PathBuf;

use memhtml_base::paths;

use crate::computer::Computer;
use crate::pattern::pattern;
use crate::reader::{Note, Reader};
use crate::{Kind, Place, markdown};

pattern!(
    /// Only Markdown is followed, so that a cloned project cannot name just any file.
    INCLUDE = r"(?m)(?:^|\s)@([~\w./\\-]+\.md)\b"
);
pattern!(ONLY_INCLUDES = r"(?m)^[ \t]*(?:[-*][ \t]+)?@[~\w./\\-]+[ \t]*$");
/// As in Claude Code.
const MAX_HOPS: usize = 5;

const IN_PROJECTS: &[(&str, &[&str])] = &[
    ("CLAUDE.md", &["claude"]),
    ("CLAUDE.local.md", &["claude"]),
    (".claude/CLAUDE.md", &["claude"]),
    (
        "AGENTS.md",
        &[
            "codex", "copilot", "cursor", "droid", "kilo", "opencode", "pi", "qwen", "windsurf",
        ],
    ),
    ("GEMINI.md", &["gemini"]),
];

pub(super) fn find(computer: &Computer, reader: &mut Reader) {
    let for_user: [(_, &[_]); 3] = [
        ("CLAUDE.md", &["claude"]),
        ("AGENTS.md", &["codex"]),
        ("AGENTS.md", &["opencode"]),
    ];
    for (name, hosts) in for_user {
        for home in computer.folders_of(hosts[0]) {
            read(reader, home.join(name), &Place::Everywhere, hosts);
        }
    }
    let windsurf = computer
        .env
        .home
        .join(".codeium/windsurf/memories/global_rules.md");
    read(reader, windsurf, &Place::Everywhere, &["windsurf"]);
    for project in computer.projects() {
        for (name, hosts) in IN_PROJECTS {
            read(reader, project.join(name), &computer.place(project), hosts);
        }
    }
}

fn read(reader: &mut Reader, file: PathBuf, place: &Place, hosts: &[&'static str]) {
    let mut seen = HashSet::new();
    let mut pending = vec![(file, 0)];
    while let Some((file, hops)) = pending.pop() {
        if hops > MAX_HOPS || !seen.insert(paths::real(&file)) {
            continue;
        }
        let Some(note) = reader.note(&file) else {
            continue;
        };
        for found in INCLUDE.captures_iter(&note.text) {
            let included = match found[1].starts_with('~') {
                true => reader.env.absolute(&found[1]),
                false => paths::normalize(&file.with_file_name("").join(&found[1])),
            };
            pending.push((included, hops + 1));
        }
        let mut note = hosts
            .iter()
            .copied()
            .fold(note.placed(place), Note::loaded_by);
        note.text = ONLY_INCLUDES.replace_all(&note.text, "").into();
        note.common.kind = Kind::Preference;
        markdown::read(reader, Some(note));
    }
}
