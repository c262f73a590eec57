//! What arrives, and what it must not disturb.
#![allow(clippy::unwrap_used)]

use std::fs;

use memhtml_store::{SYNC_FOLDER, Shared};

use crate::support::{Computer, PORT, disagreeing, files, meet, two};

#[test]
fn edits_that_are_not_committed_are_never_overwritten() {
    let (_folder, both) = two();
    both[0].edit(PORT, "is 1.", "is 2.");
    both[0].commit("logo.png", [0xff, 0, 0xfe]);
    both[0].sync();
    let mine = both[1].read(PORT).replace("is 1.", "is 3.");
    fs::write(both[1].store.root().join(PORT), &mine).unwrap();
    meet(&both);
    assert_eq!(disagreeing(&both[0]).len(), 2);
    assert_eq!(both[1].saying("is 3.").len(), 1);
    assert_eq!(
        fs::read(both[1].store.root().join("logo.png")).unwrap(),
        [0xff, 0, 0xfe]
    );
}

#[test]
fn a_file_that_is_no_memory_and_is_not_committed_is_named_and_left() {
    let (_folder, both) = two();
    both[0].commit("notes.txt", "theirs");
    both[0].sync();
    fs::write(both[1].store.root().join("notes.txt"), "mine").unwrap();
    let refusal = both[1].try_sync().problems[0].to_string();
    assert!(refusal.contains("notes.txt"), "{refusal}");
    assert_eq!(both[1].read("notes.txt"), "mine");
}

#[test]
fn what_must_not_be_checked_out_is_named_on_both_and_the_rest_arrives() {
    let large = vec![b'a'; (8 << 20) + 1];
    for (path, bytes) in [
        (".memhtml/native/planted.json", Some(&b"{}"[..])),
        ("areas/large.html", Some(&large)),
        #[cfg(unix)]
        ("areas/what?.txt", Some(b"odd")),
        #[cfg(unix)]
        ("areas/link", None),
    ] {
        let (_folder, both) = two();
        match bytes {
            Some(bytes) => both[0].commit(path, bytes),
            None => {
                #[cfg(unix)]
                std::os::unix::fs::symlink("/", both[0].store.root().join(path)).unwrap();
                both[0].git(&["add", path]);
                both[0].git(&["commit", "-qm", "Link"]);
            }
        }
        both[0].save("Gate", "The gate is blue.", None);
        both[1].save("Shop", "The shop is open.", None);
        for at in [0, 1, 0, 1] {
            assert!(both[at].sync().pending.warnings[0].contains(path), "{path}");
        }
        let is_there = |one: &Computer| one.store.root().join(path).symlink_metadata().is_ok();
        assert!(is_there(&both[0]) && !is_there(&both[1]));
        assert_eq!(both[1].saying("The gate").len(), 1);
        both[1].store.commit_hand_edits().unwrap();
        assert_eq!(both[1].git(&["status", "--porcelain"]), "");
        both[0].git(&["rm", "-q", path]);
        both[0].git(&["commit", "-qm", "Remove"]);
        meet(&both);
        assert_eq!(both[1].sync().pending.warnings, [""; 0]);
    }
}

#[test]
fn a_restored_computer_waits_for_its_later_files_and_deletes_none() {
    for state in ["late", "empty", "cut", "placeholder"] {
        let (_folder, both) = two();
        let (one, image) = (&both[0], both[0].image());
        for bird in ["heron", "ibis"] {
            one.save(bird, &format!("The {bird} came later."), None);
            one.sync();
        }
        one.put_back(&image);
        let file = one.bundles().into_iter().nth_back(1).unwrap();
        let whole = fs::read(&file).unwrap();
        let name = file.file_name().unwrap().display();
        let stand_in = match state {
            "placeholder" => file.with_file_name(format!(".{name}.icloud")),
            "late" => one.shared.join("elsewhere"),
            _ => file.clone(),
        };
        fs::remove_file(&file).unwrap();
        fs::write(&stand_in, &whole[..if state == "cut" { 2000 } else { 0 }]).unwrap();
        one.save("Egret", "The egret came after the restore.", None);
        let waiting = 1 + usize::from(state != "late");
        assert_eq!(one.sync().pending.waiting, waiting, "{state}");
        fs::remove_file(stand_in).unwrap();
        fs::write(&file, whole).unwrap();
        assert_eq!(one.sync().pending.waiting, 0);
        meet(&both);
        assert_eq!(both[1].saying(" came ").len(), 3, "{state}");
    }
}

#[test]
fn a_purge_on_a_restored_computer_keeps_what_its_unread_bundle_builds_on() {
    let (_folder, both) = two();
    let (one, image) = (&both[0], both[0].image());
    one.save("Heron", "The heron came later.", None);
    one.sync();
    one.put_back(&image);
    let file = one.bundles().pop().unwrap();
    let whole = fs::read(&file).unwrap();
    fs::write(&file, "").unwrap();
    one.purge(PORT);
    assert_eq!(
        one.sync().pending.yet_to_purge,
        ["Computer 1", "Computer 2"]
    );
    fs::write(&file, whole).unwrap();
    meet(&both);
    assert_eq!(one.sync().pending.yet_to_purge, [""; 0]);
    assert_eq!(both[1].saying("The heron").len(), 1);
    assert!(!one.objects().contains("The port is"));
}

#[test]
fn a_long_history_travels_and_is_purged_in_packs_that_git_accepts() {
    let (_folder, both) = two();
    for at in 0..120 {
        both[at % 9 / 8].save(
            &format!("Fact {}", at * 37 % 120),
            &format!("It is {at}."),
            None,
        );
    }
    meet(&both);
    both[0].purge(PORT);
    meet(&both);
    for one in &both {
        assert_eq!(one.active().len(), 120);
        assert!(!one.objects().contains("The port is"));
        assert!(one.git(&["count-objects", "-v"]).contains("garbage: 0"));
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
    both[0].purge(PORT);
    meet(&both);
    assert_eq!(
        files(&top)
            .values()
            .filter(|bytes| *bytes == b"mine")
            .count(),
        strays.len()
    );
}

#[test]
fn a_name_that_was_edited_in_a_plain_folder_is_kept_when_it_is_encrypted() {
    let within = tempfile::tempdir().unwrap();
    let one = Computer::new(within.path(), 1, "shared");
    let label = one.own_folder().join("name.txt");
    fs::create_dir_all(one.own_folder()).unwrap();
    fs::write(&label, "\u{feff}Büro\r\n").unwrap();
    one.sync();
    let listed = Shared::list(&one.shared).unwrap().computers(&one.keys);
    assert_eq!((&*listed[0].name, label.exists()), ("Büro", false));
}
