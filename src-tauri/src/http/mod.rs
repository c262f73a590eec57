//! `memhtml serve http`: the hooks and the MCP tools on loopback, for an agent that shares our
//! network but cannot run our program.

mod guard;
mod hooks;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::path::PathBuf;
use std::sync::Arc;

use axum::{Router, middleware};
use memhtml_install::Environment;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};

/// Room for a prompt with a long paste in it.
const MAX_BODY_BYTES: usize = 4 << 20;

pub struct Server {
    pub address: SocketAddr,
    listener: TcpListener,
    routes: Router,
}

impl Server {
    pub fn bind(env: Environment, store: PathBuf, key: &str, port: u16) -> io::Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))?;
        listener.set_nonblocking(true)?;
        let tools = crate::mcp::Server::new(store.clone());
        let config = StreamableHttpServerConfig::default()
            .with_legacy_session_mode(false)
            .with_json_response(true)
            .with_max_request_body_bytes(MAX_BODY_BYTES)
            // A container reaches us under a name of its own, and the guard has checked the key.
            .disable_allowed_hosts();
        let sessions = Arc::new(NeverSessionManager::default());
        let mcp = StreamableHttpService::new(move || Ok(tools.clone()), sessions, config);
        let routes = hooks::routes(env, store)
            .route_service("/mcp", mcp)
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
            axum::serve(
                tokio::net::TcpListener::from_std(self.listener)?,
                self.routes,
            )
            .await
        })
    }
}
