//! What a host is, apart from any vendor.

pub(crate) mod chats;
pub(crate) mod check;
pub(crate) mod command;
pub(crate) mod dialect;
pub mod http_key;
pub(crate) mod http_probe;
pub(crate) mod instructions;
pub(crate) mod loads;
pub(crate) mod parts;
pub(crate) mod permissions;
pub(crate) mod places;
pub(crate) mod policy;
pub(crate) mod presence;
mod site;
pub(crate) mod spec;
pub(crate) mod switches;
pub(crate) mod text;
pub(crate) mod untyped;

pub use dialect::{Borrower, Dialect, HookEvent, Keeps, Message, Payload};
pub use site::{ANY_HOST, FOLDER_VARIABLE, HOST_VARIABLE, Hiding, Site};
pub use spec::{Host, ServerFolder};
