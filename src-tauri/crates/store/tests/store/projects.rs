//! A project is known by what it is, and its memories stay with it.

use std::fs;
use std::path::{Path, PathBuf};

use git2::{Repository, Signature, Time};
use memhtml_store::{
    BatchOptions, Caller, Correction, Draft, ErrorKind, HookOptions, ListQuery, MemoryType,
    Provenance, Reach, Scope, SessionQuery, Store, Text, Turn,
};
use tempfile::TempDir;

const FACT: &str = "Deploys come from the heron branch.";
const QUESTION: &str = "which heron branch do deploys come from?";

pub struct Computer {
    home: TempDir,
    pub store: Store,
}

impl Computer {
    pub fn new() -> Self {
        let home = tempfile::tempdir().unwrap();
        let root = home.path().join("memhtml");
        Store::init(&root).unwrap();
        let store = Store::open(&root).unwrap();
        Self { home, store }
    }

    pub fn folder(&self, name: &str) -> PathBuf {
        let path = self.home.path().join(name);
        fs::create_dir_all(&path).unwrap();
        dunce::canonicalize(path).unwrap()
    }

    /// Every one has the same first commit, as repositories made from one template do.
    pub fn repository(&self, name: &str, origin: Option<&str>) -> PathBuf {
        let path = self.folder(name);
        let repository = Repository::init(&path).unwrap();
        let tree = repository.treebuilder(None).unwrap().write().unwrap();
        let tree = repository.find_tree(tree).unwrap();
        let who = Signature::new("Test", "test@example.com", &Time::new(0, 0)).unwrap();
        repository
            .commit(Some("HEAD"), &who, &who, "first", &tree, &[])
            .unwrap();
        origin.map(|url| repository.remote("origin", url).unwrap());
        path
    }

    pub fn caller(&self, folder: &Path, reach: Reach) -> Store {
        self.store.clone().with_caller(Caller {
            tool: Some("codex".into()),
            folder: Some(folder.into()),
            home: Some(self.folder("")),
            reach,
            ..Caller::default()
        })
    }

    pub fn agent(&self, folder: &Path) -> Store {
        self.caller(folder, Reach::Project)
    }

    /// Whether a chat in `folder` gets `FACT`, having checked that every way to it agrees.
    fn knows(&self, folder: &Path) -> bool {
        let (agent, options) = (self.agent(folder), HookOptions::default());
        let ways = [
            agent
                .recall_for_prompt(QUESTION, &options)
                .unwrap()
                .outcome
                .is_ok(),
            agent
                .recall_for_chat_start(&options)
                .unwrap()
                .outcome
                .is_ok(),
            !agent
                .search("heron", &Scope::default(), 5)
                .unwrap()
                .hits
                .is_empty(),
            !agent.list(&ListQuery::default()).unwrap().files.is_empty(),
        ];
        assert!(ways.iter().all(|way| *way == ways[0]), "{ways:?}");
        ways[0]
    }
}

fn fact(text: &str, workspace: &str) -> Draft {
    Draft {
        workspace: Some(workspace.into()),
        ..Draft::new(
            "Deploy branch",
            MemoryType::Semantic,
            Text::Prose(text.into()),
        )
    }
}

#[test]
fn a_repository_keeps_its_memories_through_subfolders_worktrees_clones_and_a_rename() {
    let computer = Computer::new();
    let [a, b] = ["a/api", "b/api"].map(|name| computer.repository(name, None));
    let path = computer
        .agent(&a)
        .write(&fact(FACT, "whatever"))
        .unwrap()
        .path;
    assert_eq!(path, "projects/api/deploy-branch.html");
    assert_eq!(
        computer.store.peek(&path).unwrap().metas.author.unwrap(),
        "codex"
    );

    let (worktree, clone) = (computer.folder("").join("fix-7"), computer.folder("copy"));
    Repository::open(&a)
        .unwrap()
        .worktree("fix", &worktree, None)
        .unwrap();
    Repository::clone(a.to_str().unwrap(), &clone).unwrap();
    assert!(
        [computer.folder("a/api/src"), worktree, clone]
            .iter()
            .all(|at| computer.knows(at))
    );
    assert!(!computer.knows(&b));

    let renamed = a.with_file_name("server");
    fs::rename(&a, &renamed).unwrap();
    assert!(computer.knows(&renamed) && !computer.knows(&b));
}

