//! The table in `docs/hosts.md` says what the code does.

use super::*;
use crate::Mode;
use crate::Role;

const MANUAL: &str = include_str!("../../../../../../docs/hosts.md");
const PINNED_TOOLS: &str = include_str!("../../../../../../scripts/test-tools");
const UNTESTED: &str = "from documentation";

fn facts(host: &Host) -> [String; 7] {
    let artifacts = Computer::new(Os::Linux).artifacts(host.id).unwrap();
    let has = |role| artifacts.iter().any(|artifact| artifact.role == role);
    let gets = [
        (has(Role::McpEntry), "MCP"),
        (has(Role::Hooks), "hooks"),
        (has(Role::Plugin), "plugin"),
        (
            has(Role::InstructionBlock) || has(Role::Rules),
            "instructions",
        ),
        (has(Role::Skill), "skill"),
    ];
    let gets: Vec<_> = gets
        .iter()
        .filter(|part| part.0)
        .map(|part| part.1)
        .collect();
    let recall = match host.widest_mode() {
        Mode::All => "every prompt",
        Mode::Session => "chat start",
        Mode::None => "when asked",
    };
    let yes = |can| if can { "yes" } else { "no" };
    let (id, gets) = (format!("`{}`", host.id), gets.join(", "));
    let project = yes(host.project.is_ok());
    [
        host.name,
        &id,
        &gets,
        recall,
        project,
        yes(host.can_capture()),
        yes(host.can_use_http),
    ]
    .map(String::from)
}

#[test]
fn the_table_is_true_to_the_code() {
    let table = MANUAL.lines().skip_while(|line| !line.starts_with('|'));
    let rows: Vec<Vec<&str>> = table
        .take_while(|line| line.starts_with('|'))
        .skip(2)
        .map(|line| line.trim_matches('|').split('|').map(str::trim).collect())
        .collect();
    assert_eq!(rows.len(), HOSTS.len());
    for (row, host) in rows.iter().zip(HOSTS) {
        assert_eq!(row[..7], facts(host));
        assert_eq!(row[8] != UNTESTED, host.is_tested, "{}", host.name);
        for version in row[8].split(", ").filter(|&version| version != UNTESTED) {
            assert!(PINNED_TOOLS.contains(version), "{} {version}", host.name);
        }
        for variable in host.all_variables() {
            assert!(MANUAL.contains(variable), "{variable}");
        }
    }
}
