//! Session history, from captured turns and from transcripts.
#![cfg(test)]

use std::fs;
use std::io::Write;
use std::path::Path;

use jiff::Timestamp;
use memhtml_store::{HookOptions, Session, SessionQuery, Silence, Store, TraceReport, Turn};
use serde_json::{Value, json};
use tempfile::TempDir;

const START: i64 = 1_800_000_000;
const SECRET: &str = "ghp_Zq8xW2mK9vB4nR7tY1pL5cD3";

fn days_later<const DAYS: i64>() -> Timestamp {
    Timestamp::from_second(START + DAYS * 86_400).unwrap()
}

struct Fixture {
    folder: TempDir,
    store: Store,
}

impl Fixture {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let root = folder.path().join("store");
        Store::init(&root).unwrap();
        fs::create_dir_all(folder.path().join("projects/-src-app")).unwrap();
        let store = Store::open(&root).unwrap().with_clock(days_later::<0>);
        Self { folder, store }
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

    fn append(&self, session: &str, text: &str) {
        let file = self
            .folder
            .path()
            .join(format!("projects/-src-app/{session}.jsonl"));
        let mut file = fs::File::options()
            .create(true)
            .append(true)
            .open(file)
            .unwrap();
        file.write_all(text.as_bytes()).unwrap();
    }

    fn index(&self) -> TraceReport {
        let skip = |cwd: &Path| cwd.ends_with("paused");
        self.store
            .index_transcripts(self.folder.path(), None, &skip)
            .unwrap()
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

fn line(kind: &str, content: impl Into<Value>) -> String {
    let message = json!({ "content": content.into() });
    let at = days_later::<0>().to_string();
    format!(
        "{}\n",
        json!({ "type": kind, "cwd": "/src/app", "timestamp": at, "message": message })
    )
}

#[test]
fn a_transcript_is_read_from_where_the_last_run_stopped() {
    let history = Fixture::new();
    history.append(
        "s",
        &line("user", format!("why do herons nest with {SECRET}?")),
    );
    history.append(
        "s",
        &line(
            "user",
            json!([{ "type": "tool_result", "content": "wombat" }]),
        ),
    );
    let answer = line(
        "assistant",
        json!([{ "type": "text", "text": "Because of reeds." }]),
    );
    history.append("s", &format!("not json\n{}", &answer[..20]));
    assert_eq!(history.index().prompts_written, 1);

    let title = json!({ "type": "ai-title", "aiTitle": "Marsh birds" });
    let rest = format!("{}{}{title}\n", &answer[20..], line("user", "and otters?"));
    history.append("s", &rest);
    let report = history.index();
    assert_eq!(
        (report.tailed, report.bytes_read),
        (1, 20 + rest.len() as u64)
    );
    assert_eq!(history.index().skipped, 1);

    for word in ["heron", "reeds", "otter", "marsh"] {
        let found = history.search(word);
        assert_eq!((found.len(), found[0].prompt_count), (1, 2), "{word}");
        assert_eq!(found[0].first_prompt, "why do herons nest with [redacted]?");
    }
    assert!(history.search("wombat").is_empty());
    assert!(!history.holds(&SECRET[4..]));
}

#[test]
fn a_skipped_folder_is_not_indexed() {
    let history = Fixture::new();
    history.append(
        "s",
        &(line("user", "herons") + &line("assistant", "reeds")).replace("/src/app", "/src/paused"),
    );
    history.index();
    assert!(history.search("").is_empty());
}

#[test]
fn one_turn_is_stored_once_however_it_is_reported() {
    let history = Fixture::new();
    history.capture("inner", "s", Some("[today] why herons?"), None);
    history.capture("inner", "s", Some("[today] why herons?"), None);
    history.capture("inner", "s", None, Some("Reeds."));
    history.capture("inner", "s", None, Some("Reeds."));
    history.capture("outer", "o", Some("why herons?"), Some("Reeds."));
    history.append(
        "s",
        &(line("user", "[today] why herons?") + &line("assistant", "Reeds.")),
    );
    history.index();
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

    history.append("unread", &line("user", "numbat"));
    assert_eq!(history.store.clear_history().unwrap(), 1);
    history.index();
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
