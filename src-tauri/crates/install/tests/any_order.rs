//! Whole connections over generated configs: any tools, connected and disconnected in any order.
#![cfg(test)]

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Os, paths};
use memhtml_edit::{Document, Syntax};
use memhtml_install::hosts::{HOSTS, Site};
use memhtml_install::{
    Choices, Consent, Disk, Mode, Outcome, Piece, Problem, Request, State, Status, Target,
};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

const JSON: &[&str] = &[
    "",
    "{}",
    "{\n}\n",
    "\u{feff}{\"a\":1e400,\"b\":\"\\u00e9\"}",
    "{\n\t\"mcpServers\": {},\n\t\"mcp\": {},\n\t\"hooks\": {}\n}",
    "{ \"mcpServers\": null, \"mcp\": null, \"hooks\": null }\n",
    "// note\n{\n    \"mcpServers\": {\n        \"notes\": { \"command\": \"n\" }, // mine\n    },\n}\n",
    "{\"version\":1,\"hooks\":{\"SessionStart\":[{\"hooks\":[{\"command\":\"date\"}]}],\"sessionStart\":[]}}",
];
const TOML: &[&str] = &[
    "",
    "# note",
    "a = 1\n\n[mcp_servers.notes]\ncommand = 'n'\n",
    "mcp_servers = {}\n",
    "mcp_servers.n.command = 'n'\n[tui]",
];
const YAML: &[&str] = &[
    "",
    "# note\n",
    "mcp_servers:\nplugins:\n  enabled: []\n",
    "plugins:\n    enabled:\n    - other\nsoul: |\n    text\n",
];
const PROSE: &[&str] = &[
    "",
    "# Mine",
    "# Mine\n\n\n",
    "```\n<!-- MEMHTML:START -->\n```\n",
];

/// The files that any host shares with the user at this scope, as its declaration names them.
fn shared_files(in_project: bool) -> Vec<&'static str> {
    let folder = tempfile::tempdir().unwrap();
    let env = Environment::new(Os::CURRENT, paths::real(folder.path()));
    let project = in_project.then(|| env.home.join("app"));
    let root = project.as_ref().unwrap_or(&env.home);
    let mut names = BTreeSet::new();
    for host in HOSTS
        .iter()
        .filter(|host| !in_project || host.project.is_ok())
    {
        for bare in [false, true] {
            let site = Site {
                env: &env,
                host,
                peers: HOSTS,
                project: project.as_deref(),
                variables: &BTreeMap::new(),
                choices: &Choices {
                    mode: host.widest_mode(),
                    bare,
                    ..Choices::new(env.home.join("memhtml"))
                },
                program: &env.executable,
                disk: &Disk::default(),
                claimed: &[],
            };
            let artifacts = host.artifacts(&site).unwrap().into_iter();
            let shared = artifacts.filter(|artifact| !matches!(artifact.piece, Piece::File { .. }));
            names.extend(shared.map(|artifact| {
                artifact
                    .path
                    .strip_prefix(root)
                    .unwrap()
                    .to_str()
                    .unwrap()
                    .to_owned()
            }));
        }
    }
    // A host takes these only where they exist already.
    let taken_if_there: &[&str] = match in_project {
        true => &[".kilo/kilo.jsonc", "WARP.md", ".junie/guidelines.md"],
        false => &[
            ".config/opencode/opencode.jsonc",
            ".config/kilo/kilo.json",
            ".config/Code/User/mcp.json",
            ".codeium/windsurf/mcp_config.json",
        ],
    };
    names.extend(taken_if_there.iter().map(|&name| name.into()));
    names.into_iter().map(|name| &*name.leak()).collect()
}

fn syntax_of(path: &Path) -> Option<Syntax> {
    match path.extension()?.to_str()? {
        "toml" => Some(Syntax::Toml),
        "yaml" => Some(Syntax::Yaml),
        "json" | "jsonc" => Some(Syntax::Json),
        _ => None,
    }
}

fn file(name: &'static str) -> impl Strategy<Value = Option<(&'static str, String)>> {
    let layouts = match syntax_of(name.as_ref()) {
        Some(Syntax::Toml) => TOML,
        Some(Syntax::Yaml) => YAML,
        Some(_) => JSON,
        None => PROSE,
    };
    let text = (select(layouts), select(&["\n", "\r\n"][..]))
        .prop_map(move |(text, line_end)| (name, text.replace('\n', line_end)));
    proptest::option::weighted(0.7, text)
}

