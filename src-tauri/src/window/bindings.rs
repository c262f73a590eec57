//! Keeps `ui/src/bindings/` equal to the Rust types that cross to the page.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use memhtml_app::{connections, settings};
use memhtml_install::{Check, Outcome, Request};
use ts_rs::{Config, TS};

use super::{activity, home, overview, projects};

const COMMITTED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../ui/src/bindings");

fn generate(folder: &Path) {
    let config = Config::new().with_large_int("number").with_out_dir(folder);
    let roots = [
        activity::Run::export_all,
        connections::Answer::export_all,
        connections::Reviewed::export_all,
        connections::leaving::Leftover::export_all,
        super::import::ImportRequest::export_all,
        super::import::NumberedPlan::export_all,
        memhtml_app::import::ImportChoice::export_all,
        memhtml_base::Progress::export_all,
        memhtml_app::purge::PurgeReport::export_all,
        memhtml_app::model::ModelStatus::export_all,
        memhtml_app::backup::Saved::export_all,
        memhtml_app::moving::Moved::export_all,
        memhtml_app::to_check::ToCheck::export_all,
        memhtml_app::to_check::Answered::export_all,
        memhtml_app::library::Changed::export_all,
        memhtml_app::library::Explained::export_all,
        memhtml_app::library::Listing::export_all,
        memhtml_app::library::MemoryChange::export_all,
        memhtml_app::library::MemoryText::export_all,
        memhtml_app::memories::Version::export_all,
        home::Lately::export_all,
        memhtml_app::memories::PurgeTarget::export_all,
        memhtml_app::history::EarlierChats::export_all,
        memhtml_app::history::SavedChat::export_all,
        memhtml_app::projects::ProjectChange::export_all,
        projects::ProjectEntry::export_all,
        overview::Overview::export_all,
        settings::StoreChoice::export_all,
        memhtml_install::hosts::ServerText::export_all,
        memhtml_app::sync::SyncOffer::export_all,
        memhtml_app::sync::SyncStatus::export_all,
        memhtml_app::sync::MoveOut::export_all,
        memhtml_app::sync::MovedOut::export_all,
        memhtml_app::sync::SyncChange::export_all,
        memhtml_app::sync::SyncDone::export_all,
        super::backup::MovePlan::export_all,
        connections::leaving::Kept::export_all,
        super::updates::UpdateStatus::export_all,
        Check::export_all,
        Outcome::export_all,
        Request::export_all,
    ];
    for export in roots {
        export(&config).unwrap();
    }
    let exports: Vec<String> = files(folder)
        .keys()
        .map(|name| format!("export type * from \"./{}\";\n", name.replace(".ts", "")))
        .collect();
    fs::write(folder.join("index.ts"), exports.concat()).unwrap();
}

fn files(folder: &Path) -> BTreeMap<String, String> {
    let entries = fs::read_dir(folder).unwrap().map(Result::unwrap);
    entries
        .map(|entry| {
            let text = fs::read_to_string(entry.path()).unwrap();
            let name = entry.file_name().into_string().unwrap();
            (name, text.replace("\r\n", "\n"))
        })
        .collect()
}

#[test]
fn the_pages_types_match_ours() {
    let committed = Path::new(COMMITTED);
    if std::env::var_os("UPDATE_BINDINGS").is_some() {
        fs::remove_dir_all(committed).unwrap();
        generate(committed);
    }
    let fresh = tempfile::tempdir().unwrap();
    generate(fresh.path());
    let (committed, fresh) = (files(committed), files(fresh.path()));
    let names = committed.keys().chain(fresh.keys());
    let stale: Vec<_> = names
        .filter(|name| committed.get(*name) != fresh.get(*name))
        .collect();
    assert!(
        stale.is_empty(),
        "{stale:?} in ui/src/bindings are out of date: run `UPDATE_BINDINGS=1 cargo test bindings`"
    );
}
