//! `memhtml serve http`: the hooks and the MCP tools on loopback, for an agent that shares our
//! network but cannot run our program.

mod connections;
mod guard;
mod hooks;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::{Router, middleware};
use memhtml_base::Environment;

/// Room for a prompt with a long paste in it.
const MAX_BODY_BYTES: usize = 4 << 20;
/// How long a connection may keep us waiting for a request.
const PATIENCE: Duration = Duration::from_secs(20);

pub struct Server {
    pub address: SocketAddr,
    listener: TcpListener,
    routes: Router,
}

impl Server {
    pub fn bind(env: Environment, store: PathBuf, key: &str, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let mcp = crate::mcp::route(env.clone(), store.clone(), MAX_BODY_BYTES, PATIENCE);
        let routes = hooks::routes(env, store)
            .merge(mcp)
            .layer(middleware::from_fn_with_state(Arc::from(key), guard::admit));
        Ok(Self {
            address: listener.local_addr()?,
            listener,
            routes,
        })
    }

    /// Serves until the process is ended.
    pub fn run(self) -> io::Result<()> {
        let runtime = tokio::runtime::Builder::new_current_thread()
            .enable_all()
            .build()?;
        runtime.block_on(async {
            let listener = tokio::net::TcpListener::from_std(self.listener)?;
            match connections::serve(listener, self.routes, PATIENCE).await {}
        })
    }
}
