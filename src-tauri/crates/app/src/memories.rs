//! The one way to the memories, for the window, the command line and MCP alike: which store is
//! meant, and opening it with the clock, the model and our other records attached.
//!
//! The store's operations and types are passed on as they are, so a new one needs no line here.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use memhtml_base::Environment;
use memhtml_install::{Problem, Settings};
pub use memhtml_store::*;

use crate::moving;
use crate::records::StateFolder;

/// The one rule: the store that was `named`, `MEMHTML_ROOT`, the store of the connected project that
/// holds `folder`, the chosen memory folder, then `~/memhtml`.
pub fn pick(env: &Environment, named: Option<&Path>, folder: Option<&Path>) -> Result<PathBuf> {
    // Damaged settings must not stop someone who has said which store they mean.
    let settings = match named.is_some() || env.var("MEMHTML_ROOT").is_some() {
        true => Settings::default(),
        false => Settings::load(env)?,
    };
    Ok(pick_with(env, &settings, named, folder))
}

/// `pick`, for a caller that has read the settings.
pub fn pick_with(
    env: &Environment,
    settings: &Settings,
    named: Option<&Path>,
    folder: Option<&Path>,
) -> PathBuf {
    named.map_or_else(
        || settings.store_for(env, folder),
        |typed| env.absolute(typed),
    )
}

/// The store that the window shows: the picked one, unless the connected tools all use another, as
/// after an install with `--repo`. A receipt that cannot be read has no say; its status reports why.
pub fn everywhere(env: &Environment, settings: &Settings) -> PathBuf {
    let picked = pick_with(env, settings, None, None);
    let targets = memhtml_install::connected_targets(env, None);
    let recorded = |target| {
        memhtml_install::recorded_choices(env, target)
            .ok()
            .flatten()
    };
    let used: Vec<_> = targets.iter().filter_map(recorded).collect();
    let root = match used.first() {
        Some(first) if used.iter().all(|choices| choices.store != picked) => &first.store,
        _ => &picked,
    };
    moving::followed(env, root)
}

/// A store that we moved is opened where it is now.
pub fn open(env: &Environment, root: &Path) -> Result<Store> {
    let store = Store::open(root).or_else(|_| Store::open(&moving::followed(env, root)));
    let store = store?.with_other_records(Arc::new(StateFolder(env.clone())));
    Ok(crate::model::lend(env, store.with_clock(env.clock)))
}

/// `None` before the first memory is saved.
pub fn open_if_present(env: &Environment, root: &Path) -> Result<Option<Store>> {
    match open(env, root) {
        Err(error) if error.kind() == ErrorKind::NoStore => Ok(None),
        opened => opened.map(Some),
    }
}

/// Opens the store, creating it if this is its first use.
pub fn open_or_create(env: &Environment, root: &Path) -> Result<Store> {
    if !Store::exists(&moving::followed(env, root)) {
        Store::init(root)?;
    }
    open(env, root)
}

/// Creates a store as one step of a plan.
pub fn create(root: &Path) -> Result<(), Problem> {
    Ok(Store::init(root).map(drop)?)
}

#[cfg(test)]
mod tests {
    use memhtml_install::Choices;

    use super::*;
    use crate::testing::Home;

    #[test]
    fn each_source_outranks_the_next() {
        let mut home = Home::new();
        let (shop, inside) = (home.at("shop"), home.at("shop/src"));
        let picked = |home: &Home, named| pick(&home.env, named, Some(&inside)).unwrap();
        assert_eq!(picked(&home, None), home.at("memhtml"));
        home.set(|settings| settings.store = Some(home.at("chosen")));
        assert_eq!(picked(&home, None), home.at("chosen"));
        home.set(|settings| settings.remember_project(&shop).store = Some(home.at("team")));
        assert_eq!(picked(&home, None), home.at("team"));
        home.env.vars.insert("MEMHTML_ROOT".into(), "~/set".into());
        assert_eq!(picked(&home, None), home.at("set"));
        let settings = Settings::load(&home.env).unwrap();
        assert_eq!(everywhere(&home.env, &settings), home.at("set"));
        assert_eq!(picked(&home, Some(Path::new("~/flag"))), home.at("flag"));
    }

    #[test]
    fn damaged_settings_stop_only_a_caller_who_named_no_store() {
        let home = Home::new();
        home.write(".config/memhtml/settings.json", "{ broken");
        assert!(pick(&home.env, None, None).is_err());
        assert!(pick(&home.env, Some(Path::new("notes")), None).is_ok());
    }

    #[test]
    fn the_window_follows_tools_that_all_use_another_store() {
        let home = Home::new();
        let shown = || everywhere(&home.env, &Settings::default());
        home.connect("cursor", None, Choices::new(home.at("work")));
        assert_eq!(shown(), home.at("work"));
        home.connect("gemini", None, Choices::new(home.at("memhtml")));
        assert_eq!(shown(), home.at("memhtml"));
    }
}
