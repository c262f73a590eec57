//! The server on stdin and stdout.

use std::borrow::Cow;
use std::io;
use std::path::PathBuf;

use rmcp::model::{
    ClientJsonRpcMessage, ClientNotification, ClientRequest, DiscoverRequestMethod,
    ProtocolVersion, ServerConfig, ServerJsonRpcMessage, ServerResult,
};
use rmcp::service::{NotificationContext, RequestContext, ServerInitializeError};
use rmcp::transport::Transport;
use rmcp::transport::async_rw::AsyncRwTransport;
use rmcp::{ErrorData, RoleServer, Service, ServiceExt};

use super::Server;

/// Serves until stdin closes.
pub fn serve_stdio(root: PathBuf) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread()
        .enable_time()
        .build()?;
    runtime.block_on(async {
        let server = WithoutDiscovery(Server::new(root));
        match server
            .serve(RequestsOnly(AsyncRwTransport::new_server(
                tokio::io::stdin(),
                tokio::io::stdout(),
            )))
            .await
        {
            Ok(running) => running.waiting().await.map(drop).map_err(io::Error::other),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(io::Error::other(error)),
        }
    })
}

/// Several hosts open with `server/discover`. "Method not found" is the one answer after which
/// all of them are known to go on to `initialize`.
struct WithoutDiscovery(Server);

impl Service<RoleServer> for WithoutDiscovery {
    async fn handle_request(
        &self,
        request: ClientRequest,
        context: RequestContext<RoleServer>,
    ) -> Result<ServerResult, ErrorData> {
        match request {
            ClientRequest::DiscoverRequest(_) => {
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

/// We ask the client nothing, so any reply from it is a stray line. Before the handshake the SDK
/// would stop at one.
struct RequestsOnly<T>(T);

impl<T: Transport<RoleServer>> Transport<RoleServer> for RequestsOnly<T> {
    type Error = T::Error;

    fn send(
        &mut self,
        message: ServerJsonRpcMessage,
    ) -> impl Future<Output = Result<(), T::Error>> + Send + 'static {
        self.0.send(message)
    }

    async fn receive(&mut self) -> Option<ClientJsonRpcMessage> {
        loop {
            match self.0.receive().await? {
                ClientJsonRpcMessage::Response(_) | ClientJsonRpcMessage::Error(_) => {}
                message => return Some(message),
            }
        }
    }

    async fn close(&mut self) -> Result<(), T::Error> {
        self.0.close().await
    }
}
