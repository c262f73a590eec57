//! The settings that keep memories out of chats, and chats out of history.

use std::collections::BTreeMap;
use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use crate::request::Mode;

/// Of the times that have one reason and one project.
const MAX_ALIKE: usize = 50;

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub struct Privacy {
    /// No chat is saved, whatever hooks are installed.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub history_off: bool,
    #[serde(skip_serializing_if = "HistoryOffer::is_open")]
    pub history_offer: HistoryOffer,
    /// Sources that were imported once are not read again unasked.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub following_off: bool,
    /// The projects that take less recall than they would inherit.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub recall_modes: BTreeMap<PathBuf, Mode>,
    /// What knows a paused or limited project again after a rename, and in its other checkouts.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub project_keys: BTreeMap<PathBuf, Vec<String>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub unsaved: Vec<Unsaved>,
}

/// The offer to read every tool's chats, and to show one tool's to another.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum HistoryOffer {
    #[default]
    Open,
    Accepted,
    Declined,
}

impl HistoryOffer {
    fn is_open(&self) -> bool {
        *self == Self::Open
    }
}

/// A time whose chats stay out of history. A tool's transcripts of them may be read long after.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Unsaved {
    pub because: UnsavedBecause,
    /// `None` for everywhere.
    pub project: Option<PathBuf>,
    /// `None` if it began before such times were kept.
    pub from: Option<Timestamp>,
    /// `None` while it lasts.
    pub until: Option<Timestamp>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum UnsavedBecause {
    Paused,
    HistoryOff,
    /// History was off only because nobody had switched it on. Accepting the offer lifts this.
    NotYetOn,
}

impl Privacy {
    pub fn begin_unsaved(
        &mut self,
        because: UnsavedBecause,
        project: Option<PathBuf>,
        now: Timestamp,
    ) {
        self.unsaved.push(Unsaved {
            because,
            project,
            from: Some(now),
            until: None,
        });
    }

    pub fn end_unsaved(
        &mut self,
        because: UnsavedBecause,
        project: Option<PathBuf>,
        now: Timestamp,
    ) {
        let is_open = |time: &Unsaved| {
            time.because == because && time.project == project && time.until.is_none()
        };
        let open = self.unsaved.extract_if(.., |time| is_open(time));
        let from = open.map(|time| time.from).min().flatten();
        self.unsaved.push(Unsaved {
            because,
            project,
            from,
            until: Some(now),
        });
        self.join_nearest_if_many();
    }

    /// Every hook reads this list, so it must not grow for ever. Joining two times also keeps the
    /// chats between them out of history, which errs towards privacy.
    fn join_nearest_if_many(&mut self) {
        let Some(latest) = self.unsaved.last() else {
            return;
        };
        let is_alike = |&at: &usize| {
            let time = &self.unsaved[at];
            time.because == latest.because && time.project == latest.project
        };
        let alike: Vec<usize> = (0..self.unsaved.len()).filter(is_alike).collect();
        let gap = |pair: &[usize]| {
            let (earlier, later) = (&self.unsaved[pair[0]], &self.unsaved[pair[1]]);
            Some((later.from?.duration_since(earlier.until?), pair[0], pair[1]))
        };
        if alike.len() > MAX_ALIKE
            && let Some((_, earlier, later)) = alike.windows(2).filter_map(gap).min()
        {
            let later = self.unsaved.remove(later);
            let joined = &mut self.unsaved[earlier];
            joined.from = joined.from.min(later.from);
            joined.until = joined.until.max(later.until);
        }
    }
}

impl Unsaved {
    /// What has no time of its own could have been said in any.
    pub fn covers(&self, at: Option<Timestamp>) -> bool {
        // A transcript may give whole seconds.
        at.is_none_or(|at| {
            self.from
                .is_none_or(|from| from.as_second() <= at.as_second())
                && self.until.is_none_or(|until| at <= until)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn many_pauses_take_bounded_room_and_each_stays_covered() {
        let at = |second: i64| Timestamp::from_second(second).unwrap();
        // A long gap follows each tenth pause.
        let start = |pause: i64| pause * 100 + pause / 10 * 10_000;
        let mut privacy = Privacy::default();
        for pause in 0..300 {
            privacy.begin_unsaved(UnsavedBecause::Paused, None, at(start(pause)));
            privacy.end_unsaved(UnsavedBecause::Paused, None, at(start(pause) + 10));
        }
        assert_eq!(privacy.unsaved.len(), MAX_ALIKE);
        let covers = |second| privacy.unsaved.iter().any(|it| it.covers(Some(at(second))));
        assert!((0..300).all(|pause| covers(start(pause) + 5)));
        assert!(
            (0..300)
                .step_by(10)
                .all(|pause| !covers(start(pause) - 500))
        );
    }
}
