//! Reading the sources, and working out what is new and where it belongs. Nothing is written.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::path::{Path, PathBuf};

use memhtml_base::{Environment, Progress, Result, Stage, Watch, paths};
use memhtml_import::{Fact, Fence, Found, Loader, Place, SOURCES, Source};
use memhtml_install::Settings;
use memhtml_secrets::REDACTED;
use memhtml_store::{
    Destination, Draft, ImportPreview, Incoming, LoadedBy, Located, Novelty, Steering, Store, Text,
};

use super::merge::{self, Candidate, redacted};
use super::shown::{FactKind, PlannedProject, PlannedSource, UnreadFile};
use super::{ImportPlan, PlannedFact, Wanted, cancelled};
use crate::{memories, projects};

pub struct Plan {
    pub shown: ImportPlan,
    pub(super) store: PathBuf,
    /// One for each fact that is shown.
    pub(super) incoming: Vec<Incoming>,
    /// By the workspace of each project that is shown.
    pub(super) destinations: HashMap<String, Destination>,
    chat_exports: Vec<PathBuf>,
    /// The facts that are not shown, by their sources.
    pub(super) known: Vec<(&'static str, Incoming)>,
    /// Those that were read from their usual places.
    pub(super) sources: Vec<&'static Source>,
    pub(super) met_fence: bool,
}

impl Plan {
    pub fn new(env: &Environment, store: &Path, wanted: &Wanted, watch: Watch) -> Result<Self> {
        let settings = Settings::load(env)?;
        let fence = match wanted {
            Wanted::Followed(_, fence) => fence.clone(),
            _ => Fence::default(),
        };
        let stored = match Store::exists(store) {
            true => memories::open(env, store)?.projects()?,
            false => Vec::new(),
        };
        let connected = settings.projects.iter().map(|project| project.path.clone());
        let of_store = stored.iter().flat_map(|project| project.folders.clone());
        let folders: Vec<_> = connected
            .chain(of_store)
            .filter(|folder| !fence.bars(folder) && folder.is_dir())
            .collect();
        let Found {
            mut facts,
            unread,
            chat_exports,
            met_fence,
        } = read(env, wanted, &folders, &fence, watch);

        let preview = ImportPreview::new(store, projects::caller(env, &settings, None, None));
        let offered = stored
            .into_iter()
            .map(|project| Destination::Workspace(project.workspace));
        let places = facts.iter().flat_map(|fact| {
            let loaded_in = fact.loaders.iter().map(|loader| &loader.within);
            loaded_in.chain([&fact.place])
        });
        let places: HashSet<_> = places.collect();
        let all = places.into_iter().map(destination).chain(offered);
        let all: Vec<_> = all
            .chain(folders.into_iter().map(Destination::Folder))
            .collect();
        let located = preview.locate(&all)?;

        facts
            .iter_mut()
            .for_each(|fact| respect_settings(fact, &settings, &located));
        let candidates = facts.into_iter().map(|fact| {
            let project = located.get(&destination(noted_in(&fact)));
            Candidate::new(fact, project.map(|project| project.workspace.clone()))
        });
        let mut candidates = merge::distinct(candidates.collect());
        candidates.sort_by_cached_key(|one| {
            let source = SOURCES
                .iter()
                .position(|source| source.id == one.fact.source);
            (source, one.workspace.clone())
        });

        let mut plan = Self {
            shown: ImportPlan {
                has_chats: !chat_exports.is_empty(),
                ..ImportPlan::default()
            },
            chat_exports,
            met_fence,
            store: store.into(),
            incoming: Vec::new(),
            destinations: HashMap::new(),
            known: Vec::new(),
            sources: match wanted {
                Wanted::Found => SOURCES.iter().filter(|source| source.is_found()).collect(),
                Wanted::Sources(sources) | Wanted::Followed(sources, _) => sources.clone(),
                Wanted::Files(..) | Wanted::Pasted(_) => Vec::new(),
            },
        };
        plan.offer_projects(env, located);
        plan.keep_new(env, &preview, candidates, watch)?;
        plan.sum_up(wanted);
        plan.shown.unread = Vec::from_iter(unread.into_iter().map(|one| UnreadFile {
            source: one.source,
            message: redacted(&one.message),
        }));
        Ok(plan)
    }

    /// The chosen files that hold a chat app's conversations, which go to history.
    pub fn chat_exports(&self) -> &[PathBuf] {
        &self.chat_exports
    }

    fn offer_projects(&mut self, env: &Environment, located: HashMap<Destination, Located>) {
        let mut projects = BTreeMap::new();
        for (
            destination,
            Located {
                workspace, name, ..
            },
        ) in BTreeMap::from_iter(located)
        {
            let project = projects.entry((name.to_lowercase(), workspace.clone()));
            let project = project.or_insert(PlannedProject {
                workspace: workspace.clone(),
                name,
                folder: None,
            });
            if let Destination::Folder(folder) = &destination {
                project.folder.get_or_insert(env.shorten(folder));
            }
            self.destinations.entry(workspace).or_insert(destination);
        }
        self.shown.projects = projects.into_values().collect();
    }

