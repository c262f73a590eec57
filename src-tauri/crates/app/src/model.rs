//! The language model behind recall by meaning: getting it, its state, and lending it to a store.

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use memhtml_base::{Environment, Error, ErrorKind, Progress, Result, Stage, Watch};
use memhtml_install::Check;
use memhtml_meaning::{Condition, Kind, ModelFolder, Source, processor_is_fast};
use memhtml_store::{Embed, Meaning, Sense, Store};
use serde::Serialize;
use ts_rs::TS;

use crate::jobs::{self, Occasion};

const HUB: &str = "https://huggingface.co";

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, TS)]
#[serde(rename_all = "kebab-case")]
pub enum ModelState {
    Absent,
    Ready,
    Damaged,
    /// A later memhtml installed it.
    Newer,
    /// This processor lacks the instructions that make it quick enough.
    Unsupported,
}

#[derive(Debug, Clone, Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct ModelStatus {
    pub state: ModelState,
    /// What the state means for recall.
    pub summary: String,
    /// The installed one, or else the one that `model install` would fetch.
    pub model: String,
    pub multilingual: bool,
    /// The host that it is downloaded from.
    pub source: String,
    pub download_bytes: u32,
    pub english_bytes: u32,
    pub multilingual_bytes: u32,
    /// A tenth or more of the latest memories are not in English.
    pub memories_need_multilingual: bool,
    /// `HF_HUB_OFFLINE` forbids the download.
    pub offline: bool,
    pub folder: PathBuf,
    /// The share of the store's memories that are ready for it, if it is and there is a store.
    pub vector_coverage: Option<f64>,
}

impl ModelState {
    fn summary(self) -> &'static str {
        match self {
            Self::Ready => "Recall goes by meaning as well as by words.",
            Self::Absent => "Recall goes by words alone: the language model is not installed.",
            Self::Damaged => "Recall goes by words alone: the language model is damaged.",
            Self::Newer => {
                "Recall goes by words alone: a newer memhtml installed the language model."
            }
            Self::Unsupported => {
                "Recall goes by words alone: this processor lacks the instructions that the language model needs."
            }
        }
    }
}

/// Reads the whole model, to find any damage.
pub fn state(env: &Environment) -> ModelState {
    state_of(folder(env).verify()).0
}

/// With the kind that is there, or was until it was damaged.
fn state_of(condition: Condition) -> (ModelState, Kind) {
    let (state, kind) = match condition {
        _ if !processor_is_fast() => (ModelState::Unsupported, None),
        Condition::Absent => (ModelState::Absent, None),
        Condition::Ready(kind) => (ModelState::Ready, Some(kind)),
        Condition::Damaged(kind) => (ModelState::Damaged, kind),
        Condition::Newer => (ModelState::Newer, None),
    };
    (state, kind.unwrap_or_default())
}

/// Quick: it knows of damage that changed a file's size or date, or that `state` has found.
pub fn status(env: &Environment, root: &Path) -> Result<ModelStatus> {
    let (state, kind) = state_of(folder(env).condition());
    let in_use = state == ModelState::Ready && Store::exists(root);
    let coverage = in_use.then(|| lend(env, Store::open(root)?).vector_coverage());
    let hub = hub(env);
    let address = hub.split_once("://").map_or(hub, |(_, rest)| rest);
    let host = address
        .split('/')
        .next()
        .and_then(|it| it.rsplit('@').next());
    Ok(ModelStatus {
        state,
        summary: state.summary().into(),
        model: kind.name().into(),
        multilingual: kind == Kind::Multilingual,
        source: host.unwrap_or(address).into(),
        download_bytes: kind.download_bytes() as u32,
        english_bytes: Kind::English.download_bytes() as u32,
        multilingual_bytes: Kind::Multilingual.download_bytes() as u32,
        memories_need_multilingual: Store::open(root).is_ok_and(|it| it.is_partly_foreign()),
        offline: is_offline(env),
        folder: folder(env).path().into(),
        vector_coverage: coverage.transpose()?,
    })
}

/// Installs from a folder, or else downloads unless that model is ready. It takes the place of the
/// other one. Then starts on the vectors of the store at `root`. With no `multilingual`, the kind
/// stays what it is. `watch` may cancel, and nothing has changed if it does.
pub fn install(
    env: &Environment,
    multilingual: Option<bool>,
    from: Option<&Path>,
    root: &Path,
    watch: Watch,
) -> Result<()> {
    let (state, present) = state_of(folder(env).verify());
    let kind = match multilingual {
        Some(true) => Kind::Multilingual,
        Some(false) => Kind::English,
        None => present,
    };
    match (state, from) {
        (state @ ModelState::Unsupported, _) => return Err(unavailable(state.summary())),
        (state @ ModelState::Newer, _) => {
            return Err(unavailable(state.summary()).hint("Update memhtml."));
        }
        (_, Some(from)) => folder(env).install(&in_folder(kind, &env.absolute(from))?)?,
        (ModelState::Ready, None) if kind == present => {}
        (_, None) if is_offline(env) => {
            let error = unavailable("HF_HUB_OFFLINE is set, so nothing is downloaded.");
            return Err(error.terminal_hint("Unset it, or add --from DIR."));
        }
        (_, None) => folder(env).install(&download(env, kind, watch)?)?,
    }
    if Store::exists(root) {
        jobs::start_due(env, root, Occasion::VectorsBehind);
    }
    Ok(())
}

