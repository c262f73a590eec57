//! Who may ask: someone with the key, and no web page from elsewhere.

use std::sync::Arc;

use axum::extract::{Request, State};
use axum::http::header::{AUTHORIZATION, ORIGIN, WWW_AUTHENTICATE};
use axum::http::{HeaderValue, StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use memhtml_install::http_key::CHALLENGE;
use subtle::ConstantTimeEq;

pub async fn admit(State(key): State<Arc<str>>, request: Request, next: Next) -> Response {
    let headers = request.headers();
    if !headers.get_all(ORIGIN).iter().all(is_loopback) {
        let why = "Requests from a web page elsewhere are refused.\n";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let offered = headers
        .get(AUTHORIZATION)
        .and_then(bearer)
        .unwrap_or_default();
    if !bool::from(offered.as_bytes().ct_eq(key.as_bytes())) {
        let why = "Send the key as `Authorization: Bearer KEY`.\n";
        return (
            StatusCode::UNAUTHORIZED,
            [(WWW_AUTHENTICATE, CHALLENGE)],
            why,
        )
            .into_response();
    }
    next.run(request).await
}

fn bearer(header: &HeaderValue) -> Option<&str> {
    let (scheme, key) = header.to_str().ok()?.split_once(' ')?;
    scheme.eq_ignore_ascii_case("bearer").then(|| key.trim())
}

fn is_loopback(origin: &HeaderValue) -> bool {
    Uri::try_from(origin.as_bytes()).is_ok_and(|origin| {
        matches!(origin.scheme_str(), Some("http" | "https"))
            && matches!(origin.host(), Some("localhost" | "127.0.0.1" | "[::1]"))
    })
}
