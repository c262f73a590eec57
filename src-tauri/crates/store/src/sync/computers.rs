//! The computers that write to a shared folder, and the card on which each tells of itself.

use std::collections::BTreeSet;
use std::io;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::key::{Key, Keys};
use super::shared::{CARD, Role, Shared};
use crate::error::Result;
use crate::text::{cut, one_line};

const FORMAT: u64 = 1;

#[derive(Debug, Clone)]
pub struct Computer {
    pub id: String,
    pub name: String,
    /// When its newest bundle was written.
    pub last_heard: Option<Timestamp>,
    /// It has yet to be given the folder's present code.
    pub needs_code: bool,
    /// What it says stopped its latest sync.
    pub trouble: Option<String>,
}

#[derive(Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase", default)]
pub(super) struct Card {
    format: u64,
    /// A card that is copied to another computer's folder does not count there.
    id: String,
    pub name: String,
    pub trouble: Option<String>,
    /// Set by the computer that changed the code.
    pub needs_code: bool,
}

impl Card {
    pub fn new(id: &str, name: String) -> Self {
        Self {
            format: FORMAT,
            id: id.into(),
            name,
            ..Self::default()
        }
    }
}

impl Shared {
    pub fn computers(&self, keys: &Keys) -> Vec<Computer> {
        let describe = |id: &str| {
            let bundles = self.files.iter().filter(|file| file.computer == id);
            let bundles = bundles.filter(|file| matches!(file.role, Role::Bundle { .. }));
            let times =
                bundles.filter_map(|file| Timestamp::try_from(file.about.modified().ok()?).ok());
            let card = self.card(id, keys).unwrap_or_default();
            Computer {
                id: id.into(),
                name: shown_name(id, &card.name),
                last_heard: times.max(),
                needs_code: card.needs_code,
                trouble: card.trouble.map(|text| cut(&one_line(&text), 500)),
            }
        };
        self.ids().into_iter().map(describe).collect()
    }

    pub(super) fn ids(&self) -> BTreeSet<&str> {
        self.files.iter().map(|file| &*file.computer).collect()
    }

    pub(super) fn name_of(&self, id: &str, keys: &Keys) -> String {
        shown_name(id, &self.card(id, keys).unwrap_or_default().name)
    }

    /// `None` until it has arrived. One under an older key, or in plain text, needs the code.
    pub(super) fn card(&self, id: &str, keys: &Keys) -> Option<Card> {
        let sealed = self.find(id, &Role::Card).and_then(|file| file.read());
        let under = |key: &Key| {
            let mut card: Card = serde_json::from_slice(&key.open(sealed.as_ref()?)?).ok()?;
            card.needs_code |= keys.current.as_ref() != Some(key);
            (card.id == id).then_some(card)
        };
        keys.all().find_map(under).or_else(|| {
            let name = self.find(id, &Role::PlainName)?.read()?;
            Some(Card {
                needs_code: keys.current.is_some(),
                ..Card::new(id, memhtml_base::text::decode(&name).ok()?.trim().into())
            })
        })
    }

    pub(super) fn put_card(&self, card: &Card, key: &Key) -> Result<()> {
        let text = serde_json::to_vec(card).map_err(io::Error::other);
        self.put(&card.id, CARD, text.and_then(|text| key.seal(&text)))
    }
}

fn shown_name(id: &str, name: &str) -> String {
    match cut(&one_line(name), 60) {
        name if name.is_empty() => format!("Computer {}", &id[..4]),
        name => name,
    }
}
