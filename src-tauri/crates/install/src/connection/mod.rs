//! One tool's connection at one scope: what its receipt claims, and what is there now.

pub(crate) mod in_use;
pub(crate) mod inspection;
pub(crate) mod kept;
pub(crate) mod receipt;
pub(crate) mod recorded;
pub(crate) mod resolved;
pub(crate) mod slot;
pub(crate) mod status;
