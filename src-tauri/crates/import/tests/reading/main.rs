//! Each source's fixture, in a scratch home, gives exactly these facts.

#![allow(clippy::unwrap_used)]

mod chosen;
mod found;
mod sense;

use std::fs;
use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Os, paths};
use memhtml_import::{Fact, Found, Place, Source};

struct Home {
    env: Environment,
    _scratch: tempfile::TempDir,
}

impl Home {
    fn new() -> Self {
        let scratch = tempfile::tempdir().unwrap();
        Self {
            env: Environment::new(Os::CURRENT, paths::real(scratch.path())),
            _scratch: scratch,
        }
    }

    fn at(&self, relative: &str) -> PathBuf {
        paths::normalize(&self.env.home.join(relative))
    }

    fn write(&self, relative: &str, bytes: impl AsRef<[u8]>) -> PathBuf {
        let path = self.at(relative);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, bytes).unwrap();
        path
    }

    fn set(&mut self, variable: &str, relative: &str) {
        let value = self.at(relative).display().to_string();
        self.env.vars.insert(variable.into(), value);
    }

    fn find(&self, id: &str) -> Found {
        let projects = [self.at("shop")];
        memhtml_import::find(
            &self.env,
            &[Source::named(id).unwrap()],
            &projects,
            &Default::default(),
            &|_| true,
        )
    }

    fn choose(&self, path: &Path) -> Found {
        memhtml_import::read_files(&self.env, &[path.into()], &|_| true)
    }

    /// A line for each fact, when nothing was left unread.
    #[track_caller]
    fn told(&self, found: &Found) -> Vec<String> {
        assert!(found.unread.is_empty(), "{:?}", found.unread);
        let line = |fact: &Fact| {
            let place = match &fact.place {
                Place::Everywhere => String::new(),
                Place::Folder(at) => format!(" in {}", self.env.shorten(at).replace('\\', "/")),
                Place::Remote(name) | Place::Named(name) => format!(" in {name}"),
            };
            format!("{:?}{place}| {}", fact.kind, fact.text())
        };
        // `sense` looks at these.
        let is_aside = |why: &str| why.contains("assistant's own") || why == "Only a link";
        let said = found
            .facts
            .iter()
            .filter(|fact| !fact.doubt.is_some_and(is_aside));
        said.map(line).collect()
    }
}

fn fixture(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures");
    fs::read_to_string(folder.join(name)).unwrap()
}

fn date(fact: &Fact) -> String {
    fact.date.unwrap().to_string()
}
