//! WebSockets: the upgrade, and then a task for each that reads its client's messages.
//!
//! The upgrade is done here, not by axum, in order to get the bare TCP stream back for the [`Outbox`].

mod outbox;
mod session;
mod wire;

use std::sync::Arc;

use axum::{
    extract::Request,
    http::{HeaderMap, HeaderName, StatusCode, header},
    response::{IntoResponse, Response},
};
use hyper_util::rt::TokioIo;
use pegs_protocol::{Error, Reason, TableCode};
use tokio::net::TcpStream;
use tokio_tungstenite::tungstenite::handshake::derive_accept_key;

pub(crate) use self::outbox::{Close, Outbox};
use crate::{
    limits::{Address, Open},
    node::Node,
};

/// Accepts a socket for a table, which need not exist: that is told after the `hello`.
pub(crate) fn upgrade(
    node: Arc<Node>,
    code: TableCode,
    from: Address,
    mut request: Request,
) -> Result<Response, Error> {
    let accept = accept_key(request.headers()).ok_or(Error::bad_request("this address takes a WebSocket"))?;
    if node.sockets.len() >= node.options.max_sockets {
        return Err(Reason::ServerFull.into());
    }
    let held = node.limits.hold(from, Open::Socket)?;
    let counted = node.sockets.token();
    let upgrading = hyper::upgrade::on(&mut request);
    tokio::spawn(async move {
        let Ok(Ok(parts)) = upgrading.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>()) else { return };
        // Copied, so that hyper's large read buffer can go.
        let (stream, early) = (parts.io.into_inner(), parts.read_buf.to_vec());
        drop(parts.read_buf);
        node.metrics.sockets.inc();
        session::run(&node, code, from, stream, early).await;
        node.metrics.sockets.dec();
        drop((held, counted));
    });
    let headers =
        [(header::CONNECTION, "upgrade"), (header::UPGRADE, "websocket"), (header::SEC_WEBSOCKET_ACCEPT, &accept)];
    Ok((StatusCode::SWITCHING_PROTOCOLS, headers).into_response())
}

fn accept_key(headers: &HeaderMap) -> Option<String> {
    let is =
        |name: HeaderName, value: &[u8]| headers.get(name).is_some_and(|it| it.as_bytes().eq_ignore_ascii_case(value));
    let key = headers.get(header::SEC_WEBSOCKET_KEY)?;
    (is(header::UPGRADE, b"websocket") && is(header::SEC_WEBSOCKET_VERSION, b"13"))
        .then(|| derive_accept_key(key.as_bytes()))
}
