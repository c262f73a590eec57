#![allow(clippy::unwrap_used)]

use std::cell::Cell;
use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::LazyLock;

use jiff::Timestamp;
use memhtml_base::digest::sha256;
use memhtml_store::{
    Applies, Carrier, Correction, Destination, Draft, Edit, Findings, Incoming, MemoryType,
    Provenance, PurgeTarget, Store, Synced, Text,
};
use memhtml_store::{Key, Keys, Membership};
use tempfile::TempDir;

static KEY: LazyLock<Key> = LazyLock::new(|| Key::generate().unwrap());

const FIRST_SECOND: i64 = 1_790_000_000;

thread_local! {
    static SECOND: Cell<i64> = const { Cell::new(FIRST_SECOND) };
    static TICK: Cell<i64> = const { Cell::new(1) };
    static IDS: Cell<u64> = const { Cell::new(0) };
}

/// Every reading is a second later than the one before, unless the clock is stopped.
fn clock() -> Timestamp {
    Timestamp::from_second(SECOND.replace(SECOND.get() + TICK.get())).unwrap()
}

fn next_id() -> memhtml_store::Result<String> {
    Ok(sha256(IDS.replace(IDS.get() + 1).to_string())[..32].into())
}

/// From here on, the same steps make the same commits.
pub fn begin(seed: u64) {
    SECOND.set(FIRST_SECOND);
    TICK.set(1);
    IDS.set(seed << 32);
}

pub fn stop_clock(is_stopped: bool) {
    TICK.set((!is_stopped).into());
}

pub fn git(folder: &Path, arguments: &[&str]) -> String {
    let done = Command::new("git")
        .args(["-c", "user.name=Test", "-c", "user.email=test@example.com"])
        .args(arguments)
        .current_dir(folder)
        .envs([
            ("GIT_CONFIG_GLOBAL", "/dev/null"),
            ("GIT_CONFIG_NOSYSTEM", "1"),
        ])
        .envs(
            ["GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"]
                .map(|name| (name, format!("{} +0000", clock().as_second()))),
        )
        .output()
        .unwrap();
    assert!(done.status.success(), "git {arguments:?}: {done:?}");
    String::from_utf8_lossy(&done.stdout).into()
}

/// Each file below `folder`, by its path from there.
pub fn files(folder: &Path) -> BTreeMap<String, Vec<u8>> {
    let mut found = BTreeMap::new();
    for entry in fs::read_dir(folder)
        .into_iter()
        .flatten()
        .map(Result::unwrap)
    {
        let name = entry.file_name().into_string().unwrap();
        if entry.path().is_dir() {
            found.extend(
                files(&entry.path())
                    .into_iter()
                    .map(|(path, bytes)| (format!("{name}/{path}"), bytes)),
            );
        } else {
            found.insert(name, fs::read(entry.path()).unwrap());
        }
    }
    found
}

pub struct Computer {
    pub store: Store,
    pub id: String,
    pub shared: PathBuf,
    pub keys: Keys,
}

impl Computer {
    pub fn new(within: &Path, number: usize, shared: &str) -> Self {
        let (root, shared) = (within.join(format!("store{number}")), within.join(shared));
        Store::init(&root).unwrap();
        fs::create_dir_all(&shared).unwrap();
        // The first commit was made by the real clock, and perhaps under the tester's name.
        let first = git(&root, &["commit-tree", "HEAD^{tree}", "-m", "Begin"]);
        fs::write(root.join(".git/refs/heads/main"), first).unwrap();
        fs::remove_dir_all(root.join(".git/logs")).unwrap();
        let config = fs::read_to_string(root.join(".git/config")).unwrap();
        let user = "[user]\nname = memhtml\nemail = memhtml@localhost\n";
        fs::write(root.join(".git/config"), config + user).unwrap();
        let store = Store::open(&root)
            .unwrap()
            .with_clock(clock)
            .with_ids(next_id);
        Self {
            store,
            id: format!("{number:016x}"),
            shared,
            keys: Keys {
                current: Some(KEY.clone()),
                former: Vec::new(),
            },
        }
    }

    pub fn try_sync(&self) -> Synced {
        let name = &|| format!("Computer {}", self.id.trim_start_matches('0'));
        self.store
            .sync(Carrier::Folder(Membership {
                folder: &self.shared,
                id: &self.id,
                name,
                keys: &self.keys,
                may_be_empty: true,
                replaces_older_files: false,
                removes: None,
            }))
            .unwrap()
    }

    pub fn own_folder(&self) -> PathBuf {
        self.shared.join(memhtml_store::SYNC_FOLDER).join(&self.id)
    }

    pub fn bundles(&self) -> Vec<PathBuf> {
        let names = files(&self.own_folder()).into_keys();
        let names = names.filter(|name| name.contains(".bundle"));
        names.map(|name| self.own_folder().join(name)).collect()
    }

    /// Every file of the store, to put back later.
    pub fn image(&self) -> BTreeMap<String, Vec<u8>> {
        files(self.store.root())
    }

