//! Making a store, looking after it, and mending it.

pub mod backup;
pub mod index;
pub mod init;
pub mod packing;
pub mod status;
pub mod unreadable;
pub mod writable;
