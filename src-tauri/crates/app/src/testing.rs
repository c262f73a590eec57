//! A scratch home folder for this crate's tests.

#![allow(clippy::unwrap_used)]

use std::fs;
use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Os, paths};
use memhtml_install::{Choices, Consent, Request, Settings, Target};
use memhtml_store::{Draft, MemoryType, Store, Text};
use tempfile::TempDir;

use crate::memories;

pub const CANARY: &str = "Zanzibar deploys drain the quokka queue first.";

pub struct Home {
    pub env: Environment,
    _scratch: TempDir,
}

impl Home {
    pub fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        let home = Self {
            env: Environment::new(Os::CURRENT, paths::real(scratch.path())),
            _scratch: scratch,
        };
        home.write(&home.env.executable, "");
        home
    }

    pub fn at(&self, relative: impl AsRef<Path>) -> PathBuf {
        paths::normalize(&self.env.home.join(relative))
    }

    pub fn write(&self, relative: impl AsRef<Path>, text: &str) {
        let path = self.at(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }

    pub fn set(&self, change: impl FnOnce(&mut Settings)) {
        Settings::update(&self.env, change).unwrap();
    }

    /// Creates the usual store, holding `CANARY`.
    pub fn remember(&self) -> Store {
        let store = memories::open_or_create(&self.env, &self.at("memhtml")).unwrap();
        let text = Text::Prose(CANARY.into());
        let draft = Draft::new("Zanzibar deploys", MemoryType::Procedural, text);
        store.write(&draft).unwrap();
        store
    }

    pub fn project(&self, name: &str) -> PathBuf {
        self.write(format!("{name}/.git/HEAD"), "ref: refs/heads/main\n");
        self.at(name)
    }

    pub fn connect(&self, host: &str, project: Option<&Path>, choices: Choices) {
        let request = Request {
            target: Target::new(host, project),
            choices: Some(choices),
            consent: Consent::default(),
        };
        let (_, outcomes) = memhtml_install::run(&self.env, &[request], &memories::create).unwrap();
        assert!(
            outcomes[0].problems.is_empty(),
            "{:?}",
            outcomes[0].problems
        );
    }
}
