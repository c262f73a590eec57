//! The imports that the window has planned, and the last that it applied.

use std::path::Path;
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex, MutexGuard};

use memhtml_app::import::{Applied, Plan};

use super::lock::lock;

type Kept = Option<(u32, Arc<Plan>)>;

#[derive(Default)]
pub struct Imports {
    /// The plan on the Import screen, and the one behind the notice of what was found.
    plans: Mutex<[Kept; 2]>,
    numbers: AtomicU32,
    last: Mutex<Applied>,
}

impl Imports {
    pub fn keep(&self, plan: Plan, is_offer: bool) -> u32 {
        let number = self.numbers.fetch_add(1, Ordering::Relaxed);
        lock(&self.plans)[usize::from(is_offer)] = Some((number, Arc::new(plan)));
        number
    }

    /// `None` if a later plan has replaced it, or the memory folder has changed.
    pub fn plan(&self, number: u32, store: &Path) -> Option<Arc<Plan>> {
        let mut plans = lock(&self.plans).clone().into_iter().flatten();
        let (_, plan) = plans.find(|(kept, _)| *kept == number)?;
        plan.is_for(store).then_some(plan)
    }

    pub fn last(&self) -> MutexGuard<'_, Applied> {
        lock(&self.last)
    }
}
