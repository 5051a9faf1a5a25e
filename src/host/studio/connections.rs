//! Takes connections, and bounds what a client can make the studio hold before any guard has a say.

use std::convert::Infallible;
use std::io;
use std::sync::Arc;
use std::time::Duration;

use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::Semaphore;
use tokio::time::{sleep, timeout};

use super::Responder;

/// For a request's first line and its headers together.
const HEAD_LIMIT: usize = 64 << 10;
const HEAD_TIMEOUT: Duration = Duration::from_secs(30);
/// Further ones wait their turn.
const MOST_CONNECTIONS: usize = 128;
const LINGER: Duration = Duration::from_secs(5);
const BETWEEN_TRIES: Duration = Duration::from_millis(100);

pub fn serve(listener: std::net::TcpListener, responder: Responder) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    let (responder, turns) = (Arc::new(responder), Arc::new(Semaphore::new(MOST_CONNECTIONS)));
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let listener = TcpListener::from_std(listener)?;
        loop {
            let turn = Arc::clone(&turns).acquire_owned().await;
            // The client may have gone, or the system be short of sockets for now.
            let Ok((stream, _)) = listener.accept().await else {
                sleep(BETWEEN_TRIES).await;
                continue;
            };
            let responder = Arc::clone(&responder);
            tokio::spawn(async move {
                converse(stream, &responder).await;
                drop(turn);
            });
        }
    })
}

/// A connection that fails concerns no other, so no error is reported.
async fn converse(mut stream: TcpStream, responder: &Arc<Responder>) {
    let respond = |request| async { Ok::<_, Infallible>(responder.respond(request).await) };
    let _ = stream.set_nodelay(true);
    let _ = http1::Builder::new()
        .max_buf_size(HEAD_LIMIT)
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIMEOUT)
        .half_close(true)
        .title_case_headers(true)
        .serve_connection(TokioIo::new(&mut stream), service_fn(respond))
        .await;
    // To close on a client that is still sending would keep the refusal from it.
    let _ = timeout(LINGER, tokio::io::copy(&mut stream, &mut tokio::io::sink())).await;
}
