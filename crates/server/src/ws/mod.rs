//! WebSockets: the upgrade, and then a task for each that reads its client's messages.
//!
//! The upgrade is done here, not by axum, in order to get the bare TCP stream back for the outbox.

mod handshake;
mod session;
mod transport;

use std::sync::Arc;

use axum::{extract::Request, http::StatusCode, response::Response};
use hyper_util::rt::TokioIo;
use pegs_protocol::{Error, ErrorCode, Reason, TableCode};
use tokio::net::TcpStream;
use tokio_util::{sync::CancellationToken, task::TaskTracker};

use self::session::SessionServices;
use crate::{
    limits::{Address, Limits, Open},
    live::TableRegistry,
    metrics::Metrics,
};

/// The open sockets.
pub(crate) struct Sockets {
    services: SessionServices,
    open: TaskTracker,
    max_open: usize,
}

impl Sockets {
    pub(crate) fn new(
        tables: Arc<TableRegistry>,
        limits: Arc<Limits>,
        metrics: Arc<Metrics>,
        max_open: usize,
        stopping: CancellationToken,
    ) -> Arc<Self> {
        Arc::new(Self {
            services: SessionServices { tables, limits, metrics, stopping },
            open: TaskTracker::new(),
            max_open,
        })
    }

    /// Accepts a socket for a table, which need not exist: that is told after the `hello`.
    pub(crate) fn upgrade(
        self: Arc<Self>,
        code: TableCode,
        from: Address,
        mut request: Request,
    ) -> Result<Response, Error> {
        if self.services.stopping.is_cancelled() {
            return Err(Error::new(ErrorCode::Unavailable, "this server is stopping; try again"));
        }
        let answer = handshake::answer(&request)?;
        if answer.status() != StatusCode::SWITCHING_PROTOCOLS {
            return Ok(answer);
        }
        if self.open.len() >= self.max_open {
            return Err(Reason::ServerFull.into());
        }
        let permit = self.services.limits.hold(from, Open::Socket)?;
        let counted = self.open.token();
        let upgrading = hyper::upgrade::on(&mut request);
        tokio::spawn(async move {
            let Ok(Ok(parts)) = upgrading.await.map(|upgraded| upgraded.downcast::<TokioIo<TcpStream>>()) else {
                return;
            };
            // Copied, so that hyper's large read buffer can go.
            let (stream, early) = (parts.io.into_inner(), parts.read_buf.to_vec());
            drop(parts.read_buf);
            self.services.metrics.sockets.inc();
            session::run(&self.services, code, from, stream, early).await;
            self.services.metrics.sockets.dec();
            drop((permit, counted));
        });
        Ok(answer)
    }

    pub(crate) async fn all_closed(&self) {
        self.open.close();
        self.open.wait().await;
    }
}