#[test]
fn a_remote_ties_clones_on_other_computers_and_leaves_no_credential() {
    let computer = Computer::new();
    let here = computer.repository("api", Some("https://me:sesame@example.com/a/api.git"));
    computer.agent(&here).write(&fact(FACT, "api")).unwrap();
    let record = computer.store.root().join(".memhtml/projects/api.json");
    assert!(!fs::read_to_string(record).unwrap().contains("sesame"));

    let moved = "https://example.com/new-owner/api";
    Repository::open(&here)
        .unwrap()
        .remote_set_url("origin", moved)
        .unwrap();
    assert!(computer.knows(&here));
    fs::remove_dir_all(computer.store.root().join(".memhtml/native")).unwrap();
    assert!(computer.knows(&computer.repository("other-name", Some("git@example.com:a/api"))));
    assert!(!computer.knows(&computer.repository("b/api", Some("git@example.com:b/api"))));
}

#[test]
fn a_plain_folder_is_a_project_and_the_home_folder_is_none() {
    let computer = Computer::new();
    computer
        .agent(&computer.folder("a/論文"))
        .write(&fact(FACT, "thesis"))
        .unwrap();
    assert!(computer.knows(&computer.folder("a/論文/notes")));
    assert!(!computer.knows(&computer.folder("b/論文")) && !computer.knows(&computer.folder("")));
}

#[test]
fn outside_any_project_a_prompt_must_name_it() {
    let computer = Computer::new();
    let shop = computer.repository("web-shop", None);
    computer.agent(&shop).write(&fact(FACT, "shop")).unwrap();
    let is_given = |folder: &Path| {
        let prompt = format!("In the web shop, {QUESTION}");
        let recalled = computer
            .agent(folder)
            .recall_for_prompt(&prompt, &HookOptions::default());
        recalled.unwrap().outcome.is_ok()
    };
    assert!(is_given(&computer.folder("")) && !is_given(&computer.repository("blog", None)));
    computer
        .store
        .set_project_private("web-shop", true)
        .unwrap();
    assert!(!is_given(&computer.folder("")));
}

#[test]
fn one_sentence_for_two_projects_is_two_memories_that_share_no_fate() {
    let computer = Computer::new();
    let [a, b] = ["a/api", "b/api"].map(|name| computer.repository(name, None));
    let write = |at: &Path| computer.agent(at).write(&fact(FACT, "api")).unwrap();
    let (first, second) = (write(&a), write(&b));
    assert!(second.created && first.content_hash != second.content_hash);
    assert!(write(&a).deduped && write(&b).deduped && computer.knows(&b));

    let refusal = computer.agent(&b).archive(&first.path, "old").unwrap_err();
    assert_eq!(refusal.kind(), ErrorKind::Conflict);
    computer.agent(&a).archive(&first.path, "old").unwrap();
    assert!(!computer.knows(&a) && computer.knows(&b) && write(&b).deduped);
}

#[test]
fn the_last_claim_wins_only_within_its_project() {
    let computer = Computer::new();
    let options = BatchOptions {
        last_wins: true,
        ..BatchOptions::default()
    };
    let claim = |value, workspace| Ok(fact(&format!("The default branch is {value}."), workspace));
    for drafts in [
        vec![claim("main", "a"), claim("next", "c")],
        vec![claim("trunk", "b")],
    ] {
        computer.store.write_batch(drafts, &options).unwrap();
    }
    assert_eq!(computer.store.count().unwrap(), 3);
}

#[test]
fn equal_memories_that_another_program_put_in_two_projects_both_stay() {
    let fixture = crate::support::Fixture::new();
    let (store, copy) = (&fixture.store, "projects/b/deploy-branch.html");
    let path = store.write(&fact(FACT, "a")).unwrap().path;
    fs::create_dir(fixture.at("projects/b")).unwrap();
    fixture.commit(copy, &fixture.read(&path));
    assert!(store.update_index().unwrap().duplicates_archived.is_empty());
    assert!(store.peek(copy).unwrap().body.ends_with("project b."));
    assert_eq!(fixture.found("heron").len(), 2);
    fixture.assert_sound();
}

#[test]
fn a_workspace_matches_by_name_until_it_is_assigned() {
    let computer = Computer::new();
    let [a, b] = ["a/api", "b/api"].map(|name| computer.repository(name, None));
    computer.store.write(&fact(FACT, "api")).unwrap();
    computer
        .agent(&a)
        .write(&fact("Tests use wombat.", "api"))
        .unwrap();
    assert!(computer.knows(&a) && computer.knows(&b));

    computer.store.assign_project("api", Some(&a)).unwrap();
    assert!(computer.knows(&a) && !computer.knows(&b));
    let [project] = &computer.store.projects().unwrap()[..] else {
        panic!("not one project")
    };
    assert_eq!((project.memories, &project.folders), (2, &vec![a]));

    computer.store.assign_project("api", None).unwrap();
    computer.store.rename_project("api", "Billing").unwrap();
    assert!(computer.knows(&b) && computer.knows(&computer.folder("billing")));
}

