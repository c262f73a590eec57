//! How this computer syncs each store. It is kept outside the store, so that nothing which arrives
//! there can say where memories are sent.

use std::path::{Path, PathBuf};

use memhtml_base::digest::random_id;
use memhtml_base::{Environment, OwnFile, Result, paths, versioned};
use serde::{Deserialize, Serialize};

use crate::connections::without_secrets;
use crate::moving;

const FORMAT: u64 = 1;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Route {
    Folder(PathBuf),
    Remote(String),
}

impl Route {
    /// With any password masked.
    pub fn shown(&self, env: &Environment) -> String {
        match self {
            Self::Folder(folder) => folder.display().to_string(),
            Self::Remote(url) => without_secrets(env, url),
        }
    }
}

#[derive(Clone, Serialize, Deserialize)]
pub struct Arrangement {
    store: PathBuf,
    /// It outlasts a stop, so that this computer goes on looking after its own bundles.
    pub id: String,
    pub route: Option<Route>,
    /// The folders and remotes that were used before, which keep what was sent there.
    #[serde(default)]
    pub earlier: Vec<String>,
    /// The store has moved since this was saved.
    #[serde(skip)]
    pub has_moved: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct All {
    stores: Vec<Arrangement>,
}

fn file(env: &Environment) -> PathBuf {
    OwnFile::Sync.path(env)
}

fn load(env: &Environment) -> Result<All> {
    Ok(versioned::load(&file(env), FORMAT)?.unwrap_or_default())
}

impl Arrangement {
    /// One that has never synced gets a new id and no route. A store that we moved keeps both.
    pub fn of(env: &Environment, root: &Path) -> Result<Self> {
        let place = |root: &Path| paths::real(&moving::followed(env, root));
        let (store, all) = (place(root), load(env)?.stores);
        let mut known = all.iter().filter(|one| one.store == store);
        let mut moved = all.iter().filter(|one| place(&one.store) == store);
        Ok(match known.next().or_else(|| moved.next()) {
            Some(one) => Self {
                has_moved: one.store != store,
                store,
                ..one.clone()
            },
            None => Self {
                id: random_id(8)?,
                store,
                route: None,
                earlier: Vec::new(),
                has_moved: false,
            },
        })
    }

    pub fn save(&self, env: &Environment) -> Result<()> {
        versioned::update(&file(env), FORMAT, |All { stores }| {
            stores.retain(|one| one.store != self.store && one.id != self.id);
            stores.push(self.clone());
        })
    }

    pub fn switch_to(&mut self, env: &Environment, route: Option<Route>) -> Result<()> {
        let [old, new] =
            [&self.route, &route].map(|route| route.as_ref().map(|one| one.shown(env)));
        self.earlier.extend(old);
        self.earlier.retain(|place| Some(place) != new.as_ref());
        self.route = route;
        self.save(env)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::Home;

    #[test]
    fn version_1_is_read_and_follows_a_move() {
        let home = Home::new();
        let store = paths::real(home.remember().root());
        let entry = serde_json::json!({ "store": store, "id": "00000000000000a1", "route": { "folder": "/shared" } });
        let all = All {
            stores: vec![Arrangement::deserialize(entry).unwrap()],
        };
        let file = file(&home.env);
        versioned::save(&file, 1, &all).unwrap();
        let moved = moving::move_store(&home.env, &store, &home.at("elsewhere")).unwrap();
        let found = Arrangement::of(&home.env, &moved.to).unwrap();
        assert_eq!(
            (&*found.id, found.route),
            ("00000000000000a1", Some(Route::Folder("/shared".into())))
        );
    }
}
