//! The work of a launch, which runs while the web view loads.

use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use memhtml_app::jobs::{self, Occasion};
use memhtml_app::updates;
use memhtml_base::log;

use super::lock::lock;
use super::overview::{self, Overview};
use super::state::WindowState;

/// Work that can wait leaves the processor to the web view for this long.
const LAUNCH_TIME: Duration = Duration::from_secs(1);

pub struct Launch {
    pub page: &'static str,
    first_look: Mutex<Option<Receiver<Overview>>>,
}

impl Launch {
    pub fn start(state: &Arc<WindowState>) -> Self {
        // The launch benchmark's baseline is an empty page, with none of the app's work behind it.
        let is_baseline = state.env.var("MEMHTML_EMPTY_PAGE").is_some();
        let first_look = (!is_baseline).then(|| Self::look_ahead(Arc::clone(state)));
        Self {
            page: if is_baseline {
                "empty.html"
            } else {
                "index.html"
            },
            first_look: Mutex::new(first_look),
        }
    }

    fn look_ahead(state: Arc<WindowState>) -> Receiver<Overview> {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            // An interrupted run is undone first, so that the overview can tell of it.
            _ = state.recovery();
            if let Err(error) = updates::finish(&state.env, &mut state.reviews()) {
                log::failed(&state.env, "update", &error);
            }
            _ = sender.send(overview::read(&state));
            thread::sleep(LAUNCH_TIME);
            jobs::start_due(&state.env, &state.store(), Occasion::WindowOpened);
            // An old copy still answers, and the next plan reports why it cannot be replaced.
            _ = memhtml_install::refresh_program_copy(&state.env);
        });
        receiver
    }

    /// What `look_ahead` found, if it has finished and nothing has taken its result.
    pub fn early_overview(&self) -> Option<Overview> {
        let mut first = lock(&self.first_look);
        let overview = first.as_ref()?.try_recv().ok()?;
        *first = None;
        Some(overview)
    }

    /// The first call takes what `look_ahead` found; later ones look again.
    pub fn overview(&self, state: &WindowState) -> Overview {
        let first = lock(&self.first_look).take();
        first
            .and_then(|receiver| receiver.recv().ok())
            .unwrap_or_else(|| overview::read(state))
    }
}