    fn keep_new(
        &mut self,
        env: &Environment,
        preview: &ImportPreview,
        all: Vec<Candidate>,
        watch: Watch,
    ) -> Result<()> {
        let incoming: Vec<_> = all.iter().map(|one| incoming(env, one)).collect();
        let (stage, total) = (Stage::Comparing, all.len());
        let proceed = |done| watch(Progress { stage, done, total });
        let novelty = preview.novelty(&incoming, &proceed)?;
        let novelty = novelty.filter(|_| proceed(total)).ok_or_else(cancelled)?;
        for ((one, incoming), novelty) in all.into_iter().zip(incoming).zip(novelty) {
            if novelty == Novelty::Known {
                self.shown.known += 1;
                self.known.push((one.fact.source, incoming));
                continue;
            }
            let declined = (novelty == Novelty::Declined).then_some("You left this out before");
            let doubt = one.fact.doubt.or(declined);
            self.shown.facts.push(PlannedFact {
                source: one.fact.source,
                origin: redacted(&one.fact.origin),
                kind: one.fact.kind.into(),
                project: one.workspace,
                date: one.fact.date.map(|date| date.to_string()),
                ticked: doubt.is_none(),
                doubt,
                secret_removed: one.text.contains(REDACTED),
                text: one.text,
            });
            self.incoming.push(incoming);
        }
        Ok(())
    }

    fn sum_up(&mut self, wanted: &Wanted) {
        for facts in self.shown.facts.chunk_by_mut(|a, b| a.source == b.source) {
            let Some(source) = Source::named(facts[0].source) else {
                continue;
            };
            let doubt = source.doubt.filter(|_| matches!(wanted, Wanted::Found));
            for fact in facts.iter_mut().filter(|_| doubt.is_some()) {
                (fact.ticked, fact.doubt) = (false, fact.doubt.filter(|own| Some(*own) != doubt));
            }
            let ticked = || facts.iter().filter(|fact| fact.ticked);
            let projects: HashSet<_> = ticked().filter_map(|fact| fact.project.as_ref()).collect();
            self.shown.sources.push(PlannedSource {
                id: source.id,
                name: source.name,
                doubt,
                ticked: ticked().count(),
                general: ticked().filter(|fact| fact.project.is_none()).count(),
                projects: projects.len(),
            });
        }
    }
}

fn read(
    env: &Environment,
    wanted: &Wanted,
    projects: &[PathBuf],
    fence: &Fence,
    watch: Watch,
) -> Found {
    let stage = Stage::Reading;
    let keep_going = |done| {
        watch(Progress {
            stage,
            done,
            total: 0,
        })
    };
    let here = memhtml_install::project_root(env, &env.cwd).ok();
    let projects: Vec<_> = projects.iter().cloned().chain(here).collect();
    let find = |sources: &[&'static Source]| {
        memhtml_import::find(env, sources, &projects, fence, &keep_going)
    };
    match wanted {
        Wanted::Found => {
            let mut found = find(&Vec::from_iter(SOURCES));
            for fact in &mut found.facts {
                fact.doubt = fact
                    .doubt
                    .or(Source::named(fact.source).and_then(|source| source.doubt));
            }
            found
        }
        Wanted::Sources(sources) | Wanted::Followed(sources, _) => find(sources),
        Wanted::Files(files, whose) => {
            let mut found = memhtml_import::read_files(env, files, &keep_going);
            for fact in &mut found.facts {
                fact.source = whose.map_or(fact.source, |source| source.id);
            }
            found
        }
        Wanted::Pasted(bytes) => memhtml_import::read_pasted(env, bytes),
    }
}

/// What a tool noted in a project stays there, even where its source calls it general.
fn noted_in(fact: &Fact) -> &Place {
    let loaded_in = fact.loaders.first().map(|loader| &loader.within);
    loaded_in
        .filter(|_| fact.place == Place::Everywhere)
        .unwrap_or(&fact.place)
}

/// A private project's notes are simply its own, and a paused project is not ticked.
fn respect_settings(fact: &mut Fact, settings: &Settings, located: &HashMap<Destination, Located>) {
    let noted_in = noted_in(fact).clone();
    if let Place::Folder(folder) = &noted_in
        && settings
            .paused_projects
            .iter()
            .any(|paused| paths::real(folder).starts_with(paused))
    {
        fact.doubt = Some("From a project that is paused");
    }
    if located
        .get(&destination(&noted_in))
        .is_some_and(|project| project.private)
    {
        fact.place = noted_in;
    }
}

fn destination(place: &Place) -> Destination {
    match place {
        Place::Everywhere => Destination::Everywhere,
        Place::Folder(folder) => Destination::Folder(folder.clone()),
        Place::Remote(address) => Destination::Remote(address.clone()),
        Place::Named(name) => Destination::Named(redacted(name)),
    }
}

fn incoming(env: &Environment, candidate: &Candidate) -> Incoming {
    let fact = &candidate.fact;
    let title = fact.title.as_deref().unwrap_or_default();
    let text = Text::Prose(candidate.text.clone());
    let is_found = Source::named(fact.source).is_some_and(Source::is_found);
    let loaded_by = |loader: &Loader| {
        let within = match &loader.within {
            Place::Folder(folder) => Some(env.shorten(folder)),
            other if *other == fact.place || *other == Place::Everywhere => None,
            _ => return None,
        };
        Some(LoadedBy {
            tool: loader.host.into(),
            file: redacted(&env.shorten(&loader.file)),
            within,
        })
    };
    let place = if candidate.workspace.is_some() {
        noted_in(fact)
    } else {
        &fact.place
    };
    Incoming {
        draft: Draft {
            everywhere: *place != fact.place,
            valid_until: fact.valid_until.map(|until| until.to_string()),
            steering: if fact.is_sensitive {
                Steering::OnlyWhenAsked
            } else {
                Steering::default()
            },
            tags: fact.tags.clone(),
            importance: fact.importance.map(i64::from),
            ..Draft::new(title, FactKind::from(fact.kind).into(), text)
        },
        destination: destination(place),
        date: fact.date,
        author: if is_found { fact.source } else { "user" }.into(),
        origin: format!("{}: {}", fact.source, redacted(&fact.origin)),
        marks: candidate.marks.clone(),
        loaded_by: fact.loaders.iter().filter_map(loaded_by).collect(),
    }
}
