//! Letter case and length. Each test says what must hold on both kinds of file system.

use std::fs;

use memhtml_store::{BatchOptions, Caller, Draft, ErrorKind, Provenance, Reach, Signal};

use crate::support::{Fixture, draft};

fn ignores_case(fixture: &Fixture) -> bool {
    fixture.at("AREAS").exists()
}

#[test]
fn a_path_in_another_letter_case_is_the_same_memory_or_none() {
    let fixture = Fixture::new();
    let (store, typed) = (&fixture.store, "areas/Inbox/Deploy-Order.html");
    let path = fixture.save("Deploy order", "Drain the queue first.");
    if !ignores_case(&fixture) {
        assert_eq!(
            store.archive(typed, "old").unwrap_err().kind(),
            ErrorKind::NotFound
        );
        return fixture.assert_sound();
    }
    assert_eq!(store.peek(typed).unwrap().path, path);
    assert_eq!(
        store
            .read_at(&fixture.head().to_string(), typed)
            .unwrap()
            .path,
        path
    );
    assert_eq!(store.resolve(typed).unwrap().stop_reason, "live");
    assert_eq!(
        store.neighbors(typed, None, None, &[]).unwrap().center,
        path
    );
    let counted = store.reinforce(&[typed.into()], Signal::Positive, &Provenance::default());
    assert_eq!(counted.unwrap().bumped, [path.as_str()]);
    assert_eq!(
        store.link(typed, "supports", &path).unwrap_err().kind(),
        ErrorKind::Invalid
    );
    assert!(
        store
            .archive(typed, "old")
            .unwrap()
            .archive_path
            .ends_with(&path)
    );
    assert_eq!(fixture.committed(&path), None);
    fixture.assert_sound();
}

#[test]
fn a_new_memory_takes_its_folder_as_the_disk_spells_it() {
    let fixture = Fixture::new();
    let typed = ["areas/Inbox/a.html", "areas/New/b.html", "areas/new/c.html"];
    let drafts = typed.map(|path| {
        Ok(Draft {
            path: Some(path.into()),
            ..draft("T", &format!("It is at {path}."))
        })
    });
    let batch = fixture
        .store
        .write_batch(drafts.into(), &BatchOptions::default())
        .unwrap();
    let written: Vec<_> = batch
        .results
        .into_iter()
        .filter_map(|result| result.path)
        .collect();
    let spelled = ["areas/inbox/a.html", "areas/New/b.html", "areas/New/c.html"];
    assert_eq!(
        written,
        if ignores_case(&fixture) {
            spelled
        } else {
            typed
        }
    );
    assert!(written.iter().all(|path| fixture.committed(path).is_some()));
    fixture.assert_sound();
}

#[test]
fn a_file_renamed_only_in_letter_case_is_one_memory() {
    let fixture = Fixture::new();
    let (old, new) = (
        fixture.save("Heron", "Heron nests."),
        "areas/inbox/Heron.html",
    );
    fs::rename(fixture.at(&old), fixture.at("areas/aside")).unwrap();
    fs::rename(fixture.at("areas/aside"), fixture.at(new)).unwrap();
    assert_eq!(fixture.found("heron"), [new]);
    assert_eq!(fixture.store.count().unwrap(), 1);
    fixture.store.archive(new, "old").unwrap();
    assert_eq!(fixture.committed(&old).is_none(), ignores_case(&fixture));
}

#[test]
fn a_memory_past_260_characters_is_written_changed_and_archived() {
    let fixture = Fixture::in_folder(&"deep".repeat(15));
    let long = Draft {
        workspace: Some("w".repeat(80)),
        ..draft(&"t".repeat(80), "Heron nests.")
    };
    let path = fixture.store.write(&long).unwrap().path;
    assert!(fixture.at(&path).as_os_str().len() > 260 || cfg!(unix));
    fixture
        .store
        .link(&path, "supports", &fixture.save("B", "Reeds grow."))
        .unwrap();
    let archived = fixture.store.archive(&path, "old").unwrap().archive_path;
    assert!(fixture.committed(&archived).is_some());
    fixture.assert_sound();
}

#[test]
fn a_chat_that_asks_for_another_memorys_former_path_gets_a_name_beside_it() {
    let fixture = Fixture::new();
    let old = fixture.save("Gate", "The gate is shut.");
    let store = fixture.store.clone().with_caller(Caller {
        reach: Reach::Project,
        ..Caller::default()
    });
    let archived = store.archive(&old, "old").unwrap().archive_path;
    let at = |path: &str, strict_path| Draft {
        path: Some(path.into()),
        strict_path,
        ..draft("Heron", &format!("Heron nests at {path}."))
    };
    let refusal = store.write(&at(&old, true)).unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Conflict);
    assert!(refusal.to_string().contains("the path of another memory"));
    let beside = store.write(&at(&old, false)).unwrap().path;
    assert_eq!(beside, "areas/inbox/gate-2.html");
    assert_eq!(store.resolve(&old).unwrap().path, archived);
    let unused = "areas/birds/heron.html";
    assert_eq!(store.write(&at(unused, true)).unwrap().path, unused);
    let of_a_program = Draft {
        path: Some(old.clone()),
        ..draft("Gate", "The gate is open.")
    };
    assert_eq!(fixture.store.write(&of_a_program).unwrap().path, old);
}
