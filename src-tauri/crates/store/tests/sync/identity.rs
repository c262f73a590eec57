//! Each memory stays itself, whatever it shares with another.
#![allow(clippy::unwrap_used)]

use memhtml_store::{Provenance, Signal};

use crate::support::{Computer, PORT, meet, stop_clock, two};

const GATE: &str = "areas/inbox/gate.html";

fn id_in(source: &str) -> &str {
    let (_, rest) = source.split_once("\"memory-id\" content=\"").unwrap();
    rest.split_once('"').unwrap().0
}

fn without_id(source: &str) -> String {
    let lines = source.split_inclusive('\n');
    lines.filter(|line| !line.contains("memory-id")).collect()
}

fn path_of(one: &Computer, text: &str) -> String {
    let [path] = <[_; 1]>::try_from(one.saying(text)).unwrap();
    path
}

#[test]
fn a_purge_spares_another_computers_fact_of_the_same_name_and_day() {
    let (_folder, both) = two();
    let purged = both[0].import("The heron replica is retired.");
    assert_eq!(both[1].import("Backups move to the ibis bucket."), purged);
    both[0].purge(&purged);
    meet(&both);
    assert_ne!(path_of(&both[0], "ibis"), purged);
    assert!(!both[1].objects().contains("heron"));
}

#[test]
fn a_path_that_two_memories_claim_names_neither_and_each_keeps_its_past() {
    let (_folder, both) = two();
    stop_clock(true);
    for (one, bird) in both.iter().zip(["heron", "ibis"]) {
        one.save("Gate", &format!("The {bird} gate is shut."), None);
        one.edit(GATE, "shut", "open");
    }
    both[1].store.read(GATE, &Provenance::default()).unwrap();
    meet(&both);
    let [heron, ibis] = ["heron", "ibis"].map(|bird| path_of(&both[1], bird));
    let refusal = both[1].store.archive(GATE, "old").unwrap_err();
    assert!(format!("{refusal:?}").contains(&heron) && format!("{refusal:?}").contains(&ibis));
    assert_eq!(both[1].store.resolve(GATE).unwrap().candidates.len(), 2);
    assert_eq!(
        both[1].versions(&ibis),
        ["The ibis gate is open.", "The ibis gate is shut."]
    );
    assert_ne!(both[1].save("Gate", "The egret gate is new.", None), GATE);
    // The read above counts for the memory that was read, so a second one comes too soon.
    let used = both[1].store.reinforce(
        &[heron, ibis.clone()],
        Signal::Neutral,
        &Provenance::default(),
    );
    assert_eq!(used.unwrap().cooled_down, [ibis]);
}

#[test]
fn the_path_of_an_archived_memory_is_not_taken_by_another_computers() {
    let (_folder, both) = two();
    both[0].save("Gate", "The heron gate is shut.", None);
    both[0].store.archive(GATE, "old").unwrap();
    both[1].save("Gate", "The ibis gate is shut.", None);
    meet(&both);
    assert_ne!(path_of(&both[0], "ibis"), GATE);
}

#[test]
fn two_edits_become_two_memories_with_one_past() {
    let (_folder, both) = two();
    let id = id_in(&both[0].read(PORT)).to_owned();
    both[0].edit(PORT, "is 1.", "is 2.");
    both[1].edit(PORT, "is 1.", "is 3.");
    meet(&both);
    let mut ids = Vec::new();
    for text in ["The port is 2.", "The port is 3."] {
        let path = path_of(&both[0], text);
        assert_eq!(both[0].versions(&path), [text, "The port is 1."]);
        ids.push(id_in(&both[0].read(&path)).to_owned());
    }
    assert!(ids.contains(&id) && ids[0] != ids[1]);
}