pub fn remove(env: &Environment) -> Result<()> {
    Ok(folder(env).remove()?)
}

/// The store, able to use the model whenever one is ready.
pub fn lend(env: &Environment, store: Store) -> Store {
    store.with_meaning(Arc::new(Lent(env.clone())))
}

/// Going without is a choice, and so no warning.
pub(crate) fn health_row(env: &Environment) -> Check {
    const ROW: &str = "language-model";
    let state = state(env);
    match state {
        ModelState::Ready | ModelState::Absent | ModelState::Unsupported => {
            Check::pass(ROW, state.summary())
        }
        ModelState::Damaged => Check::warn(ROW, state.summary()).suggest("Install it again."),
        ModelState::Newer => Check::warn(ROW, state.summary()).suggest("Update memhtml."),
    }
}

fn in_folder(kind: Kind, folder: &Path) -> Result<Source> {
    let files = kind.published().map(|file| file.path).join(" and ");
    let wanted = format!("It takes {files} of {}, unchanged.", kind.name());
    Source::in_folder(kind, folder).map_err(|cause| Error::from(cause).hint(wanted))
}

fn download(env: &Environment, kind: Kind, watch: Watch) -> Result<Source> {
    let (mut before, total) = (0, kind.download_bytes());
    let (name, commit) = (kind.name(), kind.commit());
    Source::fetch(kind, |file| {
        let url = format!("{}/{name}/resolve/{commit}/{}", hub(env), file.path);
        let fetched = memhtml_download::fetch(&url, file.bytes, &mut |received| {
            let (stage, done) = (Stage::Downloading, before + received);
            match watch(Progress { stage, done, total }) {
                true => ControlFlow::Continue(()),
                false => ControlFlow::Break(()),
            }
        });
        before += file.bytes;
        fetched.map_err(|cause| {
            if matches!(cause, memhtml_download::Error::Cancelled) {
                return Error::new(ErrorKind::Cancelled, "The download was cancelled.");
            }
            unavailable(format!("The language model was not downloaded: {cause}."))
                .hint(
                    "Check the connection and any proxy, then try again. Recall goes on as before.",
                )
                .terminal_hint(
                    "Or download it elsewhere, and run `memhtml model install --from DIR`.",
                )
        })
    })
}

/// The hub's own clients take a mirror from the same variable. The checksums hold for any.
fn hub(env: &Environment) -> &str {
    env.var("HF_ENDPOINT")
        .map_or(HUB, |url| url.trim_end_matches('/'))
}

fn is_offline(env: &Environment) -> bool {
    let is_on = |value: &str| ["1", "on", "yes", "true"].contains(&&*value.to_lowercase());
    env.var("HF_HUB_OFFLINE").is_some_and(is_on)
}

fn folder(env: &Environment) -> ModelFolder {
    ModelFolder::new(env.model_folder())
}

fn ready(env: &Environment) -> Option<Kind> {
    let (state, kind) = state_of(folder(env).condition());
    (state == ModelState::Ready).then_some(kind)
}

fn unavailable(message: impl Into<String>) -> Error {
    Error::new(ErrorKind::ModelUnavailable, message)
}

#[derive(Debug)]
struct Lent(Environment);

impl Meaning for Lent {
    fn model(&self) -> Option<&'static str> {
        ready(&self.0).map(Kind::name)
    }

    fn is_multilingual(&self) -> bool {
        ready(&self.0) == Some(Kind::Multilingual)
    }

    fn load(&self) -> std::result::Result<Embed, String> {
        let model = folder(&self.0).load().map_err(|cause| cause.to_string())?;
        let model = model.ok_or("The language model is no longer there.")?;
        Ok(Box::new(move |text| {
            let sense = model.embed(text).map_err(|cause| cause.to_string())?;
            Ok(sense.map(|it| Sense {
                vector: it.vector,
                commonplace: it.commonplace,
            }))
        }))
    }

    fn fill_later(&self, root: &Path) {
        jobs::start_due(&self.0, root, Occasion::VectorsBehind);
    }
}
