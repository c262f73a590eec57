//! The MCP server. Only this module knows the SDK's types.

mod arguments;
mod bounds;
mod lines;
mod refusal;
mod resources;
mod roots;
mod schema;
mod server;
mod short_list;
mod stdio;
mod streamable;
mod tools;
mod view;
mod wire;

pub use stdio::serve_stdio;
pub use streamable::route;
