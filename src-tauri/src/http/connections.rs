//! Accepting connections, and closing those that say nothing. `axum::serve` has no such limit.

use std::convert::Infallible;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpListener;

/// `patience` runs only while a request's head is awaited, so an answer may take any time.
pub async fn serve(listener: TcpListener, routes: Router, patience: Duration) -> Infallible {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(patience);
    loop {
        match listener.accept().await {
            Ok((stream, _)) => {
                let service = TowerToHyperService::new(routes.clone());
                // A connection's failure concerns only its client, which sees it.
                tokio::spawn(http.serve_connection(TokioIo::new(stream), service));
            }
            // Out of file descriptors, as a rule, until some connection is closed.
            Err(_) => tokio::time::sleep(Duration::from_millis(100)).await,
        }
    }
}

#[cfg(test)]
mod tests {
    use std::io;

    use tokio::io::{AsyncReadExt, AsyncWriteExt};
    use tokio::net::TcpStream;

    use super::*;

    const PATIENCE: Duration = Duration::from_millis(200);

    /// All that the server says to `request` before it hangs up.
    async fn until_closed(request: &str) -> io::Result<String> {
        let slow = axum::routing::get(|| async {
            tokio::time::sleep(3 * PATIENCE).await;
            "late"
        });
        let routes = crate::mcp::route(
            memhtml_base::Environment::new(memhtml_base::Os::CURRENT, "absent"),
            "none".into(),
            1 << 20,
            PATIENCE,
        )
        .route("/slow", slow);
        let listener = TcpListener::bind("127.0.0.1:0").await?;
        let mut client = TcpStream::connect(listener.local_addr()?).await?;
        client.write_all(request.as_bytes()).await?;
        tokio::spawn(serve(listener, routes, PATIENCE));
        let mut said = String::new();
        tokio::time::timeout(Duration::from_secs(30), client.read_to_string(&mut said)).await??;
        Ok(said)
    }

    #[tokio::test]
    async fn silence_is_cut_off_at_any_point_of_a_request() -> io::Result<()> {
        assert_eq!(until_closed("").await?, "");
        assert!(
            !until_closed("GET /slow HTTP/1.1\r\nHo")
                .await?
                .contains("late")
        );
        let half = "POST /mcp HTTP/1.1\r\nHost: a\r\nContent-Length: 9\r\n\r\n{";
        assert!(until_closed(half).await?.starts_with("HTTP/1.1 408"));
        Ok(())
    }

    #[tokio::test]
    async fn a_slow_answer_arrives_before_the_idle_connection_is_closed() -> io::Result<()> {
        let said = until_closed("GET /slow HTTP/1.1\r\nHost: a\r\n\r\n").await?;
        assert!(said.ends_with("late"), "{said}");
        Ok(())
    }
}
