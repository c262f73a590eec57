//! What a tool is: a struct of arguments that runs to a typed result. And what several tools share.

use memhtml_app::memories::{MemoryType, Provenance};
use memhtml_base::{Error, ErrorKind};
use schemars::JsonSchema;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::mcp::arguments::{self, unlisted};
use crate::mcp::bounds::Bounded;
use crate::mcp::schema::{self, Schema, one_of};
use crate::mcp::view::View;

pub type Outcome<T> = Result<Bounded<T>, Error>;

pub trait Run: DeserializeOwned + JsonSchema {
    type Result: Serialize + JsonSchema;

    fn run(self, view: &View) -> Outcome<Self::Result>;
}

/// A `Run` with its types erased, so that all the tools fit in one list.
pub struct Call {
    pub arguments: fn() -> Schema,
    pub result: fn() -> Schema,
    pub run: fn(&View, Map<String, Value>) -> Result<Value, Error>,
}

impl Call {
    pub const fn of<T: Run>() -> Self {
        Self {
            arguments: schema::of_arguments::<T>,
            result: schema::of_result::<Bounded<T::Result>>,
            run: |view, given| {
                let call: T = arguments::read(given)
                    .map_err(|why| Error::new(ErrorKind::InvalidFlag, why))?;
                Ok(call.run(view)?.into_json())
            },
        }
    }
}

// Arcs are the Node tool's own summaries, and no agent writes one.
one_of!(Kind, {
    let names = MemoryType::NAMES.iter();
    names
        .filter(|name| **name != MemoryType::Arc.as_str())
        .collect::<Vec<_>>()
});

pub fn types(kinds: impl IntoIterator<Item = Kind>) -> memhtml_base::Result<Vec<MemoryType>> {
    kinds.into_iter().map(|kind| kind.0.parse()).collect()
}

/// A negative count is none.
pub fn count(given: Option<i64>) -> Option<usize> {
    given.map(|number| usize::try_from(number.max(0)).unwrap_or(usize::MAX))
}

// The turn that a call comes from, for tools that list only its chat.
#[derive(Deserialize, JsonSchema)]
pub struct Chat {
    session_id: Option<String>,
    #[serde(default, deserialize_with = "unlisted")]
    #[schemars(skip)]
    prompt_id: Option<String>,
    #[serde(default, deserialize_with = "unlisted")]
    #[schemars(skip)]
    turn_uuid: Option<String>,
}

#[derive(Deserialize, JsonSchema)]
pub struct Turn {
    session_id: Option<String>,
    prompt_id: Option<String>,
    turn_uuid: Option<String>,
}

impl From<Chat> for Provenance {
    fn from(chat: Chat) -> Self {
        Self {
            session_id: chat.session_id,
            prompt_id: chat.prompt_id,
            turn_uuid: chat.turn_uuid,
        }
    }
}

impl From<Turn> for Provenance {
    fn from(turn: Turn) -> Self {
        Self {
            session_id: turn.session_id,
            prompt_id: turn.prompt_id,
            turn_uuid: turn.turn_uuid,
        }
    }
}
