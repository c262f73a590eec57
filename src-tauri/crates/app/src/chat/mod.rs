//! The hook engine: what a chat is given at its start and with a prompt, and what is saved of it.

mod answer;
mod call;
mod caller;
mod capture;
mod digest;
mod engine;
mod intent;
mod options;
pub mod payload;
mod permission;
mod profile;
mod recall;
mod record;
#[cfg(test)]
mod tests;
mod told;
mod transcript;

pub use answer::Answer;
pub use call::Call;
pub use engine::{answer, probe};
pub use options::{Options, patience, time_limit};
pub use profile::{lacks_hooks, profile_for, profile_to_copy};
pub use recall::{Trial, try_prompt};
