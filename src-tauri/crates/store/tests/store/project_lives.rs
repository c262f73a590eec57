//! Projects go through random lives. No memory reaches another's chat, and none is cut off from its own.

use std::fs;
use std::path::{Path, PathBuf};

use git2::Repository;
use memhtml_store::{
    Applies, BatchOptions, Correction, Destination, Draft, HookOptions, Incoming, ListQuery,
    MemoryType, Provenance, Reach, Scope, Store, Text,
};

use crate::projects::Computer;

const TEMPLATE: &str = "https://example.com/public/starter.git";
const STEPS: usize = 30;

#[derive(Default)]
struct Project {
    /// The first is its own, and the others are clones and worktrees of it.
    folders: Vec<PathBuf>,
    remote: Option<String>,
    has_worktree: bool,
    is_private: bool,
    /// The private project that it lies within.
    outer: Option<usize>,
}

struct Saved {
    word: String,
    path: String,
    /// `None` once the person has made it apply everywhere.
    project: Option<usize>,
}

struct World {
    computer: Computer,
    projects: Vec<Project>,
    saved: Vec<Saved>,
    seed: u64,
    serial: usize,
    log: Vec<String>,
}

impl World {
    fn pick(&mut self, among: usize) -> usize {
        self.seed = self
            .seed
            .wrapping_mul(6364136223846793005)
            .wrapping_add(1442695040888963407);
        (self.seed >> 33) as usize % among
    }

    /// Letters only, and none holds another.
    fn word(&mut self) -> String {
        self.serial += 1;
        let letter = |digit: usize| char::from(b"bcdfghjkmnpqrtvwxz"[digit % 18]);
        format!("zq{}o{}x", letter(self.serial / 18), letter(self.serial))
    }

    /// Every project lies under one parent, and many are called `api`.
    fn new_place(&mut self, name: &str) -> String {
        format!("work/{}/{name}", self.word())
    }

    /// A tool starts in each folder that appears, and knows no more than that.
    fn open(&self, folder: &Path) {
        self.computer.agent(folder).note_chat(None).unwrap();
    }

    fn begin(&mut self) {
        let (kind, name) = (self.pick(5), self.word());
        let mut project = Project::default();
        let outer = self
            .projects
            .iter()
            .position(|one| one.is_private && one.outer.is_none());
        let folder = match (kind, outer) {
            (0, _) => self.computer.folder(&format!("work/{name}")),
            (1, _) => {
                project.remote = Some(TEMPLATE.into());
                self.computer
                    .repository(&format!("work/{name}"), Some(TEMPLATE))
            }
            (2, _) => {
                project.remote = Some(format!("https://example.com/{name}/api.git"));
                let place = self.new_place("api");
                self.computer.repository(&place, project.remote.as_deref())
            }
            (3, Some(outer)) => {
                let top = self.projects[outer].folders[0].clone();
                let nested = self
                    .computer
                    .repository(top.join(name).to_str().unwrap(), None);
                if top.join(".git").exists() {
                    self.open(&nested);
                    return self.projects[outer].folders.push(nested);
                }
                (project.outer, project.is_private) = (Some(outer), true);
                nested
            }
            _ => {
                let place = self.new_place("api");
                self.computer.repository(&place, None)
            }
        };
        self.log.push(format!("begin {kind} {folder:?}"));
        project.folders.push(folder);
        self.projects.push(project);
        self.save(self.projects.len() - 1, 0);
    }

    fn save(&mut self, project: usize, folder: usize) {
        let (word, route) = (self.word(), self.pick(7));
        let folder = self.projects[project].folders[folder].clone();
        self.log
            .push(format!("save {word} by route {route} in {folder:?}"));
        let text = Text::Prose(format!("The heron is called {word}."));
        let mut draft = Draft::new(&word, MemoryType::Semantic, text.clone());
        let (agent, store) = (self.computer.agent(&folder), &self.computer.store);
        let earlier = self
            .saved
            .iter()
            .rposition(|one| one.project == Some(project));
        let path = match (route, earlier) {
            (0, _) => {
                let batch = agent.write_batch(vec![Ok(draft)], &BatchOptions::default());
                batch.unwrap().results[0].path.clone().unwrap()
            }
            (1, _) => {
                (draft.memory_type, draft.everywhere) = (MemoryType::UserPreference, true);
                agent.write(&draft).unwrap().path
            }
            (2, _) => {
                draft.path = Some(format!("areas/inbox/{word}.html"));
                draft.workspace = Some("the backend".into());
                agent.write(&draft).unwrap().path
            }
            (3, Some(earlier)) => {
                let correction = Correction {
                    valid_until: None,
                    title: word.clone(),
                    text,
                    memory_type: None,
                    reason: None,
                    provenance: Provenance::default(),
                };
                agent
                    .correct(&self.saved.remove(earlier).path, &correction)
                    .unwrap()
                    .path
            }
            (4, _) => {
                let fact = Incoming {
                    draft,
                    destination: Destination::Folder(folder),
                    date: None,
                    author: "claude".into(),
                    origin: "notes".into(),
                    marks: Vec::new(),
                    loaded_by: Vec::new(),
                };
                let person = self
                    .computer
                    .caller(&self.computer.folder(""), Reach::Store);
                let imported = person
                    .import(&[fact], &[], &[], &|_| true)
                    .unwrap()
                    .unwrap();
                imported.paths[0].clone().unwrap()
            }
            (5, _) => {
                self.computer
                    .caller(&folder, Reach::AllProjects)
                    .write(&draft)
                    .unwrap()
                    .path
            }
            _ => agent.write(&draft).unwrap().path,
        };
        assert!(store.peek(&path).is_ok());
        let project = Some(project);
        self.saved.push(Saved {
            word,
            path,
            project,
        });
    }