#[test]
fn two_computers_give_an_older_file_the_same_id_at_its_next_change() {
    let (_folder, both) = two();
    let old = without_id(&both[0].read(PORT)).replace("port is 1", "gate is 1");
    both[0].commit(GATE, &old);
    meet(&both);
    assert_eq!(both[1].read(GATE), old);
    both[0].edit(GATE, "is 1.", "is 2.");
    both[1].save("Shop", "The shop is open.", Some("shop"));
    let moved = both[1].shift(GATE, Some("shop"));
    assert_eq!(id_in(&both[0].read(GATE)), id_in(&both[1].read(&moved)));
    meet(&both);
    assert_eq!(both[0].saying("gate is"), [&*moved]);
    assert_eq!(
        both[0].versions(&moved),
        ["The gate is 2.", "The gate is 1."]
    );
}

#[test]
fn an_old_path_leads_to_a_moved_memory_and_is_given_to_no_other() {
    for by_hand in [false, true] {
        let (_folder, both) = two();
        let one = &both[0];
        one.save("Shop", "The shop is open.", Some("shop"));
        if by_hand {
            one.git(&["mv", PORT, "projects/shop/"]);
            one.git(&["commit", "-qm", "Move"]);
        } else {
            one.shift(PORT, Some("shop"));
            one.store.rebuild_index().unwrap();
        }
        assert_eq!(
            one.store.resolve(PORT).unwrap().path,
            "projects/shop/port.html"
        );
        assert_ne!(one.save("Port", "The port is closed.", None), PORT);
        one.correct(PORT, "Port", "The port is 2.");
        assert_eq!(one.saying("port is 1").len(), 0);
        assert_eq!(one.saying("port is closed").len(), 1);
    }
}

#[test]
fn a_file_copied_by_hand_is_another_memory() {
    for (purged, kept) in [("port is", "gate is"), ("gate is", "port is")] {
        for is_told_first in [false, true] {
            let (_folder, both) = two();
            both[1].commit(GATE, both[1].read(PORT).replace("port is 1", "gate is 1"));
            both[1].store.commit_hand_edits().unwrap();
            assert_eq!(id_in(&both[0].read(PORT)), id_in(&both[1].read(PORT)));
            assert_eq!(both[1].versions(GATE), ["The gate is 1."]);
            if is_told_first || purged == "gate is" {
                meet(&both);
            }
            both[0].purge(&path_of(&both[0], purged));
            meet(&both);
            assert_eq!(both[0].saying(kept).len(), 1);
            assert!(!both[1].objects().contains(purged));
        }
    }
}

#[test]
fn a_path_that_a_memory_passed_through_is_not_given_to_another_computers() {
    let (_folder, both) = two();
    let first = both[0].save("Gate", "The gate is blue.", Some("shop"));
    meet(&both);
    let passed = both[0].shift(&first, None);
    both[0].shift(&passed, Some("shop"));
    assert_eq!(both[1].save("Gate", "The gate is a song.", None), passed);
    meet(&both);
    assert_eq!(both[0].active().len(), 3);
    assert!(!both[0].active().contains_key(&passed));
}

#[test]
fn of_two_moves_the_path_that_does_not_hold_is_given_to_no_other_memory() {
    let (_folder, both) = two();
    for name in ["shop", "farm"] {
        both[0].save(name, &format!("The {name} is open."), Some(name));
    }
    meet(&both);
    let moved = [
        both[0].shift(PORT, Some("shop")),
        both[1].shift(PORT, Some("farm")),
    ];
    meet(&both);
    for name in ["shop", "farm"] {
        let new = both[0].save("Port", &format!("Port is sold at the {name}."), Some(name));
        assert!(!moved.contains(&new), "{new}");
    }
}

#[test]
fn a_path_that_only_this_computer_gave_to_a_purged_memory_is_given_to_no_other() {
    let (_folder, both) = two();
    both[1].save("Shop", "The shop is open.", Some("shop"));
    let moved = both[1].shift(PORT, Some("shop"));
    both[0].purge(PORT);
    both.iter().for_each(|one| drop(one.sync()));
    assert_ne!(both[1].save("Port", "Port is a wine.", Some("shop")), moved);
}
