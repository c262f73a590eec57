//! Shapes that a declaration can take beyond those of the listed hosts.

use memhtml_edit::{Document, Syntax};
use serde_json::json;

use super::*;
use crate::host::Dialect;
use crate::host::dialect::PASCAL_CASE_EVENTS;
use crate::host::parts::EVENT;
use crate::host::spec::{At, Commands, Folder, Hooks};
use crate::pieces::open_file::OpenFile;
use crate::pieces::piece::Presence;
use crate::{Mode, Role};

const fn with_hooks(commands: Commands) -> Host {
    Host {
        id: "example",
        name: "Example",
        folder: Folder::Home(".example"),
        hooks: Hooks::Commands(commands),
        dialect: Dialect {
            events: PASCAL_CASE_EVENTS,
            ..Dialect::COMMON
        },
        ..Host::USUAL
    }
}

const ONE_TOML_LIST: Host = with_hooks(Commands {
    syntax: Syntax::Toml,
    keys: &["hooks"],
    grouped: false,
    handler: |site, event, name| Ok(json!({ "event": name, "command": site.hook_line(event) })),
    ..Commands::json(At::Own("config.toml"))
});
const NO_OUTER_KEY: Host = with_hooks(Commands {
    keys: &[EVENT],
    ..Commands::json(At::Own("hooks.json"))
});
const NESTED_IN_YAML: Host = with_hooks(Commands {
    syntax: Syntax::Yaml,
    keys: &["agent", "on"],
    grouped: false,
    handler: |site, event, name| {
        Ok(json!({ "trigger": name, "action": { "run": site.hook_line(event) } }))
    },
    ..Commands::json(At::Own("config.yaml"))
});
static EXAMPLES: [Host; 3] = [ONE_TOML_LIST, NO_OUTER_KEY, NESTED_IN_YAML];

fn hooks(host: &'static Host, store: &str) -> Vec<Piece> {
    let mut computer = Computer::new(Os::Linux);
    computer.env.executable = "/bin/memhtml".into();
    computer.choices.store = store.into();
    let artifacts = computer
        .at_host(host, |site| site.host.artifacts(site))
        .unwrap()
        .into_iter();
    artifacts
        .filter(|artifact| artifact.role == Role::Hooks)
        .map(|artifact| artifact.piece)
        .collect()
}

#[test]
fn hooks_come_move_and_go_in_any_list() {
    let theirs = "memhtml hook session-start --host example --repo ~/second";
    let files = [
        format!("# mine\n[[hooks]]\nevent = \"SessionStart\"\ncommand = \"{theirs}\"\n"),
        json!({ "SessionStart": [{ "hooks": [{ "command": theirs }] }], "UserPromptSubmit": [1] })
            .to_string(),
        format!("agent:\n  on:\n  - action:\n      run: {theirs} # mine\n")
            .replace("  on:", "  \"on\":"),
    ];
    for (host, before) in EXAMPLES.iter().zip(files) {
        assert_eq!((host.widest_mode(), host.can_capture()), (Mode::All, true));
        let (first, moved) = (hooks(host, "/one"), hooks(host, "/two"));
        assert!(!first[0].same_slot(&first[1]) && first[1].same_slot(&moved[1]));
        let mut open = OpenFile::new("file".as_ref(), Some(before.clone()));
        for piece in &first {
            assert_eq!(piece.presence(&mut open).unwrap(), Presence::Absent);
            piece.put(&mut open, None).unwrap();
        }
        for (piece, earlier) in moved.iter().zip(&first) {
            piece.put(&mut open, Some(earlier)).unwrap();
            assert_eq!(piece.presence(&mut open).unwrap(), Presence::Same);
            let recorded = serde_json::to_value(piece).unwrap();
            assert_eq!(serde_json::from_value::<Piece>(recorded).unwrap(), *piece);
        }
        assert_eq!(
            open.text().matches("--repo /").count(),
            2,
            "{}",
            open.text()
        );
        moved
            .iter()
            .for_each(|piece| piece.take(&mut open).unwrap());
        assert_eq!(open.text(), before);
    }
}

#[test]
fn a_list_item_is_known_by_its_identity() {
    let item = |command| {
        let value = json!({ "name": "memhtml", "command": command });
        Artifact::list_item(
            Role::McpEntry,
            "file".into(),
            Syntax::Yaml,
            &["servers"],
            value,
        )
        .known_by("name")
        .piece
    };
    let (ours, moved) = (item("old"), item("new"));
    assert!(ours.same_slot(&moved));
    let theirs = "servers:\n- name: notes\n  command: old\n";
    let text = format!("{theirs}- name: memhtml\n  command: old\n  id: 7\n");
    let mut open = OpenFile::new("file".as_ref(), Some(text));
    assert_eq!(ours.presence(&mut open).unwrap(), Presence::Same);
    assert_eq!(moved.presence(&mut open).unwrap(), Presence::Different);
    moved.put(&mut open, Some(&ours)).unwrap();
    let document = Document::parse(Syntax::Yaml, open.text().into()).unwrap();
    let updated = document.get(&["servers".into(), 1.into()]).unwrap();
    assert_eq!(
        updated,
        Some(json!({ "name": "memhtml", "command": "new", "id": 7 }))
    );
    moved.take(&mut open).unwrap();
    assert_eq!(open.text(), theirs);
}

#[test]
fn pieces_of_the_first_version_read_and_are_written_as_they_were() {
    for recorded in [
        json!({ "form": "hook", "event": "Stop", "grouped": true, "handler": {} }),
        json!({ "form": "list-item", "syntax": "yaml", "keys": ["a"], "value": "memhtml" }),
    ] {
        let piece: Piece = serde_json::from_value(recorded.clone()).unwrap();
        assert_eq!(serde_json::to_value(piece).unwrap(), recorded);
    }
}

#[test]
fn a_hook_for_another_store_is_not_ours_on_any_system() {
    for (os, stores) in [
        (Os::Linux, ["/a/b", "/ab"]),
        (Os::Windows, [r"C:\a\b", r"C:\ab"]),
    ] {
        for host in HOSTS {
            let [ours, theirs] = stores.map(|store| {
                let mut computer = Computer::new(os);
                computer.env.executable = Path::new(stores[0]).join("memhtml");
                computer.choices.store = store.into();
                let mut pieces = computer
                    .artifacts(host.id)
                    .unwrap()
                    .into_iter()
                    .map(|artifact| artifact.piece);
                pieces.find(|piece| matches!(piece, Piece::Hook { .. }))
            });
            if let Some((ours, theirs)) = ours.zip(theirs) {
                let mut open = OpenFile::new("file".as_ref(), Some(theirs.sample()));
                assert_eq!(
                    theirs.presence(&mut open).unwrap(),
                    Presence::Same,
                    "{}",
                    host.id
                );
                assert_eq!(
                    ours.presence(&mut open).unwrap(),
                    Presence::Absent,
                    "{}",
                    host.id
                );
            }
        }
    }
}
