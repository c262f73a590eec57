//! The two hook routes. They fail open: whatever goes wrong, the answer is 200 with no context.

use std::collections::HashMap;
use std::future::poll_fn;
use std::path::PathBuf;
use std::pin::Pin;
use std::sync::Arc;
use std::time::{Duration, Instant};

use axum::body::{Body, HttpBody};
use axum::extract::{Query, Request};
use axum::http::uri::Authority;
use axum::http::{StatusCode, Uri, header};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use memhtml_app::chat::{self, Answer, Call, Options, payload};
use memhtml_app::installed;
use memhtml_base::Environment;
use memhtml_install::hosts::{HOSTS, HookEvent, Host};
use tokio::sync::oneshot;

/// For the body to arrive and the answer to be found.
const LIMIT: Duration = Duration::from_secs(3);

pub fn routes(env: Environment, store: PathBuf) -> Router {
    let env = Arc::new(env);
    let events = HookEvent::ALL.into_iter().filter(|event| event.recalls());
    events.fold(Router::new(), |router, event| {
        let (env, store) = (env.clone(), store.clone());
        let handler = move |request: Request| respond(env, store, event, request);
        router.route(&format!("/api/hooks/{}", event.name()), post(handler))
    })
}

async fn respond(
    env: Arc<Environment>,
    store: PathBuf,
    event: HookEvent,
    request: Request,
) -> Response {
    let Some(host) = client(request.uri()) else {
        let known: Vec<_> = HOSTS
            .iter()
            .filter_map(|host| host.dialect.http_client)
            .collect();
        let why = format!("Unknown client. Use one of: {}.\n", known.join(", "));
        return (StatusCode::BAD_REQUEST, why).into_response();
    };
    let options = Options::new(event, host, Some(store));
    let limit = LIMIT + chat::patience(&env);
    let text = tokio::time::timeout(limit, recall(env, options, request)).await;
    let text = text.ok().flatten().unwrap_or_default();
    Json(host.dialect.render_http(event, &text)).into_response()
}

fn client(uri: &Uri) -> Option<&'static Host> {
    let Query(query) = Query::<HashMap<String, String>>::try_from_uri(uri).ok()?;
    let wanted = query.get("client").filter(|name| !name.is_empty());
    HOSTS.iter().find(|host| {
        let name = host.dialect.http_client;
        name.is_some_and(|name| wanted.is_none_or(|wanted| wanted == name))
    })
}

/// The port that the client dialled.
fn port(request: &Request) -> Option<u16> {
    let host = request.headers().get(header::HOST)?;
    Authority::try_from(host.as_bytes()).ok()?.port_u16()
}

async fn recall(env: Arc<Environment>, mut options: Options, request: Request) -> Option<String> {
    let port = port(&request);
    let body = whole(request.into_body()).await?;
    let (sender, receiver) = oneshot::channel();
    tokio::task::spawn_blocking(move || {
        let value = payload::first_value(&body[..]).unwrap_or_default();
        let folder = (options.host.dialect.read)(&value).folder;
        let installed = port.map_or(Ok(None), |port| {
            installed::store_behind_port(&env, options.host, folder.as_deref(), port)
        });
        if let Ok(Some(store)) = &installed {
            options.repo = Some(store.clone());
        }
        let call = Call::new(&env, &options, &value, Instant::now());
        let mut text = String::new();
        let answer = match installed {
            Ok(_) => chat::answer(&call, |given| {
                text = given.into();
                !sender.is_closed()
            }),
            Err(error) => Answer::failed(error),
        };
        call.log(&answer);
        _ = sender.send(text);
    });
    receiver.await.ok()
}

/// A body over the cap is read and dropped, or its sender would see a broken connection.
async fn whole(mut body: Body) -> Option<Vec<u8>> {
    let mut kept = Some(Vec::new());
    while let Some(frame) = poll_fn(|context| Pin::new(&mut body).poll_frame(context)).await {
        let data = frame.ok()?.into_data().unwrap_or_default();
        kept = kept.filter(|kept| kept.len() + data.len() <= super::MAX_BODY_BYTES);
        if let Some(kept) = &mut kept {
            kept.extend_from_slice(&data);
        }
    }
    kept
}
