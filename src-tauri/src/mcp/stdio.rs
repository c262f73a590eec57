//! The server on stdin and stdout.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;

use memhtml_base::Environment;
use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, ClientRequest, DiscoverRequestMethod,
    ProtocolVersion, ServerConfig, ServerJsonRpcMessage, ServerResult,
};
use rmcp::service::{NotificationContext, RequestContext, ServerInitializeError};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, Service, ServiceExt};
use tokio::sync::mpsc;
use tokio::task::JoinHandle;

use super::lines::{self, Incoming};
use super::server::Server;

/// Serves until stdin closes.
pub fn serve_stdio(env: Environment, root: PathBuf) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()?;
    let (sender, incoming) = mpsc::channel(16);
    let reader = std::thread::spawn(move || read_stdin(&sender));
    runtime.block_on(async {
        let transport = Stdio {
            incoming,
            output: AsyncRwTransport::new_server(tokio::io::empty(), tokio::io::stdout()),
            refusing: None,
            is_initialized: false,
        };
        match HandshakeForTools(Server::for_parent(env, root))
            .serve(transport)
            .await
        {
            Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(io::Error::other(error)),
        }
    })?;
    match reader.is_finished().then(|| reader.join()) {
        Some(Ok(outcome)) => outcome,
        Some(Err(_)) => Err(io::Error::other("reading stdin failed")),
        None => Ok(()),
    }
}

fn read_stdin(sender: &mpsc::Sender<Incoming>) -> io::Result<()> {
    let mut stdin = io::stdin().lock();
    while let Some(messages) = lines::next(&mut stdin)? {
        for message in messages {
            if sender.blocking_send(message).is_err() {
                return Ok(());
            }
        }
    }
    Ok(())
}

/// Several hosts open with `server/discover`. Where we need the handshake, "method not found" is
/// the one answer after which all of them are known to go on to `initialize`.
struct HandshakeForTools(Server);

impl Service<RoleServer> for HandshakeForTools {
    async fn handle_request(
        &self,
        request: ClientRequest,
        context: RequestContext<RoleServer>,
    ) -> Result<ServerResult, ErrorData> {
        match request {
            ClientRequest::DiscoverRequest(_) if self.0.needs_handshake() => {
                Err(ErrorData::method_not_found::<DiscoverRequestMethod>())
            }
            _ => self.0.handle_request(request, context).await,
        }
    }

    async fn handle_notification(
        &self,
        notification: ClientNotification,
        context: NotificationContext<RoleServer>,
    ) -> Result<(), ErrorData> {
        self.0.handle_notification(notification, context).await
    }

    fn get_info(&self) -> ServerConfig {
        self.0.get_info()
    }

    fn supported_protocol_versions(&self) -> Cow<'static, [ProtocolVersion]> {
        self.0.supported_protocol_versions()
    }
}

/// The SDK's own reader drops a line that it cannot parse, and the client then waits for ever.
struct Stdio {
    incoming: mpsc::Receiver<Incoming>,
    output: AsyncRwTransport<RoleServer, tokio::io::Empty, tokio::io::Stdout>,
    /// A refusal on its way out. It is a task because `receive` may be cancelled at any await.
    refusing: Option<JoinHandle<io::Result<()>>>,
    is_initialized: bool,
}

impl Transport<RoleServer> for Stdio {
    type Error = io::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = io::Result<()>> + Send + 'static {
        self.output.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            if let Some(refusing) = &mut self.refusing {
                let sent = refusing.await;
                self.refusing = None;
                // With stdout closed, there is nobody left to serve.
                sent.ok()?.ok()?;
            }
            match self.incoming.recv().await? {
                Ok(ClientJsonRpcMessage::Request(call)) => {
                    self.is_initialized |=
                        matches!(call.request, ClientRequest::InitializeRequest(_));
                    return Some(ClientJsonRpcMessage::Request(call));
                }
                Ok(notification) if self.is_initialized => return Some(notification),
                // Before the handshake the SDK would stop at one.
                Ok(_) => {}
                Err(rejection) => {
                    self.refusing = Some(tokio::spawn(self.output.send(rejection.into_reply())));
                }
            }
        }
    }

    async fn close(&mut self) -> io::Result<()> {
        self.output.close().await
    }
}
