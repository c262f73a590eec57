//! The folders that a client says are open. They are asked for at its first call, and after a change.

use std::path::PathBuf;
use std::time::Duration;

use rmcp::{Peer, RoleServer};
use tokio::sync::Mutex;
use url::Url;

/// After this the working folder stands in, for a client that offers roots and does not answer.
const PATIENCE: Duration = Duration::from_secs(2);

#[derive(Default)]
pub struct Roots(Mutex<Option<Vec<PathBuf>>>);

impl Roots {
    pub async fn of(&self, peer: &Peer<RoleServer>) -> Vec<PathBuf> {
        let mut known = self.0.lock().await;
        match &*known {
            Some(roots) => roots.clone(),
            None => known.insert(ask(peer).await.unwrap_or_default()).clone(),
        }
    }

    pub async fn forget(&self) {
        *self.0.lock().await = None;
    }
}

// The protocol's next revision drops roots; the ones that we speak have them.
#[allow(deprecated)]
async fn ask(peer: &Peer<RoleServer>) -> Option<Vec<PathBuf>> {
    peer.peer_info()?.capabilities.roots.as_ref()?;
    let listed = tokio::time::timeout(PATIENCE, peer.list_roots())
        .await
        .ok()?
        .ok()?;
    Some(
        listed
            .roots
            .iter()
            .filter_map(|root| folder(&root.uri))
            .collect(),
    )
}

/// Some clients send a path where a `file:` URI belongs.
fn folder(uri: &str) -> Option<PathBuf> {
    let of_uri = Url::parse(uri).ok().and_then(|url| url.to_file_path().ok());
    let path = of_uri.unwrap_or_else(|| uri.into());
    path.is_absolute().then(|| memhtml_base::paths::real(&path))
}
