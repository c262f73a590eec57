//! How this computer syncs each store. It is kept outside the store, so that nothing which arrives
//! there can say where memories are sent.
//!
//! An arrangement belongs to the store with its mark, wherever that is moved. Another store at the
//! same place is only told that syncing has stopped.

use std::path::{Path, PathBuf};

use memhtml_base::digest::random_id;
use memhtml_base::{Environment, OwnFile, Result, paths, versioned};
use memhtml_store::Store;
use serde::{Deserialize, Serialize};

use super::secrets::Secrets;
use crate::connections::without_secrets;
use crate::moving;

const FORMAT: u64 = 2;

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

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Arrangement {
    store: PathBuf,
    /// Format 1 has none, and knows a store by its place.
    mark: Option<String>,
    /// It outlasts a stop, so that this computer goes on looking after its own bundles.
    pub id: String,
    /// A remote's password is masked here, and kept among the secrets.
    pub route: Option<Route>,
    /// The folders and remotes that were used before, which keep what was sent there.
    pub earlier: Vec<String>,
    /// The workspaces of the private projects that the remote may get.
    pub private_projects: Vec<String>,
    /// The store that this one took the place of, until the person says whether to go on syncing.
    pub replaced: Option<Box<Self>>,
    /// It took that place as a restored backup.
    pub is_restored: bool,
    /// What is saved names another place, or is in format 1.
    #[serde(skip)]
    pub is_outdated: bool,
    /// Its folder is a copy of another store's, mark and all.
    #[serde(skip)]
    is_copy: bool,
}

#[derive(Default, Serialize, Deserialize)]
struct All {
    stores: Vec<Arrangement>,
}

impl Arrangement {
    /// One that has never synced gets a new id and no route.
    pub fn of(env: &Environment, root: &Path) -> Result<Self> {
        let place = |root: &Path| paths::real(&moving::followed(env, root));
        let all: All = versioned::load(&OwnFile::Sync.path(env), FORMAT)?.unwrap_or_default();
        let store = place(root);
        let mark = Store::mark(&store)?;
        let is_here = |one: &&Self| one.store == store || place(&one.store) == store;
        let marked = all
            .stores
            .iter()
            .find(|one| mark.is_some() && one.mark == mark);
        let is_copy = match marked {
            Some(one) if one.store != store => Store::mark(&one.store)? == mark,
            _ => false,
        };
        let unmarked = || {
            let old = all.stores.iter();
            old.filter(|one| one.mark.is_none() && mark.is_none() && Store::has_synced(&store))
        };
        let own = marked.filter(|_| !is_copy);
        if let Some(one) = own.or_else(|| unmarked().find(is_here)) {
            return Ok(Self {
                is_outdated: one.store != store || one.mark.is_none(),
                store,
                ..one.clone()
            });
        }
        let replaced = marked
            .or_else(|| all.stores.iter().rfind(is_here))
            .or_else(|| unmarked().find(|one| !Store::exists(&place(&one.store))));
        Ok(Self {
            id: random_id(8)?,
            replaced: replaced.and_then(Self::syncing),
            store,
            is_copy,
            ..Self::default()
        })
    }

    /// Another store on this computer that syncs through `folder`.
    pub fn neighbour_in(&self, env: &Environment, folder: &Path) -> Result<Option<PathBuf>> {
        let all: All = versioned::load(&OwnFile::Sync.path(env), FORMAT)?.unwrap_or_default();
        let is_there = |one: &Self| matches!(&one.route, Some(Route::Folder(it)) if it == folder);
        let mut stores = all.stores.into_iter().filter(is_there).map(|one| one.store);
        Ok(stores.find(|store| *store != self.store && Store::exists(store)))
    }

    /// This one if it syncs, or else the one that it replaced.
    pub fn syncing(&self) -> Option<Box<Self>> {
        match self.route {
            Some(_) => Some(Box::new(self.clone())),
            None => self.replaced.clone(),
        }
    }

    /// Where the store that this one replaced synced.
    pub fn stopped(&self) -> Option<&Route> {
        self.replaced.as_ref()?.route.as_ref()
    }

    /// A restored backup's memories were also sent where the store before it synced.
    pub fn places_before(&self, env: &Environment) -> Vec<String> {
        let replaced = self.stopped().filter(|_| self.is_restored);
        let replaced = replaced.map(|route| route.shown(env));
        self.earlier.iter().cloned().chain(replaced).collect()
    }

