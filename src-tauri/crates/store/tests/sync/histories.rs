//! Three stores through random histories. `MEMHTML_SLOW=1` tries more, and `SYNC_SEED` names one.
#![allow(clippy::unwrap_used)]

use std::path::Path;

use memhtml_store::{Carrier, Remote};

use crate::cloud::{Cloud, FORGED};
use crate::facts::{Dice, Facts};
use crate::support::{Computer, begin, git};

const STEPS: usize = 50;

type History = fn(&mut Dice, &Path, &[Computer]) -> Facts;

/// Gives the commit that each store ends at, and how many purges there were.
fn run(history: History, seed: u64) -> ([String; 3], usize) {
    println!("seed {seed}");
    begin(seed);
    let within = tempfile::tempdir().unwrap();
    let all =
        [0, 1, 2].map(|number| Computer::new(within.path(), number, &format!("shared{number}")));
    let mut facts = history(&mut Dice(seed), within.path(), &all);
    facts.assert_kept(&all);
    let heads = all.map(|one| one.git(&["rev-parse", "HEAD"]));
    (heads, facts.purges.len())
}

fn each_seed(history: History) {
    let is_slow = std::env::var_os("MEMHTML_SLOW").is_some();
    let named = std::env::var("SYNC_SEED").map(|seed| seed.parse().unwrap());
    let seeds = named.map_or(1..=if is_slow { 40 } else { 3 }, |seed| seed..=seed);
    let ends = Vec::from_iter(seeds.clone().map(|seed| run(history, seed)));
    assert_eq!(
        run(history, *seeds.start()),
        ends[0],
        "a seed gave two histories"
    );
    assert!(ends.iter().any(|end| end.1 > 0), "no history had a purge");
}

#[test]
fn through_a_bad_cloud_with_forgers_and_restored_computers() {
    each_seed(|dice, within, all| {
        let (mut facts, mut cloud) = (Facts::default(), Cloud::new(within, all));
        let mut images = [None, None, None];
        for step in 0..STEPS {
            let at = dice.roll(3);
            facts.act(dice, &all[at], step);
            if dice.roll(3) == 0 {
                continue;
            }
            cloud.carry_badly(at, dice);
            all[at].sync();
            match images[at].take() {
                // All that it has saved is in its bundles now.
                Some(image) if dice.roll(3) == 0 => {
                    all[at].put_back(&image);
                    facts.forget_what_was_seen(&all[at]);
                    cloud.hold_up_own_files(at, dice);
                    // The worst moment for one: the files that are late build on what it rewrites.
                    if dice.roll(3) == 0 {
                        facts.purge_any(dice, &all[at]);
                        all[at].sync();
                    }
                }
                Some(image) => images[at] = Some(image),
                None => images[at] = Some(all[at].image()),
            }
        }
        // All sync at once, each on what the others had sent before.
        let is_quiet = |_| {
            cloud.carry_everything();
            all.iter().filter(|one| one.sync().sent).count() == 0
        };
        assert!((0..8).any(is_quiet), "new files never stop appearing");
        for one in all {
            assert!(!one.objects().contains(FORGED));
            facts.assert_purged_from(&cloud.unpack(one));
        }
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
                .sync(Carrier::Remote(Remote {
                    url,
                    overwrite,
                    ..Remote::default()
                }))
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
