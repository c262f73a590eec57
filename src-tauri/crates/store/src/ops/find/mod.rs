//! Reading, listing, searching and recalling. Nothing here makes a commit.

pub mod cards;
pub mod chats;
pub mod graph;
pub mod list;
pub mod near_misses;
pub mod read;
pub mod recall;
pub mod rivals;
pub mod search;
pub mod secrets;
pub mod similar;
pub mod spread;
pub mod uses;
pub mod versions;