#[derive(Debug, Clone)]
struct Scenario {
    in_project: bool,
    files: Vec<(&'static str, String)>,
    arriving: Vec<&'static str>,
    leaving: Vec<&'static str>,
    /// Each tool is connected with the first, then changed to the second.
    choices: [(Mode, bool); 2],
}

fn scenario() -> impl Strategy<Value = Scenario> {
    any::<bool>().prop_flat_map(|in_project| scenario_of(in_project, false))
}

/// A few of the tools, or all that can be connected at this scope.
fn scenario_of(in_project: bool, takes_all: bool) -> impl Strategy<Value = Scenario> {
    let files: Vec<_> = shared_files(in_project).into_iter().map(file).collect();
    let ids: Vec<_> = HOSTS
        .iter()
        .filter(|host| !in_project || host.project.is_ok())
        .map(|host| host.id)
        .collect();
    let how_many = if takes_all {
        ids.len()..=ids.len()
    } else {
        1..=5
    };
    let orders = subsequence(ids, how_many)
        .prop_flat_map(|ids| (Just(ids.clone()).prop_shuffle(), Just(ids).prop_shuffle()));
    let choices = prop::array::uniform2((
        select(&[Mode::All, Mode::Session, Mode::None][..]),
        any::<bool>(),
    ));
    (files, orders, choices).prop_map(move |(files, (arriving, leaving), choices)| Scenario {
        in_project,
        files: files.into_iter().flatten().collect(),
        arriving,
        leaving,
        choices,
    })
}

struct Computer {
    env: Environment,
    project: Option<PathBuf>,
    _folder: tempfile::TempDir,
}

impl Computer {
    fn new(scenario: &Scenario) -> Self {
        let folder = tempfile::tempdir().unwrap();
        let env = Environment::new(Os::CURRENT, paths::real(folder.path()));
        let project = scenario.in_project.then(|| env.home.join("app"));
        let computer = Self {
            env,
            project,
            _folder: folder,
        };
        fs::create_dir_all(computer.root()).unwrap();
        // A connection whose program is missing counts as outdated.
        fs::create_dir_all(computer.env.executable.parent().unwrap()).unwrap();
        fs::write(&computer.env.executable, "").unwrap();
        for (name, text) in &scenario.files {
            let path = computer.root().join(name);
            fs::create_dir_all(path.parent().unwrap()).unwrap();
            fs::write(path, text).unwrap();
        }
        computer
    }

    fn root(&self) -> &Path {
        self.project.as_ref().unwrap_or(&self.env.home)
    }

    /// Applies the plan that a review would show.
    fn set(&self, hosts: &[&str], wanted: Option<(Mode, bool)>) -> Vec<Outcome> {
        let request = |host: &&str| Request {
            target: Target::new(host, self.project.as_deref()),
            choices: wanted.map(|(mode, bare)| Choices {
                mode,
                bare,
                ..Choices::new(self.env.home.join("memhtml"))
            }),
            consent: Consent::default(),
        };
        let create_store = |store: &Path| -> Result<(), Problem> {
            [".git", ".memhtml"]
                .iter()
                .for_each(|name| fs::create_dir_all(store.join(name)).unwrap());
            Ok(())
        };
        let plan = memhtml_install::plan(&self.env, &hosts.iter().map(request).collect::<Vec<_>>());
        let outcomes =
            memhtml_install::apply(&self.env, &plan, &create_store, &mut |_| {}).unwrap();
        assert!(
            outcomes.iter().all(|outcome| outcome.problems.is_empty()),
            "{outcomes:#?}"
        );
        outcomes
    }

    fn status(&self, host: &str) -> Status {
        memhtml_install::status(&self.env, &Target::new(host, self.project.as_deref())).unwrap()
    }

    fn users_files(&self) -> BTreeMap<PathBuf, String> {
        self.walk().0
    }

    /// Not counting those that hold our own.
    fn users_folders(&self) -> BTreeSet<PathBuf> {
        self.walk().1
    }

