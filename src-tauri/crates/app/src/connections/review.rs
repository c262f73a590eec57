//! A plan that waits for someone to read it. They see its review, and name it by number.

use std::path::PathBuf;

use memhtml_base::{Environment, Result};
use memhtml_install::{Action, Outcome, Plan, Problem, ProblemKind, Request, Review, Settings};
use serde::Serialize;
use ts_rs::TS;

use crate::history;

/// A value for `Settings::store`.
#[derive(Clone)]
struct StoreSetting(Option<PathBuf>);

/// What an apply sets besides the tools' files.
#[derive(Clone, Default)]
struct Besides {
    store: Option<StoreSetting>,
    history: Option<bool>,
}

#[derive(Default)]
pub struct Reviews {
    number: u32,
    waiting: Option<(Plan, Besides)>,
    /// What the last apply replaced, if it changed the memory folder or switched history on.
    to_restore: Besides,
    left_stores: Vec<PathBuf>,
    has_disconnected: bool,
}

#[derive(Serialize, TS)]
#[serde(rename_all = "camelCase")]
pub struct Reviewed {
    pub number: u32,
    pub review: Review,
    /// What applying sets the history switch to, if anything.
    pub sets_history: Option<bool>,
    /// The tools of this review whose chats will be saved.
    pub saved_tools: Vec<String>,
}

impl Reviews {
    /// `store` becomes the memory folder when the plan is applied. While no chat is being saved,
    /// no connection that is made or changed here starts to save any.
    pub fn review(
        &mut self,
        env: &Environment,
        requests: &[Request],
        store: Option<PathBuf>,
    ) -> Result<Reviewed> {
        let (settings, damage) = Settings::load_or_salvage(env);
        let is_off = !history::is_shared(&settings)
            && history::saved_tools(&settings, &memhtml_install::connections(env)).is_empty();
        let mut requests = requests.to_vec();
        let mut besides = Besides {
            store: store.map(|path| StoreSetting(Some(path))),
            history: None,
        };
        if is_off {
            for choices in requests.iter_mut().flat_map(|request| &mut request.choices) {
                *choices = history::with_history(choices.clone(), false);
                // With damaged settings the choices alone keep it off.
                besides.history = damage.is_none().then_some(false);
            }
        }
        self.plan(env, &requests, besides)
    }

    /// `requests` are `history::requests`, with the user's answers.
    pub fn review_history_on(
        &mut self,
        env: &Environment,
        requests: &[Request],
    ) -> Result<Reviewed> {
        self.plan(
            env,
            requests,
            Besides {
                store: None,
                history: Some(true),
            },
        )
    }

    fn plan(
        &mut self,
        env: &Environment,
        requests: &[Request],
        besides: Besides,
    ) -> Result<Reviewed> {
        super::prepare(env, requests)?;
        if besides.store.is_some() || besides.history.is_some() {
            // The choice could not be saved, after the tools had been changed.
            Settings::load(env)?;
        }
        let plan = memhtml_install::plan(env, requests);
        let mut reviewed = self.keep(env, plan, besides);
        for tool in &reviewed.review.tools {
            let saves = |request: &Request| {
                request.target == tool.target
                    && history::saves(&request.target, request.choices.as_ref())
            };
            if requests.iter().any(saves) && !reviewed.saved_tools.contains(&tool.name) {
                reviewed.saved_tools.push(tool.name.clone());
            }
        }
        Ok(reviewed)
    }

    pub fn review_undo(&mut self, env: &Environment) -> Result<Reviewed> {
        let plan = memhtml_install::plan_undo(env)?;
        Ok(self.keep(env, plan, self.to_restore.clone()))
    }

    fn keep(&mut self, env: &Environment, plan: Plan, besides: Besides) -> Reviewed {
        let review = plan.review(env);
        self.number += 1;
        let sets_history = besides.history;
        self.waiting = Some((plan, besides));
        Reviewed {
            number: self.number,
            review,
            sets_history,
            saved_tools: Vec::new(),
        }
    }

