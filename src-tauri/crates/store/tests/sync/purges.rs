//! A memory that was deleted for good stays away.
#![allow(clippy::unwrap_used)]

use memhtml_store::{Carrier, Remote};
use tempfile::TempDir;

use crate::support::{Computer, PORT, git, meet, two};

#[test]
fn a_purge_names_the_computer_that_has_yet_to_follow() {
    let (_folder, both) = two();
    both[0].purge(PORT);
    assert_eq!(both[0].sync().pending.yet_to_purge, ["Computer 2"]);
    assert_eq!(both[0].bundles().len(), 1);
    assert!(both[1].sync().purged);
    assert_eq!(both[0].sync().pending.yet_to_purge, [""; 0]);
    both[1].save("Port", "The port is 1.", None);
    meet(&both);
    assert_eq!(
        both[0].saying("The port is 1.").len(),
        1,
        "it can be saved again"
    );
}

#[test]
fn a_purge_reaches_what_another_computer_has_since_made_of_the_memory() {
    let (_folder, both) = two();
    both[1].save("Shop", "The shop is open.", Some("shop"));
    both[1].edit(PORT, "is 1.", "is 1, as ever.");
    both[1].shift(PORT, Some("shop"));
    both[1].sync();
    both[0].purge(PORT);
    both[0].sync();
    assert!(both[1].sync().purged);
    meet(&both);
    assert!(
        both.iter()
            .all(|one| !one.objects().contains("The port is"))
    );
    assert_eq!(both[0].saying("The shop").len(), 1);
}

#[test]
fn git_pull_in_an_old_clone_does_not_bring_it_back() {
    let folder = tempfile::tempdir().unwrap();
    let (within, one) = (folder.path(), Computer::new(folder.path(), 1, "shared"));
    git(
        within,
        &["init", "-q", "--bare", "--initial-branch=main", "remote"],
    );
    let remote = within.join("remote");
    let sync = |overwrite| {
        let url = remote.to_str().unwrap();
        one.store
            .sync(Carrier::Remote(Remote {
                url,
                overwrite,
                ..Remote::default()
            }))
            .unwrap()
    };
    one.save("Port", "The port is 1.", None);
    sync(false);
    git(within, &["clone", "-q", "remote", "old"]);
    one.purge(PORT);
    sync(true);
    git(
        &within.join("old"),
        &["pull", "-q", "--no-rebase", "--no-edit"],
    );
    git(&within.join("old"), &["push", "-q"]);
    let history = || git(&remote, &["log", "-p", "main"]);
    assert!(history().contains("The port is"));
    assert!(
        sync(false).problems[0]
            .to_string()
            .contains("replace that history")
    );
    assert!(!one.objects().contains("The port is"));
    assert!(sync(true).sent && !sync(false).sent);
    assert!(!history().contains("The port is"));
}

#[test]
fn a_purge_spares_what_another_computer_had_at_the_same_paths() {
    for (purged, spared) in [(0, 1), (1, 0)] {
        let (_folder, both) = two();
        for (at, one) in both.iter().enumerate() {
            let gate = one.save("Gate", &format!("Gate {at} is shut."), None);
            one.correct(&gate, "Gate", &format!("Gate {at} is open."));
        }
        meet(&both);
        both[0].purge(&both[0].saying(&format!("Gate {purged}"))[0]);
        meet(&both);
        let archive: String = both[1].archived().into_values().collect();
        assert!(archive.contains(&format!("Gate {spared} is shut.")));
        assert!(!both[1].objects().contains(&format!("Gate {purged} is")));
    }
}

/// Each edits the memory at `PORT`, to say 2 and 3. The first has merged the two.
fn rivals() -> (TempDir, [Computer; 2]) {
    let (folder, both) = two();
    both[0].save("Shop", "The shop is open.", Some("shop"));
    both[0].edit(PORT, "is 1.", "is 2.");
    both[1].edit(PORT, "is 1.", "is 3.");
    [1, 0].into_iter().for_each(|at| drop(both[at].sync()));
    (folder, both)
}

