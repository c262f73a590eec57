use std::fs;

use memhtml_store::{
    Applies, Caller, Change, Correction, Draft, Edit, ErrorKind, HookOptions, LeftOut, MemoryType,
    Provenance, Shelf, Text,
};

use crate::support::{Fixture, draft};

fn as_user() -> Fixture {
    let mut fixture = Fixture::new();
    fixture.store = fixture.store.clone().with_caller(Caller {
        tool: Some("user".into()),
        ..Caller::default()
    });
    fixture
}

fn saying(text: &str) -> Edit {
    Edit {
        text: Some(text.into()),
        ..Edit::default()
    }
}

impl Fixture {
    fn save_in(&self, workspace: &str, prose: &str) -> String {
        let draft = Draft {
            workspace: Some(workspace.into()),
            ..draft("Fact", prose)
        };
        self.store.write(&draft).unwrap().path
    }

    fn changes(&self, path: &str) -> Vec<Change> {
        let versions = self.store.versions(path).unwrap();
        versions.iter().map(|version| version.change).collect()
    }

    fn given(&self, prompt: &str) -> String {
        let recalled = self
            .store
            .recall_for_prompt(prompt, &HookOptions::default());
        recalled.unwrap().outcome.unwrap().text
    }

    fn assert_no_duplicates(&self) {
        let head = self.head();
        self.store.update_index().unwrap();
        assert_eq!(self.head(), head);
        self.assert_sound();
    }
}

#[test]
fn an_edit_keeps_the_path_and_every_byte_outside_the_text() {
    let fixture = as_user();
    let path = fixture.save("Database", "We run Postgres 14.");
    let by_hand = fixture
        .read(&path)
        .replace("<body>", "<!-- <article> -->\n<body>");
    fs::write(fixture.at(&path), by_hand.replace('\n', "\r\n")).unwrap();
    let text = "We run Postgres 16.\n\n- one\n- two\n\n```sh\npsql\n\n  -l\n```";
    let edited = fixture.store.edit(&path, &saying(text)).unwrap();
    assert_eq!(edited.path, path);
    assert_eq!(fixture.store.open_text(&path).unwrap().text, text);
    let source = fixture.read(&path);
    assert!(source.contains("<!-- <article> -->") && source.contains(&edited.content_hash));
    assert!(!source.replace("\r\n", "").contains('\n'));
    assert!(fixture.store.edit(&path, &saying(text)).unwrap().unchanged);
    assert_eq!(fixture.found("psql"), [path]);
    fixture.assert_sound();
}

#[test]
fn a_change_made_meanwhile_is_noticed_and_stays_a_version() {
    let fixture = as_user();
    let path = fixture.save("Port", "The port is 80.");
    let stale = Edit {
        expected: Some(fixture.store.open_text(&path).unwrap().revision),
        ..saying("The port is 82.")
    };
    fs::write(
        fixture.at(&path),
        fixture.read(&path).replace("is 80", "is 81"),
    )
    .unwrap();
    let refused = fixture.store.edit(&path, &stale).unwrap_err();
    assert_eq!(refused.kind(), ErrorKind::Conflict);
    assert_eq!(fixture.store.versions(&path).unwrap()[0].commit_sha, None);

    fixture
        .store
        .edit(&path, &saying("The port is 82."))
        .unwrap();
    let versions = fixture.store.versions(&path).unwrap();
    let told = versions
        .iter()
        .map(|one| format!("{}: {}", one.author.as_ref().unwrap(), one.body));
    assert_eq!(
        told.collect::<Vec<_>>(),
        [
            "user: The port is 82.",
            "hand: The port is 81.",
            "user: The port is 80."
        ]
    );
    let back = Edit {
        version: versions[2].commit_sha.clone(),
        ..Edit::default()
    };
    fixture.store.edit(&path, &back).unwrap();
    assert_eq!(fixture.store.peek(&path).unwrap().body, "The port is 80.");
}

