//! Three stores through random histories. `MEMHTML_SLOW=1` tries more, and `SYNC_SEED` names one.
#![allow(clippy::unwrap_used)]

use std::fs;

use memhtml_store::{Carrier, SYNC_FOLDER};

use crate::facts::{Dice, Facts};
use crate::support::{Computer, files, git};

const STEPS: usize = 50;

fn each_seed(history: impl Fn(&mut Dice, &std::path::Path, &[Computer]) -> Facts) {
    let last = if std::env::var_os("MEMHTML_SLOW").is_some() {
        40
    } else {
        3
    };
    let named = std::env::var("SYNC_SEED").map(|seed| seed.parse().unwrap());
    let mut purges = 0;
    for seed in named.map_or(1..=last, |seed| seed..=seed) {
        println!("seed {seed}");
        let within = tempfile::tempdir().unwrap();
        let all = [0, 1, 2]
            .map(|number| Computer::new(within.path(), number, &format!("shared{number}")));
        let mut facts = history(&mut Dice(seed), within.path(), &all);
        facts.assert_kept(&all);
        purges += facts.purges.len();
    }
    assert!(purges > 0, "no history had a purge");
}

/// Copies `from`'s own files to `to`'s view of the folder. With dice, as a bad cloud would.
fn carry(from: &Computer, to: &Computer, mut dice: Option<&mut Dice>) {
    let [source, target] = [from, to].map(|one| one.shared.join(SYNC_FOLDER).join(&from.id));
    let mut roll = || dice.as_mut().map_or(9, |dice| dice.roll(10));
    fs::create_dir_all(&target).unwrap();
    let sent = files(&source);
    for name in files(&target)
        .keys()
        .filter(|name| !sent.contains_key(*name))
    {
        if roll() > 3 {
            fs::remove_file(target.join(name)).unwrap();
        }
    }
    for (name, bytes) in sent {
        match roll() {
            0 => {}
            1 => fs::write(target.join(name), &bytes[..bytes.len() / 2]).unwrap(),
            // The loss of a file reaches its writer too.
            2 if roll() < 4 => fs::remove_file(source.join(name)).unwrap(),
            _ => fs::write(target.join(name), bytes).unwrap(),
        }
    }
}

#[test]
fn through_bundles_that_are_late_repeated_reordered_cut_or_deleted() {
    each_seed(|dice, within, all| {
        let mut facts = Facts::default();
        let others = |to: usize| [&all[(to + 1) % 3], &all[(to + 2) % 3]];
        for step in 0..STEPS {
            let at = dice.roll(3);
            facts.act(dice, &all[at], step);
            if dice.roll(3) > 0 {
                others(at)
                    .into_iter()
                    .for_each(|from| carry(from, &all[at], Some(dice)));
                all[at].sync();
            }
        }
        // All sync at once, each on what the others had sent before.
        let is_quiet = |_| {
            (0..3).for_each(|at| {
                others(at)
                    .into_iter()
                    .for_each(|from| carry(from, &all[at], None))
            });
            all.iter().filter(|one| one.sync().sent).count() == 0
        };
        assert!((0..8).any(is_quiet), "new files never stop appearing");
        git(within, &["init", "-q", "--bare", "bundled"]);
        let shared = all[0].shared.join(SYNC_FOLDER);
        for name in files(&shared)
            .keys()
            .filter(|name| name.ends_with(".bundle"))
        {
            git(
                &within.join("bundled"),
                &[
                    "fetch",
                    "-q",
                    shared.join(name).to_str().unwrap(),
                    "+main:main",
                ],
            );
        }
        facts.assert_purged_from(&within.join("bundled"));
        facts
    });
}

#[test]
fn through_a_bare_remote() {
    each_seed(|dice, within, all| {
        git(within, &["init", "-q", "--bare", "remote"]);
        let remote = within.join("remote");
        let sync = |one: &Computer, overwrite| {
            let url = remote.to_str().unwrap();
            let synced = one
                .store
                .sync(Carrier::Remote {
                    url,
                    may_prompt: false,
                    overwrite,
                })
                .unwrap();
            let is_about_a_purge =
                |problem: &memhtml_store::Error| problem.to_string().contains("deleted for good");
            assert!(
                synced
                    .problems
                    .iter()
                    .all(|problem| !overwrite && is_about_a_purge(problem)),
                "{synced:?}"
            );
            synced.sent
        };
        let mut facts = Facts::default();
        for step in 0..STEPS {
            let one = &all[dice.roll(3)];
            facts.act(dice, one, step);
            if dice.roll(2) > 0 {
                sync(one, dice.roll(2) > 0);
            }
        }
        assert!((0..6).any(|_| all.iter().filter(|one| sync(one, true)).count() == 0));
        git(
            within,
            &["clone", "-q", "--bare", "--no-local", "remote", "clone"],
        );
        facts.assert_purged_from(&within.join("clone"));
        facts
    });
}