#[test]
fn names_that_differ_only_in_signs_or_script_stay_apart() {
    for (own, other) in [("C++", "C#"), ("C", "C++"), ("銀行", "магазин")] {
        let computer = Computer::new();
        computer.store.write(&fact(FACT, own)).unwrap();
        assert!(computer.knows(&computer.folder(own)) && !computer.knows(&computer.folder(other)));
    }
}

#[test]
fn an_agent_is_told_what_was_left_out_and_can_ask_for_it_unless_it_is_private() {
    let computer = Computer::new();
    let [shop, blog] = ["shop", "blog"].map(|name| computer.repository(name, None));
    let path = computer
        .agent(&shop)
        .write(&fact(FACT, "shop"))
        .unwrap()
        .path;
    let (agent, all) = (
        computer.agent(&blog),
        computer.caller(&blog, Reach::AllProjects),
    );
    let named = Scope {
        workspace: Some("shop".into()),
        ..Scope::default()
    };
    let seen = || {
        [
            agent
                .left_out_of_search("heron", &Scope::default())
                .unwrap(),
            agent.left_out_of_list(&ListQuery::default()).unwrap(),
            agent.search("heron", &named, 5).unwrap().hits.len(),
            all.search("heron", &Scope::default(), 5)
                .unwrap()
                .hits
                .len(),
            agent.peek(&path).iter().count(),
        ]
    };
    assert_eq!(seen(), [1; 5]);
    computer.store.set_project_private("shop", true).unwrap();
    assert_eq!(seen(), [0; 5]);
}

#[test]
fn a_private_project_takes_everything_that_is_saved_in_it() {
    let computer = Computer::new();
    let shop = computer.repository("shop", None);
    let plain = |text: &str| Draft::new("Note", MemoryType::Semantic, Text::Prose(text.into()));
    let shared = computer
        .store
        .write(&plain("Tea is at four."))
        .unwrap()
        .path;
    let workspace = computer.store.begin_project(&shop).unwrap();
    computer
        .store
        .set_project_private(&workspace, true)
        .unwrap();
    let agent = computer.agent(&shop);
    let drafts = [
        plain("One."),
        Draft {
            entities: vec!["person:owner".into()],
            ..plain("Two.")
        },
        Draft {
            memory_type: MemoryType::Arc,
            ..plain("Three.")
        },
        Draft {
            path: Some("areas/four.html".into()),
            ..plain("Four.")
        },
    ];
    let mut paths = drafts
        .map(|draft| agent.write(&draft).unwrap().path)
        .to_vec();
    let correction = Correction {
        valid_until: None,
        title: "Tea".into(),
        text: Text::Prose("Tea is at five.".into()),
        memory_type: None,
        reason: None,
        provenance: Provenance::default(),
    };
    paths.push(agent.correct(&shared, &correction).unwrap().path);
    assert!(
        paths.iter().all(|path| path.starts_with("projects/shop/")),
        "{paths:?}"
    );
}

#[test]
fn a_damaged_record_opens_its_workspace_to_nobody() {
    let computer = Computer::new();
    let [a, b] = ["a/api", "b/api"].map(|name| computer.repository(name, None));
    computer.agent(&a).write(&fact(FACT, "api")).unwrap();
    fs::write(
        computer.store.root().join(".memhtml/projects/api.json"),
        "<<<<<<<",
    )
    .unwrap();
    assert!(!computer.knows(&b) && computer.store.projects().unwrap()[0].problem.is_some());
    computer.store.assign_project("api", Some(&a)).unwrap();
    assert!(computer.knows(&a) && !computer.knows(&b));
}

#[test]
fn chat_history_stays_in_its_project() {
    let computer = Computer::new();
    let [a, b] = ["a/api", "b/api"].map(|name| computer.repository(name, None));
    let turn = Turn {
        host: "codex",
        session_id: Some("s"),
        cwd: Some(&computer.folder("a/api/src")),
        prompt: Some(QUESTION),
        answer: None,
    };
    computer.store.capture_turn(&turn).unwrap();
    let found = |store: Store| {
        let query = SessionQuery {
            text: "heron".into(),
            ..SessionQuery::default()
        };
        let (sessions, left_out) = store.search_own_sessions(&query).unwrap();
        (sessions.len(), left_out)
    };
    assert_eq!(found(computer.agent(&a)), (1, 0));
    assert_eq!(found(computer.agent(&b)), (0, 1));
    assert_eq!(found(computer.agent(&computer.folder(""))), (0, 1));
    assert_eq!(found(computer.caller(&b, Reach::AllProjects)), (1, 0));
}
