//! `memhtml serve`: the long-running servers.

use std::io::Write;

use clap::Subcommand;
use memhtml_base::ErrorKind;
use memhtml_install::http_key;

use super::{Context, Failure, Reply};

#[derive(Subcommand)]
pub enum ServeCommand {
    /// Serve the memory tools over MCP on stdin and stdout
    Mcp,
    /// Serve the hooks and the memory tools over HTTP, on loopback only
    Http {
        /// 0 picks a free one
        #[arg(long, default_value_t = http_key::DEFAULT_PORT)]
        port: u16,
    },
}

pub fn run(command: ServeCommand, context: &Context) -> Result<Reply, Failure> {
    let served = match command {
        ServeCommand::Mcp => {
            crate::mcp::serve_stdio(context.env.clone(), super::memory::root(context)?.into())
        }
        ServeCommand::Http { port } => listen(context, port)?.run(),
    };
    served.map_err(|error| {
        Failure::new(ErrorKind::Unknown, format!("The server stopped: {error}."))
    })?;
    Ok(Reply::silent())
}

fn listen(context: &Context, port: u16) -> Result<crate::http::Server, Failure> {
    let env = &context.env;
    let store = super::memory::root(context)?.into();
    let key = http_key::ensure(env)?;
    let server = crate::http::Server::bind(env.clone(), store, &key, port).map_err(|error| {
        let message = format!("Could not listen on port {port}: {error}.");
        Failure::new(ErrorKind::Unknown, message).suggest("Choose another with --port.")
    })?;
    let source = match env.var(http_key::VARIABLE) {
        Some(_) => http_key::VARIABLE.into(),
        None => env.shorten(&http_key::path(env)),
    };
    let notice = format!(
        "Listening on http://{}. The key is in {source}.\n",
        server.address
    );
    _ = std::io::stderr().write_all(notice.as_bytes());
    Ok(server)
}
