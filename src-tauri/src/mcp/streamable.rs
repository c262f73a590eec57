//! The server as a route of an HTTP server.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::body::to_bytes;
use axum::extract::Request;
use axum::http::header::CONTENT_LENGTH;
use axum::http::{Method, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::{Json, Router};
use memhtml_base::Environment;
use rmcp::transport::streamable_http_server::session::never::NeverSessionManager;
use rmcp::transport::streamable_http_server::{StreamableHttpServerConfig, StreamableHttpService};

use super::server::Server;
use super::wire::{self, Rejection};

/// `/mcp`, for a server that has checked who is asking. A request's body may hold `max_bytes`, and
/// take `patience` to arrive.
pub fn route(env: Environment, root: PathBuf, max_bytes: usize, patience: Duration) -> Router {
    let server = Server::for_anyone(env, root);
    let config = StreamableHttpServerConfig::default()
        .with_legacy_session_mode(false)
        .with_json_response(true)
        .with_max_request_body_bytes(max_bytes)
        // A container reaches us under a name of its own.
        .disable_allowed_hosts();
    let sessions = Arc::new(NeverSessionManager::default());
    let service = StreamableHttpService::new(move || Ok(server.clone()), sessions, config);
    let decode = move |request: Request, next: Next| decode(request, next, max_bytes, patience);
    Router::new()
        .route_service("/mcp", service)
        .route_layer(middleware::from_fn(decode))
}

async fn decode(request: Request, next: Next, max_bytes: usize, patience: Duration) -> Response {
    if request.method() != Method::POST {
        return next.run(request).await;
    }
    let refuse =
        |status: StatusCode, why: Rejection| (status, Json(why.into_reply())).into_response();
    let (mut head, body) = request.into_parts();
    let bytes = match tokio::time::timeout(patience, to_bytes(body, max_bytes)).await {
        Ok(Ok(bytes)) => bytes,
        // The only other cause is a broken connection, where nobody reads the answer.
        Ok(Err(_)) => {
            let why = Rejection::too_long(std::io::empty(), max_bytes);
            return refuse(StatusCode::PAYLOAD_TOO_LARGE, why);
        }
        Err(_) => return StatusCode::REQUEST_TIMEOUT.into_response(),
    };
    match wire::decode(bytes.into()) {
        Ok(message) => {
            head.headers.remove(CONTENT_LENGTH);
            next.run(Request::from_parts(head, message.to_string().into()))
                .await
        }
        Err(why) => refuse(StatusCode::BAD_REQUEST, why),
    }
}