    /// Runs the plan of review `number`, once.
    pub fn apply(
        &mut self,
        env: &Environment,
        number: u32,
        progress: &mut dyn FnMut(&Outcome),
    ) -> Result<Vec<Outcome>> {
        let is_latest = self.number == number;
        let (plan, besides) = self.waiting.take_if(|_| is_latest).ok_or_else(|| {
            Problem::new(
                ProblemKind::Changed,
                "That review is out of date, so nothing was written.",
                "Review the changes again.",
            )
        })?;
        for planned in plan.outcomes() {
            if planned.action == Action::Disconnect {
                self.has_disconnected = true;
                let status = memhtml_install::status(env, &planned.target);
                self.left_stores
                    .extend(status.and_then(|status| Some(status.choices?.store)));
            }
        }
        let outcomes = super::apply(env, &plan, progress)?;

        self.to_restore = Besides::default();
        let any_done = outcomes.iter().any(|outcome| outcome.problems.is_empty());
        if let Some(StoreSetting(store)) = besides.store.filter(|_| any_done) {
            Settings::update(env, |settings| {
                let before = std::mem::replace(&mut settings.store, store);
                self.to_restore.store = Some(StoreSetting(before));
            })?;
        }
        if let Some(is_on) = besides.history.filter(|_| any_done) {
            let was_off = Settings::load(env)?.privacy.history_off;
            match is_on {
                true => history::accept(env)?,
                false => history::keep_off(env)?,
            }
            self.to_restore.history = (is_on && was_off).then_some(false);
        }
        Ok(outcomes)
    }

    /// The stores of the tools that were disconnected here, which no receipt names any more.
    pub fn left_stores(&self) -> &[PathBuf] {
        &self.left_stores
    }

    /// Our copy of the program goes only when no more reviews will come, because Undo needs it.
    pub fn close(&self, env: &Environment) {
        if self.has_disconnected && !memhtml_install::is_program_lent(env) {
            memhtml_install::remove_program_copy(env);
        }
    }
}

#[cfg(test)]
mod tests {
    use memhtml_install::{Choices, Consent, Target, connections};

    use super::*;
    use crate::testing::Home;

    fn connect(choices: Choices) -> [Request; 1] {
        [Request {
            target: Target::new("claude", None),
            choices: Some(choices),
            consent: Consent::default(),
        }]
    }

    #[test]
    fn only_the_latest_review_can_be_applied_and_only_once() {
        let home = Home::new();
        let (env, mut reviews) = (&home.env, Reviews::default());
        let requests = connect(Choices::new(home.at("memhtml")));
        let earlier = reviews.review(env, &requests, None).unwrap().number;
        let latest = reviews.review(env, &requests, None).unwrap().number;
        let mut refusal = |number| {
            let error = reviews.apply(env, number, &mut |_| {}).err();
            error.map(|error| Problem::from(error).kind)
        };

        assert_eq!(refusal(earlier), Some(ProblemKind::Changed));
        assert!(connections(env).is_empty());
        assert_eq!(refusal(latest), None);
        assert_eq!(connections(env).len(), 1);
        assert_eq!(refusal(latest), Some(ProblemKind::Changed));
    }

    #[test]
    fn a_store_that_cannot_be_made_is_refused_before_the_review() {
        let home = Home::new();
        home.write("notes.txt", "x");
        let requests = connect(Choices::new(home.at("notes.txt")));
        let refusal = Reviews::default().review(&home.env, &requests, None).err();
        assert!(refusal.unwrap().message.contains("is not a folder"));
    }

    #[test]
    fn a_reviewed_http_hook_sends_the_real_key() {
        let home = Home::new();
        let (env, mut reviews) = (&home.env, Reviews::default());
        let requests = connect(Choices {
            http_port: Some(7419),
            ..Choices::new(home.at("memhtml"))
        });
        let number = reviews.review(env, &requests, None).unwrap().number;
        reviews.apply(env, number, &mut |_| {}).unwrap();
        let written = std::fs::read_to_string(home.at(".claude/settings.json")).unwrap();
        assert!(written.contains(&memhtml_install::http_key::ensure(env).unwrap()));
    }
}