    fn walk(&self) -> (BTreeMap<PathBuf, String>, BTreeSet<PathBuf>) {
        let mut seen = BTreeSet::new();
        let own = [self.env.config_folder(), self.env.state_folder()];
        let mut files = BTreeMap::new();
        let mut folders = vec![self.root().to_owned()];
        while let Some(folder) = folders.pop() {
            for path in fs::read_dir(folder)
                .unwrap()
                .map(|entry| entry.unwrap().path())
                .filter(|path| !own.contains(path))
            {
                if path.is_dir() {
                    if !own.iter().any(|own| own.starts_with(&path))
                        && !path.starts_with(self.env.home.join("memhtml"))
                    {
                        seen.insert(path.clone());
                    }
                    folders.push(path);
                } else {
                    files.insert(path.clone(), fs::read_to_string(path).unwrap());
                }
            }
        }
        (files, seen)
    }
}

/// Someone else's edit, which can be made with or without our entries in the file.
fn with_foreign_edit(path: &Path, text: &str) -> String {
    let Some(syntax) = syntax_of(path) else {
        return format!("Theirs.\n{text}");
    };
    let mut document = Document::parse(syntax, text.into()).unwrap();
    document
        .set(&["theirs".into(), "added".into()], &json!(true))
        .unwrap();
    document.into_text()
}

/// A section that was `null` comes back empty once the file has been touched, and means the same.
fn meaning(path: &Path, text: &str) -> serde_json::Value {
    let Some(syntax) = syntax_of(path) else {
        return text.split_whitespace().collect();
    };
    let mut value = Document::parse(syntax, text.into())
        .unwrap()
        .get(&[])
        .unwrap()
        .unwrap();
    value
        .as_object_mut()
        .unwrap()
        .retain(|_, member| !member.is_null() && *member != json!({}));
    value
}

fn come_and_go(scenario: &Scenario) -> Result<(), TestCaseError> {
    let computer = Computer::new(scenario);
    let before = computer.users_files();
    let folders = computer.users_folders();
    for choices in scenario.choices {
        computer.set(&scenario.arriving, Some(choices));
        let connected = computer.users_files();
        let again = computer.set(&scenario.arriving, Some(choices));
        prop_assert_eq!(computer.users_files(), connected);
        prop_assert!(again.iter().all(|outcome| !outcome.changed), "{:#?}", again);
    }
    for (done, host) in scenario.leaving.iter().enumerate() {
        for staying in &scenario.leaving[done..] {
            let status = computer.status(staying);
            prop_assert_eq!(status.state, State::Installed, "{}", staying);
            prop_assert_eq!(status.outdated_because, None, "{}", staying);
        }
        computer.set(&[host], None);
    }
    prop_assert_eq!(computer.users_files(), before);
    prop_assert_eq!(computer.users_folders(), folders);
    Ok(())
}

fn config(cases: u32) -> Config {
    let is_slow_run = std::env::var_os("MEMHTML_SLOW").is_some();
    Config {
        cases: if is_slow_run { cases * 10 } else { cases },
        max_shrink_iters: cases / 2,
        rng_seed: RngSeed::Fixed(3),
        failure_persistence: None,
        ..Config::default()
    }
}

proptest! {
    #![proptest_config(config(1))]

    #[test]
    fn all_tools_together_for_the_user(scenario in scenario_of(false, true)) {
        come_and_go(&scenario)?;
    }

    #[test]
    fn all_tools_together_in_a_project(scenario in scenario_of(true, true)) {
        come_and_go(&scenario)?;
    }
}

proptest! {
    #![proptest_config(config(40))]

    #[test]
    fn twice_is_once_and_leaving_restores_the_bytes(scenario in scenario()) {
        come_and_go(&scenario)?;
    }

    #[test]
    fn foreign_edits_survive(scenario in scenario()) {
        let computer = Computer::new(&scenario);
        let before = computer.users_files();
        computer.set(&scenario.arriving, Some(scenario.choices[0]));
        for path in before.keys() {
            fs::write(path, with_foreign_edit(path, &fs::read_to_string(path).unwrap())).unwrap();
        }
        computer.set(&scenario.arriving, Some(scenario.choices[1]));
        computer.set(&scenario.leaving, None);
        let after = computer.users_files();
        prop_assert!(after.keys().eq(before.keys()), "{:#?}", after);
        for (path, text) in &before {
            prop_assert_eq!(meaning(path, &after[path]), meaning(path, &with_foreign_edit(path, text)), "{}", path.display());
            for comment in ["// note", "// mine", "# note"].iter().filter(|comment| text.contains(*comment)) {
                prop_assert!(after[path].contains(comment), "{} lost {}", path.display(), comment);
            }
        }
    }
}