    /// Becomes the same computer as the store that it replaced, with the same route and keys.
    pub fn resume(&mut self, env: &Environment) -> Result<()> {
        let Some(old) = self.replaced.take() else {
            return Ok(());
        };
        let secrets = old.secrets(env)?;
        self.change_secrets(env, |own| {
            own.folders.extend(secrets.folders);
            own.remote = secrets.remote.or(own.remote.take());
        })?;
        (self.id, self.route, self.earlier) = (old.id, old.route, old.earlier);
        self.save(env)
    }

    pub fn secrets(&self, env: &Environment) -> Result<Secrets> {
        let mark = self.mark.as_deref();
        mark.map_or(Ok(Secrets::default()), |mark| Secrets::of(env, mark))
    }

    pub fn change_secrets(
        &mut self,
        env: &Environment,
        change: impl FnOnce(&mut Secrets),
    ) -> Result<()> {
        if self.mark.is_none() {
            self.save(env)?;
        }
        Secrets::change(env, self.mark.as_deref().unwrap_or_default(), change)
    }

    /// The store exists.
    pub fn save(&mut self, env: &Environment) -> Result<()> {
        let mark = match Store::mark(&self.store)?.filter(|_| !self.is_copy) {
            Some(mark) => mark,
            None => Store::open(&self.store)?.give_new_mark()?,
        };
        // A remote of format 1, or one that was just typed, may have its password in it.
        let replaced = self.replaced.as_mut().map(|old| &mut old.route);
        for route in replaced.into_iter().chain([&mut self.route]) {
            if let Some(Route::Remote(url)) = route
                && let shown = memhtml_edit::mask(url, None)
                && shown != *url
            {
                let whole = std::mem::replace(url, shown.clone());
                Secrets::change(env, &mark, |secrets| secrets.remote = Some((shown, whole)))?;
            }
        }
        (self.mark, self.is_copy, self.is_outdated) = (Some(mark), false, false);
        versioned::update(&OwnFile::Sync.path(env), FORMAT, |All { stores }| {
            stores.retain(|one| one.mark != self.mark && (one.mark.is_some() || one.id != self.id));
            stores.push(self.clone());
        })
    }

    pub fn switch_to(&mut self, env: &Environment, route: Option<Route>) -> Result<()> {
        let [old, new] =
            [&self.route, &route].map(|route| route.as_ref().map(|one| one.shown(env)));
        self.earlier = self.places_before(env);
        self.earlier.extend(old);
        self.earlier.retain(|place| Some(place) != new.as_ref());
        self.change_secrets(env, |secrets| secrets.remote = None)?;
        (self.route, self.replaced) = (route, None);
        self.save(env)
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use serde_json::json;

    use super::*;
    use crate::memories;
    use crate::testing::Home;

    fn save_format_1(home: &Home, route: serde_json::Value) -> PathBuf {
        let store = paths::real(home.remember().root());
        fs::write(store.join(".memhtml/native/sync.lock"), "").unwrap();
        let entry = json!({ "store": store, "id": "00000000000000a1", "route": route });
        let file = OwnFile::Sync.path(&home.env);
        versioned::save(&file, 1, &json!({ "stores": [entry] })).unwrap();
        store
    }

    #[test]
    fn format_1_is_read_and_follows_a_move() {
        let home = Home::new();
        let store = save_format_1(&home, json!({ "folder": "/shared" }));
        let moved = moving::move_store(&home.env, &store, &home.at("elsewhere")).unwrap();
        let found = Arrangement::of(&home.env, &moved.to).unwrap();
        assert_eq!(
            (&*found.id, found.route),
            ("00000000000000a1", Some(Route::Folder("/shared".into())))
        );
    }

    #[test]
    fn a_new_store_at_the_place_of_one_in_format_1_has_no_route() {
        let home = Home::new();
        let store = save_format_1(&home, json!({ "folder": "/shared" }));
        fs::remove_dir_all(&store).unwrap();
        memories::create(&store).unwrap();
        let found = Arrangement::of(&home.env, &store).unwrap();
        assert_eq!(found.route, None);
        assert_eq!(found.stopped(), Some(&Route::Folder("/shared".into())));
    }

    #[test]
    fn a_password_in_format_1_moves_to_the_secrets() {
        let (home, url) = (Home::new(), "https://me:hunter2pass@example.com/m.git");
        let store = save_format_1(&home, json!({ "remote": url }));
        let mut found = Arrangement::of(&home.env, &store).unwrap();
        for _ in 0..2 {
            found.save(&home.env).unwrap();
        }
        let settings = fs::read_to_string(OwnFile::Sync.path(&home.env)).unwrap();
        assert!(!settings.contains("hunter2"), "{settings}");
        let shown = found.route.as_ref().unwrap().shown(&home.env);
        assert_eq!(found.secrets(&home.env).unwrap().whole_url(&shown), url);
    }
}
