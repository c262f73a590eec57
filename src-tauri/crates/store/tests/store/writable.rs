use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::UNIX_EPOCH;

use git2::build::CheckoutBuilder;
use memhtml_store::{ErrorKind, Obstruction, Remedy, Store};

use crate::support::Fixture;

fn files(folder: &Path) -> Vec<(PathBuf, Vec<u8>)> {
    let inside = |path: PathBuf| match path.is_dir() {
        true => files(&path),
        false => vec![(path.clone(), fs::read(path).unwrap())],
    };
    let mut all: Vec<_> = fs::read_dir(folder)
        .unwrap()
        .flat_map(|entry| inside(entry.unwrap().path()))
        .collect();
    all.sort();
    all
}

fn obstruction(fixture: &Fixture) -> Obstruction {
    Store::check_writable(fixture.store.root()).unwrap_err()
}

fn assert_mended(fixture: &Fixture, remedy: Remedy) {
    assert_eq!(obstruction(fixture).remedy.as_ref(), Some(&remedy));
    assert_eq!(Store::mend(fixture.store.root()).unwrap(), [remedy]);
    fixture.save("After", "It takes writes again.");
    fixture.assert_sound();
}

#[test]
fn the_check_changes_nothing() {
    let fixture = Fixture::new();
    fixture.save("A", "Heron one.");
    let before = files(fixture.store.root());
    Store::check_writable(fixture.store.root()).unwrap();
    assert!(files(fixture.store.root()) == before);
}

#[test]
fn a_detached_head_is_mended_with_every_commit_kept() {
    for (is_behind, is_ahead) in [(false, false), (true, false), (false, true), (true, true)] {
        let fixture = Fixture::new();
        let (git, first) = (fixture.git(), fixture.head());
        let path = fixture.save("A", "Heron one.");
        let main = fixture.head();
        git.set_head_detached(if is_behind { first } else { main })
            .unwrap();
        git.checkout_head(Some(CheckoutBuilder::new().force()))
            .unwrap();
        if is_ahead {
            fixture.commit("notes.txt", "mine");
        }
        assert_mended(&fixture, Remedy::ReturnToBranch);
        let has_diverged = is_behind && is_ahead;
        assert_eq!(fixture.committed("notes.txt").is_some(), is_ahead);
        assert_eq!(fixture.committed(&path).is_none(), has_diverged);
        let expected = if has_diverged { main } else { fixture.head() };
        assert_eq!(git.refname_to_id("refs/heads/main").unwrap(), expected);
    }
}

#[test]
fn only_an_old_lock_is_set_aside() {
    let fixture = Fixture::new();
    let lock = fixture.git().path().join("index.lock");
    let file = File::create(&lock).unwrap();
    assert_eq!(obstruction(&fixture).remedy, None);
    file.set_modified(UNIX_EPOCH).unwrap();
    drop(file);
    assert_mended(&fixture, Remedy::SetAsideLock(lock));
}

#[test]
fn an_unreadable_git_index_is_kept_and_made_again() {
    let fixture = Fixture::new();
    fs::write(fixture.at(".git/index"), "damaged").unwrap();
    assert_mended(&fixture, Remedy::RemakeGitIndex);
    assert_eq!(fixture.read(".git/memhtml-kept-index-1"), "damaged");
}

#[test]
fn what_only_the_user_can_clear_is_named_and_left() {
    let fixture = Fixture::new();
    for (path, text, kind) in [
        (".git/MERGE_HEAD", "0", ErrorKind::Unfinished),
        (
            ".memhtml/native/journal.json",
            r#"{"version":2}"#,
            ErrorKind::NewerFormat,
        ),
    ] {
        fs::write(fixture.at(path), text).unwrap();
        assert_eq!(obstruction(&fixture).remedy, None);
        assert_eq!(Store::mend(fixture.store.root()).unwrap_err().kind(), kind);
        assert_eq!(fixture.read(path), text);
        fs::remove_file(fixture.at(path)).unwrap();
    }
    fs::remove_dir_all(fixture.at("areas")).unwrap();
    fs::write(fixture.at("areas"), "").unwrap();
    assert!(obstruction(&fixture).to_string().contains("areas"));
}

#[test]
fn background_work_puts_nothing_back_into_a_store_that_is_being_deleted() {
    for gone in [".git", ".memhtml"] {
        let fixture = Fixture::new();
        fs::remove_dir_all(fixture.at(gone)).unwrap();
        assert!(fixture.store.pack_repository().is_err());
        assert!(fixture.store.refresh_index().is_err());
        assert!(!fixture.at(gone).exists(), "{gone} is back");
    }
}

/// Git's files that the latest write changed, by their path in `.git`.
fn newest_files(fixture: &Fixture, path: &str) -> Vec<String> {
    let object = |name: String| {
        let id = fixture
            .git()
            .revparse_single(&name)
            .unwrap()
            .id()
            .to_string();
        format!("objects/{}/{}", &id[..2], &id[2..])
    };
    let objects = ["", "^{tree}", ":areas/inbox", &format!(":{path}")];
    let objects = objects.map(|name| object(format!("HEAD{name}")));
    let others = ["refs/heads/main", "HEAD", "index", "logs/refs/heads/main"];
    objects
        .into_iter()
        .chain(others.map(String::from))
        .collect()
}

