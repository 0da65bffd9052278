//! Accepting connections, and ending those that are too slow.

use std::{
    io::{self, Write},
    net::IpAddr,
    pin::pin,
    time::Duration,
};

use axum::Router;
use hyper::{
    Request,
    body::Incoming,
    server::conn::http1,
    service::{Service, service_fn},
};
use hyper_util::{
    rt::{TokioIo, TokioTimer},
    service::TowerToHyperService,
};
use ipnet::IpNet;
use pegs_protocol::{Error, ErrorBody};
use tokio::{
    net::{TcpListener, TcpStream},
    time::{interval, sleep, timeout},
};

use super::extract::PeerIp;
use crate::{
    limits::{CLIENT_TIMEOUT, Limits, Open, Permit, is_proxy},
    metrics::Metrics,
};

const MAX_HEAD_BYTES: usize = 32 * 1024;
/// Ends a connection whose client asks but never reads. It no longer applies once the connection is a WebSocket.
const CONNECTION_LIFE: Duration = Duration::from_secs(300);

pub(super) async fn accept(
    listener: TcpListener,
    router: Router,
    proxies: &[IpNet],
    limits: &Limits,
    metrics: &Metrics,
) {
    let router = TowerToHyperService::new(router);
    let mut tidy = interval(Duration::from_secs(60));
    loop {
        let accepted = tokio::select! {
            accepted = listener.accept() => accepted,
            _ = tidy.tick() => {
                limits.forget_idle();
                continue;
            }
        };
        match accepted {
            Ok((stream, peer)) => {
                let peer = peer.ip();
                // A proxy speaks for many, and has its own limits on connections.
                let counts = !is_proxy(peer, proxies);
                match counts.then(|| limits.hold(peer.into(), Open::Connection)).transpose() {
                    Ok(permit) => drop(tokio::spawn(serve_connection(stream, peer, router.clone(), permit))),
                    Err(error) => {
                        metrics.refused(&error);
                        refuse(stream, error).ok();
                    }
                }
            }
            Err(error) => {
                // Most likely out of file descriptors, which only time mends.
                tracing::warn!(%error, "a connection could not be accepted");
                sleep(Duration::from_millis(100)).await;
            }
        }
    }
}

/// Answers without reading or waiting, so that a connection over the limit holds nothing.
fn refuse(stream: TcpStream, error: Error) -> io::Result<()> {
    let body = serde_json::to_string(&ErrorBody { error })?;
    let head = "HTTP/1.1 429 Too Many Requests\r\nconnection: close\r\ncontent-type: application/json";
    stream.into_std()?.write_all(format!("{head}\r\ncontent-length: {}\r\n\r\n{body}", body.len()).as_bytes())
}

async fn serve_connection(
    stream: TcpStream,
    peer: IpAddr,
    router: TowerToHyperService<Router>,
    _permit: Option<Permit>,
) {
    stream.set_nodelay(true).ok();
    let service = service_fn(|mut request: Request<Incoming>| {
        request.extensions_mut().insert(PeerIp(peer));
        router.call(request)
    });
    let mut builder = http1::Builder::new();
    builder.timer(TokioTimer::new()).header_read_timeout(CLIENT_TIMEOUT).max_buf_size(MAX_HEAD_BYTES);
    let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service).with_upgrades());
    if timeout(CONNECTION_LIFE, &mut connection).await.is_err() {
        connection.as_mut().graceful_shutdown();
        timeout(2 * CLIENT_TIMEOUT, connection).await.ok();
    }
}
