//! The turns of saved chats that go with a memory: those that quote it, and the one that dictated it.

use std::collections::{BTreeMap, BTreeSet, HashSet};

use serde::{Deserialize, Serialize};

use super::quotes::Finder;
use super::removal::Findings;
use crate::chats::{Chats, SavedTurn};
use crate::error::Result;
use crate::format::Memory;
use crate::terms::lexicon::{self, Class};
use crate::terms::terms_of;
use crate::text::cut;
use crate::time;

/// A tool saves what it was told within this many seconds of the prompt.
const SAVED_WITHIN: i64 = 30 * 60;
const MOST_DOUBTS: usize = 20;
const EXCERPT: usize = 120;

#[derive(Debug, Clone, Serialize, Deserialize, ts_rs::TS)]
#[serde(rename_all = "camelCase")]
pub struct ChatTurn {
    pub session_id: String,
    pub at: String,
    /// How its prompt begins.
    pub excerpt: String,
}

/// When, in which chat and in which words a version was saved.
pub struct Saving {
    at: i64,
    session_id: Option<String>,
    terms: HashSet<String>,
}

#[derive(Default)]
pub struct Turns {
    /// By their rows in the chat history.
    pub going: BTreeMap<i64, ChatTurn>,
    /// They share its title or a rare word, which proves nothing.
    pub staying: Vec<ChatTurn>,
}

impl Saving {
    pub fn of(memory: &Memory) -> Option<Self> {
        Some(Self {
            at: time::parse(&memory.metas.updated_at)?.as_second(),
            session_id: memory.metas.session_id.clone(),
            terms: terms_of(&memory.article.text).into_iter().collect(),
        })
    }

    /// `None` if the turn has no rare word of the memory's.
    fn was_dictated_in(&self, turn: &SavedTurn, is_latest: bool) -> Option<bool> {
        let said = HashSet::from_iter(terms_of(&format!("{} {}", turn.prompt, turn.answer)));
        let shared = Vec::from_iter(self.terms.intersection(&said));
        let is_retold = shared.len() >= 2 && 3 * shared.len() >= 2 * self.terms.len();
        let is_asked_for = self.session_id.as_ref() == Some(&turn.session_id)
            || turn.prompt.to_lowercase().contains("remember");
        let has_rare = shared
            .iter()
            .any(|term| lexicon::class(term) == Class::Rare);
        let is_dictated = is_retold || is_latest && is_asked_for && (has_rare || shared.len() >= 2);
        (is_dictated || has_rare).then_some(is_dictated)
    }
}

impl Turns {
    pub fn find(
        chats: &Chats,
        savings: &[Saving],
        quotes: &Finder,
        names: &Finder,
    ) -> Result<Self> {
        let all = chats.saved_turns()?;
        let (mut going, mut doubts) = (BTreeMap::new(), BTreeMap::new());
        for turn in &all {
            let text = format!("{} {}", turn.prompt, turn.answer);
            if quotes.finds_in(&text) {
                going.insert(turn.row, turn);
            } else if names.finds_in(&text) {
                doubts.insert(turn.row, turn);
            }
        }
        for saving in savings {
            let [from, to] = [saving.at - SAVED_WITHIN, saving.at]
                .map(|at| all.partition_point(|turn| turn.at <= at));
            let mut chats_seen = HashSet::new();
            for turn in all[from..to].iter().rev() {
                match saving.was_dictated_in(turn, chats_seen.insert(&turn.session_id)) {
                    Some(true) => going.insert(turn.row, turn),
                    Some(false) => doubts.insert(turn.row, turn),
                    None => None,
                };
            }
        }
        doubts.retain(|row, _| !going.contains_key(row));
        Ok(Self {
            staying: doubts
                .into_values()
                .rev()
                .take(MOST_DOUBTS)
                .map(shown)
                .collect(),
            going: going
                .into_iter()
                .map(|(row, turn)| (row, shown(turn)))
                .collect(),
        })
    }
}

impl Findings {
    /// Lists every turn of the chats with these ids as going.
    pub(crate) fn add_whole_chats(&mut self, chats: &Chats, ids: &BTreeSet<String>) -> Result<()> {
        for listed in [&mut self.chats, &mut self.chats_kept] {
            listed.retain(|turn| !ids.contains(&turn.session_id));
        }
        let all = chats.saved_turns()?;
        let going = all.iter().filter(|turn| ids.contains(&turn.session_id));
        self.chats.extend(going.map(shown));
        Ok(())
    }
}

fn shown(turn: &SavedTurn) -> ChatTurn {
    let at = jiff::Timestamp::from_second(turn.at).unwrap_or_default();
    let text = [&turn.prompt, &turn.answer]
        .into_iter()
        .find(|text| !text.is_empty());
    ChatTurn {
        session_id: turn.session_id.clone(),
        at: time::format(at),
        excerpt: text.map_or_else(String::new, |text| cut(text, EXCERPT)),
    }
}
