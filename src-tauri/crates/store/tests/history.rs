//! Session history, from captured turns and from transcripts.
#![cfg(test)]

use std::fs;
use std::path::Path;

use jiff::Timestamp;
use memhtml_store::{
    Excerpt, HookOptions, Prompt, Said, Session, SessionQuery, Silence, Store, Turn,
};
use tempfile::TempDir;

const START: i64 = 1_800_000_000;
const SECRET: &str = "ghp_Zq8xW2mK9vB4nR7tY1pL5cD3";

fn days_later<const DAYS: i64>() -> Timestamp {
    Timestamp::from_second(START + DAYS * 86_400).unwrap()
}

struct Fixture {
    _folder: TempDir,
    store: Store,
}

impl Fixture {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("store");
        Store::init(&root).unwrap();
        let store = Store::open(&root).unwrap().with_clock(days_later::<0>);
        Self {
            _folder: folder,
            store,
        }
    }

    fn capture(&self, host: &str, session: &str, prompt: Option<&str>, answer: Option<&str>) {
        let turn = Turn {
            host,
            session_id: Some(session),
            cwd: Some(Path::new("/src/app")),
            prompt,
            answer,
        };
        self.store.capture_turn(&turn).unwrap();
    }

    fn read(&self, session: &str, lines: &[Said]) -> u64 {
        let excerpt = Excerpt {
            source: session.into(),
            carries_on: true,
            tool: "reader".into(),
            session_id: session.into(),
            lines: lines.into(),
            ..Excerpt::default()
        };
        self.store.add_excerpt(excerpt).unwrap()
    }

    fn search(&self, text: &str) -> Vec<Session> {
        self.store
            .search_sessions(&SessionQuery {
                text: text.into(),
                ..SessionQuery::default()
            })
            .unwrap()
    }

    fn database(&self) -> std::path::PathBuf {
        self.store.root().join(".memhtml/native/history.db")
    }

    fn holds(&self, text: &str) -> bool {
        let bytes = fs::read(self.database()).unwrap();
        String::from_utf8_lossy(&bytes)
            .to_lowercase()
            .contains(&text.to_lowercase())
    }
}

fn asks(text: &str) -> Said {
    Said::Prompt(Prompt {
        text: text.into(),
        id: text.len().to_string(),
        at: Some(days_later::<0>()),
        cwd: Some("/src/app".into()),
        is_aside: false,
    })
}

fn answers(text: &str) -> Said {
    Said::Answer(text.into())
}

#[test]
fn an_excerpt_carries_on_from_the_one_before() {
    let history = Fixture::new();
    assert_eq!(
        history.read("s", &[asks(&format!("why do herons nest with {SECRET}?"))]),
        1
    );
    let rest = [
        answers("Because of reeds."),
        asks("and otters?"),
        Said::Title("Marsh birds".into()),
        Said::Withheld,
        answers("Wombats."),
    ];
    history.read("s", &rest);
    for word in ["heron", "reeds", "otter", "marsh"] {
        let found = history.search(word);
        assert_eq!((found.len(), found[0].prompt_count), (1, 2), "{word}");
        assert_eq!(found[0].first_prompt, "why do herons nest with [redacted]?");
    }
    assert!(history.search("wombat").is_empty());
    assert!(!history.holds(&SECRET[4..]));
}

#[test]
fn a_long_answer_keeps_its_end_and_a_deleted_chat_stays_deleted() {
    let history = Fixture::new();
    let lines = [
        asks("herons?"),
        answers(&format!("Reeds. {}Next: ibis.", "And so on. ".repeat(2000))),
    ];
    history.read("s", &lines);
    let kept = &history.store.saved_chats(9).unwrap()[0].turns[0].answer;
    assert!(
        kept.starts_with("Reeds.") && kept.ends_with("Next: ibis.") && kept.len() < 1100,
        "{kept}"
    );
    assert!(history.store.delete_chat("s").unwrap());
    assert_eq!(history.read("s", &lines), 0);
    assert!(!history.holds("heron"));
}

#[test]
fn one_turn_is_stored_once_however_it_is_reported() {
    let history = Fixture::new();
    history.capture("inner", "s", Some("[today] why herons?"), None);
    history.capture("inner", "s", Some("[today] why herons?"), None);
    history.capture("inner", "s", None, Some("Reeds."));
    history.capture("inner", "s", None, Some("Reeds."));
    history.capture("outer", "o", Some("why herons?"), Some("Reeds."));
    history.read("s", &[asks("[today] why herons?"), answers("Reeds.")]);
    let found = history.search("herons reeds");
    assert_eq!((found.len(), found[0].prompt_count), (1, 1));

    history.capture(
        "inner",
        "s",
        Some("[today] why herons?"),
        Some("Fish, too."),
    );
    assert_eq!(history.search("fish")[0].prompt_count, 2);
}

#[test]
fn search_can_be_limited_to_a_folder_and_a_time() {
    let history = Fixture::new();
    history.capture("a", "s", Some("herons"), None);
    let count = |cwd: &str, since: &str| {
        let (cwd, since) = (Some(cwd.into()), Some(since.into()));
        let query = SessionQuery {
            text: "heron".into(),
            cwd,
            since,
            limit: None,
        };
        history.store.search_sessions(&query).unwrap().len()
    };
    assert_eq!(
        [
            count("/src/app/", ""),
            count("/src", "2027-01-01"),
            count("/src/ap", ""),
            count("", "2028-01-01")
        ],
        [1, 1, 0, 0]
    );
}

#[test]
fn history_reaches_neither_git_nor_recall() {
    let history = Fixture::new();
    history.capture(
        "a",
        "s",
        Some("quokka queue"),
        Some("Drain the quokka queue."),
    );
    assert!(!history.store.status().unwrap().dirty);
    let recalled = history
        .store
        .recall_for_prompt("quokka queue", &HookOptions::default())
        .unwrap();
    assert_eq!(recalled.outcome.unwrap_err(), Silence::EmptyStore);
}

#[test]
fn old_turns_expire_and_cleared_ones_do_not_return() {
    let mut history = Fixture::new();
    history.capture("a", "old", Some("quokka"), None);
    history.store = history.store.with_clock(days_later::<91>);
    history.capture("a", "new", Some("wombat"), None);
    assert_eq!(history.search("").len(), 1);
    assert!(!history.holds("quokka"));

    assert_eq!(history.store.clear_history().unwrap(), 1);
    history.read("unread", &[asks("numbat")]);
    assert!(history.search("").is_empty());
    assert!(!history.holds("wombat"));
}

#[test]
fn a_damaged_history_starts_again_and_a_newer_one_is_refused() {
    let history = Fixture::new();
    fs::write(
        history.database(),
        "not a database, but long enough to be mistaken for one",
    )
    .unwrap();
    history.capture("a", "s", Some("herons"), None);
    assert_eq!(history.search("heron").len(), 1);

    let mut bytes = fs::read(history.database()).unwrap();
    bytes[63] = 9;
    fs::write(history.database(), &bytes).unwrap();
    assert!(
        history
            .store
            .clear_history()
            .unwrap_err()
            .to_string()
            .contains("format version 9")
    );
    assert_eq!(fs::read(history.database()).unwrap(), bytes);
}

#[test]
fn version_1_is_still_read() {
    let history = Fixture::new();
    let db = rusqlite::Connection::open(history.database()).unwrap();
    db.execute_batch(include_str!("fixtures/history-1.sql"))
        .unwrap();
    assert_eq!(
        history.search("heron")[0].matched_answer.as_deref(),
        Some("Reeds.")
    );
}
