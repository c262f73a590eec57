use memhtml_store::{
    BatchOptions, Correction, Draft, ErrorKind, HookOptions, ListQuery, MemoryType, Provenance,
    Scope, Silence, TaskQuery, TaskStatus, Text,
};
use serde_json::json;

use crate::support::{Fixture, draft};

#[test]
fn equal_content_is_written_once_and_read_with_its_lines() {
    let fixture = Fixture::new();
    let prose = "Clean it like this.\nFirst stop it.\n\ncd build\n  rm -r out";
    let path = fixture.save("Clean", prose);
    assert_eq!(fixture.store.peek(&path).unwrap().body, prose);
    let again = fixture
        .store
        .write(&draft("Clean", &prose.replace('\n', " ")))
        .unwrap();
    assert_eq!(
        (again.path, again.deduped, again.commit_sha),
        (path, true, None)
    );
}

#[test]
fn a_correction_archives_the_old_memory_and_its_path_leads_to_the_new() {
    let fixture = Fixture::new();
    let old = fixture.save("Port", "The port is 1.");
    let before = fixture.head().to_string();
    let correction = Correction {
        valid_until: None,
        title: "Port".into(),
        text: Text::Prose("The port is 2.".into()),
        memory_type: None,
        reason: None,
        provenance: Provenance::default(),
    };
    let new = fixture.store.correct(&old, &correction).unwrap().path;
    assert_eq!(fixture.store.resolve(&old).unwrap().path, new);
    assert_eq!(fixture.found("port"), [new.as_str()]);
    assert_eq!(
        fixture
            .store
            .neighbors(&new, None, None, &[])
            .unwrap()
            .nodes[0]
            .rel,
        "supersedes"
    );
    assert_eq!(
        fixture.store.read_at(&before, &old).unwrap().gist,
        "The port is 1."
    );
    assert_eq!(
        fixture.store.read_at(&before, &new).unwrap_err().kind(),
        ErrorKind::NotFound
    );
    fixture.assert_sound();
}

#[test]
fn one_bad_draft_stops_a_batch() {
    let fixture = Fixture::new();
    let head = fixture.head();
    let drafts = vec![Ok(draft("A", "Fine.")), Ok(draft("B", ""))];
    let summary = fixture
        .store
        .write_batch(drafts, &BatchOptions::default())
        .unwrap()
        .summary;
    assert_eq!(
        (
            summary.written,
            summary.failed,
            summary.skipped,
            fixture.head()
        ),
        (0, 1, 1, head)
    );
}

#[test]
fn lists_page_and_tasks_filter() {
    let Fixture { store, .. } = &Fixture::new();
    let [first, second] = [("A", "2030-01-01"), ("B", "2031-01-01")].map(|(title, due)| {
        let task = Draft {
            memory_type: MemoryType::Task,
            due: Some(due.into()),
            ..draft(title, "Do it.")
        };
        store.write(&task).unwrap().path
    });
    store.link(&first, "blocks", &second).unwrap();
    let page = |cursor| {
        store
            .list(&ListQuery {
                limit: Some(1),
                cursor,
                ..ListQuery::default()
            })
            .unwrap()
    };
    let last = page(page(None).next_cursor);
    assert_eq!((&last.files[0].path, last.next_cursor), (&second, None));
    let tasks = |query| store.tasks(&query).unwrap().tasks;
    assert_eq!(
        tasks(TaskQuery {
            due_before: Some("2030-06-01".into()),
            ..TaskQuery::default()
        })
        .len(),
        1
    );
    assert_eq!(tasks(TaskQuery::default())[1].blocked_by, [first.as_str()]);
    store
        .set_task_status(&first, TaskStatus::Done, None)
        .unwrap();
    assert_eq!(tasks(TaskQuery::default())[0].blocked_by, [""; 0]);
}

#[test]
fn a_search_says_what_it_used() {
    let fixture = Fixture::new();
    fixture.save("Band", "They like The Who.");
    let found = json!(
        fixture
            .store
            .search("The Who", &Scope::default(), 5)
            .unwrap()
    );
    assert_eq!(found["hits"][0]["title"], "Band");
    assert_eq!(
        json!([found["degraded"], found["vectorCoverage"], found["arms"]]),
        json!([true, 0, ["fts", "recency", "salience"]])
    );
}

#[test]
fn only_what_is_presented_counts_as_given() {
    let fixture = Fixture::new();
    let store = &fixture.store;
    let paths = ["north", "south"]
        .map(|way| fixture.save("Heron nests", &format!("Heron nests face {way}.")));
    let options = HookOptions {
        session_id: Some("chat"),
        host_keeps_history: true,
        ..HookOptions::default()
    };
    let select = || {
        store
            .select_for_prompt("where do heron nests face?", &options)
            .unwrap()
    };
    let mut selection = select();
    assert_eq!(selection.memories().len(), 2);
    selection.retain(|path| path == paths[0]);
    for (selection, given) in [(selection, &paths[0]), (select(), &paths[1])] {
        let injection = store.present(selection, &options).outcome.unwrap();
        assert!(injection.memories.len() == 1 && injection.text.contains(given));
    }
    assert_eq!(
        store.present(select(), &options).outcome.unwrap_err(),
        Silence::AlreadyShown
    );
}

#[test]
fn status_names_a_history_that_it_cannot_read() {
    let fixture = Fixture::new();
    let history = rusqlite::Connection::open(fixture.at(".memhtml/native/history.db")).unwrap();
    history.pragma_update(None, "user_version", 99).unwrap();
    assert!(
        fixture.store.status().unwrap().skipped[0]
            .reason
            .contains("version 99")
    );
}
