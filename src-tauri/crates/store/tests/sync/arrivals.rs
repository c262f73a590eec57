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
fn bundles_that_come_after_a_restored_computers_purges_are_taken_in() {
    for is_known_elsewhere in [false, true] {
        let (_folder, both) = two();
        let gate = both[0].save("Gate", "The gate is blue.", None);
        let shop = both[0].save("Shop", "The shop is open.", Some("shop"));
        meet(&both);
        let (one, image, before) = (&both[0], both[0].image(), both[0].bundles());
        both[1].save("Ibis", "The ibis came later.", None);
        one.save("Heron", "The heron came later.", None);
        both.iter().rev().for_each(|one| drop(one.sync()));
        one.edit(PORT, "is 1.", "is 2.");
        one.edit(&gate, "blue", "red");
        one.sync();
        if is_known_elsewhere {
            both[1].sync();
            both[1].edit(&gate, "red", "red, as before");
        }
        one.put_back(&image);
        let later = one.bundles().into_iter().filter(|it| !before.contains(it));
        let later = Vec::from_iter(later.map(|file| (fs::read(&file).unwrap(), file)));
        assert_eq!(later.len(), 2);
        later
            .iter()
            .for_each(|(_, file)| fs::remove_file(file).unwrap());
        for path in [PORT, &shop] {
            one.purge(path);
            one.sync();
            assert_eq!(
                one.bundles().len(),
                1,
                "what was purged has left the folder"
            );
        }
        for (bytes, file) in later {
            fs::write(&file, bytes).unwrap();
            assert_eq!(one.sync().pending.waiting, 0);
            assert!(!file.exists());
        }
        both[1].sync();
        meet(&both);
        for one in &both {
            assert_eq!(one.saying(" came later").len(), 2);
            assert_eq!(one.saying("The gate"), [&*gate]);
            assert_eq!(
                one.versions(&gate).len(),
                2 + usize::from(is_known_elsewhere)
            );
            assert!(!one.objects().contains("port is") && !one.objects().contains("shop is"));
            // Both ways of rewriting a commit give the same one.
            assert_eq!(one.git(&["log", "--format=%s"]).matches("Heron").count(), 1);
        }
    }
}

#[test]
fn a_very_large_file_holds_back_nothing() {
    let (_folder, both) = two();
    both[0].commit("film.mov", vec![0; 101 << 20]);
    both[0].save("Gate", "The gate is blue.", None);
    for one in &both {
        assert!(one.sync().pending.warnings[0].contains("film.mov"));
    }
    assert_eq!(both[1].saying("The gate").len(), 1);
    assert!(!both[1].store.root().join("film.mov").exists());
}

/// Commits a file at a path that git's own commands refuse.
fn commit_by_force(one: &Computer, path: &[u8]) {
    let repository = git2::Repository::open(one.store.root()).unwrap();
    let (odb, head) = (repository.odb().unwrap(), repository.head().unwrap());
    let (mut mode, mut id) = ("100644", repository.blob(b"planted").unwrap());
    let (parent, parts) = (head.peel_to_commit().unwrap(), path.split(|it| *it == b'/'));
    for (depth, name) in Vec::from_iter(parts).into_iter().enumerate().rev() {
        let mut entries = vec![(name.to_vec(), mode.to_owned(), id)];
        for old in parent.tree().unwrap().iter().filter(|_| depth == 0) {
            entries.push((
                old.name_bytes().into(),
                format!("{:o}", old.filemode()),
                old.id(),
            ));
        }
        entries.sort();
        let entry = |(name, mode, id): &(Vec<u8>, String, git2::Oid)| {
            [mode.as_bytes(), b" ", name, b"\0", id.as_bytes()].concat()
        };
        let bytes = Vec::from_iter(entries.iter().flat_map(entry));
        (mode, id) = ("40000", odb.write(git2::ObjectType::Tree, &bytes).unwrap());
    }
    let commit = one.git(&[
        "commit-tree",
        &id.to_string(),
        "-p",
        "HEAD",
        "-m",
        "By force",
    ]);
    one.git(&["update-ref", "HEAD", commit.trim()]);
}

#[test]
fn a_name_that_git_cannot_use_is_left_out_and_named_on_both_and_the_rest_arrives() {
    let long = format!("{}deep", format!("{}/", "d".repeat(199)).repeat(6));
    for (path, named) in [
        (&b".git/hooks/post-checkout"[..], ".git"),
        (b"notes/.GIT/config", "notes/.GIT"),
        (b"notes/../../outside", "notes/.."),
        (b"notes/caf\xe9.txt", "notes/caf"),
        (long.as_bytes(), "ddd"),
    ] {
        let (folder, both) = two();
        commit_by_force(&both[0], path);
        both[0].save("Gate", "The gate is blue.", None);
        both[1].save("Shop", "The shop is open.", None);
        both.iter().for_each(|one| drop(one.sync()));
        both[0].save("Vole", "The vole is open.", None);
        both[0].sync();
        for one in both.iter().rev() {
            assert!(one.sync().pending.warnings[0].contains(named), "{named}");
            assert_eq!(one.active().len(), 4, "{named}");
            let planted = git2::Oid::hash_object(git2::ObjectType::Blob, b"planted").unwrap();
            assert!(
                !one.git(&["ls-tree", "-r", "HEAD"])
                    .contains(&planted.to_string())
            );
            assert_eq!(one.git(&["status", "--porcelain"]), "");
        }
        assert!(!both[0].sync().sent && !both[1].sync().sent);
        assert!(files(folder.path()).values().all(|it| it != b"planted"));
    }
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