#[test]
fn no_edit_move_restore_or_undo_leaves_one_text_active_twice() {
    let fixture = as_user();
    let store = &fixture.store;
    let [shop, blog] = ["shop", "blog"].map(|name| fixture.save_in(name, "Use pnpm."));
    assert_eq!(store.open_text(&blog).unwrap().text, "Use pnpm.");
    let other = fixture.save_in("wiki", "Use yarn.");
    store.edit(&other, &saying("Use pnpm.")).unwrap();
    fixture.assert_no_duplicates();
    let beside = fixture.save_in("shop", "Use bun.");
    let refused = store.edit(&beside, &saying("Use pnpm.")).unwrap_err();
    assert!(refused.to_string().contains(&shop));

    let all = [shop.clone(), blog.clone(), other];
    let moved = store.move_memories(&all, &Applies::WhenRelevant).unwrap();
    let merged: Vec<_> = moved.memories.iter().map(|one| one.deduped).collect();
    assert_eq!(merged, [false, true, true]);
    assert_eq!(fixture.found("pnpm"), ["areas/inbox/fact.html"]);
    fixture.assert_no_duplicates();
    store.undo(&moved.commit_sha.unwrap()).unwrap();
    assert_eq!(fixture.found("pnpm").len(), 3);

    let forgotten = store.forget(&[beside]).unwrap();
    let again = fixture.save_in("shop", "Use bun.");
    assert!(store.undo(&forgotten.commit_sha.unwrap()).is_err());
    let restored = store
        .restore(&[forgotten.memories[0].path.clone()])
        .unwrap();
    assert_eq!(
        (&restored.memories[0].path, restored.commit_sha),
        (&again, None)
    );
    fixture.assert_no_duplicates();
}

#[test]
fn versions_and_links_follow_a_memory_wherever_it_goes() {
    let fixture = as_user();
    let store = &fixture.store;
    fixture.save_in("shop", "The shop sells tea.");
    let first = fixture.save("Region", "We deploy to Ireland.");
    let correction = Correction {
        valid_until: None,
        title: "Fact".into(),
        text: Text::Prose("We deploy to Sweden.".into()),
        memory_type: None,
        reason: None,
        provenance: Provenance::default(),
    };
    let corrected = store.correct(&first, &correction).unwrap();
    let linker = fixture.save("Latency", "Latency is low.");
    store.link(&linker, "caused_by", &corrected.path).unwrap();
    let to = Applies::Project("shop".into());
    let path = store
        .move_memories(&[corrected.path], &to)
        .unwrap()
        .memories
        .remove(0)
        .path;
    assert_eq!(path, "projects/shop/fact-2.html");
    for pointing in [&linker, corrected.archived_path.as_ref().unwrap()] {
        assert!(fixture.read(pointing).contains(&format!("\"/{path}\"")));
    }
    let archived = store
        .forget(std::slice::from_ref(&path))
        .unwrap()
        .memories
        .remove(0)
        .path;
    assert_eq!(store.restore(&[archived]).unwrap().memories[0].path, path);
    use Change::*;
    assert_eq!(
        fixture.changes(&path),
        [Restored, Archived, Moved, Replaced, Saved]
    );

    store.restore(&[corrected.archived_path.unwrap()]).unwrap();
    assert!(
        fixture
            .given("Do we deploy to Ireland?")
            .contains("Ireland")
    );
    assert!(
        !fixture.read(&first).contains("supersede") && !fixture.read(&path).contains("supersede")
    );
    fixture.assert_no_duplicates();
}

#[test]
fn undo_gives_back_a_file_that_was_never_committed_and_spares_later_changes() {
    let fixture = as_user();
    let (store, path) = (&fixture.store, "areas/inbox/by-hand.html");
    let saved = fixture.save("Tea", "Tea is at four.");
    let source = fixture.read(&saved).replace("four", "five");
    fs::write(fixture.at(path), &source).unwrap();
    let forgotten = store.forget(&[path.into()]).unwrap();
    store.undo(&forgotten.commit_sha.unwrap()).unwrap();
    assert_eq!(fixture.read(path), source);

    let first = store.edit(&saved, &saying("Tea is at two.")).unwrap();
    store.edit(&saved, &saying("Tea is at three.")).unwrap();
    assert!(store.undo(&first.commit_sha.unwrap()).is_err());
    assert!(fixture.read(&saved).contains("three"));
    fixture.assert_sound();
}

