//! What two computers' changes to one thing become.
#![allow(clippy::unwrap_used)]

use memhtml_store::Edit;

use crate::support::{Computer, PORT, disagreeing, meet, two};

#[test]
fn two_new_versions_both_stay_and_are_asked_about() {
    let edit: fn(&Computer, &str) =
        |one, port| drop(one.edit(PORT, "is 1.", &format!("is {port}.")));
    let correct: fn(&Computer, &str) =
        |one, port| one.correct(PORT, "Port", &format!("The port is {port}."));
    let correct_twice: fn(&Computer, &str) = |one, port| {
        one.correct(PORT, "Port", "The port is 9.");
        one.correct(
            &one.saying("is 9.")[0],
            "Port",
            &format!("The port is {port}."),
        );
    };
    let move_and_edit: fn(&Computer, &str) = |one, port| {
        one.save("Shop", "The shop is open.", Some("shop"));
        let (title, text) = (Some("Socket".into()), Some(format!("The port is {port}.")));
        one.store
            .edit(
                &one.shift(PORT, Some("shop")),
                &Edit {
                    title,
                    text,
                    ..Edit::default()
                },
            )
            .unwrap();
    };
    for (first, second) in [
        (edit, edit),
        (edit, correct),
        (correct, correct_twice),
        (move_and_edit, edit),
    ] {
        let (_folder, both) = two();
        first(&both[0], "2");
        second(&both[1], "3");
        meet(&both);
        assert_eq!(disagreeing(&both[0]), ["The port is 2.", "The port is 3."]);
        let paths = both[0].saying("The port");
        assert_eq!(paths.len(), 2);
        both[0]
            .store
            .settle_disagreement(&paths[0], &paths[1], true)
            .unwrap();
        meet(&both);
        assert_eq!(disagreeing(&both[1]), [""; 0]);
    }
}

#[test]
fn an_edit_outlives_archiving_and_links_are_joined() {
    let (_folder, both) = two();
    let targets = [0, 1].map(|at| both[at].save("Gate", &format!("The gate is {at}."), None));
    (0..2).for_each(|at| {
        drop(
            both[at]
                .store
                .link(PORT, "relates_to", &targets[at])
                .unwrap(),
        )
    });
    meet(&both);
    for gate in ["The gate is 0.", "The gate is 1."] {
        assert!(
            both[0]
                .read(PORT)
                .contains(&format!("\"/{}\"", both[0].saying(gate)[0]))
        );
    }
    both[0].store.archive(PORT, "old").unwrap();
    both[1].edit(PORT, "is 1.", "is 2.");
    (0..2).for_each(|at| {
        drop(
            both[at]
                .store
                .archive(&both[at].saying("gate is 0")[0], "old")
                .unwrap(),
        )
    });
    meet(&both);
    assert_eq!(both[0].saying("The port is 2."), [PORT]);
    assert_eq!(both[0].archived().len(), 2);
}

#[test]
fn one_fact_stays_once_in_each_project() {
    let (_folder, both) = two();
    both[0].save("Deploy", "Deploy on Friday.", Some("shop"));
    both[0].save("Tests", "Run the tests.", Some("shop"));
    both[1].save("Friday", "Deploy on Friday.", Some("shop"));
    both[1].save("Tests", "Run the tests.", Some("blog"));
    meet(&both);
    assert_eq!(both[1].saying("Friday"), ["projects/shop/deploy.html"]);
    assert_eq!(both[1].saying("Run the tests.").len(), 2);
    assert_eq!(
        both[1].saying("Saved for the project blog"),
        ["projects/blog/tests.html"]
    );
}