    pub fn put_back(&self, image: &BTreeMap<String, Vec<u8>>) {
        fs::remove_dir_all(self.store.root()).unwrap();
        for (name, bytes) in image {
            let file = self.store.root().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, bytes).unwrap();
        }
    }

    pub fn sync(&self) -> Synced {
        let synced = self.try_sync();
        assert!(synced.problems.is_empty(), "{synced:?}");
        synced
    }

    pub fn save(&self, title: &str, text: &str, workspace: Option<&str>) -> String {
        let mut draft = Draft::new(title, MemoryType::Semantic, Text::Prose(text.into()));
        draft.workspace = workspace.map(String::from);
        self.store.write(&draft).unwrap().path
    }

    /// As a note under a long heading, so that all such facts have one date and one file name.
    pub fn import(&self, text: &str) -> String {
        let title = "Weekly planning meeting with the platform and infrastructure teams: decisions about the database";
        let fact = Incoming {
            draft: Draft::new(title, MemoryType::Semantic, Text::Prose(text.into())),
            destination: Destination::Everywhere,
            date: "2026-03-01T00:00:00Z".parse().ok(),
            author: "import".into(),
            origin: "notes.md".into(),
            marks: vec![text.into()],
            loaded_by: Vec::new(),
        };
        let imported = self.store.import(&[fact], &[], &[], &|_| true);
        imported.unwrap().unwrap().paths.remove(0).unwrap()
    }

    pub fn purge(&self, path: &str) -> Findings {
        let target = PurgeTarget::Paths(vec![path.into()]);
        self.store.purge(&target, |_| Ok(())).unwrap().found
    }

    /// What the memory has said, the newest first.
    pub fn versions(&self, path: &str) -> Vec<String> {
        let all = self.store.versions(path).unwrap().into_iter();
        let mut texts = Vec::from_iter(all.map(|version| version.body));
        texts.dedup();
        texts
    }

    pub fn correct(&self, path: &str, title: &str, text: &str) {
        let correction = Correction {
            valid_until: None,
            title: title.into(),
            text: Text::Prose(text.into()),
            memory_type: None,
            reason: None,
            provenance: Provenance::default(),
        };
        self.store.correct(path, &correction).unwrap();
    }

    /// As a person would, with an editor and git.
    pub fn commit(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let file = self.store.root().join(path);
        fs::create_dir_all(file.parent().unwrap()).unwrap();
        fs::write(file, bytes).unwrap();
        self.git(&["add", "--force", path]);
        self.git(&["commit", "-qm", "By hand"]);
    }

    /// In place, as the library does. Returns the commit.
    pub fn edit(&self, path: &str, from: &str, to: &str) -> String {
        let text = Some(self.store.open_text(path).unwrap().text.replace(from, to));
        let edited = self.store.edit(
            path,
            &Edit {
                text,
                ..Edit::default()
            },
        );
        edited.unwrap().commit_sha.unwrap()
    }

    /// To the project with this workspace, or out of any. Returns the new path.
    pub fn shift(&self, path: &str, workspace: Option<&str>) -> String {
        let to = workspace.map_or(Applies::WhenRelevant, |name| Applies::Project(name.into()));
        self.store
            .move_memories(&[path.into()], &to)
            .unwrap()
            .memories
            .remove(0)
            .path
    }

    pub fn objects(&self) -> String {
        self.git(&["cat-file", "--batch-all-objects", "--batch"])
    }

    pub fn read(&self, path: &str) -> String {
        fs::read_to_string(self.store.root().join(path)).unwrap()
    }

    pub fn git(&self, arguments: &[&str]) -> String {
        git(self.store.root(), arguments)
    }

    fn memories(&self, tops: &[&str]) -> BTreeMap<String, String> {
        let within =
            |top: &&str| {
                let all = files(&self.store.root().join(top))
                    .into_iter()
                    .filter(|(path, _)| path.ends_with(".html"));
                Vec::from_iter(all.map(|(path, bytes)| {
                    (format!("{top}/{path}"), String::from_utf8(bytes).unwrap())
                }))
            };
        tops.iter().flat_map(within).collect()
    }

    pub fn active(&self) -> BTreeMap<String, String> {
        self.memories(&["areas", "projects", "resources"])
    }

    pub fn archived(&self) -> BTreeMap<String, String> {
        self.memories(&["archive"])
    }

    /// The active memories that hold `text`.
    pub fn saying(&self, text: &str) -> Vec<String> {
        self.active()
            .into_iter()
            .filter(|(_, source)| source.contains(text))
            .map(|(path, _)| path)
            .collect()
    }
}

pub fn assert_same_and_sound(all: &[Computer]) {
    for one in all {
        assert_eq!(
            one.git(&["ls-tree", "-r", "HEAD"]),
            all[0].git(&["ls-tree", "-r", "HEAD"])
        );
        assert_eq!(one.git(&["status", "--porcelain"]), "");
        one.git(&["fsck", "--strict", "--no-dangling"]);
        assert_eq!(one.store.refresh_index().unwrap().skipped.len(), 0);
    }
}

pub const PORT: &str = "areas/inbox/port.html";

/// Both have the memory at `PORT`.
pub fn two() -> (TempDir, [Computer; 2]) {
    let within = tempfile::tempdir().unwrap();
    let both = [1, 2].map(|number| Computer::new(within.path(), number, "shared"));
    both[0].save("Port", "The port is 1.", None);
    meet(&both);
    (within, both)
}

pub fn meet(both: &[Computer; 2]) {
    [0, 1, 0].into_iter().for_each(|at| drop(both[at].sync()));
    assert!(!both[1].sync().sent && !both[0].sync().sent);
    assert_same_and_sound(both);
}

pub fn disagreeing(one: &Computer) -> Vec<String> {
    let pairs = one.store.disagreements(10).unwrap();
    let mut texts: Vec<_> = pairs
        .into_iter()
        .flatten()
        .map(|stance| stance.text)
        .collect();
    texts.sort();
    texts
}