#[test]
fn every_preference_arrives_whole_until_the_budget_is_spent() {
    let fixture = as_user();
    let prefer = |number: usize| {
        let text = format!("Rule {number} holds. Never break clause {number}.");
        Ok(Draft::new(
            &format!("Rule {number}"),
            MemoryType::UserPreference,
            Text::Prose(text),
        ))
    };
    let store = &fixture.store;
    store
        .write_batch((0..30).map(prefer).collect(), &Default::default())
        .unwrap();
    let start = |budget| {
        let options = HookOptions {
            budget,
            ..HookOptions::default()
        };
        let given = store
            .recall_for_chat_start(&options)
            .unwrap()
            .outcome
            .unwrap();
        (given, store.crowded_out(&options).unwrap())
    };
    let (given, left) = start(3000);
    assert_eq!((given.memories.len(), left.len()), (30, 0));
    assert!(
        given
            .text
            .contains("- Rule 7 holds. Never break clause 7. (today) [")
    );
    assert!(!given.text.contains("did not fit"));
    let (given, left) = start(1000);
    assert_eq!(given.memories.len() + left.len(), 30);
    assert!(!left.is_empty() && left.iter().all(|path| !given.text.contains(path)));
    assert!(given.text.contains("did not fit"));
}

#[test]
fn recall_gives_the_line_that_matched_and_no_words_twice() {
    let fixture = as_user();
    let steps = "- Build the wheels\n".repeat(40);
    let note = format!("# Release\n\nTag first.\n{steps}- Upload to the quokka mirror\n- Tell Sam");
    fixture.save("Release", &note);
    let given = fixture.given("Where is the quokka mirror upload?");
    assert!(
        given.contains("Upload to the quokka mirror") && !given.contains("wheels"),
        "{given}"
    );
    let pack = fixture
        .store
        .recall("quokka", &Default::default(), 1000)
        .unwrap();
    assert!(
        pack.memories.disclosed[0]
            .body
            .as_ref()
            .unwrap()
            .contains("quokka")
    );

    fixture.save(
        "The zanzibar cluster is patched ever",
        "The Zanzibar cluster is patched every Tuesday.",
    );
    let given = fixture.given("When is the Zanzibar cluster patched?");
    assert_eq!(given.matches("cluster is patched").count(), 1, "{given}");
}

#[test]
fn near_misses_say_why() {
    let fixture = as_user();
    let walled = fixture.save_in("shop", "The quokka queue drains at night.");
    let old = fixture.save("Old", "The quokka queue is slow.");
    let old = fixture
        .store
        .forget(&[old])
        .unwrap()
        .memories
        .remove(0)
        .path;
    let misses = fixture
        .store
        .near_misses("Quokka queues?", &HookOptions::default());
    let mut misses: Vec<_> = misses
        .unwrap()
        .into_iter()
        .map(|one| (one.path, one.why, one.shared))
        .collect();
    misses.sort_by(|a, b| a.0.cmp(&b.0));
    let shared = vec!["Quokka".to_owned(), "queues".into()];
    assert_eq!(
        misses,
        [
            (old, LeftOut::Archived, shared.clone()),
            (walled, LeftOut::OtherProject, shared)
        ]
    );
}

#[test]
fn alike_memories_are_found_unless_they_never_meet_or_were_kept() {
    let fixture = as_user();
    let store = &fixture.store;
    let old = fixture.save("Database", "The production database is Postgres 14.");
    fixture.save("Lunch", "Lunch is at noon in the canteen.");
    assert_eq!(
        store
            .resembling("We upgraded to Postgres 16", None)
            .unwrap(),
        [old.as_str()]
    );
    assert!(
        store
            .resembling("The canteen sells soup", None)
            .unwrap()
            .is_empty()
    );
    fixture.save_in("shop", "Deploy with the blue script on Fridays.");
    fixture.save_in("blog", "On Fridays deploy with the blue script.");
    let new = fixture.save("Database", "Our production database is Postgres 16.");
    let pairs = store.rival_pairs().unwrap().into_iter();
    assert_eq!(
        Vec::from_iter(pairs.map(|pair| [pair.newer, pair.older])),
        [[&*new, &*old]]
    );
    store.settle_disagreement(&new, &old, true).unwrap();
    assert!(store.rival_pairs().unwrap().is_empty());
}

#[test]
fn a_shelf_is_given_only_what_changed() {
    let fixture = as_user();
    let (store, mut shelf) = (&fixture.store, Shelf::default());
    let path = fixture.save("Tea is at four", "Tea is at four. Bring a cup.");
    fixture.save("Coffee", "It is at ten.");
    assert_eq!(store.shelf_changes(&mut shelf).unwrap().changed.len(), 2);
    store.forget(std::slice::from_ref(&path)).unwrap();
    let changes = store.shelf_changes(&mut shelf).unwrap();
    assert_eq!((changes.removed, changes.changed.len()), (vec![path], 1));
    let card = &changes.changed[0];
    assert_eq!(
        (card.archived, &*card.text, card.author.as_deref()),
        (true, "Bring a cup.", Some("user"))
    );
}
