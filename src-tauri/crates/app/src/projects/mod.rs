//! Projects: what is chosen for one on this computer, and what the store knows of them.

mod callers;
mod here;
mod list;
mod rules;

pub use callers::{Agent, as_command, as_person, as_user, caller, note_chat, show_edited};
pub use here::Here;
pub use list::{ProjectChange, change, list, privacy_warnings};
pub use rules::{set_paused, set_recall_mode};
