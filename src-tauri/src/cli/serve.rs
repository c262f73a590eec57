//! `memhtml serve`: the long-running servers.

use clap::Subcommand;

use super::{Context, Failure, Reply};

#[derive(Subcommand)]
pub enum ServeCommand {
    /// Serve the memory tools over MCP on stdin and stdout
    Mcp,
}

pub fn run(command: ServeCommand, context: &Context) -> Result<Reply, Failure> {
    let served = match command {
        ServeCommand::Mcp => crate::mcp::serve_stdio(super::memory::root(context)?.into()),
    };
    served.map_err(|error| Failure::new("ERR_UNKNOWN", format!("The server stopped: {error}.")))?;
    Ok(Reply::silent())
}