fn assert_only(both: &[Computer; 2], kept: &str, purged: &str, case: &str) {
    both[0].sync();
    meet(both);
    for one in both {
        assert_eq!(one.saying(kept).len(), 1, "{case}: {kept} is lost");
        for gone in [purged, "port is 1."] {
            assert!(!one.objects().contains(gone), "{case}: {gone} remains");
        }
    }
}

const EITHER: [[&str; 2]; 2] = [["port is 2.", "port is 3."], ["port is 3.", "port is 2."]];

#[test]
fn of_two_edits_that_a_merge_kept_only_the_chosen_one_is_purged() {
    for [chosen, other] in EITHER {
        for case in ["as merged", "it moved", "the other moved", "it lost"] {
            let (_folder, both) = rivals();
            let (one, at) = (&both[0], |text| both[0].saying(text).remove(0));
            let mut path = at(chosen);
            match case {
                "it moved" => path = one.shift(&path, Some("shop")),
                "the other moved" => _ = one.shift(&at(other), Some("shop")),
                "it lost" => {
                    one.store
                        .settle_disagreement(&at(other), &path, false)
                        .unwrap();
                    path = one.archived().into_keys().next().unwrap();
                }
                _ => {}
            }
            one.purge(&path);
            assert_only(&both, other, chosen, case);
        }
    }
}

#[test]
fn what_another_computer_made_of_the_two_meanwhile_goes_or_stays_with_each() {
    for [chosen, other] in EITHER {
        let (_folder, both) = rivals();
        meet(&both);
        let at = |text| both[1].saying(text).remove(0);
        both[1].edit(&at(other), other, "port is 4.");
        both[1].shift(&at("port is 4."), Some("shop"));
        both[1].edit(&at("port is 4."), "is 4.", "is 5.");
        both[1].edit(&at(chosen), chosen, "port is 6.");
        both[0].purge(&both[0].saying(chosen)[0]);
        // The second computer answers with a purge of what it had made of that memory.
        both.iter().for_each(|one| drop(one.sync()));
        assert_only(&both, "port is 5.", "port is 6.", chosen);
    }
}

#[test]
fn a_plan_keeps_apart_the_wordings_that_another_memory_still_has() {
    let (_folder, both) = two();
    both[0].edit(PORT, "is 1.", "is 2.");
    let other = both[0].save("Dock", "The port is 1.", Some("shop"));
    both[0].edit(&other, "is 1.", "is 3.");
    let found = both[0].purge(PORT);
    let [going, kept] = [found.wordings, found.wordings_kept]
        .map(|all| Vec::from_iter(all.into_iter().map(|one| (one.text, one.stays_in))));
    assert_eq!(going, [("The port is 2.".into(), vec![])]);
    assert_eq!(kept, [("The port is 1.".into(), vec![other])]);
    let left = both[0].objects();
    assert!(left.contains("port is 1.") && !left.contains("port is 2."));
}

#[test]
fn a_purge_reaches_both_of_two_edits_though_their_computers_never_hear_of_it() {
    let (folder, both) = two();
    let third = Computer::new(folder.path(), 3, "shared");
    third.sync();
    both[0].edit(PORT, "is 1.", "is 2.");
    both[1].edit(PORT, "is 1.", "is 3.");
    meet(&both);
    assert_eq!(both[0].saying("The port is").len(), 2);
    third.purge(PORT);
    third.sync();
    assert!(!third.objects().contains("The port is"));
    assert!(!third.sync().sent);
}

#[test]
fn a_correction_keeps_its_versions_when_another_memory_at_its_old_path_is_purged() {
    let (_folder, both) = two();
    let gate = both[0].save("Gate", "The gate is blue.", None);
    both[0].purge(&gate);
    both[1].save("Gate", "The gate is shut.", None);
    both[1].correct(&gate, "Door", "The door is open.");
    meet(&both);
    let versions = both[0].versions(&both[0].saying("The door")[0]);
    assert_eq!(versions, ["The door is open.", "The gate is shut."]);
}