#[test]
fn two_projects_of_one_name_stay_apart_even_when_one_is_told_late() {
    for late in 0..2 {
        let (_folder, both) = two();
        let record =
            |at| format!(r#"{{"format":1,"name":"api","remotes":["example.com/client{at}/api"]}}"#);
        for (at, one) in both.iter().enumerate() {
            one.save("Key", &format!("First of client{at}."), Some("api"));
            one.commit(".memhtml/projects/api.json", record(at));
        }
        both[late].sync();
        both[1 - late].sync();
        both[late].commit(
            "projects/api/late.html",
            both[late]
                .read("projects/api/key.html")
                .replace("First", "Second"),
        );
        meet(&both);
        for at in 0..2 {
            let paths = both[0].saying(&format!("of client{at}."));
            assert_eq!(paths.len(), 1 + usize::from(at == late));
            for workspace in paths.iter().map(|path| path.split('/').nth(1).unwrap()) {
                assert_eq!(
                    both[0].read(&format!(".memhtml/projects/{workspace}.json")),
                    record(at)
                );
            }
        }
    }
}

#[test]
fn opposite_answers_archive_neither_and_are_asked_again() {
    let (_folder, both) = two();
    both[0].edit(PORT, "is 1.", "is 2.");
    both[1].edit(PORT, "is 1.", "is 3.");
    meet(&both);
    let paths = both[0].saying("The port");
    for (at, one) in both.iter().enumerate() {
        one.store
            .settle_disagreement(&paths[at], &paths[1 - at], false)
            .unwrap();
        assert_eq!(disagreeing(one), [""; 0]);
    }
    meet(&both);
    assert_eq!(disagreeing(&both[0]), ["The port is 2.", "The port is 3."]);
}

#[test]
fn an_edit_and_a_new_link_follow_a_memory_that_was_moved() {
    let (_folder, both) = two();
    both[0].save("Shop", "The shop is open.", Some("shop"));
    let moved = both[0].shift(PORT, Some("shop"));
    let gate = both[1].save("Gate", "The gate is 0.", None);
    both[1].store.link(&gate, "relates_to", PORT).unwrap();
    meet(&both);
    assert!(both[0].read(&gate).contains(&format!("\"/{moved}\"")));
    both[0].edit(&moved, "is 1.", "is 2.");
    both[1].shift(&moved, None);
    meet(&both);
    assert_eq!(
        [both[0].saying("The port"), both[0].saying("is 2.")],
        [[PORT], [PORT]]
    );
}

#[test]
fn a_memory_restored_on_both_is_there_once() {
    let (_folder, both) = two();
    let archived = [both[0].store.archive(PORT, "old").unwrap().archive_path];
    meet(&both);
    both.iter()
        .for_each(|one| drop(one.store.restore(&archived).unwrap()));
    meet(&both);
    assert_eq!(
        (both[1].saying("The port"), both[1].archived().len()),
        (vec![PORT.into()], 0)
    );
}

#[test]
fn other_files_lose_neither_version() {
    let (_folder, both) = two();
    for (at, one) in both.iter().enumerate() {
        one.commit(
            ".gitignore",
            one.read(".gitignore") + &format!("scratch{at}\n"),
        );
        one.commit("notes.txt", format!("note{at}"));
        one.commit(".memhtml/projects/api.json", format!("damaged{at}"));
    }
    meet(&both);
    let found = |word| {
        both[0]
            .git(&["grep", "-hE", &format!("^{word}[01]$")])
            .lines()
            .count()
    };
    assert_eq!(["scratch", "note", "damaged"].map(found), [2; 3]);
    assert_eq!(both[0].read(".gitignore").matches("scratch").count(), 2);
}

#[test]
fn a_commit_that_two_computers_have_under_two_ids_is_merged_as_one() {
    let (_folder, both) = two();
    let gate = both[0].save("Gate", "The gate is blue.", None);
    let commit = both[0].git(&["cat-file", "commit", "HEAD"]);
    let (from, twin) = (both[0].store.root(), both[1].shared.join("twin"));
    std::fs::write(&twin, commit.replace("Gate", "A memory")).unwrap();
    both[1].git(&["fetch", "-q", from.to_str().unwrap(), "main"]);
    let twin = both[1].git(&["hash-object", "-w", "-t", "commit", twin.to_str().unwrap()]);
    both[1].git(&["reset", "-q", "--hard", twin.trim()]);
    both[0].edit(&gate, "blue", "red");
    meet(&both);
    assert_eq!(both[1].saying("The gate"), [&*gate]);
    assert_eq!(both[1].saying("The gate is red"), [gate]);
}
