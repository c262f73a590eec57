//! What follows from each declaration, as one snapshot for each host.

use std::fmt::Write;

use super::*;
use crate::ProblemKind;

const ODD_NAMES: [&str; 5] = [
    "a$HOME",
    "a${HOME}",
    "{env:HOME}",
    "a//b",
    "costs $ 5 `id` \"x\"",
];

fn refuses(id: &str, name: &str) -> bool {
    let mut computer = Computer::new(Os::Linux);
    computer.choices.store = format!("/srv/{name}").into();
    computer.artifacts(id).is_err_and(|problem| {
        problem.kind == ProblemKind::Unsupported && problem.message.contains(name)
    })
}

fn account(host: &'static Host) -> String {
    let mut text = String::new();
    for os in SYSTEMS {
        let mut scopes = vec![("the user", Computer::new(os))];
        if host.project.is_ok() {
            scopes.push(("a project", Computer::new(os).in_project()));
            scopes.push(("a team", Computer::new(os).shared()));
        }
        for (scope, computer) in scopes {
            writeln!(text, "{os:?}, {scope}: {}", computer.files(host.id)).unwrap();
        }
    }
    let refused: Vec<_> = ODD_NAMES
        .into_iter()
        .filter(|name| refuses(host.id, name))
        .collect();
    let computer = Computer::new(Os::Linux);
    let steps = computer.at(host.id, |site| site.host.next_steps(site));
    let rows: Vec<_> = computer
        .at(host.id, |site| site.host.all_checks(site))
        .into_iter()
        .map(|row| row.name)
        .collect();
    text + &format!(
        "Refuses: {refused:?}\nMoved by: {:?}\nNext: {steps:?}\nChecks: {rows:?}",
        host.all_variables()
    )
}

#[test]
fn each_host_gets_these_files() {
    for host in HOSTS {
        insta::assert_snapshot!(host.id, account(host));
    }
}
