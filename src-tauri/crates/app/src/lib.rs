//! What memhtml does, written once. The window, the command line, the hook and the servers parse,
//! call this and print. It is the only place where the installer and the store meet.

pub mod activity;
pub mod backup;
pub mod calls;
pub mod chat;
pub mod connections;
pub mod health;
pub mod history;
pub mod import;
pub mod installed;
pub mod jobs;
pub mod json;
pub mod library;
pub mod memories;
pub mod model;
pub mod moving;
pub mod projects;
pub mod purge;
mod records;
pub mod settings;
pub mod sync;
#[cfg(test)]
mod testing;
pub mod to_check;
pub mod updates;
