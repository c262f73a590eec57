//! What the command line, the MCP server and the window ask of a store, grouped by job.

pub mod change;
pub mod find;
pub mod purge;
pub mod sync;
pub mod upkeep;
