use std::fs;
use std::path::Path;
use std::sync::{Arc, Mutex};

use memhtml_store::{OtherRecords, PurgePlan, PurgeTarget, Result, Rewrite, Store};

use crate::support::{Fixture, draft};

fn purge(store: &Store, path: &str) -> Result<PurgePlan> {
    store.purge(&PurgeTarget::Paths(vec![path.into()]), |_| Ok(()))
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in fs::read_dir(from).unwrap().map(Result::unwrap) {
        match entry.file_type().unwrap().is_dir() {
            true => copy(&entry.path(), &to.join(entry.file_name())),
            false => drop(fs::copy(entry.path(), to.join(entry.file_name())).unwrap()),
        }
    }
}

fn twin(original: &Fixture) -> Fixture {
    let twin = Fixture::new();
    fs::remove_dir_all(twin.store.root()).unwrap();
    copy(original.store.root(), twin.store.root());
    twin
}

#[test]
fn two_computers_rewrite_shared_history_to_the_same_ids_in_either_order() {
    let shared = Fixture::new();
    let [door, safe, heron] = [
        ("Door", "The door code is 4471."),
        ("Safe", "The safe code is 9902."),
        ("Heron", "Herons nest in reeds."),
    ]
    .map(|(title, prose)| shared.save(title, prose));
    for (from, to) in [(&door, &safe), (&heron, &door), (&heron, &safe)] {
        shared.store.link(from, "relates_to", to).unwrap();
    }
    let (one, other) = (twin(&shared), twin(&shared));
    purge(&one.store, &door).unwrap();
    // It goes on to archive what the first has purged, under a path that the first never saw.
    other.store.archive(&door, "Old").unwrap();
    purge(&other.store, &safe).unwrap();
    let (first, second) = (
        one.store.tombstones().unwrap(),
        other.store.tombstones().unwrap(),
    );
    one.store.adopt_tombstones(&second).unwrap().unwrap();
    other.store.adopt_tombstones(&first).unwrap().unwrap();
    assert!(one.store.adopt_tombstones(&second).unwrap().is_none());

    let (git, both) = (shared.git(), one.store.tombstones().unwrap());
    let mut rewrite = Rewrite::new(&git, &both).unwrap();
    let at_once = rewrite.object(shared.head()).unwrap();
    assert_ne!(at_once, shared.head());
    assert_eq!(rewrite.object(at_once).unwrap(), at_once);
    for (fixture, back) in [(&one, "HEAD~2"), (&other, "HEAD~3")] {
        assert_eq!(fixture.git().revparse_single(back).unwrap().id(), at_once);
        assert_eq!(fixture.store.status().unwrap().archived_count, 0);
        assert_eq!(fixture.found("code"), [""; 0]);
        fixture.assert_sound();
    }
    assert_eq!(one.read(&heron), other.read(&heron));
}

#[test]
fn a_tombstone_knows_the_text_in_its_own_project_only() {
    let fixture = Fixture::new();
    let written = fixture
        .store
        .write(&draft("Door", "The door code is 4471."))
        .unwrap();
    purge(&fixture.store, &written.path).unwrap();
    let tombstones = fixture.store.tombstones().unwrap();
    assert!(tombstones.covers(None, &written.content_hash));
    assert!(!tombstones.covers(Some("shop"), &written.content_hash));
}

#[test]
fn a_journal_of_version_1_is_finished_and_a_newer_one_is_refused() {
    let fixture = Fixture::new();
    let path = fixture.save("Door", "The door code is 4471.");
    let journal = fixture.at(".memhtml/native/purge.json");
    fs::write(&journal, include_str!("../fixtures/purge-journal-1.json")).unwrap();
    fs::write(fixture.at("areas/spoiled.html"), "half a memory").unwrap();
    assert_eq!(fixture.found("door"), [path]);
    assert!(!fixture.at("areas/spoiled.html").exists() && !journal.exists());
    fixture.assert_sound();
    fs::write(&journal, r#"{"version":3}"#).unwrap();
    let store = Store::open(fixture.store.root()).unwrap();
    let refusal = store.write(&draft("A", "B.")).unwrap_err();
    assert!(refusal.to_string().contains("format version 3"));
}

/// `None` for a log that cannot be written.
#[derive(Debug)]
struct Log(Mutex<Option<Vec<String>>>);

impl OtherRecords for Log {
    fn forget(&self, names_it: &dyn Fn(&str) -> bool) -> Result<(), String> {
        let mut lines = self.0.lock().unwrap();
        let lines = lines.as_mut().ok_or("The log is read-only.")?;
        lines.retain(|line| !names_it(line));
        Ok(())
    }
}

#[test]
fn a_purge_is_unfinished_until_the_records_outside_the_store_are_clean() {
    let fixture = Fixture::new();
    let path = fixture.save("Door", "The door code is 4471.");
    let log = Arc::new(Log(Mutex::new(None)));
    let store = fixture.store.clone().with_other_records(log.clone());
    let refusal = purge(&store, &path).unwrap_err();
    assert_eq!(refusal.to_string(), "The log is read-only.");
    let other = fixture.save("Heron", "Herons nest in reeds.");
    *log.0.lock().unwrap() = Some(vec![path, other.clone()]);
    store.refresh_index().unwrap();
    assert_eq!(*log.0.lock().unwrap(), Some(vec![other]));
    assert!(!fixture.at(".memhtml/native/purge.json").exists());
}
