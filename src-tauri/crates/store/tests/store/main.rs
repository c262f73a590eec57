//! The store through its public functions, on real files and a real repository.
#![cfg(test)]

mod git_settings;
#[cfg(windows)]
mod held_open;
mod index;
mod library;
mod operations;
mod paths;
mod project_lives;
mod projects;
mod purge;
mod support;
mod writable;