    fn step(&mut self) {
        let (action, at) = (self.pick(13), self.pick(self.projects.len()));
        let top = self.projects[at].folders[0].clone();
        let repository = Repository::open(&top).ok();
        let has_nested = self.projects.iter().any(|one| one.outer == Some(at));
        self.log.push(format!("action {action} on {top:?}"));
        match (action, repository) {
            (0 | 1, _) => self.begin(),
            (2, _) if !self.projects[at].has_worktree && !self.holds_a_worktrees_source(at) => {
                let renamed = top.with_file_name(self.word());
                fs::rename(&top, &renamed).unwrap();
                for folder in self.projects.iter_mut().flat_map(|one| &mut one.folders) {
                    if let Ok(below) = folder.strip_prefix(&top) {
                        *folder = renamed.join(below).components().collect();
                    }
                }
            }
            (3..=5, None) if !has_nested => {
                self.computer.repository(top.to_str().unwrap(), None);
            }
            (3, Some(repository)) => {
                let url = format!("https://example.com/{}/api.git", self.word());
                repository.remote_set_url("origin", &url).unwrap();
                self.projects[at].remote = Some(url);
                self.open(&top);
                self.computer.store.learn_projects().unwrap();
            }
            (4, Some(_)) => {
                let remote = self.projects[at].remote.clone();
                if let Some(url) = remote.filter(|url| url != TEMPLATE) {
                    let place = self.new_place("api");
                    let clone = self.computer.repository(&place, Some(&url));
                    self.open(&clone);
                    self.projects[at].folders.push(clone);
                }
            }
            (5, Some(repository)) => {
                let name = self.word();
                let tree = self.computer.folder("work").join(&name);
                repository.worktree(&name, &tree, None).unwrap();
                self.open(&tree);
                self.projects[at].folders.push(tree);
                self.projects[at].has_worktree = true;
            }
            (6, _) if self.projects[at].folders.len() > 1 => {
                fs::remove_dir_all(self.projects[at].folders.pop().unwrap()).unwrap();
            }
            (7, _) => {
                let store = self.computer.caller(&top, Reach::Store);
                store
                    .set_project_private(&store.begin_project(&top).unwrap(), true)
                    .unwrap();
                self.projects[at].is_private = true;
            }
            (8, _) => {
                let chosen = self.pick(self.saved.len());
                let saved = &mut self.saved[chosen];
                let moved = self
                    .computer
                    .store
                    .move_memories(std::slice::from_ref(&saved.path), &Applies::EveryChat);
                (saved.path, saved.project) = (moved.unwrap().memories.remove(0).path, None);
            }
            _ => {
                let folder = self.pick(self.projects[at].folders.len());
                self.save(at, folder);
            }
        }
    }

    /// Git itself loses a worktree whose repository is moved.
    fn holds_a_worktrees_source(&self, at: usize) -> bool {
        self.projects
            .iter()
            .any(|one| one.outer == Some(at) && one.has_worktree)
    }

    fn check(&self, folder: &Path, own: Option<usize>) {
        let outer = own.and_then(|own| self.projects[own].outer);
        let agent = self.computer.agent(folder);
        let (start, found, listed) = (
            opening(&agent),
            found(&agent),
            agent.list(&ListQuery::default()),
        );
        let listed = format!("{:?}", listed.unwrap());
        let widest = self::found(&self.computer.caller(folder, Reach::AllProjects));
        for Saved { word, project, .. } in &self.saved {
            let is_own = project.is_none() || *project == own;
            let story = || format!("{word} in {folder:?} after\n{}", self.log.join("\n"));
            if !is_own && *project == outer {
                continue;
            }
            let ways = [&start, &found, &listed].map(|text| text.contains(word));
            assert_eq!(ways, [is_own; 3], "{}", story());
            let is_closed = !is_own && project.is_some_and(|at| self.projects[at].is_private);
            assert_eq!(widest.contains(word), !is_closed, "{}", story());
        }
    }
}

fn opening(agent: &Store) -> String {
    let options = HookOptions {
        budget: 9000,
        ..HookOptions::default()
    };
    let outcome = agent.recall_for_chat_start(&options).unwrap().outcome;
    outcome.map(|given| given.text).unwrap_or_default()
}

fn found(agent: &Store) -> String {
    format!(
        "{:?}",
        agent.search("heron", &Scope::default(), 100).unwrap().hits
    )
}

#[test]
fn through_any_life_a_memory_reaches_its_own_project_and_no_other() {
    let seeds = if std::env::var_os("MEMHTML_SLOW").is_some() {
        48
    } else {
        12
    };
    for seed in 0..seeds {
        let mut world = World {
            computer: Computer::new(),
            projects: Vec::new(),
            saved: Vec::new(),
            seed,
            serial: 0,
            log: vec![format!("seed {seed}")],
        };
        world.begin();
        for step in 1..=STEPS {
            world.step();
            if step % 5 != 0 {
                continue;
            }
            for (at, project) in world.projects.iter().enumerate() {
                project
                    .folders
                    .iter()
                    .for_each(|folder| world.check(folder, Some(at)));
            }
            let name = world.word();
            let next_client = world
                .computer
                .repository(&format!("work/{name}"), Some(TEMPLATE));
            for stranger in [
                world.computer.folder("work"),
                world.computer.folder("work/api"),
                next_client,
            ] {
                world.check(&stranger, None);
            }
        }
    }
}