#[test]
fn whatever_a_power_cut_leaves_of_the_newest_write_is_mended_with_every_file_kept() {
    type Spoiling = fn(Vec<u8>) -> Option<Vec<u8>>;
    let spoilings: [Spoiling; 4] = [
        |_| Some(Vec::new()),
        |bytes| Some(bytes[..bytes.len() * 3 / 4].into()),
        |bytes| Some(vec![0; bytes.len()]),
        |_| None,
    ];
    // A bit for each of `newest_files`: each object and ref alone, then several together.
    for chosen in [1, 2, 4, 8, 16, 32, 0b1111, 0b1101_0001, 0b1111_1111] {
        for (way, spoil) in spoilings.iter().enumerate() {
            println!("files {chosen:08b}, way {way}");
            let fixture = Fixture::new();
            let first = fixture.save("A", "Heron one.");
            let (older, second) = (fixture.head(), fixture.save("B", "Heron two."));
            let texts = || [&first, &second].map(|path| Some(fixture.read(path)));
            let before = texts();
            let names = newest_files(&fixture, &second).into_iter().enumerate();
            for (_, name) in names.filter(|(at, _)| chosen >> at & 1 == 1) {
                let file = fixture.at(&format!(".git/{name}"));
                let left = spoil(fs::read(&file).unwrap());
                fs::remove_file(&file).unwrap();
                left.into_iter()
                    .for_each(|bytes| fs::write(&file, bytes).unwrap());
            }
            assert_mended(&fixture, Remedy::RepairHistory);
            assert_eq!(texts(), before);
            assert_eq!(
                [&first, &second].map(|path| fixture.committed(path)),
                before
            );
            assert!(
                fixture
                    .git()
                    .graph_descendant_of(fixture.head(), older)
                    .unwrap()
            );
        }
    }
}

#[test]
fn a_write_does_not_start_a_new_history_where_the_branch_is_lost() {
    let fixture = Fixture::new();
    let path = fixture.save("A", "Heron one.");
    fs::remove_file(fixture.at(".git/refs/heads/main")).unwrap();
    let refusal = fixture.store.archive(&path, "done").unwrap_err();
    assert!(refusal.to_string().contains("damaged"), "{refusal}");
}

#[test]
fn a_damaged_pack_is_mended_with_every_file_kept_and_the_history_that_can_be_read() {
    type Spoiling = fn(Vec<u8>) -> Option<Vec<u8>>;
    fn flipped(mut bytes: Vec<u8>, at: usize) -> Option<Vec<u8>> {
        bytes[at] ^= 0xff;
        Some(bytes)
    }
    // Each with whether every object can still be read from such a pack.
    let spoilings: [(Spoiling, bool); 7] = [
        (|_| Some(Vec::new()), false),
        (|bytes| Some(bytes[..bytes.len() / 2].into()), false),
        (|bytes| Some(bytes[..bytes.len() - 5].into()), true),
        (|bytes| Some(vec![0; bytes.len()]), false),
        (|bytes| flipped(bytes, 0), true),
        (|bytes| flipped(bytes, 1500), false),
        (|_| None, false),
    ];
    for endings in [&["pack"][..], &["idx"], &["pack", "idx"]] {
        for (way, (spoil, is_readable)) in spoilings.iter().enumerate() {
            println!("{endings:?}, way {way}");
            let fixture = Fixture::new();
            let save = |at: u8| fixture.save(&format!("Heron {at}"), &format!("It is {at}."));
            let mut paths = Vec::from_iter((0..6).map(save));
            fixture.store.pack_repository().unwrap();
            paths.push(save(6));
            let texts = || Vec::from_iter(paths.iter().map(|path| Some(fixture.read(path))));
            let (before, head) = (texts(), fixture.head());
            for (file, bytes) in files(&fixture.at(".git/objects/pack")) {
                if endings.iter().any(|it| file.extension().unwrap() == *it) {
                    fs::remove_file(&file).unwrap();
                    spoil(bytes).inspect(|left| fs::write(&file, left).unwrap());
                }
            }
            assert_mended(&fixture, Remedy::RepairHistory);
            assert_eq!(texts(), before);
            assert_eq!(
                Vec::from_iter(paths.iter().map(|it| fixture.committed(it))),
                before
            );
            if endings == ["idx"] || endings == ["pack"] && *is_readable {
                assert!(
                    fixture
                        .git()
                        .graph_descendant_of(fixture.head(), head)
                        .unwrap()
                );
            }
            // Wine has no git program.
            if cfg!(unix) {
                let mut fsck = std::process::Command::new("git");
                let done = fsck
                    .args(["fsck", "--strict"])
                    .current_dir(fixture.store.root());
                let done = done.output().unwrap();
                assert!(done.status.success(), "{done:?}");
            }
        }
    }
}

#[test]
fn damaged_settings_and_a_lost_folder_of_objects_are_mended() {
    for is_config in [true, false] {
        let fixture = Fixture::new();
        let path = fixture.save("A", "Heron one.");
        match is_config {
            true => fs::write(fixture.at(".git/config"), "[core]\n\tbare = false\n[us").unwrap(),
            false => fs::remove_dir_all(fixture.at(".git/objects")).unwrap(),
        }
        assert_mended(&fixture, Remedy::RepairHistory);
        assert_eq!(fixture.committed(&path), Some(fixture.read(&path)));
        assert_eq!(fixture.at(".git/memhtml-kept-config-1").exists(), is_config);
    }
}
