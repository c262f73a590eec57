//! What arrives, and what it must not disturb.
#![allow(clippy::unwrap_used)]

use std::fs;

use memhtml_store::SYNC_FOLDER;

use crate::support::{Computer, PORT, disagreeing, files, meet, two};

#[test]
fn edits_that_are_not_committed_are_never_overwritten() {
    let (_folder, both) = two();
    both[0].edit(PORT, "is 1.", "is 2.");
    both[0].commit("logo.png", [0xff, 0, 0xfe]);
    both[0].sync();
    let mine = both[1].read(PORT).replace("is 1.", "is 3.");
    fs::write(both[1].store.root().join(PORT), &mine).unwrap();
    assert!(
        both[1].try_sync().problems[0]
            .to_string()
            .contains("not committed")
    );
    assert_eq!(both[1].read(PORT), mine);
    both[1].store.commit_hand_edits().unwrap();
    meet(&both);
    assert_eq!(disagreeing(&both[0]).len(), 2);
    assert_eq!(
        fs::read(both[1].store.root().join("logo.png")).unwrap(),
        [0xff, 0, 0xfe]
    );
}

#[test]
fn what_must_not_be_checked_out_is_refused_by_name_until_it_is_removed() {
    let large = vec![b'a'; (8 << 20) + 1];
    for (path, bytes) in [
        (".memhtml/native/planted.json", &b"{}"[..]),
        ("areas/large.html", &large),
    ] {
        let (_folder, both) = two();
        let objects = || both[1].git(&["count-objects", "-v"]);
        let before = objects();
        both[0].commit(path, bytes);
        both[0].sync();
        let refusal = both[1].try_sync().problems[0].to_string();
        assert!(
            refusal.contains("Computer 1") && refusal.contains(path),
            "{refusal}"
        );
        assert!(objects() == before && !both[1].store.root().join(path).exists());
        both[0].git(&["rm", "-q", path]);
        both[0].git(&["commit", "-qm", "Remove"]);
        meet(&both);
    }
}

#[test]
fn a_store_that_was_lost_gets_its_own_bundles_back() {
    let within = tempfile::tempdir().unwrap();
    let lost = Computer::new(within.path(), 1, "shared");
    lost.save("Port", "The port is 1.", None);
    lost.sync();
    fs::remove_dir_all(lost.store.root()).unwrap();
    let new = Computer::new(within.path(), 1, "shared");
    new.sync();
    assert_eq!(new.saying("The port is 1."), [PORT]);
}

#[test]
fn a_symbolic_link_is_refused() {
    let (_folder, both) = two();
    let blob = both[0].git(&["rev-parse", "HEAD:.gitignore"]);
    both[0].git(&[
        "update-index",
        "--add",
        "--cacheinfo",
        "120000",
        blob.trim(),
        "areas/out",
    ]);
    both[0].git(&["commit", "-qm", "Link"]);
    both[0].sync();
    assert!(
        both[1].try_sync().problems[0]
            .to_string()
            .contains("not a plain file")
    );
    assert!(
        both[1]
            .store
            .root()
            .join("areas/out")
            .symlink_metadata()
            .is_err()
    );
}

#[test]
fn a_computer_that_was_copied_with_its_id_loses_nothing() {
    let (_folder, mut both) = two();
    both[1].id = both[0].id.clone();
    for round in 0..2 {
        for (at, one) in both.iter().enumerate() {
            one.save("Gate", &format!("Gate {at} opens at {round}."), None);
        }
        meet(&both);
    }
    assert_eq!(both[0].saying("opens at").len(), 4);
}

#[test]
fn files_that_are_not_ours_are_left_alone() {
    let (_folder, both) = two();
    let top = both[0].shared.join(SYNC_FOLDER);
    let own = top.join(&both[0].id);
    let strays = [
        top.join("desktop.ini"),
        own.join(".DS_Store"),
        own.join("notes.txt"),
    ];
    strays
        .iter()
        .for_each(|file| fs::write(file, "mine").unwrap());
    fs::write(own.join("name.txt"), "\u{feff}Büro\r\n").unwrap();
    both[0].purge(PORT);
    meet(&both);
    assert_eq!(
        files(&top)
            .values()
            .filter(|bytes| *bytes == b"mine")
            .count(),
        strays.len()
    );
    assert_eq!(
        memhtml_store::computers(&both[0].shared).unwrap()[0].name,
        "Büro"
    );
}
